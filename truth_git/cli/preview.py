"""`git truth log --preview`."""

from __future__ import annotations

from contextlib import closing

from truth_git.cli.options import echo, use_colour
from truth_git.cli.revisions import Progress
from truth_git.git.repo import Repo
from truth_git.git.walk import walk
from truth_git.history.examiner import was_not_checked
from truth_git.history.review import review
from truth_git.hooks.setup.installer import is_installed
from truth_git.policy import objections, wants_receipt
from truth_git.render.items import Item
from truth_git.render.preview import Flagged, Preview, render_preview
from truth_git.settings import Settings, load_settings

# A repository with no commit yet has no HEAD.
_RECENT = ("--max-count=200", "--ignore-missing", "HEAD", "--")


def show_preview(revisions: tuple[str, ...], fail_on: str, *, refresh: bool, jobs: int | None) -> None:
    revisions, preview = revisions or _RECENT, Preview()
    with Repo.discover() as repo:
        settings, progress = load_settings(repo), Progress(repo, revisions)
        reviews = review(repo, walk(repo, revisions), settings, progress.warn, refresh=refresh, jobs=jobs)
        with closing(reviews), closing(progress):
            for reviewed in reviews:
                _count(preview, reviewed.to_item(repo), settings, fail_on)
                progress.advance()
        echo(render_preview(preview, installed=is_installed(repo), colour=use_colour(repo)))


def _count(preview: Preview, item: Item, settings: Settings, fail_on: str) -> None:
    report = item.report
    preview.verdicts.update(result.verdict for result in report.results)
    preview.commits["no receipt"] += any(map(wants_receipt, report.results))
    if report.override:
        preview.commits["overridden"] += 1
    elif against := objections(report, settings, fail_on):
        preview.stopped.append(Flagged(item, against))
    elif was_not_checked(report):
        preview.commits["unreadable"] += 1
    elif (doubts := objections(report, settings, "doubted")) or report.notices:
        preview.warned.append(Flagged(item, doubts))
    else:
        preview.commits["passed"] += 1
