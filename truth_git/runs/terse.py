"""Reports of a run that have no word for passing: a ticked command, "verified with", "no regressions"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.message.sentence import Sentence
from truth_git.runs import vocabulary as words
from truth_git.runs.claim import RunClaim
from truth_git.runs.subjects import Word, subject_ending_at

_LONGEST_SUBJECT = 10


def subject_starting_at(line: list[Word], at: int) -> tuple[RunClaim, int] | None:
    """The longest, and the index of the word after it."""
    for last in range(min(at + _LONGEST_SUBJECT, len(line)) - 1, at - 1, -1):
        found = subject_ending_at(line[at : last + 1], last - at)
        if found and found[1] == 0:
            return found[0], last + 1
    return None


def ticked(line: list[Word], sentence: Sentence) -> Iterator[RunClaim]:
    """ "- [x] `pytest`". A ticked "Tests" may only mean that some were written, and "eslint" that it was set up."""
    first = int(bool(line) and line[0].low in words.TICKS)
    if len(line) == first + 1 and (count := line[first].number) and re.fullmatch(words.ONLY_TESTS, sentence.heading):
        yield RunClaim(line[first].start, line[first].end, "test", passed=count[0], out_of=count[1])
    claim, after = subject_starting_at(line, first) or (None, 0)
    if claim is None or not (claim.command or (claim.tool and after == first + 1)):
        return
    if after == len(line) or re.fullmatch(words.ONLY_FIGURES, " ".join(word.low for word in line[after:])):
        is_sure = claim.command or line[first].is_code or re.search(words.CHECKS_HEADING, sentence.heading)
        yield claim if is_sure else claim._replace(force="implies", hedge="it may only have been set up")


def were_run(line: list[Word], at: int) -> Iterator[RunClaim]:
    """ "I ran the tests", and "verified with `pytest`", which also suggests a pass."""
    is_ran = line[at].low not in words.VERIFIED
    if not is_ran and (at + 1 == len(line) or line[at + 1].low not in ("with", "via", "using", "by")):
        return
    start = at + 1 + (not is_ran)
    start += start < len(line) and line[start].low == "running"
    before = {word.low for word in line[:at]}
    claim, after = subject_starting_at(line, start) or (None, 0)
    if claim is None or not before <= words.BEFORE_RAN or "that" in claim.topics or "new" in claim.topics:
        return
    rest = [*(word.low for word in line[after : after + 2]), "", ""]
    ends = after == len(line) or line[after].is_mark or rest[0] in ("and", "locally", "again", "after")
    if (ends or (rest[0] == "to" and rest[1] in words.PURPOSES)) and (claim.kind in ("test", "command") or not is_ran):
        claim = claim._replace(start=line[at].start, hedge="it does not say how that ended")
        # "Verified by unit tests" may only say what covers the change.
        yield claim._replace(force="implies" if claim.topics else "ran" if is_ran else "verified")


def sweeping(sentence: Sentence) -> Iterator[RunClaim]:
    """What speaks of every check at once, in a sentence that names none."""
    setting = f"{sentence.heading} {sentence.text}"
    has_own_subject = not words.TOOL_NAMES.keys().isdisjoint(re.findall(r"[\w-]+", sentence.heading)) or "`" in setting
    if has_own_subject or re.search(words.OTHER_CHECKS, setting):
        return
    for found in re.finditer(f"{words.ALL_CHECKS}|{words.ALL_WELL}", sentence.text):
        start, end = (sentence.start + at for at in found.span(found.lastindex or 0))
        claim = RunClaim(start, end, "every", says_all=True)
        # In the past tense it is as often the line that ruff prints.
        yield (
            claim
            if found[1] and not found[1].endswith("passed")
            else claim._replace(force="implies", hedge="it may be about something else")
        )
