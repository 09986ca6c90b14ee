"""Claims that a file is added, deleted or edited, or is the place of a change."""

from __future__ import annotations

from collections.abc import Iterator

from truth_git.claims.file.claim import FileClaim
from truth_git.claims.file.place import judge_place
from truth_git.claims.file.whole import judge_whole_file
from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for mention in message.mentions:
        is_spaced_path = mention.token.kind == "quote" and "." in mention.text
        if (mention.token.kind == "path" or is_spaced_path) and mention.role != "shifted" and not mention.is_denied:
            claim = FileClaim(message, mention, facts.change)
            if claim.place.changed or not is_spaced_path:
                is_whole = mention.is_object and mention.clause.op in ("add", "remove")
                found = judge_whole_file(claim) if is_whole else judge_place(claim)
                if not (found or claim.place.changed):
                    from truth_git.claims.file.bystander import judge_bystander

                    found = judge_bystander(claim)
                yield found
