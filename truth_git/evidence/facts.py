"""Everything that a claim may be held against."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from truth_git.git.pairs import Pair
from truth_git.git.repo import Repo
from truth_git.settings import Settings

if TYPE_CHECKING:
    from truth_git.evidence.change import Change
    from truth_git.git.objects import Commit

#: What sort of text is being checked. A reply is a coding agent's last message of a turn.
Genre = Literal["commit", "note", "pull-request", "reply", "document"]


class Outside(NamedTuple):
    """Evidence from beyond the repository, which is used only when asked for."""

    sources: tuple[str, ...] = ()
    logs: tuple[str, ...] = ()
    live: bool = False
    online: bool = False


NOTHING_OUTSIDE = Outside()
#: In commits.
_RECENT, _EARLIER = 10, 500


class Facts:
    """`repo` and `pair` are None for a text that is checked outside any repository."""

    def __init__(
        self,
        repo: Repo | None,
        pair: Pair | None,
        settings: Settings,
        genre: Genre = "commit",
        outside: Outside = NOTHING_OUTSIDE,
    ) -> None:
        self.repo = repo
        self.pair = pair
        self.settings = settings
        self.genre = genre
        self.outside = outside

    @cached_property
    def change(self) -> Change:
        """Only for kinds that are registered as needing a change."""
        from truth_git.evidence.change import Change

        assert self.repo and self.pair
        return Change(self.repo, self.pair)

    @cached_property
    def recent_commits(self) -> list[Commit]:
        """The last few before this change, along first parents."""
        assert self.repo and self.pair
        commits: list[Commit] = []
        parents = self.pair.parents
        while parents and len(commits) < _RECENT and (commit := self.repo.objects.commit(parents[0])):
            commits.append(commit)
            parents = commit.parents
        return commits

    @cached_property
    def earlier_messages(self) -> dict[str, str]:
        from truth_git.git.search import recent_messages

        assert self.repo and self.pair
        return recent_messages(self.repo, self.pair.parents[:1], _EARLIER) if self.pair.parents else {}

    def was_edited_under(self, subject: str, path: str) -> bool:
        """Whether a recent commit has this subject, and changes this file."""
        assert self.repo
        info = self.repo.objects.info
        namesakes = (each for each in self.recent_commits if each.message.partition("\n")[0].strip() == subject.strip())
        return any(info(f"{each.id}:{path}") != info(f"{each.id}^:{path}") for each in namesakes)
