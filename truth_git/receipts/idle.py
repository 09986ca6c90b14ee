"""Whether a check that exited 0 did anything at all."""

from __future__ import annotations

import os
import re

from truth_git.receipts import summaries, tools
from truth_git.receipts.arguments import Arguments
from truth_git.receipts.commands import Call
from truth_git.receipts.summaries import found

IDLE = "its options make it check nothing"
NOTHING_RAN = "it was up to date or cached, so nothing ran"


def has_idle_options(call: Call, given: Arguments) -> bool:
    needed = tools.FORMATS_ONLY_WITH.get(call.words[0])
    if given.given(f"--help -h -help --version --dry-run {call.tool.idle}"):
        return True
    return bool(needed and not given.given(" ".join(needed))) or bool(
        set(given.operands[:1]) & set(call.tool.idle.split())
    )


def was_cached(call: Call, output: str, has_summary: bool) -> bool:
    if call.tool.output != "any" and call.tool.name not in ("gradle", "ninja"):
        return False
    said = [line for line in output.split("\n") if line and not line.startswith(("> ", "$ "))]
    is_terse = not has_summary and len(said) < 3
    return bool(found(summaries.REPLAYED, output) or (is_terse and found(summaries.IDLE, "\n".join(said))))


def was_up_to_date(call: Call, output: str, began: int | None) -> bool:
    """A recipe that make may pass over ran only if make printed it, or its target is new."""
    for target, program in call.context.unless:
        is_new = began and os.path.isfile(target) and os.stat(target).st_mtime_ns >= began
        if is_new or found(rf"^{re.escape(program)}(?: |$)", output):
            return False
    return bool(call.context.unless)
