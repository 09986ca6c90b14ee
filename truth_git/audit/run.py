"""A whole audit of one tree."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from truth_git.audit import kinds
from truth_git.audit.guards import unguarded_routes
from truth_git.audit.kinds.routes import route_files
from truth_git.audit.library import choose, not_checked, open_pages
from truth_git.audit.project import Project
from truth_git.audit.risks import scan
from truth_git.audit.tree import Tree
from truth_git.errors import TruthError
from truth_git.evidence.paths import is_source
from truth_git.git.repo import Repo
from truth_git.ledger import append
from truth_git.report import Report

AUDIT = "audit"
_MOST_RECORDED = 500


class Audit(NamedTuple):
    report: Report
    #: The text of each page that was read, by its name as a source.
    texts: dict[str, str]

    @property
    def docs(self) -> list[str]:
        return [source.removeprefix("doc:") for source in self.texts]


@contextmanager
def pinned(repo: Repo, revision: str | None = None) -> Iterator[Tree]:
    """The tree of a revision, or else a snapshot of the working tree. In a bare repository that is HEAD's."""
    if revision is None and repo.work_tree:
        from truth_git.git.snapshot import worktree_pair

        reader, pair = worktree_pair(repo)
        with reader:
            yield Tree(reader, pair.tree)
    elif commit := repo.objects.commit(revision or "HEAD"):
        yield Tree(repo, commit.tree)
    else:
        raise TruthError(f"unknown revision: {revision or 'HEAD'}")


def audit_tree(tree: Tree, paths: Sequence[str] = ()) -> Audit:
    pages, notices = open_pages(tree, choose(tree, paths))
    if not pages:
        return Audit(Report(None, tree.id, (), tuple(notices)), {})
    project = Project(tree)
    claims = [(page, claim) for page in pages for claim in kinds.claims_in(project, page)]
    names = {name for _, claim in claims if claim.kind not in ("link", "path") for name in (claim.name, *claim.aliases)}
    routes = route_files(project)
    tree.parse({*routes, *(path for name in names for path in tree.holding(name) if is_source(path))})
    results = [
        kinds.result_of(page, claim, found) for page, claim in claims if (found := kinds.judge(project, page, claim))
    ]
    promises, undisclosed = scan(tree, pages, [*pages, *open_pages(tree, choose(tree))[0]] if paths else pages)
    notices += [*undisclosed, *unguarded_routes(tree, routes)]
    notices += [not_checked(path, "it is oversized, binary or not in this clone") for path in tree.unread]
    return Audit(
        Report(None, tree.id, (*results, *promises), tuple(notices)),
        {f"doc:{page.path}": page.source for page in pages},
    )


def deserves_badge(report: Report) -> bool:
    """Something was borne out, nothing stands against the docs, and nothing was left unread."""
    against = report.having("contradicted") or report.having("doubted") or report.notices
    return bool(report.having("supported")) and not against


def record(repo: Repo, audit: Audit, session: str | None = None) -> None:
    """What fixed rules bore out is only counted, as there may be thousands and they can be worked out again."""
    report = audit.report
    kept = [each for each in report.results if each.kind == "reading" or each.verdict in ("contradicted", "doubted")]
    kept.sort(key=lambda each: (each.kind != "reading", each.verdict))
    payload = {
        "session": session,
        "counts": dict(Counter(result.verdict for result in report.results)),
        "report": report._replace(results=tuple(kept[:_MOST_RECORDED])).to_json(),
    }
    append(repo, AUDIT, payload, subject=report.tree or "")
