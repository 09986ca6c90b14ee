"""Receipts, for a terminal."""

from __future__ import annotations

import time

from truth_git.receipts.receipt import Receipt
from truth_git.render.colour import paint
from truth_git.render.text import printable


def outcome_line(receipt: Receipt) -> str:
    """Such as "pytest: 3 passed; ruff: passed"."""
    parts = [f"{step.tool}{' (subset)' * step.is_subset}: {step.result}" for step in receipt.steps]
    if receipt.proof:
        parts += [f"without the fix: {step.result}" for step in receipt.proof.steps if step.kind == "test"]
    if receipt.figures:
        parts.append(f"{len(receipt.figures)} figures")
    return "; ".join(parts) or "no known check ran (name your own under [commands] in truth.toml)"


def kept_line(receipt: Receipt) -> str:
    spoiled = f"; {', '.join(receipt.disturbed[:3])} changed during the run" if receipt.disturbed else ""
    return f"receipt {receipt.id}: {outcome_line(receipt)}{spoiled}"


def render_receipt(receipt: Receipt, state: str, reason: str, *, colour: bool) -> str:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(receipt.at / 1000))
    marks = [
        receipt.how,
        *["signed"] * bool(receipt.signatures),
        *[f"exit {receipt.status}"] * (receipt.status is not None),
    ]
    shown = paint(state, "supported" if state == "fresh" else "dim", colour)
    lines = [f"{receipt.id}  {when}  {shown}  {printable(receipt.command)}  ({printable(', '.join(marks))})"]
    return "\n".join(lines + [f"    {printable(line)}" for line in (outcome_line(receipt), reason) if line])
