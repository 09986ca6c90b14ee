"""The verdicts on what a message says about a change."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.message.reader import Message
from truth_git.report import TOO_MANY, Verdict
from truth_git.rules.candidate import Candidate
from truth_git.verdict.comparing import PLAIN, Compared, Comparison
from truth_git.verdict.context import with_context, with_sentence
from truth_git.verdict.decision import could_matter, decide, explain, is_checked, score
from truth_git.verdict.outright import may_be_unstaged

#: Each look at the working tree costs two git commands.
_MOST_LOOKS = 20


def findings_on(message: Message, change: Change | None) -> list[Finding]:
    compare = partial(Comparison, message, change, partial(_could_matter, message, bool(change and change.pair.staged)))
    comparison = compare(puts_off=True)
    if change and _hangs_on_a_proof(comparison, message, change):
        comparison = compare()
    compared = comparison.compared
    mismatches = with_context(compared, message, change, is_whole=not comparison.cut_short)
    mismatches.sort(key=score, reverse=True)
    faults = list(_faults(mismatches, message, change))
    # Where a clause may be false, its file or its arithmetic being right vouches for nothing.
    spoilt = {each.claim.clause for each in mismatches if each.kind == "count" or "report" in each.found.signs}
    holding = filter(is_checked, (with_sentence(each, message) for each in compared if each.found.outcome == "holds"))
    supported = [
        _finding(each, "supported")
        for each in holding
        if each.claim.clause not in spoilt or each.found.rule not in ("arithmetic-holds", "file-edited")
    ]
    gaps = {each.gap: each for each in reversed(compared) if each.gap and each.wording.reliability >= PLAIN}
    refused = [_finding(each._replace(found=Candidate("fits", "limit", gap)), "refused") for gap, each in gaps.items()]
    if comparison.cut_short:
        reason = f"{TOO_MANY}; not all were checked ({', '.join(comparison.cut_short)})"
        refused.append(Finding(0, 1, "text-too-long", "refused", reason, kind="text"))
    return [*faults, *supported, *refused]


def _could_matter(message: Message, is_staged: bool, compared: Compared) -> bool:
    said = with_sentence(compared, message)
    return could_matter(said) or (is_staged and may_be_unstaged(said))


def _hangs_on_a_proof(comparison: Comparison, message: Message, change: Change) -> bool:
    """Whether anything would be doubted, for some outcome of the proofs that were put off. Mostly nothing is."""
    compared = comparison.compared
    for at in range(max((len(each.foreseen) for each in compared), default=0)):
        # One with fewer outcomes keeps its last.
        supposed = [each._replace(found=each.foreseen[: at + 1][-1]) if each.foreseen else each for each in compared]
        for each in with_context(supposed, message, change, is_whole=not comparison.cut_short):
            is_unstaged = change.pair.staged and each.foreseen and may_be_unstaged(each) and change.unstaged_paths
            if decide(each, is_reply=message.genre == "reply", is_unstaged=bool(is_unstaged)):
                return True
    return False


def _faults(mismatches: list[Compared], message: Message, change: Change | None) -> Iterator[Finding]:
    for rank, each in enumerate(mismatches):
        is_worth_a_look = change and change.pair.staged and rank < _MOST_LOOKS and may_be_unstaged(each)
        hint = each.found.unstaged() if each.found.unstaged and is_worth_a_look else None
        if verdict := decide(each, is_reply=message.genre == "reply", is_unstaged=bool(hint)):
            why = "the work is in the working tree, but is not staged" if hint else explain(each)
            yield _finding(each, verdict)._replace(hint=hint or each.found.hint, why=why)


def _finding(compared: Compared, verdict: Verdict) -> Finding:
    found = compared.found
    return Finding(*compared.span, found.rule, verdict, found.reason, found.evidence, kind=compared.kind)
