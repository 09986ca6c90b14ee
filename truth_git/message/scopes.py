"""Reading "docs only", "only changed X", "no test changes" and "X is untouched"."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from truth_git.message.languages import english
from truth_git.message.sentence import Sentence
from truth_git.message.tokens import Token
from truth_git.message.vocabulary import verb_of

_AREAS = {word: area for area, words in english.AREAS.items() for word in words.split()}
_CHANGES = frozenset(english.CHANGE_WORDS.split())
_PADDING = frozenset(english.SCOPE_PADDING.split())
_ONLY = frozenset(("only", "just", "pure", "purely", "solely", "exclusively", "limited", "confined"))
_UNCHANGED = frozenset(("unchanged", "untouched", "unmodified"))
_NO = frozenset(("no", "not", "zero", "doesn't", "don't", "didn't", "isn't", "aren't", "wasn't"))
_EXCEPTIONS = frozenset("plus except apart aside besides other and with but save beyond".split())
_OPENERS = frozenset((*english.THE_CHANGE.split(), "also"))
_SOURCE = (".py", ".ts", ".tsx", ".go", ".rs", ".java", ".c", ".h", ".rb", ".cs", ".kt", ".swift", ".php")
_NEEDED = frozenset(("needed", "required", "necessary"))


class Scope(NamedTuple):
    sentence: Sentence
    #: Whether the change keeps to what is named. Otherwise it keeps out of it.
    only: bool
    #: Keys of `english.AREAS`.
    areas: tuple[str, ...]
    paths: tuple[str, ...]
    #: Whether it may be about what users have to change: "no config changes needed".
    hedged: bool
    span: tuple[int, int]


def scopes_in(sentence: Sentence, tokens: list[Token]) -> Iterator[Scope]:
    """A phrase between marks is a claim of scope only if every word in it belongs to one."""
    phrase: list[Token] = []
    is_about_the_change = _is_about_the_change(tokens)
    for at, token in enumerate([*tokens, None]):
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        lists_paths = bool(
            token
            and token.low == ","
            and phrase
            and phrase[-1].kind == "path"
            and following
            and (following.kind == "path" or following.low == "and")
        )
        is_status = bool(token and token.low in ("—", "-", ":", "(") and following and following.low in _UNCHANGED)
        if is_status:
            continue
        if token and (token.kind != "mark" or token.low in ("&", "+", "and") or lists_paths):
            phrase.append(token)
            continue
        has_exception = bool(token and following and following.low in _EXCEPTIONS and token.low in ",(—;-")
        is_first = bool(phrase) and phrase[0].start == sentence.start
        # In "That commit moved a.py, but didn't update b.py", the phrase has its subject from the one before.
        is_own = is_first or is_about_the_change or (bool(phrase) and _has_its_own_subject(phrase))
        is_set_off = bool(phrase) and tokens[tokens.index(phrase[0]) - 1].low in ("—", "-", ";")
        bracketed = bool(token and token.low == ")")
        scope = _read(sentence, phrase, stands_alone=(is_first or is_set_off) and not bracketed) if phrase else None
        if scope and not has_exception:
            # "Only update a.md" is what the program is to do.
            is_an_order = phrase[0].low == "only" and phrase[1].low in ("update", "modify", "edit", "touch", "change")
            is_an_order &= len(phrase) < len(tokens) or bool(sentence.heading)
            # "Annotations only, no code changes" says what it does not count, and "the fix" is a part of the change.
            is_qualified = not scope.only and tokens[tokens.index(phrase[0]) - 2].low == "only" and not is_first
            is_qualified |= tokens[0].low in _EXCEPTIONS - {"and", "but"}
            is_qualified |= [token.low for token in phrase[:2]] == ["the", "fix"]
            yield scope._replace(hedged=scope.hedged or not is_own or is_an_order or is_qualified)
            is_about_the_change |= is_first
        phrase = []


def _has_its_own_subject(phrase: list[Token]) -> bool:
    """The program may leave its user's config.yaml untouched, but not its own source."""
    first = next((token for token in phrase if token.low not in ("leaving", "and")), phrase[0])
    return first.low in ("this", "it", "only") or (first.kind == "path" and first.text.endswith(_SOURCE))


def _is_about_the_change(tokens: list[Token]) -> bool:
    """Whether the sentence opens as a report does, or is too short to have a subject of its own."""
    verb = next((verb_of(token.low) for token in tokens if token.low not in _OPENERS and token.kind != "mark"), None)
    first_mark = next((at for at, token in enumerate(tokens) if token.low in (",", ":", ";", "—", "-")), len(tokens))
    return (verb is not None and verb.form != "ing") or first_mark <= 6


def _read(sentence: Sentence, phrase: list[Token], *, stands_alone: bool) -> Scope | None:
    while len(phrase) > 1 and phrase[0].low in ("and", "so", "but", "also"):
        phrase = phrase[1:]
    paths = tuple(token.text for token in phrase if token.kind == "path" and not _is_list_of_areas(token))
    named = {
        token.text for token, after in pairwise(phrase) if token.text in english.FILE_TYPES and after.low == "files"
    }
    paths, named = (*paths, *(f"*.{english.FILE_TYPES[each]}" for each in sorted(named))), {*paths, *named}
    words = [
        word
        for token in phrase
        if token.text not in named
        for word in (token.low or token.text.lower()).replace("/", "-").replace("white-space", "whitespace").split("-")
    ]
    if not all(
        word in _AREAS or word in _CHANGES or word in _PADDING or word in _ONLY | _UNCHANGED | _NO | _NEEDED
        for word in words
    ):
        return None
    said = set(words)
    # "No changes outside a/" is "only a/ changes".
    if "outside" in said and said & _NO:
        said = said - _NO | {"only"}
    areas = list(dict.fromkeys(_AREAS[word] for word in words if word in _AREAS))
    if len(areas) > 1 and "code" in areas and not said & {"and", "or"}:
        areas.remove("code")
    # "No dependency changes in Cargo.toml" is about a part of that file.
    if paths and not said.isdisjoint(("code", "dependency", "dependencies")):
        return None
    if paths:
        areas = []
    span = phrase[0].start, phrase[-1].end
    if not (areas or paths) or (said & _ONLY and said & (_NO | _UNCHANGED)):
        return None
    if said & _ONLY:
        # "Just a test" is a trial.
        if "code" in areas or (words[:2] == ["just", "a"] and not said & _CHANGES):
            return None
        is_plain = bool(said & _CHANGES) or (not paths and stands_alone)
        return Scope(sentence, True, tuple(areas), paths, False, span) if is_plain else None
    # "entries, not code changes" is a contrast.
    if words[:1] == ["not"]:
        return None
    if (said & _UNCHANGED and not said & _NO) or (said & _NO and said & _CHANGES and not said & _UNCHANGED):
        return Scope(sentence, False, tuple(areas), paths, bool(said & _NEEDED) and not paths, span)
    return None


def _is_list_of_areas(token: Token) -> bool:
    return not token.marked and all(part in _AREAS for part in token.text.lower().removesuffix("-only").split("/"))
