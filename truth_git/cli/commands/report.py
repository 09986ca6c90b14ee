"""`git truth report`."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import closing

import click

from truth_git.cli.options import json_option, require_folder_of, write_output
from truth_git.cli.revisions import Progress, RevListCommand, revisions_argument
from truth_git.cli.team_options import from_option, project_name, project_option, since_timestamp
from truth_git.errors import TruthError
from truth_git.git.repo import Repo
from truth_git.git.walk import walk
from truth_git.history.review import review
from truth_git.ledger.checks import CHECK
from truth_git.policy import objections
from truth_git.redaction import Redactor
from truth_git.render.items import Item
from truth_git.report import Report, Result
from truth_git.settings import load_settings


@click.command("report", cls=RevListCommand)
@click.option("--format", "form", type=click.Choice(["markdown", "html"]), help="Markdown, unless FILE ends in .html.")
@click.option("-o", "--output", metavar="FILE", type=click.Path(dir_okay=False), default="-", help="Write it here.")
@click.option("--since", metavar="DATE", help='Start at this date: 2025-01-31, "2 weeks ago".')
@click.option("--quotes", is_flag=True, help="Quote the cited lines of code too. They may hold secrets.")
@from_option
@project_option
@json_option
@revisions_argument
def command(
    form: str | None,
    output: str,
    since: str | None,
    quotes: bool,
    url: str | None,
    project: str | None,
    as_json: bool,
    revisions: tuple[str, ...],
) -> None:
    """Write a report on commits, as Markdown or as one HTML page.

    What is wrong comes first, and the rest is folded. Commits are chosen as for `log`. With --from, it is a
    report on the checks that a team has synced.
    """
    if (url and (revisions or quotes)) or (project and not url):
        raise TruthError("--project goes with --from; --quotes and a choice of commits go without it")
    require_folder_of(output)
    start = since_timestamp(since)
    if url:
        name, noun, items = project or "the team", "check", list(_team_items(url, start, project))
    else:
        with Repo.discover() as repo:
            chosen = (f"--since={start}", *revisions) if start else revisions
            name, noun, items = project_name(repo), "commit", list(_commit_items(repo, chosen, quotes=quotes))
    if as_json:
        about = ({"subject": item.title, "author": item.author, "date": item.date} for item in items)
        text = "".join(json.dumps(item.report.to_json() | more) + "\n" for item, more in zip(items, about, strict=True))
    elif form == "html" or (form is None and output.lower().endswith((".html", ".htm"))):
        from truth_git.render.html import render_html

        text = render_html(items, f"git truth: {name}", noun=noun)
    else:
        from truth_git.render.markdown import render_markdown

        text = render_markdown(items, f"git truth: {name}", noun=noun)
    write_output(output, text)


def _commit_items(repo: Repo, revisions: tuple[str, ...], *, quotes: bool) -> Iterator[Item]:
    redactor, settings = Redactor(repo), load_settings(repo)
    with closing(Progress(repo, revisions)) as progress:
        for reviewed in review(repo, walk(repo, revisions), settings, progress.warn):
            item = reviewed.to_item(repo).failing_on(objections(reviewed.report, settings))
            yield item.redacted(redactor, quotes=quotes)
            progress.advance()


def _team_items(url: str, since: str | None, project: str | None) -> Iterator[Item]:
    from truth_git.ledger.team import team_database, team_rows

    # Earlier versions synced quoted lines.
    redactor = Redactor()
    with team_database(url) as team:
        for row, counts in team_rows(team, since, project):
            if row.kind != CHECK or counts.get("erased"):
                continue
            if row.payload:
                said = json.loads(row.payload)
                text, report = said["text"], Report.from_json(said["report"])
            else:
                results = (
                    Result("message", 0, 0, "", kind, rule, verdict, "only counts were shared")
                    for kind, rule, verdict in counts["results"]
                )
                text, report = "(text not shared)", Report(None, None, tuple(results))
            subject = text.strip().partition("\n")[0]
            title = f"{row.project}, {counts['door']} {counts['outcome']}: {subject}"
            yield Item(title, report, {"message": text}, counts["author"], row.at).redacted(redactor)
