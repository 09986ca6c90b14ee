"""Reading the receipts that other clones have shared, and deciding which receipts count."""

from __future__ import annotations

from truth_git.errors import TruthError
from truth_git.git import receipt_notes
from truth_git.git.repo import Repo
from truth_git.receipts.receipt import Receipt
from truth_git.settings import Settings


class Trust:
    """Collects a warning for each receipt that it turns away."""

    def __init__(self, settings: Settings) -> None:
        self.warnings: list[str] = []
        #: Why a whole note could not be read.
        self.unread: list[str] = []
        self._trusted: frozenset[str] | None = None
        if settings.trusted_keys:
            from truth_git.receipts.signing import trusted_signers

            try:
                self._trusted = trusted_signers(settings.trusted_keys)
            except TruthError as error:
                self._trusted = frozenset()
                self.warnings.append(str(error))

    def fault_in(self, receipt: Receipt, *, is_own: bool) -> str:
        # The ledger's chain already guards this clone's own.
        if self._trusted is None and (is_own or not receipt.signatures):
            return ""
        from truth_git.receipts.signing import fault_in

        return fault_in(receipt, self._trusted)

    def accepts(self, receipt: Receipt, *, is_own: bool) -> bool:
        if fault := self.fault_in(receipt, is_own=is_own):
            self.warnings.append(f"receipt {receipt.id} is ignored: {fault}")
        return not fault


def shared_on(repo: Repo, commit: str, trust: Trust) -> list[Receipt]:
    """The receipts in the note on a commit that count, newest first."""
    try:
        lines = receipt_notes.all_lines_on(repo, commit)
    except TruthError as error:
        trust.warnings.append(f"the receipts on {commit[:12]} are ignored: {error}")
        trust.unread.append(trust.warnings[-1])
        return []
    receipts = []
    for line in lines:
        from truth_git.receipts.envelope import opened

        try:
            receipts.append(opened(line))
        except ValueError as error:
            trust.warnings.append(f"a receipt on {commit[:12]} is ignored: {error}")
    return sorted((each for each in receipts if trust.accepts(each, is_own=False)), key=lambda each: -each.at)
