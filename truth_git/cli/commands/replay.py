"""`git truth replay`."""

from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import click

from truth_git.agents.replay.review import Replayed, replay, transcripts_of
from truth_git.agents.transcripts.homes import folder_of
from truth_git.cli.options import echo, echo_json, json_option, use_colour
from truth_git.errors import TruthError
from truth_git.git.repo import Repo
from truth_git.render.history import counted
from truth_git.render.terminal import render_result, summary, tally
from truth_git.render.text import printable, say


@click.command("replay")
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--last", metavar="N", type=click.IntRange(1), default=5, show_default=True, help="How many sessions.")
@click.option(
    "--repo", "folder", type=click.Path(exists=True, file_okay=False), help="The repository, if not this one."
)
@click.option("--all", "show_all", is_flag=True, help="Also show what is supported or not checked.")
@json_option
def command(files: tuple[Path, ...], last: int, folder: str | None, show_all: bool, as_json: bool) -> int:
    """Check what a coding agent said in past sessions against the repository as it was then.

    With no FILE, reads this repository's latest transcripts of Claude Code, Codex, Gemini and Copilot. Records
    nothing. Exits 1 if something is contradicted.
    """
    if not files:
        with Repo.discover(folder or ".") as repo:
            folder, files = repo.top, tuple(reversed(transcripts_of(repo, last)))
        if not files:
            say(f"no agent's transcript began in {folder}")
            return 0
    counts: Counter[str] = Counter()
    for path in files:
        place = folder or folder_of(path) or "."
        if not Path(place).is_dir():
            raise TruthError(f"{path} was written in {place}, which is gone: name the repository with --repo")
        with Repo.discover(place) as repo:
            for found in replay(path, repo):
                counts.update(result.verdict for result in found.report.results)
                at = datetime.fromtimestamp(found.turn.ended, UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
                if as_json:
                    echo_json(found.report.to_json() | {"transcript": str(path), "turn": found.number, "at": at})
                else:
                    _show(f"{path.stem}, turn {found.number}, {at}", found, show_all, use_colour(repo))
    if not as_json:
        echo(f"{counted(len(files), 'session')}: {tally(counts) or 'no checkable claims'}")
    return int(counts["contradicted"] > 0)


def _show(title: str, found: Replayed, show_all: bool, colour: bool) -> None:
    echo(f"{printable(title)}: {summary(found.report, colour=colour)}")
    for result in found.report.results:
        if show_all or result.verdict in ("contradicted", "doubted"):
            echo(f"\n{render_result(result, found.turn.reply, colour=colour)}\n")
