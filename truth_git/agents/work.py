"""The change that a reply may be speaking of."""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

from truth_git.agents import turns
from truth_git.agents.activity import Activity
from truth_git.agents.effects import READS
from truth_git.agents.turns import Conversation
from truth_git.git.moves import head_moves
from truth_git.git.pairs import Pair, pair_on_head
from truth_git.git.repo import Repo

START_UNKNOWN = ("turn-unknown", "it is not known where the work began")
#: In seconds. A turn that has been open for longer was interrupted.
LONGEST_TURN = 6 * 3600
_MOST_MOVES = 4
_COMMITS_BACK = (1, 2, 3, 5, 10, 25)


class Work(NamedTuple):
    #: From the start of the turn. Its other bases are the starts of earlier turns.
    pair: Pair
    #: The rule and the reason with which to refuse what only the whole change could contradict, if some is unknown.
    gap: tuple[str, str] | None = None
    #: Trees from which a claim may be true though that is no credit to this conversation.
    other_starts: tuple[str, ...] = ()
    #: When the conversation began, in seconds since 1970, or 0.
    began: float = 0
    transcript: str = ""
    #: Whether this is past work, of which the files on disk say nothing.
    is_past: bool = False
    #: Only where hooks followed the conversation.
    activity: Activity | None = None
    turn_began: float = 0
    #: Whether this turn's prompt asks for a change.
    is_order: bool = False
    #: Whether another agent may have edited the working tree during the turn.
    is_shared: bool = False


def from_bases(pair: Pair, bases: list[str]) -> Pair:
    base, *others = dict.fromkeys(bases)
    return pair._replace(base=base, other_bases=tuple(others))


def work_of(reader: Repo, tree: str, known: Conversation) -> Work:
    """`reader` can read snapshots, and `tree` is the latest."""
    pair = pair_on_head(reader, tree)
    transcript = known.session.transcript if known.session else ""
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
        activity=Activity(known.session) if known.session else None,
        turn_began=starts[-1].at,
        is_order=known.is_order,
        is_shared=_is_shared(reader, known, starts[-1].at),
    )


def _is_shared(reader: Repo, known: Conversation, moment: float) -> bool:
    """A subagent works beside its parent. A parent answers for its subagents."""
    if not known.session or known.session.subagent:
        return bool(known.session)
    for other, changed in turns.in_worktree(reader):
        was_busy = changed >= moment or (other.is_open and changed >= moment - LONGEST_TURN)
        rival = other.session if was_busy and other.starts else None
        since = max([moment, *(start.at for start in other.starts[:1])])
        if rival and rival[:2] != known.session[:2] and Activity(rival).effect_since(since) > READS:
            return True
    return False


def earlier_trees(reader: Repo) -> tuple[str, ...]:
    """With no start on record, work that was committed this far back is not held against the agent."""
    found = (reader.objects.info(f"HEAD~{back}^{{tree}}") for back in range(1, _COMMITS_BACK[-1] + 1))
    trees = [each[0] for each in found if each]
    return tuple(tree for back, tree in enumerate(trees, 1) if back in _COMMITS_BACK or back == len(trees))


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
