"""Checking one text against the change that is named, and recording it."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from typing import NamedTuple

from truth_git.errors import TruthError
from truth_git.evidence.facts import Facts, Genre, Outside
from truth_git.git.pairs import Pair, commit_pair, range_pair, staged_pair
from truth_git.git.repo import GitError, Repo
from truth_git.model import with_model
from truth_git.pipeline import judge
from truth_git.policy import blocks, with_policy, without_rules_off
from truth_git.report import Report
from truth_git.requirements import with_required_runs
from truth_git.settings import Settings, load_settings

StrPath = str | os.PathLike[str]


class Target(NamedTuple):
    """Which change a text describes: the staged one, unless a field says otherwise."""

    worktree: bool = False
    commit: str | None = None
    range: str | None = None


class Checked(NamedTuple):
    report: Report
    settings: Settings
    #: Why the check is not in the ledger, if it is not.
    unrecorded: str | None = None


def open_repo(path: StrPath, target: Target, outside: Outside) -> Repo | None:
    """None if there is no repository, and the check needs none."""
    try:
        return Repo.discover(path)
    except GitError:
        if any(outside) and not any(target) and os.path.isdir(path):
            return None
        raise


def _judged(text: str, facts: Facts) -> Report:
    return with_model(judge(text, facts), text, facts)


def run_check(
    text: str,
    repo: Repo | None,
    target: Target,
    outside: Outside,
    *,
    genre: Genre | None = None,
    record: bool = True,
    judged: Callable[[str, Facts], Report] = _judged,
) -> Checked:
    if sum(choice not in (None, False) for choice in target) > 1:
        raise TruthError("choose one of worktree, commit and range")
    for path in (*outside.sources, *outside.logs):
        if not os.path.exists(path):
            raise TruthError(f"{path}: no such file")
    if repo is None:
        settings = load_settings(None)
        report = _judged(text, _facts(None, None, settings, genre, outside))
        return Checked(without_rules_off(report, settings), settings)
    reader, pair, settings_from = _find_change(repo, target)
    try:
        settings = load_settings(repo, settings_from)
        genre = genre or ("pull-request" if target.range else None)
        facts = _facts(reader, pair, settings, genre, outside)
        report = judged(text, facts)
        if facts.genre in ("commit", "pull-request") and settings.require_passing:
            report = with_required_runs(report, facts)
        report = with_policy(report, text, settings)
    finally:
        if reader is not repo:
            reader.close()
    return Checked(report, settings, _record(repo, report, text, settings) if record else None)


def genre_of(pair: Pair | None, outside: Outside) -> Genre:
    """A text that comes with evidence of its own, and no change to speak of, is a document."""
    return "document" if pair is None or (any(outside) and pair.base == pair.tree) else "commit"


def _facts(repo: Repo | None, pair: Pair | None, settings: Settings, genre: Genre | None, outside: Outside) -> Facts:
    allowed = outside._replace(live=outside.live or settings.live, online=outside.online or settings.online)
    return Facts(repo, pair, settings, genre or genre_of(pair, outside), allowed)


def _find_change(repo: Repo, target: Target) -> tuple[Repo, Pair, str]:
    """The repository to read it from, the change, and the revision whose settings apply."""
    if target.range is not None:
        base, tip = ((end or "HEAD") for end in [*re.split(r"\.{2,3}", target.range, maxsplit=1), ""][:2])
        return repo, range_pair(repo, base, tip), base
    if target.commit is not None:
        return repo, commit_pair(repo, target.commit), "HEAD"
    if target.worktree:
        from truth_git.git.snapshot import worktree_pair

        return *worktree_pair(repo), "HEAD"
    return repo, staged_pair(repo), "HEAD"


def _record(repo: Repo, report: Report, text: str, settings: Settings) -> str | None:
    from truth_git.ledger.checks import record_check

    outcome = "overridden" if report.override else "rejected" if blocks(report, settings) else "passed"
    try:
        record_check(repo, report, text, door="check", outcome=outcome)
    except TruthError as error:
        return str(error)
    return None
