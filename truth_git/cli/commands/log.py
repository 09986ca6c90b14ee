"""`git truth log`."""

from __future__ import annotations

import json
import re
from collections import Counter
from contextlib import closing
from functools import partial
from itertools import takewhile

import click

from truth_git.cli.options import fail_on_option, json_option, use_colour
from truth_git.cli.revisions import Progress, RevListCommand, paged, revisions_argument
from truth_git.errors import TruthError
from truth_git.git.repo import Repo
from truth_git.git.walk import walk
from truth_git.history.examiner import NOT_CHECKED, was_not_checked
from truth_git.history.review import Reviewed, review
from truth_git.policy import blocks, objections
from truth_git.render.history import claims_line, commit_details, commit_line, counted
from truth_git.settings import Settings, load_settings


@click.command("log", cls=RevListCommand)
@click.option("--preview", is_flag=True, help="Sum up what the gate would have said, by default of 200 commits.")
@click.option("--check", is_flag=True, help="Exit with 1 if anything is contradicted and not overridden.")
@click.option("--contradicted", is_flag=True, help="Show only commits with a contradicted claim.")
@click.option("--refresh", is_flag=True, help="Check again what is in the cache.")
@click.option("--jobs", type=click.IntRange(1, 64), metavar="N", help="Processes that judge. One a core, up to 4.")
# It is what people type, and what they get anyway.
@click.option("--oneline", is_flag=True, hidden=True, expose_value=False)
@fail_on_option
@json_option
@revisions_argument
def command(
    preview: bool,
    check: bool,
    contradicted: bool,
    refresh: bool,
    jobs: int | None,
    fail_on: str,
    as_json: bool,
    revisions: tuple[str, ...],
) -> int:
    """Check past commits and their notes.

    Commits are chosen as `git rev-list` chooses them: -n 20, main..topic, --since, --author, -- PATH. It needs no
    set-up, and commits that the hook never saw are checked on demand.
    """
    if preview:
        if check or contradicted or as_json:
            raise click.UsageError("--preview goes with none of --check, --contradicted and --json")
        from truth_git.cli.preview import show_preview

        show_preview(revisions, fail_on, refresh=refresh, jobs=jobs)
        return 0
    verdicts: Counter[str] = Counter()
    failed = not_checked = 0
    # A search or a check must run to its end, which a pager would hold up. They get the progress bar.
    with Repo.discover() as repo, paged(repo, wanted=not (check or contradicted or as_json)) as pager:
        settings, colour = load_settings(repo, _start_of(revisions) if check else "HEAD"), use_colour(repo)
        write = pager or partial(print, flush=True)
        progress = Progress(repo, revisions, wanted=pager is None)
        reviews = review(repo, walk(repo, revisions), settings, progress.warn, refresh=refresh, jobs=jobs)
        with closing(reviews), closing(progress):
            for reviewed in reviews:
                report = reviewed.report
                verdicts.update(result.verdict for result in report.results)
                failed += blocks(report, settings, fail_on)
                not_checked += was_not_checked(report) and not report.override
                if not contradicted or report.having("contradicted"):
                    progress.close()
                    write(json.dumps(reviewed.to_json()) if as_json else _text(reviewed, settings, fail_on, colour))
                if contradicted or as_json:
                    _warn_if_not_checked(reviewed, progress)
                progress.advance()
        if not as_json:
            write(f"\n{counted(progress.done, 'commit')}, {claims_line(verdicts, colour=colour)}")
    if check and not_checked and not failed:
        raise TruthError(f"{counted(not_checked, 'commit')} could not be checked in full")
    return int(check and failed > 0)


def _warn_if_not_checked(reviewed: Reviewed, progress: Progress) -> None:
    for notice in reviewed.report.notices:
        if notice.rule == NOT_CHECKED:
            progress.warn(f"{reviewed.commit.id[:10]}: {notice.reason}")


def _start_of(revisions: tuple[str, ...]) -> str:
    """The A of `A..B` or `^A`. A gate takes its settings from there, so that the commits cannot loosen it."""
    ranges = (re.match(r"\^(.+)|([^-].*?)\.\.", word) for word in takewhile("--".__ne__, revisions))
    return next((found[1] or found[2] for found in ranges if found), "HEAD")


def _text(reviewed: Reviewed, settings: Settings, fail_on: str, colour: bool) -> str:
    report = reviewed.report
    against = objections(report, settings, "doubted" if fail_on == "contradicted" else fail_on)
    wrong = [result for result in against if result.kind != "notice"]
    return "\n".join(
        [commit_line(report, reviewed.subject, colour=colour), *commit_details(report, wrong, colour=colour)]
    )
