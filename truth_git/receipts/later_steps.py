"""What a command goes on to do once a check has ended."""

from __future__ import annotations

import os

from truth_git.receipts import tools
from truth_git.receipts.commands import Call, Plan
from truth_git.receipts.content import is_artifact


def changer_after(plan: Plan, call: Call) -> str:
    """The first program after a check that is not known to leave the tree as it is."""
    later = [*_others_after(plan, call), *plan.calls[_place_of(plan, call) + 1 :]]
    return next((other.words[0] for other in later if _may_change(other, plan.top)), "")


def shares_status(plan: Plan, call: Call) -> bool:
    """Whether the command's failure may be a later program's, as in `pytest && git commit`."""
    return any(other.words[0] not in ("echo", "printf", "true", "exit") for other in _others_after(plan, call))


def _place_of(plan: Plan, call: Call) -> int:
    return next(at for at, other in enumerate(plan.calls) if other.words is call.words)


def _others_after(plan: Plan, call: Call) -> list[Call]:
    return [other for calls_before, other in plan.others if calls_before > _place_of(plan, call)]


def _may_change(call: Call, top: str) -> bool:
    name, written = call.words[0], list(call.context.writes)
    operands = [word for word in call.arguments if not word.startswith("-")]
    if name in tools.WRITERS:
        written += operands
    elif _rewrites(call, operands):
        return True
    paths = [os.path.relpath(os.path.join(call.context.folder or top, path), top) for path in written]
    return not all(path.startswith("..") or is_artifact(path) or is_artifact(path + "/") for path in paths)


def _rewrites(call: Call, operands: list[str]) -> bool:
    name, kind, words = call.words[0], call.tool.kind, call.arguments
    if kind in ("format", "hooks"):
        return {"--check", "--check-only", "--diff", "-l"}.isdisjoint(words) or "-w" in words
    if kind:
        return (call.trusted and kind != "test") or any(word.startswith(("--fix", "--write", "-u")) for word in words)
    if name in ("git", "coverage"):
        return tools.ONLY_READING.isdisjoint(operands[:1])
    return name not in tools.UTILITIES or (name in ("sed", "awk") and any("-i" in word for word in words))
