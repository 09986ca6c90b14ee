"""Where the working tree stands now, and what its remotes are known to hold."""

from __future__ import annotations

from truth_git.evidence.outside.deadline import Unanswered
from truth_git.git import state
from truth_git.git.repo import Repo


class Checkout:
    def __init__(self, repo: Repo | None) -> None:
        if not (repo and repo.work_tree):
            raise Unanswered("there is no working tree here")
        self._repo = repo

    def uncommitted(self) -> tuple[list[str], list[str]]:
        """The tracked paths with edits, and the untracked ones."""
        return state.uncommitted(self._repo)

    def branch(self) -> str | None:
        return state.current_branch(self._repo)

    def remotes(self) -> dict[str, bool]:
        """Each remote, and whether a push of any branch to it leaves a trace here."""
        return state.remotes(self._repo)

    def knows_branch(self, branch: str) -> bool:
        """Here, or on any remote."""
        refs = (f"refs/heads/{branch}", *(f"refs/remotes/{remote}/{branch}" for remote in self.remotes()))
        return any(map(self._repo.objects.info, refs))

    def tip(self, branch: str | None = None) -> str | None:
        """The commit at a local branch, or at HEAD."""
        found = self._repo.objects.info(f"refs/heads/{branch}" if branch else "HEAD")
        return found[0] if found else None

    def remote_branches_holding(self, commit: str) -> list[str]:
        return state.remote_branches_holding(self._repo, commit)
