"""Whether the words for what is said to come, or go, grow more common or rarer."""

from __future__ import annotations

from truth_git.claims.claim import Claim
from truth_git.claims.direction.words import USES, lines_with, only_tells_of
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token
from truth_git.message.vocabulary import noun_of


def judge_balance(claim: Claim, clause: Clause, phrase: list[Token], change: Change) -> Finding | None:
    if clause.op not in ("add", "remove") or any(token.kind in ("path", "route") for token in phrase):
        return None
    words = [token for token in phrase if len(token.text) > 2 and not noun_of(token.low) and token.low not in USES]
    held = [[line for line in lines_with(change, token) if not only_tells_of(token, line)] for token in words]
    balances = [sum(1 if line.side == "new" else -1 for line in lines) for lines in held if lines]
    if not balances or max(balances) >= 0:
        return None
    went = next(line for lines in held for line in lines if line.side == "old")
    if clause.op == "remove":
        is_gone = all(held) and all(line.side == "old" for lines in held for line in lines)
        return (
            claim.seems_so("change-fits", "lines with these words are only removed", went.cite()) if is_gone else None
        )
    is_a_file_added = any(file.status == "added" and not file.added for file in change.files)
    if is_a_file_added or sum(len(file.added) - len(file.removed) for file in change.text_files) >= 0:
        return None
    return claim.suspected("change-opposite", "the change mostly removes lines, and these words with them", went.cite())
