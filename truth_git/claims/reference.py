"""Claims about other commits: "This reverts commit X", "follow-up to X"."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import against, refused, supported
from truth_git.errors import TruthError
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import Side
from truth_git.git.objects import Commit
from truth_git.git.pairs import pair_of
from truth_git.git.search import recent_commits
from truth_git.message.reader import Message
from truth_git.message.sentence import Sentence
from truth_git.message.tokens import Token
from truth_git.report import Evidence

_CITING_WORDS = frozenset(
    "commit follow-up followup reverts revert regression since introduced fixes by in to from".split()
)
#: With this many, one id in 10,000 is as near as two digits of eight to one of them by chance.
_RECENT_COMMITS = 50


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for sentence, tokens in message.passages:
        for at, token in enumerate(tokens):
            before = [each.low for each in tokens[max(0, at - 3) : at]]
            if token.kind == "hash" and before and before[-1] in _CITING_WORDS:
                reverts = before == ["this", "reverts", "commit"]
                if reverts or {"follow-up", "followup", "commit", "regression", "introduced"} & set(before):
                    yield _judge_id(message, sentence, token, facts.change, reverts=reverts)


def _judge_id(message: Message, sentence: Sentence, token: Token, change: Change, *, reverts: bool) -> Finding | None:
    span = token.start, token.end
    said = sentence._replace(stance="step" if message.is_squash else "asserted")
    commit = change.repo.objects.commit(token.text)
    if commit is None:
        if not change.repo.objects.info(token.text) and (meant := _near_miss(change, token.text)):
            reason, hint = f"no commit has this id, but one has {meant}", f"did you mean {meant}?"
            return against(
                message, said, "outright", span, "commit-mistyped", reason, Evidence(commit=meant), hint=hint
            )
        return refused(span, "commit-unknown", "this clone has no such commit")
    if not reverts:
        subject = commit.message.partition("\n")[0][:160]
        return supported(span, "commit-exists", "the commit exists", Evidence(commit=commit.id, quote=subject))
    return _judge_revert(message, said, (sentence.start, token.end), commit, change)


def _near_miss(change: Change, written: str) -> str | None:
    """An id from another clone or from before a rebase is like none here. An invented one starts like a real one."""
    if len(written) >= 12 and (commit := change.repo.objects.commit(written[:7])):
        return commit.id[: len(written)]
    for known in recent_commits(change.repo, change.pair.parents, _RECENT_COMMITS) if change.pair.parents else ():
        wrong = sum(ours != theirs for ours, theirs in zip(written, known, strict=False))
        if len(written) - wrong >= 6 and wrong <= len(written) / 4:
            return known[: len(written)]
    return None


def _lines(change: Change, side: Side) -> Counter[str]:
    return Counter(line.text.strip() for file in change.files for line in file.changed(side) if line.text.strip())


def _judge_revert(
    message: Message, said: Sentence, span: tuple[int, int], commit: Commit, change: Change
) -> Finding | None:
    try:
        earlier = Change(change.repo, pair_of(change.repo, commit))
    except TruthError as error:
        return refused(span, "commit-unknown", str(error))
    cited = Evidence(commit=commit.id, quote=commit.message.partition("\n")[0][:160])
    did = _lines(earlier, "new"), _lines(earlier, "old")
    undone = (did[0] & _lines(change, "old")).total() + (did[1] & _lines(change, "new")).total()
    total = did[0].total() + did[1].total()
    if total and undone >= 0.9 * total:
        return supported(span, "revert-undoes", "the change undoes that commit", cited)
    ours, theirs = (
        {path for file in each.files for path in (file.old_path, file.new_path)} - {None} for each in (change, earlier)
    )
    if (
        ours
        and theirs
        and not ours & theirs
        and undone <= 0.1 * total
        and len(commit.parents) < 2
        and said.stance == "asserted"
    ):
        reason = "the change touches none of that commit's files"
        return against(message, said, "outright", span, "revert-unrelated", reason, cited)
    return refused(span, "revert-partial", "the change is not simply the opposite of that commit")
