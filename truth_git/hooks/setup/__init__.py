"""Putting the git hooks in place, taking them out, and finding out whether they fire."""
