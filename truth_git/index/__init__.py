"""What the files of a whole tree declare, kept by blob id so that nothing kept can be stale."""
