"""Reading "docs only", "only changed X", "no test changes" and "X is untouched"."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import NamedTuple

from truth_git.message.tokens import Token, span_over
from truth_git.text.languages import english

_AREAS = {word: area for area, words in english.AREAS.items() for word in words.split()}
_CHANGES = frozenset(english.CHANGE_WORDS.split())
_ONLY = frozenset(("only", "just", "pure", "purely", "solely", "exclusively", "limited", "confined"))
_UNCHANGED = frozenset(("unchanged", "untouched", "unmodified"))
_NO = frozenset(("no", "not", "zero", "doesn't", "don't", "didn't", "isn't", "aren't", "wasn't"))
_JOINS = ("&", "+", "and")
_KNOWN = _CHANGES.union(_AREAS, english.SCOPE_PADDING.split(), _ONLY, _UNCHANGED, _NO)
_EXCEPTION = rf"\b(?:{english.EXCEPT}|{english.BESIDE})\b|\((?:and|but|only|just|\+) "
_DONE = "(?:changed?|modif(?:y|ied)|edit(?:ed)?|touch(?:ed)?)"
_NOTHING = (
    rf"(?:(?:i|we) (?:have )?made )?no (?:file )?(?:changes|edits)(?: (?:were |have been )?made)?"
    rf"|(?:no files|nothing) (?:were |was )?{_DONE}"
    rf"|(?:i|we) (?:did not|didn't|have not) (?:{_DONE} (?:any files|anything)|ma[kd]e any (?:changes|edits))"
)


class Scope(NamedTuple):
    #: Whether the change keeps to what is named. Otherwise it keeps out of it.
    only: bool
    #: Keys of `english.AREAS`.
    areas: tuple[str, ...]
    paths: tuple[str, ...]
    span: tuple[int, int]
    #: Whether the areas are listed beside the paths, as in "a.py and the docs", and do not describe a part of them.
    is_list: bool = False


def denies_any_change(tokens: list[Token]) -> bool:
    """Whether the whole sentence is "No changes", "I didn't modify any files" or the like."""
    is_short = len(tokens) <= 7 and tokens[0].low in ("no", "nothing", "i", "we")
    return is_short and bool(re.fullmatch(_NOTHING, " ".join(token.low for token in tokens)))


def scopes_in(tokens: list[Token]) -> Iterator[Scope]:
    """A phrase between marks is a claim of scope only if every word in it belongs to one."""
    phrase: list[Token] = []
    for at, (token, following) in enumerate(pairwise([*tokens, None]), 1):
        assert token
        is_listed = token.low == "," and phrase and _lists_more(phrase[-1], tokens[at:])
        is_within = token.kind != "mark" or token.low in _JOINS or is_listed
        phrase += [token] if is_within else []
        # "a.py: unchanged" is one phrase.
        if not (following and (is_within or (token.low != "," and following.low in _UNCHANGED))):
            yield from filter(None, [_read(phrase) if phrase else None])
            phrase = []


def has_exception(sentence: str) -> bool:
    """Whether it takes something out of a claim of scope, or adds to it: "apart from a typo", "(and its test)"."""
    return bool(re.search(_EXCEPTION, sentence.lower()))


def _names_a_part(token: Token) -> bool:
    return token.kind == "path" or token.low in _AREAS


def _lists_more(before: Token, rest: list[Token]) -> bool:
    """Whether a comma stands within a list, as before "b.py" or "tests and docs", but not before "tests pass"."""
    entry = list(takewhile(lambda token: token.kind != "mark", rest))
    if entry and before.kind == "path" and (entry[0].low == "and" or entry[0].kind == "path"):
        return True
    return bool(entry) and all(_names_a_part(each) or each.low in ("and", "or", "the") for each in (before, *entry))


def _read(phrase: list[Token]) -> Scope | None:
    while len(phrase) > 1 and phrase[0].low in ("and", "so", "but", "also"):
        phrase = phrase[1:]
    paths = {token: token.text for token in phrase if token.kind == "path" and not _is_list_of_areas(token)}
    for token, after in pairwise(phrase):
        if token.text in english.FILE_TYPES and after.low == "files":
            paths[token] = f"*.{english.FILE_TYPES[token.text]}"
    rest = " ".join(token.low or token.text.lower() for token in phrase if token not in paths)
    words = rest.replace("white-space", "whitespace").replace("/", " ").replace("-", " ").split()
    said = set(words)
    # "Comment-only files" are a sort of file.
    if not said <= _KNOWN or words[:1] == ["not"] or rest.endswith(("-only file", "-only files")):
        return None
    # "No changes outside a/" is "only a/ changes".
    if "outside" in said and said & _NO:
        said = said - _NO | {"only"}
    areas = list(dict.fromkeys(_AREAS[word] for word in words if word in _AREAS))
    if len(areas) > 1 and "code" in areas and not said & {"and", "or"}:
        areas.remove("code")
    # "No dependency changes in Cargo.toml" is about a part of that file.
    if not (areas or paths) or (paths and not said.isdisjoint(("code", "dependency", "dependencies"))):
        return None
    order = "".join(
        "P" if token in paths else "A" * (token.low in _AREAS) + "," * (token.low in (*_JOINS, "or", ","))
        for token in phrase
    )
    is_list = bool(re.search("P,+A|A,+P", order))
    scope = Scope(bool(said & _ONLY), tuple(areas), tuple(paths.values()), span_over(*phrase), is_list)
    if scope.only:
        return None if said & (_NO | _UNCHANGED) or "code" in scope.areas else scope
    return scope if bool(said & _UNCHANGED) != bool(said & _NO) and said & (_CHANGES | _UNCHANGED) else None


def _is_list_of_areas(token: Token) -> bool:
    return not token.marked and all(part in _AREAS for part in token.text.lower().removesuffix("-only").split("/"))
