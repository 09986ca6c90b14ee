"""Claims that a file was added or deleted."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message
from truth_git.report import Evidence


def judge(message: Message, facts: Facts) -> Iterator[Finding]:
    for sentence in message.sentences:
        for claim in re.finditer(r"\b(?:([Aa]dd)|[Dd]elete) ([\w/-]+\.\w+)", sentence.text):
            span = sentence.start + claim.start(), sentence.start + claim.end()
            path, done = claim[2], "added" if claim[1] else "deleted"
            if ((None, path) if claim[1] else (path, None)) in [entry[:2] for entry in facts.change.entries]:
                yield Finding(*span, "file-changed", "supported", f"{path} is {done}", (Evidence(path),))
            else:
                yield Finding(*span, "file-absent", "contradicted", f"{path} is not {done}", (Evidence(search=path),))
