"""Reading "bump X from 1.2 to 1.3", "require X>=2", "release 2.0" and "add X as a dependency"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.message.statement import Clause, Shift
from truth_git.message.tokens import Token
from truth_git.message.vocabulary import noun_of, verb_of

_ABOUT_VERSIONS = frozenset("version versions release minimum min required the pinned rev number file files".split())
_PINNING = ("allow", "require", "pin", "use")
_ENDS_NAME = ("as", "in", "from", "to", "for")


class Bump(NamedTuple):
    clause: Clause
    #: Empty for the project's own version.
    name: str
    old: str
    new: str
    span: tuple[int, int]
    #: Without the name.
    versions_span: tuple[int, int]
    #: The words before the name. In "the ureq transport", it is one of these that is the package.
    modifiers: tuple[str, ...] = ()


def _is_version(token: Token, clause: Clause) -> bool:
    if token.kind == "version" or (token.marked and re.fullmatch(r"\d+\.\d+", token.text)):
        return True
    is_bump = clause.verb is not None and clause.verb.lemma in (
        "bump",
        "upgrade",
        "downgrade",
        "update",
        "pin",
        "require",
    )
    at = clause.tokens.index(token)
    has_unit = (
        at + 1 < len(clause.tokens) and clause.tokens[at + 1].kind == "word" and not clause.tokens[at + 1].grammar
    )
    return is_bump and not has_unit and bool(re.fullmatch(r"\d+(?:\.\d+)?", token.text))


def _may_name_package(token: Token) -> bool:
    if token.kind == "word" or (token.kind == "quote" and " " not in token.text):
        return not token.grammar and token.low not in _ABOUT_VERSIONS and noun_of(token.low) != "dependency"
    return token.kind in ("name", "path") and not re.search(
        r"\.(?:toml|json|py|md|txt|lock|ya?ml|xml|mod|go|rs)$", token.text
    )


def bumps_in(clause: Clause) -> Iterator[Bump]:
    shifted = {token for shift in clause.shifts for token in (*shift.old, *shift.new)}
    for shift in clause.shifts:
        if not shift.is_contrast and _is_version(shift.new[0], clause) and (bump := _shifted(shift)):
            yield bump
    for at, token in enumerate(clause.tokens):
        if token in shifted or clause.op in ("remove", "strip", "revert"):
            continue
        if (
            token.kind == "assignment"
            and clause.word
            and (pin := re.fullmatch(r"([\w./@-]+?)(?:\[.*\])?(?:[=>~]=|@)(v?\d[\w.]*)\S*", token.text))
        ):
            yield Bump(
                clause,
                pin[1],
                "",
                pin[2],
                (token.start, token.end),
                (token.end - len(pin[2]) - token.marked, token.end),
            )
        elif token.kind == "version" or (at == 2 and clause.lemma in _PINNING and _is_version(token, clause)):
            yield _beside_its_name(clause, at)


def _beside_its_name(clause: Clause, at: int) -> Bump:
    """ "require click 8.2". With no name before it, as in "release 2.0", it is taken for the project's own."""
    token, before = clause.tokens[at], clause.tokens[at - 1]
    is_named = at > 0 and before is not clause.word and _may_name_package(before)
    start = before.start if is_named else token.start
    return Bump(clause, before.text if is_named else "", "", token.text, (start, token.end), token.span)


def _shifted(shift: Shift) -> Bump | None:
    clause, new = shift.clause, shift.new[0]
    old = shift.old[-1] if shift.old and _is_version(shift.old[-1], clause) else None
    # "to 8.0 compatible releases" gives no version of the package itself.
    if (shift.old and not old) or (not old and len(shift.new) > 2):
        return None
    before = [token for token in (*shift.topic, *shift.old[:-1]) if token is not clause.word]
    lead = clause.previous
    if not any(token.kind != "mark" for token in before) and lead and (not lead.word or lead.words[-1] == ":"):
        before = [token for token in lead.tokens if token is not lead.word]
    # In "bump X in docs/ from...", the name is what stands before the first preposition.
    cut = next(
        (at for at, token in enumerate(before) if token.grammar == "preposition" and token.low != "of"), len(before)
    )
    comma = max((at for at, token in enumerate(before[:cut]) if token.grammar == "and"), default=-1)
    names = [
        token for token in before[comma + 1 : cut] if _may_name_package(token) and token.low not in ("bump", "update")
    ]
    words = {token.low for token in before}
    if (
        names
        and "version" in words
        and all(token.low in ("package", "project", "plugin", "app", "crate", "all") for token in names)
    ):
        names = []
    if not names and not ("version" in words or old or (clause.verb and clause.verb.lemma == "bump" and cut == 0)):
        return None
    if not names and ("." not in new.text or words & {"minimum", "min", "required"}):
        return None
    start = names[-1].start if names else (old or new).start
    return Bump(
        clause,
        names[-1].text if names else "",
        old.text if old else "",
        new.text,
        (start, new.end),
        ((old or new).start, new.end),
        tuple(token.text for token in names[:-1]),
    )


def packages_in(clause: Clause) -> Iterator[Token]:
    """Words that are the whole object of adding, removing or bumping, and so may name a dependency."""
    is_about_packages = clause.op in ("add", "remove", "raise", "lower") or clause.lemma in ("install", "update")
    if not is_about_packages or not clause.word:
        return
    tokens = clause.tokens
    for at in range(tokens.index(clause.word) + 1, len(tokens)):
        token, following = tokens[at], tokens[at + 1] if at + 1 < len(tokens) else None
        if token.grammar == "preposition" or (token.kind == "mark" and token.low != ","):
            return
        is_whole = (
            following is None or following.kind == "mark" or following.grammar == "and" or following.low in _ENDS_NAME
        )
        is_called_one = following is not None and noun_of(following.low) in ("dependency", "module")
        # In "the Rust crate serde", the name comes after.
        is_called_one &= all(each.grammar or each.kind in ("mark", "link") for each in tokens[at + 2 : at + 3])
        if (
            _may_name_package(token)
            and (is_whole or is_called_one)
            and (token.kind != "word" or not verb_of(token.low))
        ):
            yield token
