"""Configuration keys, in tables of settings, in `config set` commands and in examples of the project's own files."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.audit.claim import DocClaim
from truth_git.audit.entries import KEY, VARIABLE, entries_in, peers_of
from truth_git.audit.page import Page, Passage
from truth_git.audit.project import Project, remembered
from truth_git.audit.selection import is_auxiliary, is_own_source
from truth_git.audit.shell import invocations
from truth_git.audit.tree import Line
from truth_git.claims.finding import Finding
from truth_git.evidence.paths import is_source
from truth_git.text.spelling import fold, loose_column_of, parts_of

_ONLY_KEY = rf"(?!{VARIABLE}$){KEY}"
_SETTINGS = re.compile(r"(?i)\b(?:setting|config\w*|option|input|key)s?\b")
_FORMATS = frozenset("toml ini cfg yaml yml json jsonc".split())
_ASSIGNED = re.compile(rf"""(?m)^[ -]*"?({KEY})"? ?[=:] +[^\s{{]|^ *\[+([^\]\n]+)\]""")
_FILE = re.compile(r"[\w.-]*\w\.(?:toml|ini|cfg|ya?ml|jsonc?)\b|\.\w+rc\b")
_OTHERS_FILES = re.compile(
    r"pyproject|package|cargo|compose|tsconfig|mcp|settings\.|claude|tox|setup|pre-commit|action"
)


def read(project: Project, page: Page) -> Iterator[DocClaim]:
    entries = entries_in(project, page)
    peers = peers_of(entries, _ONLY_KEY)
    for entry in entries:
        heading = "".join(entry.passage.headings[-1:])
        is_setting = _SETTINGS.search(entry.label) or (
            entry.label != "example" and _SETTINGS.search(heading) and (entry.default or not entry.label)
        )
        for name in entry.names if is_setting else ():
            if (
                re.fullmatch(_ONLY_KEY, name.text)
                and (entry.label or len(parts_of(name.text)) > 1)
                and not name.text[0].isupper()
            ):
                yield DocClaim(
                    "key", name.text, name.start, name.end, peers=peers.get(entry.group, ()), sure=bool(entry.label)
                )
    for each in invocations(project, page):
        words = [word for word in each.arguments if not word.text.startswith("-")]
        if (
            [word.text for word in words[:2]] in (["config", "set"], ["config", "get"])
            and len(words) > 2
            and re.fullmatch(KEY, words[2].text)
        ):
            yield DocClaim("key", words[2].text, words[2].start, words[2].end, command=(each.program.text,), sure=False)
    for passage in page.passages:
        if passage.block.kind == "code" and passage.block.language in _FORMATS:
            yield from _in_example(project, page, passage)


def _in_example(project: Project, page: Page, passage: Passage) -> Iterator[DocClaim]:
    """Keys in a section that bears the project's name, or in a file that its code names."""
    block = passage.block
    own = {fold(name) for name in (*project.programs, *project.packages)}
    opening = page.text[block.start : block.end].lstrip().partition("\n")[0]
    lead = page.of(passage.lead)[-200:] if passage.lead and block.start - passage.lead.end < 40 else ""
    files = _FILE.findall(f"{lead} {block.info} {opening if opening.startswith(('#', '//')) else ''}")
    file = files[-1] if files and not _OTHERS_FILES.search(files[-1].lower()) else ""
    in_section, keys = False, []
    for found in _ASSIGNED.finditer(page.text, block.start, block.end):
        if found[2]:
            in_section = fold(re.sub(r"^tool[.:]|\.ini_options$", "", found[2])) in own
        elif (in_section or file) and page.is_current(block, found.start(1)) and not found[1].isupper():
            keys.append((found[1], found.start(1), in_section))
    peers = tuple(dict.fromkeys(name for name, _, _ in keys))[:40]
    for name, start, in_section in keys:
        yield DocClaim("key", name, start, start + len(name), "" if in_section else file, peers=peers, sure=False)


def judge(project: Project, page: Page, claim: DocClaim) -> Finding | None:
    name, tree = claim.name, project.tree
    if claim.value and not project.uses(claim.value):
        return None
    others = tuple(peer.rpartition(".")[2] for peer in claim.peers if peer != name)
    if not claim.command and not project.mostly_own(others, 1) and others:
        return None
    if len(others) < 2 and len(parts_of(name)) < 2 and not claim.sure:
        return None
    if line := _declared_at(project, name):
        return claim.holds("doc-key-known", f"the code has the key {name}", line.evidence)
    last = name.rpartition(".")[2]
    held = [path for path in tree.holding(last) if not is_auxiliary(path)]
    if any(_in_code(project, path, last) for path in held) or not (others or claim.command):
        return None
    section = name.rpartition(".")[0]
    is_free = bool(section) and (bool(project.quoted(section + ".")) or not tree.holding(section))
    if is_free or re.search(rf"""\(["']{re.escape(name)}["']""", page.text):
        return None
    return claim.doubted("doc-key-missing", f"the code has no key {name}", tree.searched(name))


def _in_code(project: Project, path: str, word: str) -> bool:
    lines = (Line(path, 0, text) for text in project.tree.lines(path) if fold(word) in fold(text))
    return any(not line.is_comment and loose_column_of(word, line.text) >= 0 for line in lines)


@remembered
def _declared_at(project: Project, name: str) -> Line | None:
    tree, (*sections, last) = project.tree, name.split(".")
    if quoted := [line for line in project.quoted(name) if is_own_source(line.path)]:
        return max(
            quoted[:200], key=lambda line: bool(re.search(r"(?i)default|config|setting|ini|option|input", line.text))
        )
    for path in tree.holding(name):
        if not is_auxiliary(path) and (is_source(path) or re.search(r"action\.ya?ml|schema|default", path)):
            for each in tree.outline(path).definitions:
                is_declared = each.kind in ("field", "key") or (
                    each.kind == "parameter" and each.value and not sections
                )
                if is_declared and fold(each.name) == fold(last):
                    return tree.line(path, each.line)
    return None
