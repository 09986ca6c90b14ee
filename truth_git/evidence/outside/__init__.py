"""Evidence from beyond the repository: source files, logs, this machine and the web."""
