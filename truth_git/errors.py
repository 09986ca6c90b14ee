"""The errors that users are meant to read."""


class TruthError(Exception):
    """Something could not run. The text is one line that names the cause."""
