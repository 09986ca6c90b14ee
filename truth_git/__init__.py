"""Check what a commit message claims against the change that it describes."""

# Every hook imports this file, so it imports nothing until it is asked for a name, not even `typing`.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from truth_git.errors import TruthError
    from truth_git.library import check
    from truth_git.report import Evidence, Notice, Report, Result, Verdict
else:

    def __getattr__(name):
        from importlib import import_module

        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = {"check": "library", "TruthError": "errors"}.get(name, "report")
        return getattr(import_module(f"{__name__}.{module}"), name)


__all__ = ["Evidence", "Notice", "Report", "Result", "TruthError", "Verdict", "check"]
