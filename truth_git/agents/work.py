"""The change that a reply may be speaking of."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from truth_git.agents.turns import Conversation
from truth_git.git.moves import head_moves
from truth_git.git.pairs import Pair, pair_on_head
from truth_git.git.repo import Repo

START_UNKNOWN = ("turn-unknown", "it is not known where the work began")
_MOST_MOVES = 4


class Work(NamedTuple):
    #: From the start of the turn. Its other bases are the starts of earlier turns.
    pair: Pair
    #: The rule and the reason with which to refuse what only the whole change could contradict, if some is unknown.
    gap: tuple[str, str] | None = None
    #: Trees from which a claim may be true though that is no credit to this conversation.
    excuses: tuple[str, ...] = ()
    #: When the conversation began, in seconds since 1970, or 0.
    began: float = 0
    transcript: str = ""
    #: Whether this is past work, of which the files on disk say nothing.
    is_past: bool = False


def from_bases(pair: Pair, bases: list[str]) -> Pair:
    base, *others = dict.fromkeys(bases)
    return pair._replace(base=base, other_bases=tuple(others))


def work_of(reader: Repo, tree: str, known: Conversation, transcript: str = "") -> Work:
    """`reader` can read snapshots, and `tree` is the latest."""
    pair = pair_on_head(reader, tree)
    starts = [start for start in known.starts if not start.has_expired and reader.objects.info(start.tree)]
    if not starts:
        return Work(pair, START_UNKNOWN, transcript=transcript)
    is_whole = known.is_whole and starts[0] == known.starts[0]
    bases = [start.tree for start in reversed(starts)]
    return Work(
        from_bases(pair, bases if is_whole else [*bases, pair.base]),
        None if is_whole else START_UNKNOWN,
        brought_in(reader, starts[0].at),
        starts[0].at,
        transcript,
    )


def brought_in(reader: Repo, moment: float) -> tuple[str, ...]:
    """What a checkout, pull or reset has put in place since then, which is not the agent's own change."""
    moves = head_moves(reader)
    arrivals = [
        move.commit
        for move, before in pairwise(moves)
        if move.at >= int(moment) and move.commit != before.commit and not move.is_commit
    ]
    trees = (reader.objects.info(f"{commit}^{{tree}}") for commit in arrivals[:_MOST_MOVES])
    return tuple(found[0] for found in trees if found)
