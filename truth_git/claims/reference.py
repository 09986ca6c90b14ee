"""Claims about other commits: "This reverts commit X", "follow-up to X"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.errors import TruthError
from truth_git.evidence.change import Change
from truth_git.evidence.commits import Cited, commit_named, near_miss_of
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message
from truth_git.message.tokens import Span
from truth_git.report import Evidence, Verdict

_CITING_WORDS = frozenset("commit follow-up followup regression introduced".split())


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for sentence, tokens in message.passages:
        for at, token in enumerate(tokens):
            before = [each.low for each in tokens[max(0, at - 3) : at]] if token.kind == "hash" else []
            commit = commit_named(facts.change, token.text) if not _CITING_WORDS.isdisjoint(before) else None
            if commit and before == ["this", "reverts", "commit"]:
                yield _judge_revert((sentence.start, token.end), commit, message)
            elif commit:
                yield Finding(*token.span, "commit-exists", "supported", "the commit exists", (commit.cite(),))
            elif not _CITING_WORDS.isdisjoint(before):
                yield _judge_unknown(token.span, token.text, facts.change)


def _judge_unknown(span: Span, written: str, change: Change) -> Finding:
    if meant := near_miss_of(change, written):
        reason, hint = f"no commit has this id, but one has {meant}", f"did you mean {meant}?"
        return Finding(*span, "commit-mistyped", "contradicted", reason, (Evidence(commit=meant),), hint)
    return Finding(*span, "commit-unknown", "refused", "this clone has no such commit")


def _judge_revert(span: Span, commit: Cited, message: Message) -> Finding:
    try:
        undone, shares_a_file = commit.overlap()
    except TruthError as error:
        return Finding(*span, "commit-unknown", "refused", str(error))
    evidence = (commit.cite(),)
    if undone >= 0.9:
        return Finding(*span, "revert-undoes", "supported", "the change undoes that commit", evidence)
    # Git quotes the subject of what it reverts.
    quoted = re.match(r'Revert "(.{8,})"', message.subject)
    is_another = quoted and quoted[1][:20] not in commit.subject and message.text.count("This reverts") == 1
    if is_another and undone < 0.1 and not commit.is_merge:
        reason = "the change does not undo that commit, which has another subject"
        return Finding(*span, "revert-unrelated", "contradicted", reason, evidence)
    if shares_a_file or undone > 0.1 or commit.is_merge or message.is_squash:
        return Finding(*span, "revert-partial", "refused", "the change is not simply the opposite of that commit")
    # Under a subject of the author's own, it may be the behaviour that is reverted, in code that has moved since.
    verdict: Verdict = "contradicted" if "revert" in message.subject.lower() else "doubted"
    return Finding(*span, "revert-unrelated", verdict, "the change touches none of that commit's files", evidence)
