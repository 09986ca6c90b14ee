"""Environment variables that the project is said to read."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.audit.claim import DocClaim
from truth_git.audit.commands import flag_lines
from truth_git.audit.entries import VARIABLE, entries_in, peers_of
from truth_git.audit.page import Page
from truth_git.audit.project import Project, remembered
from truth_git.audit.selection import is_auxiliary, is_build_file, is_own_source
from truth_git.audit.tree import Line
from truth_git.claims.finding import Finding
from truth_git.evidence.paths import is_source
from truth_git.text.spelling import column_of, fold, parts_of

_NAME = re.compile(rf"(?<![\w./<{{-])({VARIABLE})(?![\w*<{{(/-]|\.\w)")
_IS_SET = re.compile(
    rf"""(?:^[ #-]*|(?:export|set|ENV|-e|\$) +|\$env:|--env[ =]|Environment="?)({VARIABLE}) ?="""
    rf"""|^[ -]*"?({VARIABLE})"?: """,
    re.MULTILINE,
)
_NOT_PROGRAMS = frozenset("py python js javascript ts typescript go rust java c cpp ruby make makefile diff".split())
_TESTS_PREFIX = re.compile(r"(?i)starts_?with|HasPrefix")
_READS = re.compile(r"(?i)env|\$\{?[A-Z]")
#: Prefixes of the variables of well-known tools, which a project may read some of and only mention others.
_THEIRS = frozenset(
    "GITHUB GH GIT AWS AZURE GOOGLE GCP OPENAI ANTHROPIC CLAUDE NODE NPM PYTHON PIP UV CARGO RUST GO CGO XDG LC SSL "
    "SSH HF DOCKER CI OTEL CUDA PYTORCH TORCH LD DYLD HTTP HTTPS NO MY YOUR JAVA BUNDLE RACK RAILS".split()
)


def read(project: Project, page: Page) -> Iterator[DocClaim]:
    for passage in page.passages:
        block = passage.block
        if block.kind != "code":
            spans = page.code_spans(block.start, block.end)
            found = [
                (name[1], start + name.start(1))
                for start, text in spans
                if (name := _NAME.search(text)) and text[: name.start()] in ("", "$", "export ")
            ]
        elif block.language not in _NOT_PROGRAMS:
            found = [
                (name[1] or name[2], name.start(name.lastindex or 1))
                for name in _IS_SET.finditer(page.text, block.start, block.end)
            ]
        else:
            continue
        for text, start in found:
            if page.is_current(block, start):
                yield DocClaim("env", text, start, start + len(text))
    entries = entries_in(project, page)
    peers = peers_of(entries, VARIABLE)
    for entry in entries:
        lead = page.of(entry.passage.lead)[-100:] if entry.passage.lead else ""
        said = " ".join(
            (entry.label, lead, *entry.passage.headings[-2:], *(title for title, _ in entry.passage.block.cells))
        )
        for word in entry.names:
            if re.fullmatch(VARIABLE, word.text) and entry.label != "example":
                listed = peers.get(entry.group, ()) if re.search(r"(?i)\benv|variable", said) else ()
                yield DocClaim("env", word.text, word.start, word.end, peers=listed)


def judge(project: Project, page: Page, claim: DocClaim) -> Finding | None:
    name, tree = claim.name, project.tree
    if line := read_at(project, name):
        return claim.holds("doc-env-read", f"the code reads {name}", line.evidence)
    built = _built_from(project, name)
    if built and (key := _setting_line(project, *built)):
        reason = f"{name} sets {built[1].lower()}"
        return claim.holds("doc-env-read", reason, key.evidence, built[0].evidence)
    prefix, others = name.partition("_")[0], tuple(peer for peer in claim.peers if peer != name)
    is_own = _is_own_prefix(project, prefix)
    is_listed = prefix not in _THEIRS and project.mostly_own(others, 1)
    # An example that sets a variable and then uses it has made that variable up.
    is_made_up = re.search(rf"""(?:\$\{{?|environ\W+(?:get\W+)?|getenv\W+|env\.|secrets\.){name}\b""", page.text)
    held = [line for line in tree.lines_with(name) if column_of(name, line.text) >= 0]
    is_used = any(
        (is_source(line.path) or is_build_file(line.path)) and not _is_in_prose(project, line, name) for line in held
    )
    if not (is_own or is_listed) or is_made_up or is_used or "TEST" in name.split("_"):
        return None
    cited = (tree.searched(name), *(line.evidence for line in held[:1]))
    return claim.doubted("doc-env-missing", f"no code reads {name}", *cited)


@remembered
def read_at(project: Project, name: str) -> Line | None:
    """Where the variable is read: by a known call, as a whole string in source, or by a script or workflow."""
    if offered := project.offered("env", name):
        return offered[0][0]
    quoted = [line for line in project.quoted(name) if is_source(line.path)]
    sets = re.compile(rf"""(?i)set_?(?:env|var)\(|{name}["']\]? ?(?:=(?!=)|:)|\.env\(""")
    expanded = re.compile(rf"(?:\$\{{?|\$\(|env[.:]|%){name}\b")
    lines = [line for line in quoted if not sets.search(line.text) and b"env" in project.tree.words(line.path)]
    lines += [
        line
        for line in project.tree.lines_with(name)
        if expanded.search(line.text) and not line.is_comment and not _is_program(line.path)
    ]
    return min(lines, key=lambda line: (is_auxiliary(line.path), not _READS.search(line.text)), default=None)


def _is_program(path: str) -> bool:
    """In these, `$NAME` is only text."""
    return path.endswith((".py", ".go", ".rs", ".java", ".c"))


def _is_in_prose(project: Project, line: Line, name: str) -> bool:
    """Whether the name stands in a comment, or among other words in a string."""
    before = line.text[: line.text.find(name)]
    in_string = before.count('"') % 2 or before.count("'") % 2
    return bool(in_string and before.endswith(" ")) or project.tree.in_comment(line)


@remembered
def _is_own_prefix(project: Project, prefix: str) -> bool:
    """Whether the project is named so, or its source reads several variables that start so."""
    if prefix in _THEIRS or len(prefix) < 2:
        return False
    if any(fold(prefix) in (fold(own), *parts_of(own)[:1]) for own in (*project.programs, *project.packages)):
        return True
    tree, start = project.tree, f"{prefix}_".encode()
    read = re.compile(rb"(?i:env)\w*\W{1,4}(?:get\W+|var\W+)?(%b[A-Z0-9_]+)" % start)
    sources = (tree.content(path) or b"" for path in tree.own_sources)
    names = {name for content in sources if start in content for name in read.findall(content)}
    return len(names) >= 3 and not all(name.endswith((b"KEY", b"TOKEN", b"URL", b"BASE", b"ID")) for name in names)


@remembered
def _built_from(project: Project, name: str) -> tuple[Line, str] | None:
    """The line that gives a prefix from which such names are made, and the rest of the name."""
    for cut in reversed([found.start() for found in re.finditer("_", name)]):
        if line := _prefix_line(project, name[:cut]):
            return line, name[cut:].lstrip("_")
    return None


@remembered
def _prefix_line(project: Project, prefix: str) -> Line | None:
    tree = project.tree
    made = re.compile(rf"""["'`]{prefix}_+(?:["'`]|\{{|%s|\$\{{)|(?i:prefix\w*[ =(:]{{1,3}}["']{prefix}_*["'])""")
    own = [path for path in tree.holding(prefix) if is_own_source(path)]
    lines = (line for text in (prefix, prefix.lower()) for line in tree.lines_with(text, own) if not line.is_comment)
    return next((line for line in lines if made.search(line.text) and not _TESTS_PREFIX.search(line.text)), None)


@remembered
def _setting_line(project: Project, prefix: Line, rest: str) -> Line | None:
    """What the rest of a variable's name stands for: a field of the settings, a dotted key or a flag."""
    tree, last = project.tree, rest.rpartition("__")[2]
    if "auto_env" in prefix.text:
        return next(iter(flag_lines(project, "--" + rest.lower().replace("_", "-"))), None)
    for path in tree.holding(last):
        for each in tree.outline(path).definitions if re.search("(?i)setting|config|option", path) else ():
            is_setting = "_" in last or re.search("(?i)setting|config|option", " ".join(each.parents))
            if each.kind == "field" and fold(each.name) == fold(last) and is_setting:
                return tree.line(path, each.line)
    parts = re.split("_+", rest.lower())
    cuts = ((joint.join(parts[:cut]), joint.join(parts[cut:])) for cut in range(len(parts)) for joint in "-_")
    keys = (line for section, key in cuts for line in project.quoted(f"{section}.{key}".strip(".")))
    found = [line for line in keys if is_source(line.path) and re.search(r"(?i)default|config|viper|get", line.text)]
    return next(iter(found), None)


def setting_behind(project: Project, name: str) -> str | None:
    """The setting that a variable stands for, where the code makes such names from a prefix."""
    built = None if read_at(project, name) else _built_from(project, name)
    if built and "auto_env" in built[0].text:
        return "--" + built[1].lower().replace("_", "-")
    return built[1].lower().replace("__", ".") if built and _setting_line(project, *built) else None
