"""What a text asserts beyond any source: forecasts, absolutes and causes. These are notices, never verdicts."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.evidence.facts import Facts
from truth_git.figures import vocabulary
from truth_git.message.reader import Message
from truth_git.report import Evidence, Notice

_ASSUMPTIONS = (
    ("forecast", vocabulary.FORECAST, "is a forecast, which no source can bear out yet"),
    ("absolute", vocabulary.ABSOLUTE, "allows no exception, which a source cannot show"),
    ("causal-leap", vocabulary.CAUSAL, "names a cause, and figures alone show none"),
)
_MOST_NOTICES = 50


def judge(message: Message, facts: Facts) -> Iterator[Notice]:
    notices: list[Notice] = []
    for sentence in message.sentences:
        for rule, pattern, reason in _ASSUMPTIONS:
            cues = re.finditer(pattern, sentence.text, re.IGNORECASE)
            cue = next(
                (cue for cue in cues if not re.search(vocabulary.DENIED, sentence.text[: cue.start()][-12:])), None
            )
            if cue and len(notices) < _MOST_NOTICES:
                quote = " ".join(sentence.text[max(0, cue.start() - 80) : cue.end() + 80].split())
                notices.append(Notice(rule, f'"{cue[0]}" {reason}', (Evidence(quote=quote),)))
    return iter(notices)
