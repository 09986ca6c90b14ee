"""Checking a pull request: its description against the net change, and each commit against its own."""

from __future__ import annotations

import contextlib
import json
import os
import tempfile
from functools import partial
from typing import Any

from truth_git.action.github import LONGEST_COMMENT, annotate, update_comment
from truth_git.api import Target, run_check
from truth_git.errors import TruthError, describe
from truth_git.evidence.facts import NOTHING_OUTSIDE
from truth_git.git.repo import Repo
from truth_git.git.walk import shallow_commits, walk
from truth_git.history.examiner import was_not_checked
from truth_git.history.review import review
from truth_git.policy import FAIL_ON, blocks, objections
from truth_git.receipts.sharing import fetch
from truth_git.receipts.signing import trusted_signers
from truth_git.redaction import Redactor
from truth_git.render.history import claims_line, counted
from truth_git.render.items import Item, verdict_counts
from truth_git.render.markdown import render_markdown
from truth_git.settings import Settings, load_settings

#: GitHub allows 1 MiB.
_LONGEST_SUMMARY = 1_000_000


def main() -> int:
    try:
        return _run()
    except Exception as error:
        annotate("error", describe(error), title="git truth could not run")
        return 2


def _run() -> int:
    env = os.environ
    fail_on, comment = env.get("TRUTH_FAIL_ON") or "contradicted", (env.get("TRUTH_COMMENT") or "true").lower()
    if fail_on not in FAIL_ON or comment not in ("true", "false"):
        raise TruthError(f"fail-on takes {' or '.join(FAIL_ON)}, and comment takes true or false")
    with open(env["GITHUB_EVENT_PATH"], "rb") as file:
        pull = json.load(file).get("pull_request")
    if not pull:
        raise TruthError("this action checks pull requests: run it on the pull_request event")
    # A trusted key may be read as a path, which must not lead to one of the pull request's own files.
    with Repo.discover() as repo, tempfile.TemporaryDirectory() as empty, contextlib.chdir(empty):
        items, settings = _check(repo, pull)
    for item in items:
        _annotate(item, settings, fail_on, pull["head"]["sha"])
    counts = verdict_counts(items)
    print(f"The description and {counted(len(items) - 1, 'commit')}, {claims_line(counts)}")
    markdown = partial(render_markdown, items, "git truth", noun="message")
    _append(env.get("GITHUB_STEP_SUMMARY"), markdown(longest=_LONGEST_SUMMARY))
    _append(env.get("GITHUB_OUTPUT"), f"contradicted={counts['contradicted']}\n")
    if comment == "true" and env.get("TRUTH_TOKEN"):
        where = env["GITHUB_API_URL"], env["TRUTH_TOKEN"], env["GITHUB_REPOSITORY"], pull["number"]
        try:
            update_comment(*where, markdown(longest=LONGEST_COMMENT))
        except TruthError as error:
            annotate("notice", f"No comment was posted: {error}. The job summary has the report.")
    if any(blocks(item.report, settings, fail_on, hook=True) for item in items):
        return 1
    if any(was_not_checked(item.report) for item in items):
        raise TruthError("some commits could not be checked in full; the job summary names them")
    return 0


def _check(repo: Repo, pull: dict[str, Any]) -> tuple[list[Item], Settings]:
    base, head = pull["base"]["sha"], pull["head"]["sha"]
    present = all(map(repo.objects.commit, (base, head)))
    commits = list(walk(repo, ["--reverse", f"{base}..{head}", "--"])) if present else []
    if not present or not shallow_commits(repo).isdisjoint(commit.id for commit in commits):
        raise TruthError("the clone is too shallow to hold the pull request: set fetch-depth: 0 on actions/checkout")
    _fetch_receipts(repo, load_settings(repo, base))
    text = f"{pull['title']}\n\n{pull.get('body') or ''}"
    report, settings, _ = run_check(text, repo, Target(range=f"{base}..{head}"), NOTHING_OUTSIDE, record=False)
    items = [Item("Description", report._replace(commit=None), {"message": text})]
    items += [reviewed.to_item(repo) for reviewed in review(repo, commits, settings, partial(annotate, "warning"))]
    redactor = Redactor(repo)
    return [item.redacted(redactor) for item in items], settings


def _fetch_receipts(repo: Repo, settings: Settings) -> None:
    """Only where keys say whose count: anyone who can push could write an unsigned one."""
    if trusted_signers(settings.trusted_keys):
        try:
            fetch(repo, settings, "origin")
        except TruthError as error:
            annotate("warning", f"Receipts were not fetched: {error}")


def _annotate(item: Item, settings: Settings, fail_on: str, head: str) -> None:
    report = item.report
    failing = objections(report, settings, fail_on) if blocks(report, settings, fail_on, hook=True) else []
    where = f"commit {report.commit[:10]}" if report.commit else "the description"
    for result in dict.fromkeys([*failing, *objections(report, settings, "doubted")]):
        # The lines of an earlier commit may have moved since.
        places = [entry for entry in result.evidence if entry.path and not entry.side and report.commit in (None, head)]
        annotate(
            "error" if result in failing else "warning",
            f'"{" ".join(result.text.split())}": {result.reason}',
            title=f"{result.verdict.capitalize()} in {where} ({result.rule})",
            file=places[0].path if places else None,
            line=places[0].line if places else None,
        )


def _append(path: str | None, text: str) -> None:
    if path:
        with open(path, "a", encoding="utf-8") as file:
            file.write(text)
