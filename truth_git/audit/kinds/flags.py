"""The project's own flags, in commands, lists of options and prose."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import takewhile
from posixpath import basename, splitext

from truth_git.audit import commands
from truth_git.audit.claim import DocClaim
from truth_git.audit.entries import FLAG, entries_in, peers_of
from truth_git.audit.kinds.paths import script_at
from truth_git.audit.page import Page
from truth_git.audit.project import Project, remembered
from truth_git.audit.selection import is_auxiliary, is_own_source
from truth_git.audit.shell import Invocation, invocations, other_programs
from truth_git.audit.tree import Line
from truth_git.claims.finding import Finding
from truth_git.report import Evidence

_FLAG = re.compile(rf"\[?({FLAG}|-[a-zA-Z])(?=$|[=\] ])")
_BUILT_IN = frozenset("--help --version -h -V --install-completion --show-completion".split())
#: After one of these, the rest of the line is another program's.
_OTHER_PROGRAMS = frozenset(
    "-- python python3 node npm npx uv uvx cargo go make sh bash git docker pytest curl".split()
)


def read(project: Project, page: Page) -> Iterator[DocClaim]:
    """Later readings of the same words say more, and take the place of earlier ones."""
    spans = [
        (found[1], start + found.start(1))
        for passage in page.passages
        if passage.block.kind != "code"
        for start, text in page.code_spans(passage.block.start, passage.block.end)
        if (found := _FLAG.match(text)) and len(found[1]) > 2 and page.is_current(passage.block, start)
    ]
    every = tuple(dict.fromkeys(name for name, _ in spans))[:40]
    yield from (DocClaim("flag", name, start, start + len(name), peers=every, sure=False) for name, start in spans)
    entries = entries_in(project, page)
    peers = peers_of(entries, FLAG)
    for entry in entries:
        command = commands.command_above(project, entry.passage)
        for name in entry.names:
            if name.text.startswith("--"):
                has_own_page = (
                    splitext(basename(page.path))[0] == name.text[2:] and entry.passage.block.kind == "heading"
                )
                of = command or tuple(sorted(project.programs)[:1] * has_own_page)
                listed, sure = peers.get(entry.group, ()), not _may_be_anothers(project, page, name.text, name.start)
                yield DocClaim("flag", name.text, name.start, name.end, command=of, peers=listed, sure=sure)
    for invocation in invocations(project, page):
        yield from _given(project, page, invocation)


def _given(project: Project, page: Page, invocation: Invocation) -> Iterator[DocClaim]:
    program = invocation.program.text
    if invocation.is_script and not (program := script_at(project, page, program) or ""):
        return
    arguments = list(takewhile(lambda word: word.text not in _OTHER_PROGRAMS, invocation.arguments))
    command = (program, *takewhile(commands.PLAIN_WORD.fullmatch, (word.text for word in arguments)))
    for word in arguments:
        if found := _FLAG.match(word.text):
            yield DocClaim("flag", found[1], word.start + found.start(1), word.start + found.end(1), command=command)


def judge(project: Project, page: Page, claim: DocClaim) -> Finding | None:
    flag, tree = claim.name, project.tree
    if flag in _BUILT_IN:
        return None
    if claim.command and claim.command[0] in tree.files:
        return _judge_for_script(project, claim)
    if len(claim.command) > 1 and not commands.homes_of(project, claim.command) and commands.has_subcommands(project):
        return None
    homes = [path for home in commands.homes_of(project, claim.command)[-1:] for path in sorted(home)]
    if len(flag) == 2:
        declared = [
            tree.line(path, each.line) for path in homes for each in tree.outline(path).surface if each.name == flag
        ]
        return _declared(claim, declared[0]) if declared else None
    lines = [line for name in _spellings(flag) for line in commands.flag_lines(project, name)]
    if own := [line for line in lines if not (claim.command and is_auxiliary(line.path)) or line.path in homes]:
        return _judge_declared(project, claim, commands.nearest(project, own, claim.command), homes)
    if lines:
        # The program may be built from a folder such as scripts/.
        claim = claim._replace(sure=False)
    if re.search(rf"""[("']["']{re.escape(flag)}["']""", page.text) or not _parsers(project):
        return None
    is_own = bool(claim.command) or _mostly_declared(project, claim.peers)
    return _judge_undeclared(project, page, claim, homes) if is_own else None


def _spellings(flag: str) -> list[str]:
    """Frameworks add the opposite of a switch."""
    return [flag, flag.replace("--no-", "--", 1)] if flag.startswith("--no-") else [flag]


def _declared(claim: DocClaim, line: Line) -> Finding:
    return claim.holds("doc-flag-declared", f"{claim.name} is declared", line.evidence)


def _judge_declared(project: Project, claim: DocClaim, lines: list[Line], homes: list[str]) -> Finding:
    if not (homes and all(line.path not in homes and _is_another_commands(project, claim, line) for line in lines)):
        return _declared(claim, lines[0])
    if any(line.path in homes for line in project.quoted(claim.name[2:])):
        return claim.unclear(f"it is not clear which commands take {claim.name}")
    reason = f"{claim.name} is declared, but only for other commands than {' '.join(claim.command[:2])}"
    return claim.doubted("doc-flag-elsewhere", reason, lines[0].evidence)


def _is_another_commands(project: Project, claim: DocClaim, line: Line) -> bool:
    names = {each.name for each in project.tree.declared(line.path, "subcommand")}
    has_one_owner = re.match(r"\s*\w+(?:Cmd|_parser)\.", line.text) and not re.search(r"(?i)persistent|root", line.text)
    return bool(names and has_one_owner) and names.isdisjoint(claim.command)


def _judge_undeclared(project: Project, page: Page, claim: DocClaim, homes: list[str]) -> Finding | None:
    flag, tree = claim.name, project.tree
    own = homes or _parsers(project)
    known = {each.name for path in own[:60] for each in tree.declared(path, "flag")}
    is_short = any(name.startswith(flag) for name in known) and project.uses("argparse", "getopt_long", "optparse")
    if is_short and claim.command and not claim.peers:
        return claim.unclear(f"{flag} may be short for a longer flag")
    stems = (flag[start : cut.end()] for cut in re.finditer(r"\w-", flag) for start in (0, 2))
    if stem := next(
        (line for text in stems for line in project.quoted(text) if line.path in own and text != "no-"), None
    ):
        return claim.unclear(f"{flag} may be put together from a prefix", stem.evidence)
    written = [line for name in _spellings(flag) for text in (name, name[2:]) for line in project.quoted(text)]
    written = [line for line in written if is_own_source(line.path)]
    near = [line for line in written if line.path in own or flag in line.text]
    if near and not known:
        reason = f"the code holds {flag}, but not as a declaration"
        return claim.unclear(reason, near[0].evidence)
    if not claim.sure and (any(tree.lines_with(flag)) or _may_be_anothers(project, page, flag, claim.start)):
        return None
    if near and not claim.command:
        return None
    is_open = commands.takes_plugins(project) or commands.forwards_flags(project, own)
    reason = f"the code declares no flag {flag}" + (", though a plugin or another program may take it" * is_open)
    hint = commands.did_you_mean(flag, known)
    return claim.doubted("doc-flag-missing", reason, tree.searched(flag), hint=hint)


def _may_be_anothers(project: Project, page: Page, flag: str, at: int) -> bool:
    """Whether an example passes it to a program that is not the project's, or the example just above runs one."""
    others = other_programs(project, page)
    if any(word.text.partition("=")[0] == flag for _, words in others for word in words):
        return True
    above = [block for block in page.blocks if block.start <= at and block.kind in ("code", "heading")][-1:]
    runs_ours = any(each.block in above for each in invocations(project, page))
    return not runs_ours and any(block in above for block, _ in others if block.kind == "code")


def _judge_for_script(project: Project, claim: DocClaim) -> Finding | None:
    """A script may take its flags from a module, so only one that declares flags itself can lack one."""
    flag, script, tree = claim.name, claim.command[0], project.tree
    if len(flag) == 2:
        return None
    for line in (line for name in _spellings(flag) for line in commands.flag_lines(project, name)):
        if line.path == script:
            return _declared(claim, line)
    known = {each.name for each in tree.declared(script, "flag")}
    if not known or any(name.startswith(flag) for name in known):
        return None
    reason, searched = f"{script} declares no flag {flag}", Evidence(search=f"{script} for {flag}")
    return claim.doubted("doc-flag-missing", reason, searched, hint=commands.did_you_mean(flag, known))


@remembered
def _mostly_declared(project: Project, flags: tuple[str, ...]) -> bool:
    """Of the flags beside the one in question."""
    declared = sum(bool(commands.flag_lines(project, flag)) for flag in flags)
    return declared > 0 and 3 * declared >= 2 * (len(set(flags) - _BUILT_IN) - 1)


@remembered
def _parsers(project: Project) -> list[str]:
    """The product's files that may read a command line."""
    return [path for path, words in project.tree.own_sources.items() if commands.may_parse_flags(words)]
