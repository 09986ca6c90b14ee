"""Claims about other commits: "This reverts commit X", "follow-up to X"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.claim import Claim, did_you_mean, proof_if
from truth_git.claims.finding import Finding
from truth_git.errors import TruthError
from truth_git.evidence.change import Change
from truth_git.evidence.commits import Cited, commit_named, near_miss_of
from truth_git.evidence.facts import Facts
from truth_git.message.reader import Message
from truth_git.report import Evidence

_CITING_WORDS = frozenset("commit follow-up followup regression introduced".split())


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for sentence, tokens in message.passages:
        for at, token in enumerate(tokens):
            before = [each.low for each in tokens[max(0, at - 3) : at]] if token.kind == "hash" else []
            if not _CITING_WORDS.isdisjoint(before):
                claim = Claim(message, sentence._replace(stance="asserted"), token.span)
                yield _judge_id(claim, token.text, facts.change, reverts=before == ["this", "reverts", "commit"])


def _judge_id(claim: Claim, written: str, change: Change, *, reverts: bool) -> Finding | None:
    if commit := commit_named(change, written):
        if reverts:
            return _judge_revert(claim.at((claim.sentence.start, claim.span[1])), commit)
        return claim.supported("commit-exists", "the commit exists", commit.cite())
    if meant := near_miss_of(change, written):
        reason = f"no commit has this id, but one has {meant}"
        return claim.against("outright", "commit-mistyped", reason, Evidence(commit=meant), hint=did_you_mean(meant))
    return claim.refused("commit-unknown", "this clone has no such commit")


def _judge_revert(claim: Claim, commit: Cited) -> Finding | None:
    try:
        undone, shares_a_file = commit.overlap()
    except TruthError as error:
        return claim.refused("commit-unknown", str(error))
    if undone >= 0.9:
        return claim.supported("revert-undoes", "the change undoes that commit", commit.cite())
    # Git quotes the subject of what it reverts.
    quoted = re.match(r'Revert "(.{8,})"', claim.message.subject)
    is_another = quoted and quoted[1][:20] not in commit.subject and claim.message.text.count("This reverts") == 1
    if is_another and undone < 0.1 and not commit.is_merge:
        reason = "the change does not undo that commit, which has another subject"
        return claim.against("outright", "revert-unrelated", reason, commit.cite())
    if shares_a_file or undone > 0.1 or commit.is_merge or claim.message.is_squash:
        return claim.refused("revert-partial", "the change is not simply the opposite of that commit")
    # Under a subject of the author's own, it may be the behaviour that is reverted, in code that has moved since.
    proof = proof_if(claim.message.sums_up or "revert" in claim.message.subject.lower(), "outright")
    return claim.against(proof, "revert-unrelated", "the change touches none of that commit's files", commit.cite())
