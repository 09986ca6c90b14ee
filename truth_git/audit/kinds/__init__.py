"""The kinds of statement that fixed rules check. Each module has `read` and `judge`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Protocol

from truth_git.audit.claim import DocClaim, Kind
from truth_git.audit.kinds import (
    defaults,
    flags,
    imports,
    keys,
    links,
    paths,
    requirements,
    routes,
    subcommands,
    variables,
)
from truth_git.audit.page import Page
from truth_git.audit.project import Project
from truth_git.claims.finding import Finding
from truth_git.report import Result


class Checker(Protocol):
    def read(self, project: Project, page: Page) -> Iterator[DocClaim]: ...

    def judge(self, project: Project, page: Page, claim: DocClaim) -> Finding | None:
        """None if the claim turns out not to be about this project."""


KINDS: dict[Kind, Checker] = {
    "default": defaults,
    "flag": flags,
    "subcommand": subcommands,
    "env": variables,
    "key": keys,
    "route": routes,
    "import": imports,
    "link": links,
    "path": paths,
    "requirement": requirements,
}


def claims_in(project: Project, page: Page) -> list[DocClaim]:
    found = {(claim.start, claim.kind): claim for checker in KINDS.values() for claim in checker.read(project, page)}
    return [found[key] for key in sorted(found)]


def judge(project: Project, page: Page, claim: DocClaim) -> Finding | None:
    return KINDS[claim.kind].judge(project, page, claim)


def result_of(page: Page, claim: DocClaim, finding: Finding) -> Result:
    placed = finding._replace(kind=claim.kind, evidence=(*finding.evidence, page.place(finding.start)))
    return placed.as_result(f"doc:{page.path}", page.source)
