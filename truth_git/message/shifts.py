"""Finding "from A to B" in its many wordings."""

from __future__ import annotations

from truth_git.message.statement import Clause, Shift
from truth_git.message.tokens import MENTIONS, Token
from truth_git.message.vocabulary import noun_of, verb_of
from truth_git.text.languages import english
from truth_git.text.numbers import NUMBER_WORDS

_LONGEST_END = 4
_BECOMES = ("becomes", "became")
_HINGES = ("→", "to", "into", "with", "from", "now", *_BECOMES)
_ABSORBS = frozenset(english.ABSORBS.split())
_SETTERS = ("set", "raise", "lower", "edit", "other", "bring", "")


def find_shifts(clause: Clause) -> None:
    tokens = clause.tokens
    taken = 0
    for at, token in enumerate(tokens if clause.op != "revert" else ()):
        ends = _ends_around(clause, at, taken) if token.low in _HINGES else None
        if ends and ends[1] and all(tokens.index(end) >= taken for end in ends[0][-1:]):
            old, new = ends
            first = tokens.index(min((*old, *new), key=lambda end: end.start))
            clause.shifts.append(Shift(clause, old, new, tuple(tokens[taken:first])))
            taken = max(at, tokens.index(new[-1])) + 1
    for shift in clause.shifts if clause.lemma not in _ABSORBS else ():
        for mention in clause.mentions:
            mention.role = (
                "old" if mention.token in shift.old else "new" if mention.token in shift.new else mention.role
            )
    _find_contrast(clause)


def _find_contrast(clause: Clause) -> None:
    """ "Use B instead of A"."""
    chosen, words = clause.previous, clause.words
    first = 2 if words[:2] in (["instead", "of"], ["rather", "than"]) else int(words[0] == "not" and len(words) <= 3)
    if not chosen or not first or not (old := _run(clause.tokens, first, 1)):
        return
    last = len(chosen.tokens) - 1 - (chosen.words[-1] == ",")
    ends = [_run(chosen.tokens, last, -1, chosen.word)]
    ends += [_run(chosen.tokens, chosen.tokens.index(chosen.word) + 1, 1)] if chosen.word else []
    kind = next((token.kind for token in old if token.kind in MENTIONS), "word")
    new = next((end for end in ends if any(token.kind == kind for token in end)), ends[0])
    if new:
        chosen.shifts.append(Shift(chosen, old, new, (), is_contrast=True))


Ends = tuple[tuple[Token, ...], tuple[Token, ...]]


def _ends_around(clause: Clause, at: int, taken: int) -> Ends | None:
    tokens, word = clause.tokens, clause.tokens[at].low
    if at < taken:
        return None
    new = _run(tokens, at + 1, 1)
    if word == "→" or word in _BECOMES:
        return _run(tokens, at - 1, -1, clause.word), new
    if word == "now":
        old = _run(tokens, at - 2, -1)
        is_renamed = tokens[at - 1].low == "is" and len(old) == len(new) == 1 and len(tokens) == 4
        return (old, new) if is_renamed and old[0].kind == new[0].kind == "name" else None
    return _ends_around_from(clause, at, new) if word == "from" else _ends_after_verb(clause, at, new)


def _ends_around_from(clause: Clause, at: int, old: tuple[Token, ...]) -> Ends | None:
    tokens = clause.tokens
    # "B (renamed from A)"
    if at >= 2 and tokens[at - 1].low == "renamed" and all(token.low != "to" for token in tokens[at:]):
        back = at - 2
        while back > 0 and (tokens[back].low == "(" or tokens[back].grammar == "auxiliary"):
            back -= 1
        return old, _run(tokens, back, -1)
    # "to B from A"
    target = _run(tokens, at - 1, -1, clause.word)
    is_after_to = bool(target) and tokens[tokens.index(target[0]) - 1].low == "to"
    is_parallel = is_after_to and bool(old) and target[-1].kind == old[0].kind != "word"
    return (old, target) if is_parallel and clause.op in ("rename", "edit") else None


def _ends_after_verb(clause: Clause, at: int, new: tuple[Token, ...]) -> Ends | None:
    """Around "to", "into" or "with", which make a shift only after some verbs."""
    tokens, word = clause.tokens, clause.tokens[at].low
    before = at - 1
    while before > 0 and (tokens[before] is clause.word or tokens[before].grammar in ("auxiliary", "filler")):
        before -= 1
    before = _before_remarks(clause, before)
    old = _run(tokens, before, -1, clause.word)
    if word == "into" and clause.lemma in _ABSORBS:
        return (old, new) if old and new and old[-1].kind == new[0].kind == "name" else None
    if word == "with":
        return (old, new) if old and clause.verb and clause.verb.lemma in ("replace", "swap", "substitute") else None
    start = tokens.index(old[0]) if old else 0
    while start > 0 and tokens[start - 1].grammar == "determiner":
        start -= 1
    if old and start > 0 and tokens[start - 1].low == "from":
        return (old, new) if clause.op != "move" else None
    if old and clause.op == "rename" and "from" not in clause.words[at:]:
        return old, new
    if new and new[0].kind in ("number", "version") and (clause.op in _SETTERS or "version" in clause.words):
        return (old if old and old[-1].kind == new[0].kind and clause.op != "set" else ()), new
    if new and clause.op == "set":
        return (), new
    changes = clause.op in ("replace", "raise", "lower") or clause.lemma in ("change", "correct", "update", "fix")
    kinds = [{token.kind for token in end} & MENTIONS for end in (old, new)]
    is_parallel = (
        bool(kinds[0] & kinds[1])
        or (len(old) == len(new) == 1 and bool(kinds[0] - {"path"}))
        or bool({token.low for token in old} & {token.low for token in new} - {""})
    )
    return (
        (old, new) if changes and old and new and (is_parallel or (clause.op == "replace" and word == "to")) else None
    )


def _before_remarks(clause: Clause, at: int) -> int:
    """Where the old end of "replace `a()` (the slow one) in b.py with..." stops."""
    tokens, words = clause.tokens, clause.words
    if words[at] == ")" and "(" in words[1:at]:
        at = at - 1 - words[at - 1 :: -1].index("(") - 1
    is_a_place = at > 2 and tokens[at].kind == "path" and words[at - 1] == "in"
    return at - 2 if is_a_place and any(mention.token.kind == "name" for mention in clause.having("object")) else at


def _run(tokens: list[Token], at: int, step: int, verb: Token | None = None) -> tuple[Token, ...]:
    """The words from `at`, forwards or backwards, up to the next word of grammar."""
    while step > 0 and at < len(tokens) - 1 and (tokens[at].grammar == "determiner" or tokens[at].low == "version"):
        at += 1
    if step > 0 and at + 1 < len(tokens) and _is_purpose(tokens[at], tokens[at + 1]):
        return ()
    # The star of `OLD_*` belongs to its name.
    at -= step < 0 < at and tokens[at].low == "*" and tokens[at - 1].end == tokens[at].start
    run: list[Token] = []
    while 0 <= at < len(tokens) and len(run) < _LONGEST_END and tokens[at] is not verb:
        token = tokens[at]
        is_switch = not run and token.low in ("on", "off")
        if (token.grammar and not is_switch) or token.kind in ("mark", "arrow", "link"):
            break
        run.append(token)
        at += step
    return tuple(run[::step])


def _is_purpose(word: Token, following: Token) -> bool:
    verb = verb_of(word.low)
    is_verb = verb and verb.form == "base" and not word.text.istitle() and following.low != "for"
    return bool(is_verb and following.kind != "mark" and not noun_of(following.low))


def key_token(run: tuple[Token, ...], *, nearest: int) -> Token | None:
    """The token that carries one end of a shift: its mention nearest to the middle, or else its one plain word."""
    mentions = [token for token in run if token.kind in MENTIONS or token.low in NUMBER_WORDS]
    if mentions:
        return mentions[nearest]
    words = [token for token in run if not noun_of(token.low) and token.low not in ("section", "new", "old")]
    return words[0] if len(words) == 1 else None


def moves_in(clause: Clause) -> list[Shift]:
    """ "Move a.py to lib/", and "move the parser from a.py to b.py"."""
    paths = [mention for mention in clause.mentions if mention.token.kind == "path"]
    targets = [each.token for each in paths if each.role == "to"] or [
        each.token for each in paths if each.role == "in" and "to" in clause.words
    ]
    if clause.op != "move" or len(targets) != 1:
        return []
    sources = [each for each in paths if each.role == "object" and each.head] or [
        each for each in paths if each.role == "from"
    ]
    return [Shift(clause, (each.token,), (targets[0],), ()) for each in sources]
