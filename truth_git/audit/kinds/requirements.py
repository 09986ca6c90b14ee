"""The oldest version of a runtime or a dependency that the project is said to need."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import dirname

from truth_git.audit.claim import DocClaim
from truth_git.audit.page import Page
from truth_git.audit.project import Project
from truth_git.claims.finding import Finding
from truth_git.evidence.versions import numbers_of
from truth_git.report import Verdict
from truth_git.text.spelling import fold

_VERSION = r"v?(\d+(?:\.\d+){0,2})(?:\.x)?"
_NAME = r"(?<![\w./-])([A-Za-z][\w.-]{1,40})[*`\]: ]{1,6}(?:\([^()\s]*\) )?(?:version )?"
_AT_LEAST = re.compile(
    rf"{_NAME}(?:\(?(?:>=|≥) ?{_VERSION}|{_VERSION}[*`]*(?:\+| (?:or|and) (?:later|newer|higher|above|greater|up)\b))"
    rf"|(?<![\w./-])([A-Za-z][\w.-]{{1,40}})>={_VERSION}"
    rf"|(?i:requires|at least|minimum(?: of)?) [*`]*(Python|Node(?:\.js)?|Go|Rust|Java) {_VERSION}(?![\d.]*\d)\+?"
)
_CUE = re.compile(r"\d\W{0,2}(?:\+| or | and )|>=|≥|(?i:requires|at least|minimum) ")
_ADVICE = re.compile(r"(?i)recommend|\bif you (?:want|use)")
_RUNTIMES = {"python": "python", "node": "node", "node.js": "node", "nodejs": "node", "go": "go", "golang": "go"}
_RUNTIMES |= {"rust": "rust", "rustc": "rust", "msrv": "rust", "java": "java", "jdk": "java"}
_REQUIRED = re.compile(r"(?i)requir|prerequisite|\bneeds?\b|install|depend|minimum|support|getting started|you have")
#: Under any other heading, it may be what one feature or another tool needs.
_OF_THE_WHOLE = re.compile(r"(?i)requir|prerequisite|install|depend|support|start|set ?up|build|source|develop|usage")
_IN_SOME_CASES = re.compile(r"(?i)\b(?:if|when|on|for|with|in|since|recommended|optional|only|using)\W+(?:\w+\W+)?$")


def read(_: Project, page: Page) -> Iterator[DocClaim]:
    for passage in page.passages:
        block = passage.block
        if block.kind == "code" or not _CUE.search(page.of(block)):
            continue
        lead = page.of(passage.lead)[-100:] if passage.lead and block.level else ""
        for found in page.current(_AT_LEAST, block):
            name, version = filter(None, found.groups())
            start, end = page.sentence_at(block, found.start())
            if _REQUIRED.search(" ".join((*passage.headings[-1:], lead, page.text[start:end]))):
                is_narrowed = _IN_SOME_CASES.search(page.text[start : found.start()]) or _ADVICE.search(
                    page.text, start, end
                )
                sure = not is_narrowed and all(map(_OF_THE_WHOLE.search, passage.headings[1:]))
                span = found.start(found.groups().index(name) + 1), found.end()
                yield DocClaim("requirement", _RUNTIMES.get(name.lower(), name), *span, version, sure=sure)


def judge(project: Project, page: Page, claim: DocClaim) -> Finding | None:
    """Against the nearest manifest above the page that gives a lower bound."""
    above = [path for path in project.manifests if f"{dirname(page.path)}/".startswith(f"{dirname(path)}/".lstrip("/"))]
    for path in sorted(above, key=lambda path: -path.count("/")):
        for each in project.manifests[path].dependencies:
            bound = re.search(r"(?:>=|\^|~=?|^v?) *(\d+(?:\.\d+)*)", each.version or "")
            if fold(each.name) != fold(claim.name) or not bound or re.search("dev|test|build|toolchain", each.group):
                continue
            said, needed = _numbers(claim.name, claim.value), _numbers(claim.name, bound[1])
            evidence = project.tree.line(path, each.line).evidence
            reason = f"{path} asks for {each.name} {each.version}"
            if said == (*needed, 0, 0)[: len(said)] and (len(said) > 1 or claim.name != "python"):
                return claim.holds("doc-version-fits", reason, evidence)
            if not claim.sure:
                return None
            # Docs may ask for more than the manifest does, for a reason of their own.
            proven = (
                said < needed
                and claim.name in _RUNTIMES
                and len(said) >= min(len(needed), 1 + (claim.name == "python"))
            )
            # From 1.21 on, Go fetches the toolchain that go.mod asks for.
            upgrades_itself = claim.name == "go" and said >= (1, 21)
            verdict: Verdict = "contradicted" if proven and not upgrades_itself else "doubted"
            return claim.found("doc-version-differs", verdict, reason, evidence, hint=f"write {bound[1]}")
    return None


def _numbers(name: str, version: str) -> tuple[int, ...]:
    """Java 1.8 is Java 8."""
    return numbers_of(version.removeprefix("1.") if name == "java" else version)
