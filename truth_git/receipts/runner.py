"""Running a command in the working tree, and making its receipt."""

from __future__ import annotations

import os
import shlex
import time
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

from truth_git.errors import TruthError, describe
from truth_git.evidence.paths import is_lock, is_source
from truth_git.git.repo import Repo
from truth_git.git.snapshot import Snapshot, touched_since, without
from truth_git.receipts.commands import Plan
from truth_git.receipts.content import is_artifact, is_only_prose
from truth_git.receipts.process import Finished, run_command
from truth_git.receipts.receipt import Figure, Receipt
from truth_git.receipts.steps import Ending, plan_for, steps_of
from truth_git.receipts.store import keep
from truth_git.receipts.tested import tested_content
from truth_git.settings import Settings

Say = Callable[[str], None]
_LONGEST_COMMAND = 4000


class FigureReader(Protocol):
    """A second reader of the output, whose findings go into the receipt."""

    def feed(self, stream: int, chunk: bytes) -> None:
        """Called as the output comes, from one thread for each stream."""

    def figures(self) -> Sequence[Figure]: ...


def run(
    repo: Repo,
    settings: Settings,
    words: list[str],
    say: Say,
    *,
    env: Mapping[str, str] | None = None,
    reader: FigureReader | None = None,
) -> tuple[Finished, Receipt | None]:
    """Whatever goes wrong with the receipt, the command runs and keeps its status."""
    listeners = [reader.feed] if reader else []
    try:
        snapshot = tested_content(repo)
        plan = plan_for(words, repo.cwd, repo.top, settings.commands, dict(env or os.environ))
        receipt = blank_receipt(repo, snapshot.tree, shlex.join(words))
    except Exception as error:
        say(f"no receipt will be kept: {describe(error)}")
        return run_command(words, repo.cwd, env, listeners), None
    finished = run_command(words, repo.cwd, env, listeners)
    try:
        receipt = completed(repo, receipt, plan, ending_of(finished, snapshot.taken), snapshot)
        return finished, keep(repo, settings, with_figures(receipt, reader), say)
    except Exception as error:
        say(f"no receipt was kept: {describe(error)}")
        return finished, None


def blank_receipt(repo: Repo, tree: str, command: str) -> Receipt:
    if repo.work_tree is None:
        raise TruthError("this needs a working tree, and there is none here")
    head = repo.objects.info("HEAD")
    folder = os.path.relpath(os.path.realpath(repo.cwd), repo.top).replace(os.sep, "/")
    # Cut at a space, since half a token would not be known for one.
    command = command if len(command) <= _LONGEST_COMMAND else command[:_LONGEST_COMMAND].rpartition(" ")[0] + " …"
    return Receipt(tree, command, "" if folder == "." else folder, at=_now(), head=head[0] if head else "")


def ending_of(finished: Finished, began: int) -> Ending:
    return Ending(finished.status, finished.output, finished.interrupted, finished.clipped, began)


def completed(repo: Repo, receipt: Receipt, plan: Plan, ending: Ending, snapshot: Snapshot) -> Receipt:
    """The content of `snapshot` lay at the top of `plan` while the command ran."""
    touched = touched_since(plan.top, snapshot.paths, ending.began) if ending.began else []
    # The code names them because it writes them.
    outputs = [path for path in touched if path in snapshot.untracked and is_artifact(path)]
    # Package managers rewrite their lock files unasked. One that really changed no longer matches the fingerprint.
    touched = [path for path in touched if is_source(path) or not (is_lock(path) or is_artifact(path))]
    return receipt._replace(
        tree=without(repo, receipt.tree, outputs),
        status=ending.status,
        at=_now(),
        took=max(0, _now() - receipt.at),
        steps=steps_of(plan, ending, snapshot.paths),
        disturbed=tuple(sorted([*snapshot.unseen, *touched], key=is_only_prose)[:50]),
    )


def with_figures(receipt: Receipt, reader: FigureReader | None) -> Receipt:
    return receipt._replace(figures=tuple(reader.figures())) if reader else receipt


def _now() -> int:
    return time.time_ns() // 1_000_000
