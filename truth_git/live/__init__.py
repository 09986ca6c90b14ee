"""Claims about how things stand now: on this machine, in its git checkout and on the web."""
