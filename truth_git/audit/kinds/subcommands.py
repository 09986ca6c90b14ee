"""The words after one of the project's own programs."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from truth_git.audit import commands
from truth_git.audit.claim import DocClaim
from truth_git.audit.page import Page, is_placeholder
from truth_git.audit.project import Project
from truth_git.audit.selection import is_own_source
from truth_git.audit.shell import invocations
from truth_git.claims.finding import Finding

_NOT_DECLARED = frozenset("help completion version command commands subcommand cmd args options".split())


def read(project: Project, page: Page) -> Iterator[DocClaim]:
    lines = [
        (each.program.text, list(takewhile(lambda word: commands.PLAIN_WORD.fullmatch(word.text), each.arguments[:3])))
        for each in invocations(project, page)
        if not each.is_script
    ]
    following: dict[tuple[str, ...], dict[str, None]] = {}
    claims = []
    for program, words in lines:
        for index, word in enumerate(words):
            command = (program, *(before.text for before in words[:index]))
            following.setdefault(command, {})[word.text] = None
            claims.append(DocClaim("subcommand", word.text, word.start, word.end, command=command))
    yield from (claim._replace(peers=tuple(following[claim.command])[:40]) for claim in claims)


def judge(project: Project, page: Page, claim: DocClaim) -> Finding | None:
    word, tree = claim.name, project.tree
    homes = commands.homes_of(project, claim.command)
    if len(homes) < len(claim.command) - 1:
        return None
    lines = commands.nearest(project, commands.subcommand_lines(project, word), (*claim.command, word))
    is_placed = bool(lines) and (not homes or _are_near(project, word, homes))
    siblings = [
        name for name in claim.peers if homes and not is_placed and name != word and _are_near(project, name, homes)
    ]
    is_group = len(siblings) >= 2 and 3 * len(siblings) >= 2 * (len(claim.peers) - 1)
    if is_placed or (lines and is_group):
        return claim.holds("doc-subcommand-declared", f"{word} is a subcommand", lines[0].evidence)
    is_made_up = word in _NOT_DECLARED or is_placeholder(word) or word[-1].isdigit()
    if lines or is_made_up or not (is_group if homes else commands.has_subcommands(project)):
        return None
    quoted = [line for line in project.quoted(word) if is_own_source(line.path)]
    if not homes and commands.takes_arguments(project):
        return None
    if commands.runs_unknown_subcommands(project):
        return claim.unclear(f"{word} may be an alias, or come from a plugin")
    reason = f"{' '.join(claim.command)} has no subcommand {word}"
    # Beneath a subcommand, a word may be an argument.
    if homes and any(line.path in homes[-1] for line in quoted):
        return None
    return claim.doubted("doc-subcommand-missing", reason, tree.searched(f"a subcommand {word}"))


def _are_near(project: Project, word: str, homes: list[set[str]]) -> bool:
    """Whether `word` is declared in its parent's file, or in one that is named after that file."""
    stems = tuple(path.rpartition(".")[0] for home in homes[-1:] for path in home)
    return any(line.path.startswith(stems) for line in commands.subcommand_lines(project, word))
