"""Running a command on a copy of the staged tree or a commit, and again on the base with only the tests changed."""

from __future__ import annotations

import glob
import os
import shlex
import shutil
import tempfile
from collections.abc import Mapping, Sequence

from truth_git.errors import TruthError, describe
from truth_git.evidence.paths import is_test
from truth_git.git.copies import copy_tree, make_repository, untracked
from truth_git.git.diff import DiffEntry
from truth_git.git.moves import ignored_paths
from truth_git.git.pairs import staged_pair, staged_tree
from truth_git.git.repo import Repo
from truth_git.git.snapshot import Snapshot, paths_between
from truth_git.receipts import lending, runner, sandbox
from truth_git.receipts.content import is_only_prose
from truth_git.receipts.process import CannotStart, Finished, Listener, run_command
from truth_git.receipts.receipt import Proof, Receipt
from truth_git.receipts.runner import FigureReader, Say
from truth_git.receipts.sandbox import Folders
from truth_git.receipts.steps import plan_for
from truth_git.receipts.store import keep
from truth_git.receipts.tested import tested_content
from truth_git.settings import Settings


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
    in_copy = _CopyRunner(repo, settings, words, program, isolated)
    entries = repo.diffs.between(pair.base, pair.tree) if prove else []
    tests = [entry for entry in entries if is_test(entry.new_path or entry.old_path or "")]
    if prove and not entries:
        raise TruthError("--prove compares the staged change with HEAD, and nothing is staged")
    finished, receipt = in_copy.run(pair.tree, (), [reader.feed] if reader else [])
    if prove and not finished.interrupted:
        say(
            "now without the fix: HEAD, with "
            + ("only the test changes" if tests else "its own tests, as no test file is staged")
        )
        on_base, second = in_copy.run(pair.base, tests, [])
        finished = on_base if on_base.interrupted else finished
        fixed = [entry.new_path for entry in entries if entry not in tests and entry.new_path]
        receipt = receipt._replace(proof=Proof(pair.base, second.steps, in_copy.leak(fixed, bool(tests), lack)))
    return finished, _kept(repo, settings, runner.with_figures(receipt, reader), say)


def run_on_tree(
    repo: Repo,
    settings: Settings,
    words: list[str],
    say: Say,
    revision: str | None,
    env: Mapping[str, str] | None,
    reader: FigureReader | None,
) -> tuple[Finished, Receipt | None]:
    """On exactly a revision's content, or else the staged. Only if the working tree differs is a copy made."""
    found = repo.objects.info(revision + "^{tree}") if revision else (staged_tree(repo),)
    if found is None:
        raise TruthError(f"unknown revision: {revision}")
    in_copy = _CopyRunner(repo, settings, words, "", False, env)
    if (in_copy.here.tree, in_copy.here.unseen) == (found[0], ()):
        return runner.run(repo, settings, words, say, env=env, reader=reader)
    commit = repo.objects.info(f"{revision}^{{commit}}") if revision else None
    finished, receipt = in_copy.run(found[0], (), [reader.feed] if reader else [], commit[0] if commit else "")
    return finished, _kept(repo, settings, runner.with_figures(receipt, reader), say)


def _kept(repo: Repo, settings: Settings, receipt: Receipt, say: Say) -> Receipt | None:
    try:
        return keep(repo, settings, receipt, say)
    except Exception as error:
        say(f"no receipt was kept: {describe(error)}")
        return None


class _CopyRunner:
    def __init__(
        self,
        repo: Repo,
        settings: Settings,
        words: list[str],
        program: str,
        isolated: bool,
        env: Mapping[str, str] | None = None,
    ) -> None:
        self._repo, self._settings, self._words = repo, settings, words
        self._sandbox, self._isolated = program, isolated
        untracked_paths = (entry.rstrip("/") for entry in untracked(repo))
        self._borrowed = [path for path in untracked_paths if lending.is_dependency(os.path.join(repo.top, path))]
        self._env = os.environ if env is None else env
        self.here = tested_content(repo)

    def run(
        self, tree: str, applied: Sequence[DiffEntry], listeners: list[Listener], commit: str = ""
    ) -> tuple[Finished, Receipt]:
        repo, words = self._repo, self._words
        receipt = runner.blank_receipt(repo, tree, shlex.join(words))
        receipt = receipt._replace(head=commit or receipt.head)
        with tempfile.TemporaryDirectory(prefix="git-truth-", ignore_cleanup_errors=True) as folder:
            copy = os.path.join(os.path.realpath(folder), "project")
            paths, submodules = copy_tree(repo, tree, copy, applied)
            folders = Folders(copy, self._borrowed + submodules, tempfile.mkdtemp(dir=folder))
            cwd = os.path.join(copy, receipt.folder)
            self._require_program(cwd)
            launch = sandbox.launch(self._sandbox, repo, folders, words, self._env, network=not self._isolated)
            if not self._sandbox:
                lending.copy_ignored(repo.top, copy, ignored_paths(repo))
                make_repository(repo, copy, receipt.head)
            # Recipes are read from the copy, where an absolute path of the project also leads.
            moved = [word.replace(repo.top, copy) for word in words]
            plan = plan_for(moved, cwd, copy, self._settings.commands, launch.env)
            began = os.stat(folders.scratch).st_mtime_ns
            if not sandbox.is_mounting(self._sandbox):
                launch = launch._replace(words=[*launch.words[: -len(words)], *moved])
            finished = run_command(launch.words, launch.cwd, launch.env, listeners)
            snapshot = Snapshot(tree, paths, self._unlike(tree, submodules), began)
            receipt = runner.completed(repo, receipt, plan, runner.ending_of(finished, began), snapshot)
        steps = tuple(step._replace(line=step.line.replace(copy, ".")) for step in receipt.steps)
        return finished, receipt._replace(steps=steps, how="isolated" if self._isolated else "observed")

    def _unlike(self, tree: str, submodules: list[str]) -> tuple[str, ...]:
        """Submodules are lent as they are, which may not be as the tree has them."""
        moved = paths_between(self._repo, [self.here.tree], tree).get(self.here.tree, {}) if submodules else {}
        return tuple(path + "/" for path in submodules if path in moved or path + "/" in self.here.unseen)

    def _require_program(self, cwd: str) -> None:
        name = self._words[0]
        places = [os.path.join(folder, name) for folder in (cwd, self._repo.cwd)] if os.sep in name else [name]
        if not any(shutil.which(place, path=self._env.get("PATH")) for place in places):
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
