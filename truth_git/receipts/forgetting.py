"""Keeping forgotten runs out of this clone's notes."""

from __future__ import annotations

from truth_git.git import receipt_notes
from truth_git.git.erasing import erase_blobs
from truth_git.git.repo import Repo
from truth_git.ledger.database import LedgerError
from truth_git.ledger.forget import forgotten_runs
from truth_git.receipts.envelope import opened
from truth_git.receipts.receipt import Receipt


def erase_from_notes(repo: Repo, also: Receipt | None = None) -> list[str]:
    """Take each forgotten run out of the notes and their history. Returns a line for each copy that remains."""
    runs: set[tuple[int, ...]] = {(also.at, also.took)} if also else set()
    try:
        runs |= forgotten_runs(repo)
    except LedgerError as error:
        if not also:
            return [f"the notes were not searched for forgotten receipts: {error}"]
    if not runs:
        return []

    def is_forgotten(line: bytes) -> bool:
        try:
            receipt = opened(line)
        except ValueError:
            return False
        return (receipt.at, receipt.took) in runs

    blobs = {blob for blob, lines in receipt_notes.every_version(repo) if any(map(is_forgotten, lines))}
    if not blobs:
        return []
    receipt_notes.start_afresh(repo, blobs, is_forgotten)
    return [
        f"git object {blob[:12]} still holds a forgotten receipt: another ref uses it, or its pack cannot be rewritten"
        for blob in sorted(erase_blobs(repo, blobs))
    ]
