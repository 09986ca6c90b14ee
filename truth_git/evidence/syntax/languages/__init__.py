"""One table for each language. table.py explains the rows, and paths.py the paths in them."""
