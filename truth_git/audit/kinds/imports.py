"""Names that code examples import from the project's own packages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import basename, dirname

from truth_git.audit.claim import DocClaim
from truth_git.audit.page import Page, is_placeholder
from truth_git.audit.project import Project
from truth_git.audit.selection import is_markup
from truth_git.audit.tree import Line
from truth_git.claims.finding import Finding
from truth_git.evidence.paths import is_source, suffix_of
from truth_git.report import Evidence
from truth_git.text.spelling import column_of

#: Each gives a module, and the names that are taken from it.
_IMPORTS = [
    re.compile(pattern, re.MULTILINE)
    for pattern in (
        r"^[ >]*from +(?P<module>[\w.]+) +import +(?P<names>\([^()]{0,2000}\)|[\w, ]+)",
        r"^[ >]*import +(?P<module>\w+(?:\.\w+)*)\.(?P<names>\w+)(?: as \w+)? *$",
        r"""^ *import +(?:type +)?(?:\w+, *)?\{(?P<names>[^{}]{0,2000})\} *from *["'](?P<module>[^"'\n]+)""",
        r"""^ *(?:const|let|var) +\{(?P<names>[^{}]{0,2000})\} *= *require\(["'](?P<module>[^"'\n]+)""",
        r"^ *use +(?P<module>\w+(?:::\w+)*)::(?P<names>\w+|\{[\w\s,]{0,2000}\});",
        r"^ *import +(?P<module>[a-z]\w*(?:\.[a-z]\w*)+)\.(?P<names>[A-Z]\w*);",
    )
]
_NAME = re.compile(r"(?:#|//).*|(?:\bas|:) +\w+|\btype +|(\w+)")
_GO_IMPORT = re.compile(r'(?m)^\s*(?:import +)?(?:\w+ +)?"([\w.-]+\.\w+/[\w./-]+)" *$')
_SUFFIXES = {"package.json": ("js", "jsx", "mjs", "cjs", "ts", "tsx", "mts"), "Cargo.toml": ("rs",)}


def read(_: Project, page: Page) -> Iterator[DocClaim]:
    for block in (passage.block for passage in page.passages if passage.block.kind == "code"):
        for found in (each for pattern in _IMPORTS for each in page.current(pattern, block, "module")):
            names = (name for name in _NAME.finditer(page.text, *found.span("names")) if name[1] not in (None, "self"))
            yield from (DocClaim("import", name[1], *name.span(1), found["module"]) for name in names)
        for found in _GO_IMPORT.finditer(page.text, block.start, block.end) if block.language == "go" else ():
            yield DocClaim("import", found[1], *found.span(1))


def judge(project: Project, page: Page, claim: DocClaim) -> Finding | None:
    if not claim.value:
        finding = _go(project, claim)
    elif claim.value.partition(".")[0] in project.modules:
        finding = _python(project, claim)
    else:
        finding = _java(project, claim) or _by_package(project, claim)
    return None if finding and finding.verdict != "supported" and _is_readers(project, page, claim) else finding


def _is_readers(project: Project, page: Page, claim: DocClaim) -> bool:
    """Whether a tutorial has the reader write it: the page defines the name, or names a file that the tree lacks."""
    defines = rf"(?m)^[ >]*(?:[a-z]+ )*(?:def|class|function|fn|struct|package) {re.escape(basename(claim.name))}\b"
    if is_placeholder(f"{claim.value.partition('.')[2]} {claim.name}") or re.search(defines, page.text):
        return True
    stems = "|".join(map(re.escape, re.findall(r"\w+", f"{claim.value} {claim.name}")[-2:]))
    beside = [path for path in project.tree.files if is_markup(path) and dirname(path) == dirname(page.path)]
    texts = map(project.tree.text, beside) if re.search("(?i)tutorial|learn", page.path) else [page.text]
    named = (path for text in texts for path in re.findall(rf"(?<!\w)(?:\w+/)?(?:{stems})(?:/__init__)?\.py\b", text))
    return any(not any(f"/{file}".endswith(f"/{path}") for file in project.tree.files) for path in named)


def _exists(claim: DocClaim, evidence: Evidence) -> Finding:
    return claim.holds("doc-import-exists", f"{claim.value or 'the project'} has {claim.name}", evidence)


def _lacks(claim: DocClaim, place: str, hint: str | None = None) -> Finding:
    searched = Evidence(search=f"{place} for {claim.name}")
    reason = f"{claim.value or 'the project'} has no {claim.name}"
    return claim.doubted("doc-import-missing", reason, searched, hint=hint)


def _python(project: Project, claim: DocClaim) -> Finding | None:
    tree, (top, *inner) = project.tree, claim.value.split(".")
    homes = ["/".join((folder, *inner)) for folder in project.modules[top]]
    for home in homes:
        if path := _module_file(project, f"{home}/{claim.name}"):
            return _exists(claim, Evidence(path))
    files = [path for home in homes if (path := _module_file(project, home))]
    for path in files:
        if line := _binding(project, path, claim.name):
            return _exists(claim, line.evidence)
    # A module that is missing may be made up by the package above it.
    parents = [
        f"{folder}/{'/'.join((*inner[:depth], '__init__.py'))}"
        for folder in project.modules[top]
        for depth in range(len(inner))
    ]
    source = "".join(map(tree.text, files or parents))
    is_dynamic = r"import \*|globals\(\)|sys\.modules" if files else r"sys\.modules|__path__"
    if (
        re.search(is_dynamic, source)
        or any(not path.endswith(".py") and path not in tree.folders for path in files)
        or ("def __getattr__" in source and files and column_of(claim.name, source) >= 0)
    ):
        return claim.unclear(f"{claim.value} gets its names as it runs")
    if not files:
        reason = f"there is no module {claim.value}"
        return claim.doubted(
            "doc-import-missing", reason, Evidence(search=f"{project.modules[top][0]} for {claim.value}")
        )
    moved = _defined(project, claim.name, [path for path in tree.holding(claim.name) if path.endswith(".py")])
    return _lacks(claim, files[0], hint=f"it is defined in {moved.path}" if moved else None)


def _module_file(project: Project, stem: str) -> str | None:
    paths = (stem + ending for ending in ("/__init__.py", ".py", ".pyi", ".pyx", ""))
    return next((path for path in paths if project.tree.has(path)), None)


def _binding(project: Project, path: str, name: str) -> Line | None:
    """The line on which a Python module defines or imports a name."""
    if path not in project.tree.files:
        return None
    text = project.tree.text(path)
    for found in re.finditer(r"(?m)^[ \t]*(?:from \S+ )?import +(\([^()]*\)|(?:.*\\\r?\n)*.*)", text):
        if taken := re.search(rf"(?<![\w.]){name}\b(?! +as\b)", re.sub(r"#.*", "", found[1])):
            return project.tree.line(
                path, text.count("\n", 0, found.start(1)) + taken.string.count("\n", 0, taken.start()) + 1
            )
    return _defined(project, name, [path])


def _defined(project: Project, name: str, paths: list[str]) -> Line | None:
    for path in paths:
        for each in project.tree.outline(path).definitions:
            if (
                each.name == name
                and (not each.parents or path.endswith(".rs"))
                and each.kind not in ("key", "argument", "parameter")
            ):
                return project.tree.line(path, each.line)
    return None


def _by_package(project: Project, claim: DocClaim) -> Finding | None:
    """JavaScript and Rust pass names on in too many ways to follow, so any definition in the package will do."""
    tree = project.tree
    for name, manifest in project.packages.items():
        suffixes = _SUFFIXES.get(manifest.rpartition("/")[2])
        if suffixes and re.match(rf"{re.escape(name).replace(re.escape('-'), '[-_]')}(?:$|/|::)", claim.value):
            home = manifest.rpartition("/")[0]
            sources = [path for path in tree.code if path.startswith(home) and suffix_of(path) in suffixes]
            holding = [
                path
                for path in tree.holding(claim.name)
                if is_source(path) and column_of(claim.name, tree.text(path)) >= 0
            ]
            if line := _defined(project, claim.name, [path for path in holding if path in sources]):
                return _exists(claim, line.evidence)
            if holding or not sources:
                return claim.unclear(f"{claim.name} may be passed on from elsewhere")
            return _lacks(claim, f"{len(sources):,} source files")
    return None


def _java(project: Project, claim: DocClaim) -> Finding | None:
    tree, ending = project.tree, "/" + claim.value.replace(".", "/")
    folders = [folder for folder in tree.folders if f"/{folder}".endswith(ending)] if "." in claim.value else []
    paths = [path for path in tree.files if dirname(path) in folders] if folders else []
    if line := _defined(
        project, claim.name, [path for path in paths if claim.name.encode() in (tree.content(path) or b"")]
    ):
        return _exists(claim, line.evidence)
    return _lacks(claim, folders[0]) if any(path.endswith((".java", ".kt")) for path in paths) else None


def _go(project: Project, claim: DocClaim) -> Finding | None:
    for name, manifest in sorted(project.packages.items(), key=lambda item: -len(item[0])):
        if manifest.endswith("go.mod") and f"{claim.name}/".startswith(f"{name}/"):
            folder = f"{dirname(manifest)}{claim.name[len(name) :]}".strip("/")
            if project.tree.has(folder):
                return _exists(claim, Evidence(folder or manifest))
            return _lacks(claim, "the tree")
    return None
