"""`git truth check`."""

from __future__ import annotations

from typing import BinaryIO, get_args

import click

from truth_git.api import Target, open_repo
from truth_git.cli.options import echo, echo_json, fail_on_option, json_option, use_colour
from truth_git.errors import TruthError
from truth_git.evidence.facts import Genre, Outside
from truth_git.library import check_text
from truth_git.policy import exit_status
from truth_git.render.terminal import render_report
from truth_git.render.text import printable

_LARGEST_FILE = 16 * 1024 * 1024


@click.command("check")
@click.option("-m", "--message", metavar="TEXT", multiple=True, help="The text. Several become paragraphs, as in git.")
@click.option("-F", "--file", metavar="FILE", type=click.File("rb"), help="Read the text from a file, or - for stdin.")
@click.option("--worktree", is_flag=True, help="Check against the working tree, staged or not.")
@click.option("--commit", metavar="REV", help="Check against a commit. Its own message is the default text.")
@click.option("--range", "span", metavar="A..B", help="Check against the net change on B since its merge base with A.")
@click.option("--source", "sources", type=click.Path(), multiple=True, help="A file that the text's figures come from.")
@click.option("--log", "logs", type=click.Path(), multiple=True, help="A log file that the text speaks of.")
@click.option("--live", is_flag=True, help="Also check claims about this machine's present state.")
@click.option("--online", is_flag=True, help="Also check URLs and registries. Uses the network.")
@click.option("--genre", type=click.Choice(get_args(Genre)), help="What sort of text it is, if not the usual one.")
@fail_on_option
@json_option
def command(
    message: tuple[str, ...],
    file: BinaryIO | None,
    worktree: bool,
    commit: str | None,
    span: str | None,
    sources: tuple[str, ...],
    logs: tuple[str, ...],
    live: bool,
    online: bool,
    genre: Genre | None,
    fail_on: str,
    as_json: bool,
) -> int:
    """Check a text against the staged change.

    With --source, --log, --live or --online, no repository is needed. Exits 1 if something is contradicted.
    """
    if bool(message) == bool(file) and (message or not commit):
        raise TruthError("give the text with either -m TEXT or -F FILE")
    text = _read(file) if file else "\n\n".join(message)
    target, outside = Target(worktree, commit, span), Outside(sources, logs, live, online)
    if repo := open_repo(".", target, outside):
        click.get_current_context().call_on_close(repo.close)
        if commit and not (message or file) and (found := repo.objects.commit(commit)):
            text = found.message
    report, settings, unrecorded = check_text(text, repo, target, outside, genre=genre)
    if as_json:
        echo_json(report.to_json())
    else:
        echo(render_report(report, text, colour=use_colour(repo)))
    if unrecorded:
        click.echo(f"git truth: the check was not recorded: {printable(unrecorded)}", err=True)
    return exit_status([report], settings, fail_on)


def _read(file: BinaryIO) -> str:
    content = file.read(_LARGEST_FILE + 1)
    if len(content) > _LARGEST_FILE:
        raise TruthError(f"{file.name} is larger than {_LARGEST_FILE >> 20} MiB")
    if b"\0" in content:
        raise TruthError(f"{file.name} is not UTF-8 text: it holds NUL bytes, as UTF-16 and binary files do")
    return content.decode("utf-8-sig", errors="replace")
