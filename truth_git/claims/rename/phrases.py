"""A shift between two whole phrases, judged by which way their words go.

"Replace the broad handler with OSError (and its kin)" has no one word for each end. But whatever tells the old end from
the new one should grow rarer.
"""

from __future__ import annotations

import re
from itertools import product

from truth_git.claims.claim import Claim
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.swaps import Drift, swap_in_a_hunk
from truth_git.message.phrase_shifts import Ends
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import span_over
from truth_git.report import Evidence

_WORD = re.compile(r"\w+(?:[.-]\w+)*|[^\x00-\x7f]")


def judge_phrases(message: Message, clause: Clause, ends: Ends, change: Change) -> Finding | None:
    """The ends count only by the words in which they differ."""
    before, after = (
        {word for token in end if not token.grammar for word in _WORD.findall(message.text[slice(*token.span)])}
        for end in ends
    )
    if not (before - after and after - before and change.is_small):
        return None
    olds, news = ({word: Drift(change, word) for word in sorted(words)} for words in (before - after, after - before))
    return _judge_drift(Claim(message, clause, span_over(*ends[0], *ends[1])), olds, news)


def _judge_drift(claim: Claim, olds: dict[str, Drift], news: dict[str, Drift]) -> Finding | None:
    forward, backward = _swap_among(olds, news), _swap_among(news, olds)
    agreeing = [word for word, each in olds.items() if each.net < 0] + [
        word for word, each in news.items() if each.net > 0
    ]
    if forward and not backward:
        # A plain word may be a paraphrase. A name has to be there.
        others = [word for word in (*olds, *news) if word not in agreeing]
        is_borne_out = len(others) < len(agreeing) and all(word.isalpha() and word.islower() for word in others)
        # Small numbers come and go everywhere.
        is_borne_out &= not any(word.isdigit() and len(word) < 3 for word in agreeing)
        is_borne_out &= all(not (olds.get(word) or news[word]).net for word in others)
        return claim.seems_so("renamed", *forward) if is_borne_out else None
    if backward and not forward and len(agreeing) < 2:
        return claim.suspected("rename-reversed", f"{backward[0]}, not the other way", *backward[1:])
    return None


def _swap_among(goers: dict[str, Drift], comers: dict[str, Drift]) -> tuple[str, Evidence, Evidence] | None:
    """A word that grows rarer, and one that takes its place in some hunk."""
    for old, new in product(goers.values(), comers.values()):
        if old.net < 0 < new.net and (swap := swap_in_a_hunk(old, new)):
            return f"{old.text} gives way to {new.text}", *swap.cite()
    return None
