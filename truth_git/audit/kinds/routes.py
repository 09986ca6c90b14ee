"""HTTP routes: a method with a path, or a request to localhost."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.audit.claim import DocClaim
from truth_git.audit.page import Page
from truth_git.audit.project import Project, remembered
from truth_git.claims.finding import Finding
from truth_git.evidence.outline import Surface
from truth_git.evidence.routes import is_in_a_path, segments_of
from truth_git.text.spelling import HTTP_METHODS

_PATH = r"/[\w/{}:<>.$-]*[\w}>/]"
_ROUTE = re.compile(rf"\b({'|'.join(HTTP_METHODS)})[`* |]{{1,12}}({_PATH})(?![\w*])")
_REQUEST = re.compile(rf"\bcurl\b(?:(?!\bcurl\b).){{0,200}}?https?://(?:localhost|127\.0\.0\.1)(?::\d+)?({_PATH})")
_HINTS = b"route|handlefunc|mapping|express|fastapi|flask|django| gin |hono| app get | app post ".split(b"|")

Declared = tuple[tuple[str, ...], str, Surface]


def read(_: Project, page: Page) -> Iterator[DocClaim]:
    for block in (passage.block for passage in page.passages if passage.block.language != "mermaid"):
        yield from (DocClaim("route", found[2], *found.span(), found[1]) for found in page.current(_ROUTE, block))
        for found in page.current(_REQUEST, block):
            method = re.search(r"-X ?([A-Z]+)", found[0])
            yield DocClaim("route", found[1], *found.span(1), method[1] if method else "", sure=False)


@remembered
def route_files(project: Project) -> list[str]:
    return [path for path, words in project.tree.own_sources.items() if any(hint in words for hint in _HINTS)]


@remembered
def _declared(project: Project) -> list[Declared]:
    found = ((path, each) for path in route_files(project) for each in project.tree.declared(path, "route"))
    return [(segments_of(each.name), path, each) for path, each in found]


def judge(project: Project, page: Page, claim: DocClaim) -> Finding | None:
    tree, said, declared = project.tree, segments_of(claim.name), _declared(project)
    # A page that declares the route in an example is teaching a framework.
    if not said or not declared or re.search(rf"""\(\s*["']{re.escape(claim.name)}["']""", page.text):
        return None
    fitting = sorted(
        (route for route in declared if _fits(project, route[0], said)),
        key=lambda route: (route[0].count("*") - said.count("*") > 0, -len(route[0])),
    )
    for _, path, route in fitting:
        if not claim.value or not route.methods or claim.value in route.methods:
            return claim.holds("doc-route-declared", f"{route.name} is a route", tree.line(path, route.line).evidence)
    if exact := [route for route in fitting if route[0] == said[-len(route[0]) :]]:
        _, path, route = exact[0]
        methods = " and ".join(sorted({method for *_, each in exact for method in each.methods}))
        reason = f"{claim.name} takes {methods}, not {claim.value}"
        return claim.doubted("doc-route-missing", reason, tree.line(path, route.line).evidence)
    reason, searched = f"no route is declared for {claim.name}", tree.searched(claim.name)
    if not (_is_mounted(project, said[:1]) or any(route[:1] == said[:1] for route, _, _ in declared)):
        is_own = _among_own(project, page, claim)
        return claim.doubted("doc-route-missing", reason, searched) if is_own else None
    last = next((segment for segment in reversed(said) if segment != "*"), "")
    lines = (line for line in tree.lines_with(last) if line.path in route_files(project) and not line.is_comment)
    written = [line for line in lines if is_in_a_path(last, line.text)]
    if any(claim.name in line.text for line in written):
        return claim.unclear(f"the code holds {claim.name}, but not as a route", written[0].evidence)
    return claim.doubted("doc-route-missing", reason, searched)


def _among_own(project: Project, page: Page, claim: DocClaim) -> bool:
    """Whether most routes on the page are the project's."""
    named = {segments_of(found[2]) for found in _ROUTE.finditer(page.text)} - {segments_of(claim.name)}
    own = sum(any(_fits(project, route, said) for route, _, _ in _declared(project)) for said in named)
    return claim.sure and own > 0 and 3 * own >= 2 * len(named)


def _fits(project: Project, route: tuple[str, ...], said: tuple[str, ...]) -> bool:
    """The start of the path may be a prefix that another file adds."""
    cut = len(said) - len(route)
    if cut < 0 or not all(ours in ("*", theirs) for ours, theirs in zip(route, said[cut:], strict=True)):
        return False
    return not cut or _is_mounted(project, said[:cut])


def _is_mounted(project: Project, prefix: tuple[str, ...]) -> bool:
    def is_given(segments: tuple[str, ...]) -> bool:
        lines = (line for end in ("", "/") for line in project.quoted("/" + "/".join(segments) + end))
        return any(
            re.search(r"(?i)prefix|mount|\buse\(|nest|group|scope|include|base|route\(", line.text) for line in lines
        )

    return is_given(prefix) or any(is_given(prefix[:cut]) and is_given(prefix[cut:]) for cut in range(1, len(prefix)))
