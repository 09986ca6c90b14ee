"""Everything that a claim may be held against."""

from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from truth_git.git.pairs import Pair
from truth_git.git.repo import Repo
from truth_git.settings import Settings

if TYPE_CHECKING:
    from truth_git.evidence.change import Change

#: What sort of text is being checked. A reply is a coding agent's last message of a turn.
Genre = Literal["commit", "note", "pull-request", "reply", "document"]


class Outside(NamedTuple):
    """Evidence from beyond the repository, which is used only when asked for."""

    sources: tuple[str, ...] = ()
    logs: tuple[str, ...] = ()
    live: bool = False
    online: bool = False


NOTHING_OUTSIDE = Outside()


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
    def change(self) -> "Change":
        """Only for kinds that are registered as needing a change."""
        from truth_git.evidence.change import Change

        assert self.repo and self.pair
        return Change(self.repo, self.pair)
