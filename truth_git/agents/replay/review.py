"""A verdict on each past reply."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from truth_git.agents.replay.past import RebuiltHistory
from truth_git.agents.reply import judge_reply
from truth_git.agents.softening import CHANGE_KINDS, refused
from truth_git.agents.transcripts.conversation import Turn, turns_in
from truth_git.agents.transcripts.homes import folder_of, is_of_subagent, transcripts_at_home
from truth_git.agents.work import Work
from truth_git.errors import TruthError
from truth_git.git.repo import GitError, Repo
from truth_git.git.snapshot import with_worktrees
from truth_git.report import Report, Result
from truth_git.settings import Settings, load_settings

#: Kinds that support a claim by what the change leaves out, which part of a change cannot show.
_NEED_IT_ALL = ("scope", "count", "tests")


class Replayed(NamedTuple):
    #: From 1.
    number: int
    turn: Turn
    report: Report


def transcripts_of(repo: Repo, last: int) -> list[Path]:
    """The latest that began in this working tree."""
    chosen: list[Path] = []
    tops: dict[str, str | None] = {}
    for path in transcripts_at_home():
        folder = folder_of(path)
        if folder not in tops and "\0" not in folder and Path(folder).resolve().is_relative_to(repo.top):
            tops[folder] = _top_of(folder) if folder else None
        if tops.get(folder) == repo.top and not is_of_subagent(path) and len(chosen := [*chosen, path]) == last:
            break
    return chosen


def _top_of(folder: str) -> str | None:
    try:
        return Repo.discover(folder).top
    except GitError:
        return None


def replay(path: Path, repo: Repo) -> Iterator[Replayed]:
    """The turns whose reply holds a claim."""
    past, settings = RebuiltHistory(repo), load_settings(repo)._replace(loki_url=None)
    folder = folder_of(path) or repo.top
    turns = [turn._replace(folder=turn.folder or folder) for turn in turns_in(str(path))]
    if not turns:
        raise TruthError(f"{path} is not a transcript of Claude Code, Codex, Gemini or Copilot: it holds no turn")
    for number, turn in enumerate(turns, 1):
        work = past.work_of(turn)
        if turn.reply and (report := _judged(turn, repo, work, settings)).results:
            yield Replayed(number, turn, report)


def _judged(turn: Turn, repo: Repo, work: Work, settings: Settings) -> Report:
    with with_worktrees(repo) as reader:
        report = judge_reply(turn.reply, reader, work, settings)
    return report._replace(results=tuple(_settled(result, work) for result in report.results))


def _settled(result: Result, work: Work) -> Result:
    rests_on_the_tree = result.kind in ("runs", "state") or result.kind in _NEED_IT_ALL
    if work.gap and result.verdict != "refused" and rests_on_the_tree:
        return refused(result, *work.gap)
    return result._replace(hint=None) if result.kind in CHANGE_KINDS or result.kind == "runs" else result
