"""Paths of the project's own files, in backticks or as the script that an example runs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import basename, dirname, join

from truth_git.audit.claim import DocClaim
from truth_git.audit.kinds.links import is_ignored
from truth_git.audit.page import Page, is_placeholder
from truth_git.audit.project import Project
from truth_git.audit.shell import invocations
from truth_git.claims.finding import Finding
from truth_git.evidence.paths import is_test, is_text
from truth_git.report import Evidence

_PATH = re.compile(r"(?:\./)?(?:[\w-][\w.-]*/)+[\w.-]+\.\w{1,5}")
_MADE_UP = re.compile(r"(?i)(?<![a-z])(?:example|sample|new|some)")
_READERS_OWN = re.compile(
    r"(?i)\b(?:creat\w+|add|save|your|generat\w+|writes?|e\.g|example|such as|like|suppose|say)\b"
)


def read(project: Project, page: Page) -> Iterator[DocClaim]:
    for block in (passage.block for passage in page.passages if passage.block.kind != "code"):
        for start, text in page.code_spans(block.start, block.end):
            if _PATH.fullmatch(text) and is_text(text) and page.is_current(block, start):
                is_example = _READERS_OWN.search(page.text, *page.sentence_at(block, start))
                yield DocClaim("path", text, start, start + len(text), sure=not is_example)
    for each in invocations(project, page):
        if each.is_script and _PATH.fullmatch(each.program.text):
            yield DocClaim("path", each.program.text, each.program.start, each.program.end, "run")


def script_at(project: Project, page: Page, path: str) -> str | None:
    """The file that a page means by a path from its own folder or from the top."""
    places = (project.tree.resolve(join(start, path)) for start in (dirname(page.path), ""))
    return next((place for place in places if place in project.tree.files), None)


def judge(project: Project, page: Page, claim: DocClaim) -> Finding | None:
    tree, path = project.tree, claim.name.removeprefix("./")
    namesakes = tree.named.get(basename(path), [])
    found = script_at(project, page, path) or next((each for each in namesakes if each.endswith("/" + path)), None)
    if found:
        return claim.holds("doc-path-exists", f"{found} exists", Evidence(found))
    is_readers = (
        not claim.sure
        or is_placeholder(path)
        or _MADE_UP.search(path)
        or re.search(rf"(?im)(?:#|//|>|content of|title=\W?) *(?:\./)?{re.escape(path)}", page.text)
    )
    if is_readers or is_ignored(project, path) or tree.resolve(path) is None or is_test(path):
        return None
    # Readers have a src/main.py too: only a folder or a name that is this project's makes the path its own.
    is_moved = len(namesakes) == 1 and len(basename(path)) > 11 and path.partition("/")[0] in tree.folders
    in_own_folder = dirname(path) in tree.folders and (
        path.count("/") > 1 or bool(claim.value) or path.startswith("doc")
    )
    if not (is_moved or in_own_folder):
        return None
    hint = f"there is {namesakes[0]}" if len(namesakes) == 1 else None
    searched = Evidence(search=f"the tree for {path}")
    return claim.doubted("doc-path-missing", f"{path} does not exist", searched, hint=hint)
