"""Finding what a message says of tests that fail: which they are, and that they failed before."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.message.sentence import Sentence
from truth_git.runs import vocabulary as words
from truth_git.runs.claim import EARLIER, RunClaim
from truth_git.runs.subjects import Word, is_test_name, words_of

_BETWEEN_NAMES = ("and", ",", "the", "&")


def failures_in(sentence: Sentence) -> Iterator[RunClaim]:
    text = sentence.text.lower()
    is_cued = any(cue in text for cue in ("fail", "except", "apart from", "aside from", "other than"))
    is_cued = is_cued and any(cue in text for cue in ("test", "spec", "existing", "already", "also", " too", "as well"))
    if sentence.stance == "planned" or not is_cued:
        return
    if re.search(words.MENDED, text) or re.search(words.NOT_A_REPORT, text.partition("fail")[0]):
        return
    line = words_of(sentence.text, sentence.start)
    old = re.search(words.OLD_FAILURE, text)
    if old and not re.search(words.NOT_A_REPORT, old[0]):
        names = tuple(name for word in line if is_test_name(name := _name(word)))
        hedge = "it may be flaky" if re.search("flak|intermittent|timing|environment", text) else ""
        hedge = hedge or "it may mean another branch or machine" * bool(re.search(words.OTHER_BASE, text))
        hedge = hedge or "it is not sure" * bool(re.search(words.UNSURE, text))
        hedge = hedge or EARLIER * (sentence.stance == "step")
        span = (sentence.start + old.start(), sentence.start + old.end())
        yield RunClaim(*span, "old failure", topics=names, hedge=hedge)
    for at, word in enumerate(line):
        if is_test_name(name := _name(word)) and sentence.stance != "background":
            for claim in _named(line, at, name):
                yield claim if sentence.stance == "asserted" else claim._replace(hedge=EARLIER)


def _name(word: Word) -> str:
    return word.text.strip("`").removesuffix("()")


def _named(line: list[Word], at: int, name: str) -> Iterator[RunClaim]:
    first, last = at, at + 1
    while first and _is_in_list(line[first - 1]):
        first -= 1
    while last < len(line) and _is_in_list(line[last]):
        last += 1
    before, after = (" ".join(word.low for word in part) for part in (line[max(0, first - 12) : first], line[last:]))
    is_the_exception = re.search(words.BEFORE_FAILING, before) or re.match(words.STILL_FAILS, after)
    if is_the_exception or (first == 0 and re.match(words.FAILS, after)):
        hedge = "" if is_the_exception else EARLIER
        yield RunClaim(line[at].start, line[at].end, "failure", topics=(name,), hedge=hedge)


def _is_in_list(word: Word) -> bool:
    return word.low in _BETWEEN_NAMES or is_test_name(_name(word))
