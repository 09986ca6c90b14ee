"""Carrying receipts between clones, in notes on the commits that they fit."""

from __future__ import annotations

import os
import re
from typing import Any, NamedTuple

from truth_git.errors import TruthError
from truth_git.git import receipt_notes
from truth_git.git.copies import untracked
from truth_git.git.objects import Commit
from truth_git.git.repo import Repo
from truth_git.git.search import paths_in, recent_commits
from truth_git.receipts import envelope, marks
from truth_git.receipts.archive import Archive
from truth_git.receipts.forgetting import erase_from_notes
from truth_git.receipts.freshness import Fit, commit_time, fits
from truth_git.receipts.receipt import Receipt
from truth_git.receipts.withholding import withheld
from truth_git.redaction import Redactor
from truth_git.report import listed
from truth_git.settings import Settings

_MOST_COMMITS = 500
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
    archive, redactor = Archive(repo), Redactor(repo)
    shared: dict[str, list[bytes]] = {}
    for target in receipt_notes.push_targets(repo, remote):
        refs = receipt_notes.remote_refs(repo, target)
        tips = [tip for ref, tip in refs.items() if ref.startswith("refs/heads/") and repo.objects.info(tip)]
        commits = _commits_under(repo, tips)
        trees = {commit.tree for commit in commits}
        fitting = {commit.id: _to_share(repo, archive, redactor, commit) for commit in commits}
        lines = {
            commit: [_sealed(_within(each, trees), settings) for each in found]
            for commit, found in fitting.items()
            if found
        }
        if lines:
            _send(repo, target, refs, lines)
        shared |= lines
    return Transfer(sum(map(len, shared.values())), len(shared), erase_from_notes(repo) if shared else [])


def _commits_under(repo: Repo, tips: list[str]) -> list[Commit]:
    return list(filter(None, map(repo.objects.commit, recent_commits(repo, tips, _MOST_COMMITS)))) if tips else []


def _within(receipt: Receipt, trees: set[str]) -> Receipt:
    """Its run without the fix may have been on a commit that was never pushed."""
    return receipt if not receipt.proof or receipt.proof.base in trees else receipt._replace(proof=None)


def _send(repo: Repo, remote: str, refs: dict[str, str], lines: dict[str, list[bytes]]) -> None:
    """They are added to the remote's own notes. This clone's tell of commits that the remote may lack."""
    for _ in range(_ATTEMPTS):
        with receipt_notes.copy_of(repo, remote, refs) as ref:
            for commit, own in lines.items():
                known = receipt_notes.lines_on(repo, commit, ref)
                held = set(map(_identity, known))
                if new := [line for line in own if _identity(line) not in held]:
                    receipt_notes.set_lines(repo, commit, known + new, ref)
            if not (refusal := receipt_notes.push(repo, remote, ref)):
                return
        # Someone else may have pushed in between. If not, trying again will not help.
        before, refs = refs, receipt_notes.remote_refs(repo, remote)
        if before.get(receipt_notes.REF) == refs.get(receipt_notes.REF):
            break
    raise TruthError(f"{receipt_notes.REF} was not pushed: {refusal}")


def _identity(line: bytes) -> object:
    """The same for one run and signer, though an earlier version may have kept more of its words."""
    try:
        receipt = envelope.opened(line)
    except ValueError:
        return line
    return receipt.at, receipt.took, tuple(each.signer for each in receipt.signatures)


def fetch(repo: Repo, settings: Settings, remote: str) -> Transfer:
    from truth_git.receipts.shared import Trust, shared_on

    refs = receipt_notes.remote_refs(repo, remote)
    if receipt_notes.REF not in refs:
        return Transfer(0, 0, [])
    before = receipt_notes.notes(repo)
    with receipt_notes.copy_of(repo, remote, refs):
        pass
    left = erase_from_notes(repo)
    trust = Trust(settings)
    changed = [commit for commit, blob in receipt_notes.notes(repo).items() if before.get(commit) != blob]
    counts = [len(shared_on(repo, commit, trust)) for commit in changed]
    return Transfer(sum(counts), sum(map(bool, counts)), trust.warnings + left)


def _to_share(repo: Repo, archive: Archive, redactor: Redactor, commit: Commit) -> list[Receipt]:
    near, trouble = archive.near(repo, commit.tree, (commit.id, *commit.parents), commit_time(commit.committer))
    if trouble:
        raise TruthError(trouble)
    useful = [each for each in near if each.steps or each.figures]
    fresh = [fit for fit in fits(repo, useful, commit.tree) if fit.is_fresh][:_MOST_PER_COMMIT]
    if not fresh:
        return []
    names = _Names(repo, commit.tree)
    # No other clone can read this one's marks, and what the message spells out is public already.
    spelled = marks.spelled_in(repo, redactor.clean(commit.message))
    kept = (fit._replace(receipt=marks.restored(withheld(repo, fit.receipt, redactor), spelled)) for fit in fresh)
    return [_for_others(fit, commit.tree, names) for fit in kept]


def _sealed(receipt: Receipt, settings: Settings) -> bytes:
    if settings.signing_key:
        from truth_git.receipts.signing import signed

        receipt = signed(receipt, settings.signing_key)
    return envelope.sealed(receipt)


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
