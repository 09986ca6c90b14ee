"""Where the working tree stands now, and what its remotes are known to hold."""

from __future__ import annotations

from functools import cached_property

from truth_git.errors import Unanswered
from truth_git.git import state
from truth_git.git.pairs import Pair
from truth_git.git.repo import Repo


class Checkout:
    def __init__(self, repo: Repo | None, pair: Pair | None) -> None:
        if not (repo and repo.work_tree and pair):
            raise Unanswered("there is no working tree here")
        self._repo, self._pair = repo, pair
        self.began = pair.began
        self.is_first_turn = not pair.other_bases

    @cached_property
    def uncommitted(self) -> tuple[list[str], list[str]]:
        """The tracked paths with edits, and the untracked ones."""
        return state.uncommitted(self._repo)

    def left_by_the_work(self, *, this_turn: bool = False) -> list[str]:
        """The paths that the conversation changed and did not commit, as against those that were so before."""
        pair, waiting = self._pair, [*self.uncommitted[0], *self.uncommitted[1]]
        bases = [pair.base] if this_turn else [pair.base, *pair.other_bases]
        changed = {path for base in bases for path in state.changed_paths(self._repo, base, pair.tree)}
        folders = tuple(path for path in waiting if path.endswith("/"))
        return sorted(changed.intersection(waiting).union(path for path in changed if path.startswith(folders)))

    @cached_property
    def _reflog(self) -> list[tuple[str, str]] | None:
        return state.moves_since(self._repo, self.began) if self.began else None

    @property
    def moves(self) -> list[str] | None:
        """What has moved HEAD in this turn. None if that is not known."""
        return None if self._reflog is None else [action for _, action in self._reflog]

    def commits_of_the_turn(self) -> list[str]:
        """Those that hold some of its work."""
        made = (self._repo.objects.commit(name) for name, move in self._reflog or () if move.startswith("commit"))
        return [commit.id for commit in made if commit and commit.tree != self._pair.base][:10]

    @cached_property
    def is_still(self) -> bool:
        """Whether this turn is known to have made no commit."""
        idle = self.moves is not None and all(move in ("checkout", "reset") for move in self.moves)
        return idle and not state.has_newer_branch(self._repo, self.began or 0)

    @property
    def was_just_amended(self) -> bool:
        return any("(amend)" in action for _, action in (state.moves_since(self._repo, 0) or ())[:1])

    def has_commit(self, name: str) -> bool:
        return bool(self._repo.run("rev-parse", f"--disambiguate={name}").stdout)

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
