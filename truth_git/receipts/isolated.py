"""Running a command on a copy of the staged tree, and again on the base with only the tests changed."""

from __future__ import annotations

import contextlib
import glob
import os
import shlex
import shutil
import tempfile
from collections.abc import Iterator, Sequence

from truth_git.errors import TruthError, describe
from truth_git.evidence.paths import is_test
from truth_git.git.copies import copy_tree, untracked
from truth_git.git.diff import DiffEntry
from truth_git.git.pairs import staged_pair
from truth_git.git.repo import Repo
from truth_git.git.search import unstaged_paths
from truth_git.git.snapshot import Snapshot
from truth_git.receipts import runner, sandbox
from truth_git.receipts.content import is_litter, is_only_prose
from truth_git.receipts.process import CannotStart, Finished, Listener, run_command
from truth_git.receipts.receipt import Proof, Receipt
from truth_git.receipts.runner import FigureReader, Say
from truth_git.receipts.sandbox import Room
from truth_git.receipts.steps import plan_for
from truth_git.receipts.store import keep
from truth_git.settings import Settings

_DEPENDENCY_FOLDERS = ("node_modules", "vendor", ".bundle", ".yarn", "__pypackages__")


def run_on_copy(
    repo: Repo,
    settings: Settings,
    words: list[str],
    say: Say,
    *,
    isolated: bool,
    prove: bool,
    reader: FigureReader | None = None,
) -> tuple[Finished, Receipt | None]:
    """The status is that of the run on the staged tree."""
    program, lack = sandbox.find_sandbox()
    if isolated and not program:
        raise TruthError(f"--isolated needs a sandbox, so nothing was run: {lack}")
    pair = staged_pair(repo)
    trial = _Trial(repo, settings, words, program, isolated)
    entries = repo.diffs.between(pair.base, pair.tree) if prove else []
    tests = [entry for entry in entries if is_test(entry.new_path or entry.old_path or "")]
    if prove and not entries:
        raise TruthError("--prove compares the staged change with HEAD, and nothing is staged")
    finished, receipt = trial.run(pair.tree, (), [reader.feed] if reader else [])
    if prove and not finished.interrupted:
        say(
            "now without the fix: HEAD, with "
            + ("only the test changes" if tests else "its own tests, as no test file is staged")
        )
        on_base, second = trial.run(pair.base, tests, [])
        finished = on_base if on_base.interrupted else finished
        fixed = [entry.new_path for entry in entries if entry not in tests and entry.new_path]
        receipt = receipt._replace(proof=Proof(pair.base, second.steps, trial.leak(fixed, bool(tests), lack)))
    try:
        return finished, keep(repo, settings, runner.with_figures(receipt, reader), say)
    except Exception as error:
        say(f"no receipt was kept: {describe(error)}")
        return finished, None


class _Trial:
    def __init__(self, repo: Repo, settings: Settings, words: list[str], program: str, isolated: bool) -> None:
        self._repo, self._settings, self._words = repo, settings, words
        self._sandbox, self._isolated = program, isolated
        self._borrowed = list(_dependencies(repo))
        self._unstaged = [path for path in unstaged_paths(repo) if not is_litter(path)]

    def run(self, tree: str, applied: Sequence[DiffEntry], listeners: list[Listener]) -> tuple[Finished, Receipt]:
        repo, words = self._repo, self._words
        receipt = runner.blank_receipt(repo, tree, shlex.join(words))
        with tempfile.TemporaryDirectory(prefix="git-truth-", ignore_cleanup_errors=True) as folder:
            copy = os.path.join(os.path.realpath(folder), "project")
            paths, submodules = copy_tree(repo, tree, copy, applied)
            room = Room(copy, self._borrowed + submodules, tempfile.mkdtemp(dir=folder))
            launch = sandbox.launch(self._sandbox, repo, room, words, network=not self._isolated)
            cwd = os.path.join(copy, receipt.folder)
            self._require_program(cwd)
            # Recipes are read from the copy, where an absolute path of the project also leads.
            moved = [word.replace(repo.top, copy) for word in words]
            plan = plan_for(moved, cwd, copy, self._settings.commands, launch.env)
            began = os.stat(room.scratch).st_mtime_ns
            if not sandbox.is_mounting(self._sandbox):
                launch = launch._replace(words=[*launch.words[: -len(words)], *moved])
            finished = run_command(launch.words, launch.cwd, launch.env, listeners)
            # Unless the copy stands in the project's place, an editable install still imports the working tree.
            mounted = sandbox.is_mounting(self._sandbox)
            unseen = tuple(path for path in self._unstaged if path in submodules or not mounted)
            snapshot = Snapshot(tree, paths, unseen, began)
            receipt = runner.completed(repo, receipt, plan, runner.ending_of(finished, began), snapshot)
        steps = tuple(step._replace(line=step.line.replace(copy, ".")) for step in receipt.steps)
        return finished, receipt._replace(steps=steps, how="isolated" if self._isolated else "observed")

    def _require_program(self, cwd: str) -> None:
        name = self._words[0]
        places = [os.path.join(folder, name) for folder in (cwd, self._repo.cwd)] if os.sep in name else [name]
        if not any(map(shutil.which, places)):
            raise CannotStart(name, FileNotFoundError())

    def leak(self, fixed: list[str], has_tests: bool, lack: str) -> str:
        """Why a pass on the base would not show that the tests pass without the fix."""
        if not has_tests:
            return "no test file is staged, so tests beside the code were left out with it"
        if all(map(is_only_prose, fixed)):
            return "nothing but tests is staged, so the fix was not taken out"
        if not sandbox.is_mounting(self._sandbox):
            return f"an editable install may have imported the fixed code, as {lack or 'the copy cannot be mounted'}"
        prefixes = [os.path.join(self._repo.top, path) for path in self._borrowed]
        prefixes += [os.path.dirname(folder) for folder in (*os.get_exec_path(), os.path.dirname(self._words[0]))]
        sites = [site for prefix in prefixes for site in glob.glob(glob.escape(prefix) + "/lib/python*/site-packages")]
        for path in [path for path in fixed if path.endswith(".py")][:200]:
            names = {path, path.rpartition("src/")[2], path.partition("/")[2]} - {"", "__init__.py"}
            if any(os.path.isfile(os.path.join(site, name)) for site in sites for name in names):
                return f"an installed copy of {path} may have been imported"
        return ""


def _dependencies(repo: Repo) -> Iterator[str]:
    """What is installed inside the project. Build output is left behind, since it was made from other content."""
    for path in [entry.rstrip("/") for entry in untracked(repo)]:
        folder = os.path.join(repo.top, path)
        with contextlib.suppress(OSError):
            is_environment = not {"pyvenv.cfg", "conda-meta"}.isdisjoint(os.listdir(folder))
            if is_environment or os.path.basename(path) in _DEPENDENCY_FOLDERS or path.endswith(".egg-info"):
                yield path
