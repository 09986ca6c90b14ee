"""A receipt for a command that someone else ran."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

from truth_git.git.repo import Repo
from truth_git.git.search import paths_in
from truth_git.git.snapshot import Snapshot, touched_since
from truth_git.receipts import summaries
from truth_git.receipts.commands import Context, Plan
from truth_git.receipts.content import is_cache
from truth_git.receipts.later_steps import changer_after
from truth_git.receipts.process import Excerpt
from truth_git.receipts.receipt import Counts, Receipt, Step
from truth_git.receipts.runner import Say, blank_receipt, completed
from truth_git.receipts.steps import Ending, steps_of
from truth_git.receipts.store import keep
from truth_git.receipts.tested import tested_content
from truth_git.settings import Settings, load_settings


def record(
    repo: Repo,
    command: str,
    status: int | None,
    output: str | Excerpt = "",
    *,
    cwd: str | None = None,
    began: float | None = None,
    ended: float | None = None,
    interrupted: bool = False,
    clipped: bool = False,
    junit: Sequence[str] = (),
    own_files: Sequence[str] = (),
    settings: Settings | None = None,
    say: Say = lambda _: None,
) -> Receipt:
    """Bind a finished shell command to the working tree as it is now.

    `status` is None where it is not known, and then only a summary in `output` counts. `cwd` is where the command
    began. A file written after `began` or `ended`, in seconds since 1970, spoils the receipt; with neither, the
    command has only just ended. `clipped` says that part of the output is missing. `own_files` hold the output, and
    are no part of the content.
    """
    settings = settings or load_settings(repo)
    if isinstance(output, str):
        text, output = output, Excerpt()
        for start in range(0, len(text), 1 << 16):
            output.add(text[start : start + (1 << 16)].encode(errors="replace"))
    own = {os.path.relpath(os.path.realpath(path), repo.top) for path in (*junit, *own_files)}
    snapshot = tested_content(repo, own)
    plan = Plan(repo.top, settings.commands)
    plan.script(command, Context(os.path.realpath(cwd or repo.cwd)))
    status = 128 - status if status is not None and status < 0 else status
    ending = Ending(status, output.text(), interrupted, clipped or output.clipped, is_watched=began is not None)
    if began is None and ended is not None:
        began = ended - max(map(float, re.findall(summaries.DURATION, summaries.plain_text(ending.output))), default=0)
    elif any(changer_after(plan, call) for call in plan.calls[:1]):
        ended = began
    ending = ending._replace(began=None if began is None else int(began * 1e9))
    receipt = blank_receipt(repo, snapshot.tree, command)._replace(how="reported")
    receipt = completed(repo, receipt, plan, ending, snapshot)
    if ended is not None:
        later = [path for path in _changed_since(repo, snapshot, int(ended * 1e9)) if path not in own]
        receipt = receipt._replace(disturbed=tuple(dict.fromkeys([*later, *receipt.disturbed]))[:50])
    if junit:
        from truth_git.receipts.junit import read_reports

        results = read_reports(junit)
        steps = steps_of(plan, ending._replace(report=results), snapshot.paths)
        if not any(step.kind == "test" for step in steps):
            steps += (_of_report(command, results.counts, results.failing, status),)
        receipt = receipt._replace(steps=steps)
    return keep(repo, settings, receipt, say)


def _changed_since(repo: Repo, snapshot: Snapshot, moment: int) -> list[str]:
    """Files that were written, and those that were removed, which leave only a new time on their folder."""
    present = set(map(os.fsdecode, snapshot.paths))
    gone = [path for path in paths_in(repo, "HEAD") or () if path not in present]
    gone = [path for path in gone if _folder_time(os.path.join(repo.top, path)) > moment]
    folders = {os.path.dirname(path) for path in present} - {os.path.dirname(path) for path in gone}
    emptied = [os.path.join(folder, "*") for folder in folders if _lost_a_file(os.path.join(repo.top, folder), moment)]
    return [path for path in (*touched_since(repo.top, snapshot.paths, moment), *gone, *emptied) if not is_cache(path)]


def _folder_time(path: str) -> int:
    while not os.path.isdir(path := os.path.dirname(path)):
        pass
    return os.stat(path).st_mtime_ns


def _lost_a_file(folder: str, moment: int) -> bool:
    """Whether it changed, and no file in it is new enough to be the cause."""
    changed = os.stat(folder).st_mtime_ns
    entries = (entry for entry in os.scandir(folder) if entry.name != ".git") if changed > moment else None
    return entries is not None and all(entry.stat(follow_symlinks=False).st_ctime_ns < changed for entry in entries)


def _of_report(command: str, counts: Counts, failing: tuple[str, ...], status: int | None) -> Step:
    step = Step("junit", "test", command, counts=(counts,), failing=failing)
    if counts.failed:
        return step._replace(outcome="failed")
    if status:
        return step._replace(doubt=f"it exited {status}, and reported no failing test")
    return step._replace(outcome="passed") if counts.passed else step._replace(doubt="no test ran")
