"""The runs that bear on a change: this clone's receipts, and those shared for its commit."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from truth_git.git import receipt_notes
from truth_git.git.pairs import Pair
from truth_git.git.repo import Repo
from truth_git.receipts.freshness import Fit, commit_time, fits, worth_comparing
from truth_git.receipts.receipt import Receipt
from truth_git.receipts.shared import Trust, shared_on
from truth_git.receipts.store import stored, waiting_mark
from truth_git.settings import Settings

if TYPE_CHECKING:
    from truth_git.receipts.archive import Archive

_RECENT = 60
# A walk through history asks once for every commit.
_archives: WeakKeyDictionary[Repo, tuple[object, Archive]] = WeakKeyDictionary()


class Runs:
    """`fits` are in the order in which they decide: this clone's before others', and the newest first.

    A value that was withheld from a receipt is put back if `text` spells it.
    """

    def __init__(self, repo: Repo, pair: Pair, settings: Settings, text: str = "") -> None:
        commits = (*filter(None, [pair.commit]), *pair.parents[:2])
        own, trouble = _past(repo, pair, commits) if pair.commit else _recent(repo, pair.tree, commits)
        self.fits: list[Fit] = []
        self.warnings = [trouble] if trouble and not pair.commit else []
        #: Why receipts of a commit could not be read. What they would have said is then not checked.
        self.unread = [trouble] if trouble and pair.commit else []
        has_notes = bool(receipt_notes.tips(repo))
        if not own and not has_notes:
            return
        trust = Trust(settings)
        shared = [each for one in commits if has_notes for each in shared_on(repo, one, trust)]
        # Only a receipt that could count is worth a signature check and a warning.
        found = [
            fit for fit in fits(repo, own, pair.tree) if not fit.is_fresh or trust.accepts(fit.receipt, is_own=True)
        ]
        known = {fit.receipt.at for fit in found if fit.is_fresh}
        found += fits(repo, [each for each in shared if each.at not in known], pair.tree)
        self.fits = _restored(repo, found, text) if text else found
        self.warnings += dict.fromkeys(trust.warnings)
        self.unread += trust.unread


def _restored(repo: Repo, found: list[Fit], text: str) -> list[Fit]:
    if not any("[redacted]#" in repr(fit.receipt) for fit in found):
        return found
    from truth_git.receipts.marks import restored, spelled_in

    values = spelled_in(repo, text)
    return [fit._replace(receipt=restored(fit.receipt, values)) for fit in found]


def _recent(repo: Repo, tree: str, commits: tuple[str, ...]) -> tuple[list[Receipt], str]:
    receipts, trouble = stored(repo, _RECENT)
    if len(receipts) == _RECENT:
        receipts += [each for each in stored(repo, _RECENT, tree)[0] if each not in receipts]
    return worth_comparing(receipts, tree, commits, None), trouble


def _past(repo: Repo, pair: Pair, commits: tuple[str, ...]) -> tuple[list[Receipt], str]:
    from truth_git.receipts.archive import Archive

    try:
        ledger = os.stat(os.path.join(repo.truth_dir, "ledger.db"))
        mark: object = (ledger.st_mtime_ns, ledger.st_size, waiting_mark(repo))
    except OSError:
        mark = waiting_mark(repo)
    if repo not in _archives or _archives[repo][0] != mark:
        _archives[repo] = (mark, Archive(repo))
    commit = repo.objects.commit(commits[0])
    return _archives[repo][1].near(repo, pair.tree, commits, commit_time(commit.committer) if commit else None)
