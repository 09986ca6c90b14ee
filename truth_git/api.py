"""The Python API."""

from __future__ import annotations

from truth_git.report import Report


def check(text: str, repo: str = ".", *, commit: str | None = None) -> Report:
    """Check `text` against the staged change, or against `commit`."""
    from truth_git.evidence.facts import Facts
    from truth_git.git.pairs import commit_pair, staged_pair
    from truth_git.git.repo import Repo
    from truth_git.pipeline import judge
    from truth_git.settings import Settings

    with Repo.discover(repo) as opened:
        pair = commit_pair(opened, commit) if commit else staged_pair(opened)
        return judge(text, Facts(opened, pair, Settings()))
