"""The runs that bear on a change: this clone's receipts, and those shared for its commit."""

from __future__ import annotations

import os
from weakref import WeakKeyDictionary

from truth_git.git import receipt_notes
from truth_git.git.pairs import Pair
from truth_git.git.repo import Repo
from truth_git.receipts.freshness import Fit, commit_time, fits, worth_comparing
from truth_git.receipts.receipt import Receipt
from truth_git.receipts.shared import Trust, shared_on
from truth_git.receipts.store import stored, waiting_mark
from truth_git.settings import Settings

_RECENT, _HISTORY = 60, 3000
# A walk through history asks once for every commit.
_loaded: WeakKeyDictionary[Repo, tuple[object, list[Receipt], str]] = WeakKeyDictionary()


class Runs:
    """`fits` are in the order in which they decide: this clone's before others', and the newest first."""

    def __init__(self, repo: Repo, pair: Pair, settings: Settings) -> None:
        commits = (*filter(None, [pair.commit]), *pair.parents[:2])
        own, trouble = _history(repo) if pair.commit else _recent(repo, pair.tree)
        has_notes = receipt_notes.exist(repo)
        self.fits: list[Fit] = []
        self.warnings = [trouble] if trouble else []
        if not own and not has_notes:
            return
        commit = repo.objects.commit(pair.commit) if pair.commit else None
        own = worth_comparing(own, pair.tree, commits, commit_time(commit.committer) if commit else None)
        trust = Trust(settings)
        shared = [each for one in commits if has_notes for each in shared_on(repo, one, trust)]
        self.fits = [
            fit
            for fit in fits(repo, own, pair.tree)
            # Only a receipt that could count is worth a signature check and a warning.
            if not fit.is_fresh or trust.accepts(fit.receipt, is_own=True)
        ]
        known = {fit.receipt.at for fit in self.fits if fit.is_fresh}
        self.fits += fits(repo, [each for each in shared if each.at not in known], pair.tree)
        self.warnings += dict.fromkeys(trust.warnings)


def _recent(repo: Repo, tree: str) -> tuple[list[Receipt], str]:
    receipts, trouble = stored(repo, _RECENT)
    if len(receipts) == _RECENT:
        receipts += [each for each in stored(repo, _RECENT, tree)[0] if each not in receipts]
    return receipts, trouble


def _history(repo: Repo) -> tuple[list[Receipt], str]:
    try:
        ledger = os.stat(os.path.join(repo.truth_dir, "ledger.db"))
        mark: object = (ledger.st_mtime_ns, ledger.st_size, waiting_mark(repo))
    except OSError:
        mark = waiting_mark(repo)
    if repo not in _loaded or _loaded[repo][0] != mark:
        _loaded[repo] = (mark, *stored(repo, _HISTORY))
    return _loaded[repo][1:]
