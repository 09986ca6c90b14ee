"""Finding "from A to B" where the ends are whole phrases, with no one word to stand for each."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.message.statement import Clause
from truth_git.message.tokens import Token
from truth_git.message.vocabulary import verb_of

#: The old end and the new one.
Ends = tuple[list[Token], list[Token]]

_BOUNDS = frozenset("→ , from to with of than in for on as by".split())
_LONGEST_END = 9


def phrase_shifts(clause: Clause) -> Iterator[Ends]:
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
