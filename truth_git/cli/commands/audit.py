"""`git truth audit`."""

from __future__ import annotations

import json
import os
from contextlib import suppress
from typing import TYPE_CHECKING

import click

from truth_git.cli.options import json_option, require_folder_of, use_colour, write_output
from truth_git.errors import TruthError
from truth_git.files import replace_file
from truth_git.git.repo import Repo
from truth_git.policy import FAIL_ON, blocks, without_rules_off
from truth_git.render.text import printable
from truth_git.settings import load_settings

if TYPE_CHECKING:
    from truth_git.audit.run import Audit

_BY_ENDING = {".html": "html", ".htm": "html", ".md": "markdown", ".json": "json"}


@click.command("audit")
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path())
@click.option("--staged", is_flag=True, help="Report only what the staged change makes false, and exit 0.")
@click.option("--commit", metavar="REV", help="Audit this commit, not the working tree.")
@click.option("--all", "everything", is_flag=True, help="In text, also list what is supported or not checked.")
@click.option("--format", "form", type=click.Choice(["text", "markdown", "html", "json"]), help="Text, or by FILE.")
@click.option("-o", "--output", metavar="FILE", type=click.Path(dir_okay=False), default="-", help="Write it here.")
@click.option("--badge", metavar="FILE", type=click.Path(dir_okay=False), help="Write an SVG badge, if one is earned.")
@click.option("--fail-on", type=click.Choice(list(FAIL_ON)), help="The mildest verdict that gives exit status 1.")
@json_option
def command(
    paths: tuple[str, ...],
    staged: bool,
    commit: str | None,
    everything: bool,
    form: str | None,
    output: str,
    badge: str | None,
    fail_on: str | None,
    as_json: bool,
) -> int:
    """Check the README and user docs against the code.

    Exits 1 if something is contradicted. With --staged it only warns, unless given --fail-on.
    """
    from truth_git.audit import views

    if staged and (commit or badge):
        raise TruthError("--staged goes with neither --commit nor --badge")
    for file in filter(None, (output, badge)):
        require_folder_of(file)
    form = "json" if as_json else form or _BY_ENDING.get(os.path.splitext(output)[1].lower(), "text")
    with Repo.discover() as repo:
        try:
            settings = load_settings(repo)
            audit = _audit(repo, [_from_top(repo, path) for path in paths], staged, commit)
        except TruthError as error:
            if not staged or fail_on or "GIT_INDEX_FILE" not in repo.env:
                raise
            _warn(f"the docs were not checked: {error}")
            return 0
        audit = views.without_secrets(repo, audit._replace(report=without_rules_off(audit.report, settings)))
        report = audit.report
        if form == "json":
            text = json.dumps(report.to_json() | {"docs": audit.docs, "badge": bool(views.badge_of(audit))}) + "\n"
        elif form == "text":
            text = _as_text(repo, audit, staged=staged, everything=everything, to_file=output != "-")
        else:
            text = views.as_page(repo, audit, form)
    write_output(output, text)
    if badge:
        _write_badge(badge, views.badge_of(audit))
    return int(bool(fail_on or not staged) and blocks(report, settings, fail_on or "contradicted"))


def _as_text(repo: Repo, audit: Audit, *, staged: bool, everything: bool, to_file: bool) -> str:
    from truth_git.audit.views import as_text

    if not audit.texts and not audit.report.notices:
        return "no user docs to audit\n"
    if staged and not (audit.report.results or audit.report.notices):
        return "" if "GIT_INDEX_FILE" in repo.env else "the staged change makes no statement of the docs false\n"
    return as_text(audit, colour=not to_file and use_colour(repo), everything=everything) + "\n"


def _audit(repo: Repo, paths: list[str], staged: bool, commit: str | None) -> Audit:
    from truth_git.audit.run import audit_tree, pinned, record

    if staged:
        from truth_git.audit.staged import audit_change
        from truth_git.git.pairs import staged_pair

        audit = audit_change(repo, staged_pair(repo), paths)
    else:
        from truth_git.audit.session import with_finished

        with pinned(repo, commit) as tree:
            audit = audit_tree(tree, paths)
        with suppress(TruthError):
            audit = with_finished(repo, audit)
    try:
        if audit.texts:
            record(repo, audit)
    except TruthError as error:
        _warn(f"the audit was not recorded: {error}")
    return audit


def _from_top(repo: Repo, path: str) -> str:
    folder, name = os.path.split(os.path.abspath(path))
    inside = os.path.relpath(os.path.join(os.path.realpath(folder), name), repo.top).replace(os.sep, "/")
    if inside.partition("/")[0] == "..":
        raise TruthError(f"{path} is outside the repository")
    return "" if inside == "." else inside


def _write_badge(path: str, badge: tuple[str, str] | None) -> None:
    """A badge from an earlier audit must not outlive the right to it. Any other file is left alone."""
    from truth_git.audit.views import BADGE_LABEL
    from truth_git.render.badge import badge_svg

    if badge:
        replace_file(path, f"{badge_svg(*badge)}\n".encode())
        return
    with suppress(FileNotFoundError), open(path, "rb") as old:
        if f'aria-label="{BADGE_LABEL}: '.encode() in old.read(300):
            old.close()
            os.remove(path)
    _warn("no badge: it needs something supported, and nothing contradicted, doubted or noticed")


def _warn(text: str) -> None:
    click.echo(f"git truth: {printable(text)}", err=True)
