"""Relative links and images."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from posixpath import basename, dirname, join, splitext
from urllib.parse import unquote

from truth_git.audit.claim import DocClaim
from truth_git.audit.page import Page
from truth_git.audit.project import Project, remembered
from truth_git.claims.finding import Finding
from truth_git.report import Evidence, Verdict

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
_SCRIPT = re.compile(r"^<script\b(?:(?!</?script).)*</script>", re.MULTILINE | re.DOTALL)
_PAGES = (".md", ".mdx", ".rst", "/index.md", "/index.mdx", "/index.rst", "/README.md", "/_index.md")
_STATIC = ("static", "public", "docs", "content")
_NOT_A_PATH = re.compile(r"^(?:[a-zA-Z][\w+.-]*:|//|www\.|@|~)|[{}$<>*\"'`]|::|\.\.\.")
_OF_A_FORGE = re.compile(r"^/|(?:^|/)(?:issues|pulls|wiki|releases|discussions|actions)\b")
_SITE_FILES = re.compile(
    r"mkdocs\.ya?ml|(?:docusaurus|astro)\.config\..*|_config\.yml|conf\.py|(?:docs|mint)\.json"
    r"|(?:book|hugo|config|zola)\.toml"
)


def read(_: Project, page: Page) -> Iterator[DocClaim]:
    pattern = _RST if page.is_rst else _MARKDOWN
    # Markdown in a page's own script is data.
    scripts = [range(*found.span()) for found in _SCRIPT.finditer(page.text)]
    for block in (block for block in page.blocks if block.kind != "code"):
        for found in (each for each in pattern.finditer(page.text, block.start, block.end) if each.lastindex):
            path = unquote(re.split("[#?]", found[found.lastindex or 0])[0]).replace("\\_", "_")
            if path and not _NOT_A_PATH.search(path) and not any(found.start() in script for script in scripts):
                yield DocClaim("link", path, *found.span(found.lastindex or 0))


def judge(project: Project, page: Page, claim: DocClaim) -> Finding | None:
    tree, target, site = project.tree, claim.name, _site_of(project, dirname(page.path))
    places = [tree.resolve(path) for path in _meanings(page, target, site)]
    if found := next((place for place in places if place is not None and tree.has(place)), None):
        return claim.holds("doc-link-resolves", f"{found} exists", Evidence(found))
    # GitHub's own pages are reached by climbing out of the tree: ../../issues.
    if not (missing := places[0]) or _may_be_served(page, target, site):
        return None
    namesakes = tree.named.get(basename(missing)) or [path for path in tree.files if path.lower() == missing.lower()]
    hint = f"there is {namesakes[0]}" if len(namesakes) == 1 else None
    suffix = splitext(target.rstrip("/"))[1]
    is_built = suffix == ".html" or (site is not None and suffix not in _PAGES) or is_ignored(project, missing)
    proven = not is_built and not re.search(r"^/|path/to|\.(?:com|org|io)\b", target)
    searched = Evidence(search=f"the tree for {missing}")
    verdict: Verdict = "contradicted" if proven else "doubted"
    return claim.found("doc-link-broken", verdict, f"{missing} does not exist", searched, hint=hint)


def _meanings(page: Page, target: str, site: str | None) -> list[str]:
    """The paths that a link may lead to, the plainest first."""
    folder, (stem, suffix) = dirname(page.path), splitext(target.rstrip("/"))
    starts, names = _ancestors(folder) if target.startswith("/") else [folder], [target]
    # A site serves `page.md` as `page/` or `page.html`, and static files from folders of its own.
    if site is not None:
        starts += [splitext(page.path)[0], *_ancestors(folder), *(join(site, name) for name in _STATIC)]
    if site is not None or page.is_rst or not suffix:
        names += [(stem if suffix == ".html" else stem + suffix) + ending for ending in _PAGES]
    return [join(start, name.lstrip("/")) for start in starts for name in names]


def _may_be_served(page: Page, target: str, site: str | None) -> bool:
    """Whether a site or a forge may answer the link, with no file behind it."""
    if not (suffix := splitext(target.rstrip("/"))[1]):
        return site is not None or ("/" not in target and target.islower()) or bool(_OF_A_FORGE.search(target))
    if site is None:
        return suffix == ".html" and "src" in dirname(page.path).split("/")
    return suffix == ".html" or target.startswith("/")


def _ancestors(folder: str) -> list[str]:
    return [folder, *_ancestors(dirname(folder))] if folder else [""]


@remembered
def _site_of(project: Project, folder: str) -> str | None:
    """The folder from which a site is built out of this one's pages. The top's own pages are read where they are."""
    homes = _ancestors(folder) if folder.startswith(("doc", "src", "content")) else _ancestors(folder)[:-1]
    return next((home for home in homes if home in _sites(project)), None)


@remembered
def _sites(project: Project) -> set[str]:
    files = (path for name, paths in project.tree.named.items() if _SITE_FILES.fullmatch(name) for path in paths)
    folders = (folder for folder in project.tree.folders if folder.endswith((".vitepress", ".vuepress")))
    return {dirname(path) for path in files if not dirname(path).startswith(".")} | set(map(dirname, folders))


def is_ignored(project: Project, path: str) -> bool:
    """Whether an ignore file of the tree names it, so that it may be made by a build or by the user."""
    for folder in _ancestors(dirname(path)):
        inside = path[len(folder) :].lstrip("/")
        for pattern in _ignored_in(project, folder):
            parts = [inside, *_ancestors(dirname(inside))] if "/" in pattern else inside.split("/")
            if any(fnmatchcase(part, pattern.lstrip("/")) for part in parts):
                return True
    return False


@remembered
def _ignored_in(project: Project, folder: str) -> list[str]:
    lines = (line.strip() for line in project.tree.lines(join(folder, ".gitignore")))
    return [line.removeprefix("**/").rstrip("/") for line in lines if line and line[0] not in "#!"]
