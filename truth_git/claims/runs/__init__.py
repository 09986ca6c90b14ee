"""Claims that tests, lint or a build pass."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message


def judge(message: Message, facts: Facts) -> Iterator[Finding]:
    for sentence in message.sentences:
        for claim in re.finditer(r"\b[Tt]ests pass\b", sentence.text):
            span = sentence.start + claim.start(), sentence.start + claim.end()
            yield Finding(*span, "receipt-missing", "refused", "no run is on record for this content")
