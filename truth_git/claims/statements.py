"""Finding plain statements of fact by their wording, for the kinds about logs, this machine and the web."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from truth_git.claims.finding import Finding
from truth_git.errors import Unanswered
from truth_git.message.reader import Message
from truth_git.message.sentence import Sentence
from truth_git.message.stance import stance_of_sentence
from truth_git.report import Evidence, Verdict
from truth_git.text.languages import SUPPOSED, chinese, english, mood_pattern
from truth_git.text.numbers import AMOUNT

if TYPE_CHECKING:
    from truth_git.text.numerals import Numeral

#: "is", with its tenses and adverbs. The group `no` is set if it is denied.
IS = (
    r"(?:(?:is|are|has|have)(?:(?P<no>n't| not| no longer)|) "
    r"(?:(?:now|still|currently|already|all|yet|been|successfully) ){0,3})"
)
COUNT = rf"(?P<count>{AMOUNT})"
#: A figure may be measured "when" or "while" something holds, but then no present state is reported.
_UNREAL = r"(?i)e\.g\.|" + mood_pattern(
    f"{SUPPOSED} occasion duration need guess doubt hearsay",
    r"will|assum\w+|check|verify|confirm|wait|todo|not sure|not true|can't tell|cannot tell|so that|example|before",
    "after that",
)
_CONDITION_AFTER = (
    rf"(?i),? (?:only )?(?:{english.in_moods('condition occasion')}|until|by default)\b|\s*{chinese.CONDITION_AFTER}"
)
_LONGEST_SENTENCE = 2000
_MOST_STATEMENTS = 200


class Wording(NamedTuple):
    name: str
    #: The pattern is compiled only for a sentence that holds one of these, in lower case.
    cues: str
    pattern: str


class Statement(NamedTuple):
    name: str
    sentence: Sentence
    found: re.Match[str]

    def get(self, group: str) -> str:
        """A part of it, without backticks or quotes. Empty if this wording has no such part."""
        return (self.found.groupdict().get(group) or "").strip("`\"'「」")

    def amount(self, group: str) -> Numeral:
        from truth_git.text.numerals import numerals_in

        written = self.get(group) or {"once": "1", "twice": "2"}[self.get("few").lower()]
        if len(numerals := numerals_in(written, years=True)) != 1:
            raise Unanswered(f"{written} cannot be read as a number")
        return numerals[0]

    @property
    def is_denied(self) -> bool:
        return bool(self.get("no")) != bool(self.get("opposite"))

    def finding(self, rule: str, verdict: Verdict, reason: str, *evidence: Evidence) -> Finding:
        start, end = (self.sentence.start + at for at in _span(self.found))
        return Finding(start, end, rule, verdict, reason, evidence)


def statements(message: Message, wordings: Sequence[Wording]) -> Iterator[Statement]:
    """Where two wordings match the same words, the first in the list stands."""
    left = _MOST_STATEMENTS
    for sentence, tokens in message.passages:
        text, taken = sentence.text[:_LONGEST_SENTENCE], list[tuple[int, int]]()
        lowered = text.lower()
        for name, cues, pattern in wordings:
            if not any(cue in lowered for cue in cues.split("|")):
                continue
            # The stance of a heading such as "Next steps" holds. The sentence's own goes by any "was" or "can" in it.
            if sentence.stance in ("planned", "background") and stance_of_sentence(tokens) != sentence.stance:
                break
            for found in re.finditer(pattern, text, re.IGNORECASE | re.ASCII):
                first, last = _span(found)
                overlaps = any(start < last and first < end for start, end in taken)
                if left and not overlaps and _is_plain(text, found):
                    taken.append((first, last))
                    left -= 1
                    yield Statement(name, sentence, found)


def _span(found: re.Match[str]) -> tuple[int, int]:
    """A wording that takes in its subject marks its own words with the group `act`."""
    return found.span("act" if found.groupdict().get("act") else 0)


def _is_plain(text: str, found: re.Match[str]) -> bool:
    before = text[: _span(found)[0]]
    is_quoted = before.count('"') % 2 or before.count("`") % 2 or before.endswith("'")
    clause = re.split(r"[;；]| [-—] ", re.sub(r"`[^`]*`|\S*[/.]\w\S*", "", before))[-1]
    return not (is_quoted or re.search(_UNREAL, clause) or re.match(_CONDITION_AFTER, text[found.end() :]))
