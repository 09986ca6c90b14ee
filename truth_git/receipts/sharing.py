"""Carrying receipts between clones, in notes on the commits that they fit."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from truth_git.errors import TruthError
from truth_git.git import receipt_notes
from truth_git.git.copies import untracked
from truth_git.git.objects import Commit
from truth_git.git.repo import Repo
from truth_git.git.search import paths_in, recent_commits
from truth_git.receipts import envelope
from truth_git.receipts.freshness import Fit, commit_time, fits, listed, worth_comparing
from truth_git.receipts.receipt import Receipt
from truth_git.receipts.store import stored
from truth_git.redaction import redact
from truth_git.settings import Settings

_MOST_COMMITS = 500
_MOST_RECEIPTS = 5000
_MOST_PER_COMMIT = 20
_ATTEMPTS = 5
_NAME = r"[^\s'\"=,:;()\[\]]+"
_FREE_TEXT = frozenset("command folder line paths filters failing doubt leak label options".split())


class Transfer(NamedTuple):
    receipts: int
    commits: int
    warnings: list[str]


def push(repo: Repo, settings: Settings, remote: str) -> Transfer:
    """Share this clone's receipts for the commits that the remote has."""
    receipts, trouble = stored(repo, _MOST_RECEIPTS)
    if trouble:
        raise TruthError(trouble)
    refs = receipt_notes.remote_refs(repo, remote)
    tips = [tip for ref, tip in refs.items() if ref.startswith("refs/heads/") and repo.objects.info(tip)]
    commits = [repo.objects.commit(each) for each in recent_commits(repo, tips, _MOST_COMMITS)] if tips else []
    lines = {commit.id: list(_envelopes(repo, settings, receipts, commit)) for commit in commits if commit}
    lines = {commit: envelopes for commit, envelopes in lines.items() if envelopes}
    for commit, envelopes in lines.items():
        receipt_notes.add_lines(repo, commit, envelopes)
    for attempt in range(_ATTEMPTS if lines else 0):
        if attempt or receipt_notes.REF in refs:
            receipt_notes.fetch_and_merge(repo, remote)
        if not (refusal := receipt_notes.push(repo, remote)):
            break
        # Someone else may have pushed in between. If not, trying again will not help.
        before, refs = refs, receipt_notes.remote_refs(repo, remote)
        if attempt == _ATTEMPTS - 1 or before.get(receipt_notes.REF) == refs.get(receipt_notes.REF):
            raise TruthError(f"{receipt_notes.REF} was not pushed: {refusal}")
    return Transfer(sum(map(len, lines.values())), len(lines), [])


def fetch(repo: Repo, settings: Settings, remote: str) -> Transfer:
    from truth_git.receipts.shared import Trust, shared_on

    if receipt_notes.REF not in receipt_notes.remote_refs(repo, remote):
        return Transfer(0, 0, [])
    before = receipt_notes.notes(repo)
    receipt_notes.fetch_and_merge(repo, remote)
    trust = Trust(settings)
    changed = [commit for commit, blob in receipt_notes.notes(repo).items() if before.get(commit) != blob]
    counts = [len(shared_on(repo, commit, trust)) for commit in changed]
    return Transfer(sum(counts), sum(map(bool, counts)), trust.warnings)


def _envelopes(repo: Repo, settings: Settings, receipts: list[Receipt], commit: Commit) -> Iterator[bytes]:
    near = worth_comparing(receipts, commit.tree, (commit.id, *commit.parents), commit_time(commit.committer))
    fresh = [
        fit for fit in fits(repo, [each for each in near if each.steps or each.figures], commit.tree) if fit.is_fresh
    ]
    names = _Names(repo, commit.tree) if fresh else None
    for fit in fresh[:_MOST_PER_COMMIT]:
        assert names
        receipt = _for_others(fit, commit.tree, names)
        receipt = Receipt.from_json(redact(receipt.to_json(), repo))
        if settings.signing_key:
            from truth_git.receipts.signing import signed

            receipt = signed(receipt, settings.signing_key)
        yield envelope.sealed(receipt)


def _for_others(fit: Fit, tree: str, names: _Names) -> Receipt:
    """Bound to the commit's own tree, since no other clone has the fingerprint."""
    receipt = fit.receipt
    steps = tuple(
        step._replace(doubt=step.doubt or f"{listed(fit.prose)} differed")
        if step.outcome == "failed" and fit.prose
        else step
        for step in receipt.steps
    )
    command = " && ".join(dict.fromkeys(step.via[0] if step.via else step.line for step in steps)) or receipt.command
    receipt = receipt._replace(tree=tree, command=command, steps=steps, disturbed=(), head="", signatures=(), id="")
    return Receipt.from_json(names.public(receipt.to_json()))


class _Names:
    """Takes out the name of any file that the commit does not hold."""

    def __init__(self, repo: Repo, tree: str) -> None:
        self._top = repo.top
        paths = paths_in(repo, tree) or []
        self._tracked = {part for path in paths for part in path.split("/")} | {".", "..", "...", ""}
        self._untracked = {part for path in untracked(repo) for part in path.split("/")}

    def public(self, value: Any, field: str = "") -> Any:
        if isinstance(value, dict):
            return {name: self.public(inner, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [self.public(inner, field) for inner in value]
        # "make build" must survive a folder called build.
        if field not in _FREE_TEXT and not (field in ("tool", "via") and "/" in value):
            return value
        text = value.replace(self._top + os.sep, "").replace(self._top, ".")
        return re.sub(_NAME, lambda name: name[0] if self._is_public(name[0]) else "[path]", text)

    def _is_public(self, word: str) -> bool:
        if re.match(r"~|\$HOME|(?:-\w)?[/\\]", word):
            return False
        unknown = set(word.split("/")) - self._tracked
        is_file_name = re.search(r"(?:^|\w)\.[a-z]{1,5}$", word) and "*" not in word
        return not unknown or not (is_file_name or unknown & self._untracked or word.startswith(".."))
