"""Claims that a log settles, held to log files or to Loki."""
