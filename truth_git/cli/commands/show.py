"""`git truth show`."""

from __future__ import annotations

import click

from truth_git.cli.options import echo, echo_json, fail_on_option, json_option, use_colour
from truth_git.cli.revisions import paged
from truth_git.errors import TruthError
from truth_git.git.repo import Repo
from truth_git.git.walk import find_commit
from truth_git.history.examiner import NOT_CHECKED
from truth_git.history.review import Reviewed, review
from truth_git.policy import blocks
from truth_git.render.colour import paint
from truth_git.render.items import Item
from truth_git.render.terminal import render_report, render_result, summary
from truth_git.render.text import printable, say
from truth_git.report import Report
from truth_git.settings import load_settings

_GATES = {
    "checked": "checked",
    "overridden": "overridden",
    "bypassed": "bypassed: the hook rejected it, and it was committed anyway",
    "unchecked": "unchecked: the hook never saw this message on this change",
}


@click.command("show")
@click.argument("revision", default="HEAD", metavar="[REV]")
@fail_on_option
@json_option
def command(revision: str, fail_on: str, as_json: bool) -> int:
    """Show every verdict on one commit and its notes."""
    with Repo.discover() as repo:
        settings = load_settings(repo)
        [reviewed] = review(repo, [find_commit(repo, revision)], settings, say, refresh=True)
        report = reviewed.report
        if report.base is None:
            raise TruthError(next(notice.reason for notice in report.notices if notice.rule == NOT_CHECKED))
        if as_json:
            echo_json(reviewed.to_json())
        else:
            colour = use_colour(repo)
            text = f"{_header(reviewed, colour)}\n\n{_verdicts(reviewed.to_item(repo), colour)}"
            with paged(repo) as pager:
                (pager or echo)(text)
    return int(blocks(report, settings, fail_on))


def _verdicts(item: Item, colour: bool) -> str:
    shown = []
    for result in item.worst_first:
        why = f"\n  {paint('why:', 'bold', colour)} {printable(result.why)}" if result.why else ""
        shown.append(render_result(result, item.texts.get(result.source, ""), colour=colour) + why)
    return "\n\n".join([*shown, render_report(item.report, colour=colour, results=())])


def _header(reviewed: Reviewed, colour: bool) -> str:
    lines = [
        paint(f"commit {reviewed.commit.id}", "bold", colour),
        f"Author: {printable(reviewed.author)}",
        f"Date:   {reviewed.date}",
        f"Gate:   {_GATES[reviewed.report.gate]}",
    ]
    if hook := reviewed.hook:
        then = summary(Report.from_json(hook.payload["report"])._replace(override=None), colour=colour)
        lines.append(f"Hook:   {hook.payload['outcome']} at {hook.at} with {then} (entry {hook.id})")
    return "\n".join([*lines, "", f"    {printable(reviewed.subject)}"])
