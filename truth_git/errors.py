"""The errors that users are meant to read."""


class TruthError(Exception):
    """Something could not run. The text is one line that names the cause."""


def describe(error: BaseException) -> str:
    """The cause of any error, for a user."""
    if isinstance(error, TruthError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    cause = " ".join([str(error), *getattr(error, "__notes__", ())])
    return f"internal error: {type(error).__name__}: {cause} (set TRUTH_DEBUG=1 for a traceback)"


class Unanswered(Exception):
    """There is no answer either way. The text says why."""
