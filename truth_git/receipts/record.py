"""A receipt for a command that someone else ran."""

from __future__ import annotations

import os
from collections.abc import Sequence

from truth_git.git.repo import Repo
from truth_git.git.snapshot import fingerprint
from truth_git.receipts.commands import Context, Plan
from truth_git.receipts.content import is_litter
from truth_git.receipts.process import Excerpt
from truth_git.receipts.receipt import Counts, Receipt, Step
from truth_git.receipts.runner import Say, blank_receipt, completed
from truth_git.receipts.steps import Ending, steps_of
from truth_git.receipts.store import keep
from truth_git.settings import Settings, load_settings


def record(
    repo: Repo,
    command: str,
    status: int | None,
    output: str | Excerpt = "",
    *,
    cwd: str | None = None,
    began: float | None = None,
    interrupted: bool = False,
    clipped: bool = False,
    junit: Sequence[str] = (),
    own_files: Sequence[str] = (),
    settings: Settings | None = None,
    say: Say = lambda _: None,
) -> Receipt:
    """Bind a finished shell command to the working tree as it is now.

    `status` is None where it is not known, and then only a summary in `output` counts. `cwd` is where the command
    began. A file written after `began`, in seconds since 1970, spoils the receipt. `clipped` says that part of the
    output is missing. `own_files` hold the output, and are no part of the content.
    """
    settings = settings or load_settings(repo)
    if isinstance(output, str):
        text, output = output, Excerpt()
        for start in range(0, len(text), 1 << 16):
            output.add(text[start : start + (1 << 16)].encode(errors="replace"))
    own = {os.path.relpath(os.path.realpath(path), repo.top) for path in (*junit, *own_files)}
    snapshot = fingerprint(repo, lambda path: is_litter(path) or path in own)
    plan = Plan(repo.top, settings.commands)
    plan.script(command, Context(os.path.realpath(cwd or repo.cwd)))
    moment = None if began is None else int(began * 1e9)
    status = 128 - status if status is not None and status < 0 else status
    ending = Ending(status, output.text(), interrupted, clipped or output.clipped, moment)
    receipt = blank_receipt(repo, snapshot.tree, command)._replace(how="reported")
    receipt = completed(receipt, plan, ending, snapshot, repo.top)
    if junit:
        from truth_git.receipts.junit import read_reports

        results = read_reports(junit)
        steps = steps_of(plan, ending._replace(report=results), snapshot.paths)
        if not any(step.kind == "test" for step in steps):
            steps += (_of_report(command, results.counts, results.failing, status),)
        receipt = receipt._replace(steps=steps)
    return keep(repo, settings, receipt, say)


def _of_report(command: str, counts: Counts, failing: tuple[str, ...], status: int | None) -> Step:
    step = Step("junit", "test", command, counts=(counts,), failing=failing)
    if counts.failed:
        return step._replace(outcome="failed")
    if status:
        return step._replace(doubt=f"it exited {status}, and reported no failing test")
    return step._replace(outcome="passed") if counts.passed else step._replace(doubt="no test ran")
