"""What it is that is said to pass, read leftwards from the result."""

import re
from typing import NamedTuple

from truth_git.message.tokens import Span, tokens_of
from truth_git.runs import vocabulary as words
from truth_git.runs.claim import RunClaim
from truth_git.text.numbers import exact_count

_MOST_MODIFIERS = 6
_LONGEST_COMMAND = 10


class Word(NamedTuple):
    text: str
    low: str
    start: int
    end: int

    @property
    def is_code(self) -> bool:
        return self.text[0] == "`"

    @property
    def is_mark(self) -> bool:
        return not self.is_code and not any(map(str.isalnum, self.text)) and not self.text.startswith(".")

    @property
    def number(self) -> tuple[int, int | None] | None:
        """47, or 829/914."""
        first, slash, second = self.text.partition("/")
        part, whole = exact_count(first) if first[:1].isdigit() else None, exact_count(second)
        return None if part is None or (slash and whole is None) else (part, whole)


def words_of(text: str, offset: int) -> list[Word]:
    """The reader's tokens as they were written, with a command's `./...` or `a/b` left whole."""
    spans: list[Span] = []
    for token in tokens_of(text, 0, len(text)):
        is_glued = spans and spans[-1][1] == token.start and not token.marked and token.text not in ",;:)"
        is_glued = is_glued and (text[token.start - 1] == "/" or (token.text == "/" and text[token.start - 1] != "`"))
        spans.append((spans.pop()[0] if is_glued else token.start, token.end))
    return [Word(text[start:end], text[start:end].lower(), offset + start, offset + end) for start, end in spans]


def is_test_name(text: str) -> bool:
    if text.isalpha() and not (text.startswith("Test") and text[4:5].isupper()):
        return False
    return bool(re.fullmatch(r"(?:\S+::)?(?:test_\w+|Test[A-Z]\w+)|\S*(?:test|spec)\S*\.[a-z]{2,4}|tests?/\S*", text))


def subject_ending_at(line: list[Word], at: int) -> tuple[RunClaim, int] | None:
    """A claim that spans only its subject, and the index of that subject's first word."""
    if at < 0:
        return None
    # "Tests in tests/test_api.py"
    if at >= 2 and line[at - 1].low in ("in", "for", "under") and line[at - 2].low in words.TEST_NOUNS:
        claim, first = _tests(line, at - 2)
        return claim._replace(topics=(*claim.topics, line[at].text.strip("`")), end=line[at].end), first
    return command_ending_at(line, at) or _named(line, at) or _tests_or_test(line, at)


def _span(line: list[Word], first: int, last: int, kind: str) -> RunClaim:
    return RunClaim(line[first].start, line[last].end, kind)


def command_ending_at(line: list[Word], at: int) -> tuple[RunClaim, int] | None:
    text = line[at].text.strip("`")
    if line[at].is_code and not is_test_name(text) and text not in words.TOOL_NAMES:
        return _span(line, at, at, "command")._replace(command=text), at
    found = None
    for first in range(at, max(-1, at - _LONGEST_COMMAND), -1):
        if line[first].is_code or (line[first].is_mark and line[first].text != "--"):
            break
        rest = [word.text for word in line[first + 1 : at + 1]]
        valued = [index and rest[index - 1].startswith("-") for index in range(len(rest))]
        are_arguments = all(
            word in words.SUBCOMMANDS or valued[index] or not word.isalpha() for index, word in enumerate(rest)
        )
        starts = line[first].text in words.COMMAND_STARTS or line[first].low in words.TOOL_NAMES
        if starts and are_arguments and (rest or line[first].low in ("tox", "nox")):
            found = _span(line, first, at, "command")._replace(command=" ".join([line[first].low, *rest])), first
    return found


def _named(line: list[Word], at: int) -> tuple[RunClaim, int] | None:
    for first in (at - 1, at)[at == 0 :]:
        name = " ".join(word.low.strip("`") for word in line[first : at + 1])
        tool, kind = words.TOOL_NAMES.get(name) or ("", words.NOUNS.get(name, ""))
        if kind:
            before = first
            while before and (line[before - 1].low in words.ALL or line[before - 1].low in words.PLAIN):
                before -= 1
            return _span(line, first, at, kind)._replace(tool=tool), before
    return None


def _tests_or_test(line: list[Word], at: int) -> tuple[RunClaim, int] | None:
    name = line[at].text.strip("`")
    if is_test_name(name):
        return _span(line, at, at, "test")._replace(topics=(name,)), at
    is_compound = (
        at > 0 and line[at - 1].low == "test" and line[at].low in ("cases", "suite", "suites", "results", "run")
    )
    if is_compound or line[at].low in words.TEST_NOUNS:
        claim, first = _tests(line, at - is_compound)
        if line[at].low == "suites" and claim.passed is not None:
            claim = claim._replace(passed=None, out_of=None, topics=(*claim.topics, "those"))
        is_one = not is_compound and line[at].low in words.SINGULAR and not claim.topics and not claim.says_all
        return claim._replace(
            end=line[at].end, topics=("that",) if is_one and claim.passed != 1 else claim.topics
        ), first
    return None


def _tests(line: list[Word], head: int) -> tuple[RunClaim, int]:
    claim, first = _span(line, head, head, "test"), head
    claim = claim._replace(topics=("doctests",)) if line[head].low == "doctests" else claim
    while first and head - first < _MOST_MODIFIERS:
        word = line[first - 1]
        if word.is_mark or word.low in words.NOT_MODIFIERS - {"of"}:
            break
        if word.low == "of":
            # "45 of 47 tests", "all of the tests"
            before = first - 2 - (first > 2 and line[first - 2].low == "out")
            count = line[before].number if before >= 0 else None
            if count and claim.passed is not None:
                claim, first = claim._replace(passed=count[0], out_of=claim.passed, start=line[before].start), before
                continue
            if before < 0 or line[before].low not in words.ALL:
                break
        elif word.low in words.ALL:
            topics = (*claim.topics, "those") if word.low == "both" else claim.topics
            claim = claim._replace(says_all=True, start=word.start, topics=topics)
        elif (claim.says_all or claim.passed is not None) and word.low not in words.PLAIN:
            break
        else:
            claim = _described(claim, word)
        first -= 1
    return claim, first


def _described(claim: RunClaim, word: Word) -> RunClaim:
    if word.number:
        return claim._replace(passed=word.number[0], out_of=word.number[1], start=word.start)
    if word.low in words.TOOL_NAMES:
        return claim._replace(tool=words.TOOL_NAMES[word.low][0], start=word.start)
    if word.low in ("these", "those", "its", "their"):
        return claim._replace(topics=(*claim.topics, "those"), start=word.start)
    if word.low in words.PLAIN:
        return claim
    return claim._replace(topics=(word.text.strip("`"), *claim.topics), start=word.start)
