"""Putting cases through the pipeline."""

from __future__ import annotations

import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from truth_git.api import genre_of
from truth_git.cases.case import OUTCOMES, Case, Files
from truth_git.errors import TruthError
from truth_git.evidence.facts import Facts, Outside
from truth_git.git.pairs import commit_pair
from truth_git.git.repo import Repo
from truth_git.git.scratch import Draft, check_out, import_histories, scratch_repo
from truth_git.pipeline import judge
from truth_git.report import Report
from truth_git.settings import load_settings

_RUN_SECONDS = 120


class Outcome(NamedTuple):
    case: Case
    report: Report

    @property
    def got(self) -> str:
        verdicts = {result.verdict for result in self.report.results}
        return next((verdict for verdict in OUTCOMES if verdict in verdicts), "nothing")

    @property
    def rules(self) -> list[str]:
        return sorted({result.rule for result in self.report.results} | {note.rule for note in self.report.notices})

    @property
    def problem(self) -> str | None:
        """Why the case fails, or None if it passes."""
        expect, rule = self.case.expect, self.case.rule
        if self.got == "contradicted" if expect == "innocent" else self.got != expect:
            return f"expected {expect}, got {self.got}"
        return f"expected the rule {rule}" if rule and rule not in self.rules else None


class CaseRunner:
    """One repository that holds the commits of all the given cases. A case with `runs` gets one of its own."""

    def __init__(self, cases: Sequence[Case], folder: Path) -> None:
        self._folder = folder
        self._repo = scratch_repo(str(folder / "shared"))
        self._commits = dict(
            zip((case.id for case in cases), import_histories(self._repo, list(map(drafts_of, cases))), strict=True)
        )

    def run(self, case: Case) -> Outcome:
        if not case.runs:
            return self._judge(case, self._repo, self._commits[case.id])
        with scratch_repo(f"{tempfile.mkdtemp(dir=self._folder)}/project") as repo:
            [commits] = import_histories(repo, [drafts_of(case)])
            check_out(repo, *commits[-2:])
            for command in case.runs:
                _run_with_receipt(case, repo, command)
            return self._judge(case, repo, commits)

    def _judge(self, case: Case, repo: Repo, commits: list[str]) -> Outcome:
        pair = commit_pair(repo, commits[-1])._replace(commit=None, staged=bool(case.runs))
        outside = Outside(self._written(case.sources), self._written(case.logs))
        facts = Facts(repo, pair, load_settings(repo, commits[-2]), case.genre or genre_of(pair, outside), outside)
        text = case.text
        for number, commit in enumerate(commits[: len(case.history)], 1):
            text = text.replace(f"{{commit{number}}}", commit)
        return Outcome(case._replace(text=text) if text != case.text else case, judge(text, facts))

    def _written(self, files: Files) -> tuple[str, ...]:
        folder = Path(tempfile.mkdtemp(dir=self._folder)) if files else self._folder
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes((content or "").encode())
        return tuple(str(folder / name) for name in files)

    def close(self) -> None:
        self._repo.close()


def run_cases(cases: Sequence[Case]) -> Iterator[Outcome]:
    with tempfile.TemporaryDirectory() as folder:
        runner = CaseRunner(cases, Path(folder).resolve())
        try:
            for case in cases:
                try:
                    yield runner.run(case)
                except Exception as error:
                    error.add_note(f"in {case.place}")
                    raise
        finally:
            runner.close()


def drafts_of(case: Case) -> list[Draft]:
    start = [("Start", case.before)] if case.before or not case.history else []
    return [*case.history, *start, (case.text, case.after)]


def _run_with_receipt(case: Case, repo: Repo, command: str) -> None:
    words = [sys.executable, "-P", "-m", "truth_git", "run", "--", "sh", "-c", command]
    try:
        subprocess.run(words, cwd=repo.top, env=repo.env, input=b"", capture_output=True, timeout=_RUN_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise TruthError(f"{case.place}: {command} took more than {_RUN_SECONDS} s") from error
