"""The append-only record of checks and runs. Nothing here knows how verdicts are reached."""

from truth_git.ledger.store import Entry, append, lookup

__all__ = ["Entry", "append", "lookup"]
