"""A shift between two whole phrases, judged by which way their words go.

"Replace the broad handler with OSError (and its kin)" has no one word for each end. But whatever tells the old end from
the new one should grow rarer.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product

from truth_git.claims.claim import Claim
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.drift import Drift, drift_of
from truth_git.evidence.files import SIDES
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token, span_over
from truth_git.message.vocabulary import verb_of
from truth_git.report import Evidence

_WORD = re.compile(r"\w+(?:[.-]\w+)*|[^\x00-\x7f]")
_BOUNDS = frozenset("→ , from to with of than in for on as by".split())
_LONGEST_END = 9


def judge_phrases(message: Message, clause: Clause, change: Change) -> Iterator[Finding | None]:
    for old, new in _ends_in(clause):
        before, after = (
            {word for token in end if not token.grammar for word in _WORD.findall(message.text[slice(*token.span)])}
            for end in (old, new)
        )
        if before - after and after - before and change.is_small:
            olds, news = (
                {word: drift_of(change, word) for word in sorted(words)} for words in (before - after, after - before)
            )
            yield _judge_drift(Claim(message, clause, span_over(*old, *new)), olds, news)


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
    for (old_word, old), (new_word, new) in product(goers.items(), comers.items()):
        hunks = [hunk for hunk, net in old.by_hunk.items() if net < 0 < new.by_hunk.get(hunk, 0)]
        if hunks and old.net < 0 < new.net:
            went, came = (
                next(line for line in each.lines if (line.file, line.hunk, line.side) == (*hunks[0], side))
                for each, side in zip((old, new), SIDES, strict=True)
            )
            return f"{old_word} gives way to {new_word}", went.cite(), came.cite()
    return None


def _ends_in(clause: Clause) -> Iterator[tuple[list[Token], list[Token]]]:
    """The old end and the new one."""
    tokens, following = clause.tokens, clause.following
    for at, token in enumerate(tokens):
        old = _phrase(clause, tokens[:at][::-1], ")") if token.low in ("→", "to", "with") else []
        is_after_from = tokens[at - len(old) - 1].low == "from" and len(old) < at
        is_changed = clause.op in ("rename", "replace") or clause.lemma in ("change", "fix", "correct")
        is_hinge = clause.op == "replace" if token.low == "with" else token.low == "→" or is_after_from or is_changed
        # Arrows in a row tell how data flows.
        if old and is_hinge and not (token.low == "→" and _is_in_a_chain(tokens, at, len(old))):
            yield old, _phrase(clause, tokens[at + 1 :], "(")
    is_an_order = clause.firm and clause.opens_with_verb and clause.form == "base"
    is_contrast = is_an_order and following and following.words[:2] in (["instead", "of"], ["rather", "than"])
    if following and is_contrast and not any((verb := verb_of(word)) and verb.form == "past" for word in clause.words):
        yield _phrase(following, following.tokens[2:], "("), _phrase(clause, tokens[::-1], ")")


def _is_in_a_chain(tokens: list[Token], at: int, length: int) -> bool:
    return any(token.low == "→" for token in (*tokens[max(0, at - length - 1) : at], *tokens[at + 1 : at + 4]))


def _phrase(clause: Clause, tokens: list[Token], opener: str) -> list[Token]:
    """As far as the next word that bounds it, with any brackets."""
    depth = 0
    for at, token in enumerate(tokens[:_LONGEST_END]):
        depth += 1 if token.low == opener else -1 if token.low in ("(", ")") else 0
        is_bound = token.low in _BOUNDS or token.grammar in ("stop", "auxiliary") or token is clause.word
        if depth < 0 or (is_bound and not depth):
            return tokens[:at]
    return tokens[:_LONGEST_END]
