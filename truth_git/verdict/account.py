"""How each claim of a message fared, even those that come to no verdict."""

from __future__ import annotations

from truth_git.evidence.change import Change
from truth_git.message.reader import Message
from truth_git.verdict.comparing import Compared, Comparison
from truth_git.verdict.context import with_context, with_sentence
from truth_git.verdict.decision import decide, explain, is_checked


def account_of(message: Message, change: Change) -> list[str]:
    compared = Comparison(message, change).compared
    claims = [
        *with_context(compared, message, change),
        *(with_sentence(each, message) for each in compared if each.found.outcome == "holds" or each.gap),
    ]
    lines = []
    for each in sorted(claims, key=lambda each: each.span):
        lines += [" ".join(message.text[slice(*each.span)].split()), *(f"  {line}" for line in _fate_of(each))]
    return lines


def _fate_of(compared: Compared) -> list[str]:
    found = compared.found
    if compared.gap:
        return [f"not checked: {compared.gap}"]
    if found.is_mismatch:
        return [f"{decide(compared) or 'let pass'}: {found.reason} [{found.rule}]", explain(compared)]
    return [f"{'supported' if is_checked(compared) else 'true, but hardly a claim'}: {found.reason} [{found.rule}]"]
