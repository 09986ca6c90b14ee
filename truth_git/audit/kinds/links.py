"""Relative links and images."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import basename, dirname, join, splitext
from urllib.parse import unquote

from truth_git.audit.claim import DocClaim
from truth_git.audit.page import Page
from truth_git.audit.project import Project
from truth_git.claims.finding import Finding
from truth_git.report import Evidence

_MARKDOWN = re.compile(
    r"""``[^\n]{1,300}?``|`[^`\n]{1,300}`|\]\( *(?:<([^<>\n]+)>|((?:[^\s()]"""
    r"""|\([^\s()]*\)){1,300}))(?: +["'][^\n)]*)? *\)"""
    r"""|^ *\[[^\]^\n]+\]: +(\S+) *(?:$|")|<(?:a|img|source)\b[^<>]{0,300}?\b(?:href|src)="([^"]+)\"""",
    re.MULTILINE,
)
_RST = re.compile(
    r"<([^<>\s]+[^<>\s_])>`_|\.\. +(?:\|[^|\n]+\| +)?(?:image|figure|include|literalinclude):: +(\S+)"
    r"|:doc:`(?:[^`<]*<)?([^`<>]+)>?`"
)
_PAGES = (".md", ".mdx", ".rst", "/index.md", "/index.mdx", "/index.rst", "/README.md", "/_index.md")
_SITE_FILES = re.compile(
    r"mkdocs\.ya?ml|(?:docusaurus|astro)\.config\..*|_config\.yml|book\.toml|conf\.py|(?:docs|mint)\.json|(?:hugo"
    r"|config"
    r"|zola)\.toml"
)


def read(_: Project, page: Page) -> Iterator[DocClaim]:
    for block in page.blocks:
        for found in (
            (_RST if page.is_rst else _MARKDOWN).finditer(page.text, block.start, block.end)
            if block.kind != "code"
            else ()
        ):
            target = found[found.lastindex] if found.lastindex else ""
            path = unquote(re.split("[#?]", target)[0]).replace("\\_", "_")
            if (
                path
                and not re.match(r"[a-zA-Z][\w+.-]*:|//|www\.|@|~", path)
                and not re.search(r"[{}$<>*\"'`]|::|\.\.\.", path)
            ):
                yield DocClaim("link", path, *found.span(found.lastindex or 0))


def judge(project: Project, page: Page, claim: DocClaim) -> Finding | None:
    tree, target = project.tree, claim.name
    folder = dirname(page.path)
    site = project.once(_site_of, folder)
    stem, suffix = splitext(target.rstrip("/"))
    # A site serves `page.md` as `page/` or `page.html`, and static files from folders of its own.
    starts = [folder] if not target.startswith("/") else _ancestors(folder)
    if site is not None:
        starts += [
            splitext(page.path)[0],
            *_ancestors(folder),
            *(join(site, name) for name in ("static", "public", "docs", "content")),
        ]
    names = [
        target,
        *(
            (stem if suffix == ".html" else target.rstrip("/")) + ending
            for ending in _PAGES
            if site is not None or page.is_rst or not suffix
        ),
    ]
    places = [tree.resolve(join(start, name.lstrip("/"))) for start in starts for name in names]
    if found := next((place for place in places if place is not None and tree.has(place)), None):
        return claim.found("doc-link-resolves", "supported", f"{found} exists", Evidence(found))
    # GitHub's own pages are reached by climbing out of the tree: ../../issues.
    if (
        not places[0]
        or (target.startswith("/") and not suffix)
        or (site is not None and (target.startswith("/") or not suffix))
        or (suffix == ".html" and (site is not None or "src" in folder.split("/")))
    ):
        return None
    if not suffix and (
        ("/" not in target and target.islower())
        or re.search(r"(?:^|/)(?:issues|pulls|wiki|releases|discussions|actions)\b", target)
    ):
        return None
    missing = places[0]
    namesakes = tree.named.get(basename(missing)) or [path for path in tree.files if path.lower() == missing.lower()]
    hint = f"there is {namesakes[0]}" if len(namesakes) == 1 else None
    is_built = (
        suffix == ".html"
        or (site is not None and suffix not in (".md", ".mdx", ".rst"))
        or is_ignored(project, missing)
    )
    proven = not is_built and not target.startswith("/") and not re.search(r"path/to|\.(?:com|org|io)\b", target)
    return claim.against(
        "doc-link-broken",
        f"{missing} does not exist",
        Evidence(search=f"the tree for {missing}"),
        proven=proven,
        hint=hint,
    )


def _ancestors(folder: str) -> list[str]:
    return [folder, *_ancestors(dirname(folder))] if folder else [""]


def _site_of(project: Project, folder: str) -> str | None:
    """The folder from which a site is built out of this one's pages. The top's own pages are read where they are."""
    sites = project.once(_sites)
    return next(
        (
            home
            for home in _ancestors(folder)
            if folder and home in sites and (home or folder.startswith(("doc", "src", "content")))
        ),
        None,
    )


def _sites(project: Project) -> set[str]:
    found = {
        dirname(path)
        for name, paths in project.tree.named.items()
        if _SITE_FILES.fullmatch(name)
        for path in paths
        if not dirname(path).startswith(".")
    }
    return found | {dirname(folder) for folder in project.tree.folders if folder.endswith((".vitepress", ".vuepress"))}


def is_ignored(project: Project, path: str) -> bool:
    """Whether an ignore file of the tree names it, so that it may be made by a build or by the user."""
    from fnmatch import fnmatchcase

    for folder in _ancestors(dirname(path)):
        inside = path[len(folder) :].lstrip("/")
        for pattern in project.once(_ignored_in, folder):
            parts = [inside, *_ancestors(dirname(inside))] if "/" in pattern else inside.split("/")
            if any(fnmatchcase(part, pattern.lstrip("/")) for part in parts):
                return True
    return False


def _ignored_in(project: Project, folder: str) -> list[str]:
    lines = (line.strip() for line in project.tree.lines(join(folder, ".gitignore")))
    return [line.removeprefix("**/").rstrip("/") for line in lines if line and line[0] not in "#!"]
