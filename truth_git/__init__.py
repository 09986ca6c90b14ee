"""Check what a commit message claims against the change that it describes."""

from truth_git.api import check
from truth_git.errors import TruthError
from truth_git.report import Evidence, Notice, Report, Result, Verdict

__all__ = ["Evidence", "Notice", "Report", "Result", "TruthError", "Verdict", "check"]
