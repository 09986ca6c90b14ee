"""Checking a pull request: its title and description against the net change, and each commit against its own."""

from __future__ import annotations

import contextlib
import json
import os
import tempfile
from functools import partial

from truth_git.action.event import Subject, as_it_stands, subject_of
from truth_git.action.github import LONGEST_COMMENT, Api, annotate
from truth_git.api import Target, run_check
from truth_git.errors import TruthError, describe
from truth_git.evidence.facts import NOTHING_OUTSIDE
from truth_git.git.repo import Repo
from truth_git.git.walk import shallow_commits, walk
from truth_git.history.examiner import was_not_checked
from truth_git.history.review import review
from truth_git.policy import FAIL_ON, blocks, objections, override_reason
from truth_git.receipts.sharing import fetch
from truth_git.receipts.signing import trusted_signers
from truth_git.redaction import Redactor
from truth_git.render.history import claims_line, counted
from truth_git.render.items import Item, verdict_counts
from truth_git.render.markdown import render_markdown
from truth_git.render.terminal import label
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
        subject = subject_of(json.load(file))
    if not (env.get("TRUTH_TOKEN") and subject.number):
        return _judge(subject, fail_on, None)
    api = Api(env["GITHUB_API_URL"], env["TRUTH_TOKEN"], env["GITHUB_REPOSITORY"], subject.number)
    with contextlib.closing(api):
        return _judge(as_it_stands(subject, api), fail_on, api if comment == "true" and not subject.is_queued else None)


def _judge(subject: Subject, fail_on: str, commenter: Api | None) -> int:
    # A trusted key may be read as a path, which must not lead to one of the pull request's own files.
    with Repo.discover() as repo, tempfile.TemporaryDirectory() as empty, contextlib.chdir(empty):
        items, settings = _check(repo, subject)
    for item in items:
        _annotate(item, settings, fail_on, subject.head)
    commits = counted(sum(bool(item.report.commit) for item in items), "commit")
    checked = f"{commits} in the queue" if subject.is_queued else f"The description and {commits}"
    print(f"{checked}, {claims_line(verdict_counts(items))}")
    _publish([item.failing_on(objections(item.report, settings, fail_on)) for item in items], commenter)
    if any(blocks(item.report, settings, fail_on, hook=True) for item in items):
        return 1
    if any(was_not_checked(item.report) and not item.report.override for item in items):
        raise TruthError("some commits could not be checked in full; the job summary names them")
    return 0


def _publish(items: list[Item], commenter: Api | None) -> None:
    markdown = partial(render_markdown, items, "git truth", noun="message")
    _append(os.environ.get("GITHUB_STEP_SUMMARY"), markdown(longest=_LONGEST_SUMMARY))
    _append(os.environ.get("GITHUB_OUTPUT"), f"contradicted={verdict_counts(items)['contradicted']}\n")
    try:
        if commenter:
            commenter.update_comment(markdown(longest=LONGEST_COMMENT))
    except TruthError as error:
        annotate("notice", f"No comment was posted: {error}. The job summary has the report.")


def _check(repo: Repo, subject: Subject) -> tuple[list[Item], Settings]:
    span, waiver = f"{subject.base}..{subject.head}", subject.waiver
    present = all(map(repo.objects.commit, (subject.base, subject.head)))
    commits = list(walk(repo, ["--reverse", span, "--"])) if present else []
    if not present or not shallow_commits(repo).isdisjoint(commit.id for commit in commits):
        raise TruthError("the clone is too shallow to hold the pull request: set fetch-depth: 0 on actions/checkout")
    settings = load_settings(repo, subject.base)
    _fetch_receipts(repo, settings)
    if subject.is_queued:
        # Nobody can have run anything on what the queue has merged, and its squash may leave out the description.
        rules = tuple((rule, level) for rule, level in settings.rules if not rule.startswith("receipt-"))
        settings, items = settings._replace(require_receipts=False, rules=rules), []
        waiver = waiver or (override_reason(subject.text) if settings.allow_overrides else None)
    else:
        report = run_check(subject.text, repo, Target(range=span), NOTHING_OUTSIDE, genre="commit", record=False).report
        items = [Item("Description", report._replace(commit=None), {"message": subject.text})]
    items += [reviewed.to_item(repo) for reviewed in review(repo, commits, settings, partial(annotate, "warning"))]
    if waiver:
        items = [item._replace(report=item.report._replace(gate="overridden", override=waiver)) for item in items]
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
        verdict = "notice" if result.kind == "notice" else label(result.verdict)
        annotate(
            "error" if result in failing else "warning",
            f'"{" ".join(result.text.split())}": {result.reason}' if result.text else result.reason,
            title=f"{verdict.capitalize()} in {where} ({result.rule})",
            file=places[0].path if places else None,
            line=places[0].line if places else None,
        )


def _append(path: str | None, text: str) -> None:
    if path:
        with open(path, "a", encoding="utf-8") as file:
            file.write(text)
