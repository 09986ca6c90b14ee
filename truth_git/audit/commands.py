"""Which command a part of a page is about, and where the code declares commands and flags."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from itertools import takewhile
from posixpath import basename, splitext

from truth_git.audit.page import Passage
from truth_git.audit.project import Project, remembered
from truth_git.audit.selection import is_auxiliary, is_own_source
from truth_git.audit.tree import Line
from truth_git.evidence.outline import Definition
from truth_git.evidence.paths import is_source
from truth_git.text.spelling import fold

PLAIN_WORD = re.compile(r"[a-z][a-z0-9]*(?:[-:][a-z0-9]+)*")
#: How a parser that is written by hand tests an argument.
_TESTED = re.compile(
    r"""(?:==|\b(?:case|when|in|includes|indexOf|contains|startswith|starts_with|strip_prefix|equals)\b[^;]{0,60}?)"""
    r""" ?["']\0=?["']|["']\0=?["']\)?(?: *\| *"[\w-]+")* *(?:=>|==|(?:not )?in\b|if\b)"""
)
_IN_SHELL_CASE = re.compile(r"""\s*(?:[\w"'=*-]+ ?\| ?)*["']?\0(?:=\*)?["']?(?: ?\| ?[\w"'=*-]+)*\)""")
#: A call to a framework that the parser does not know, or a row of a table of options.
_TAKES_FLAG = re.compile(
    r"""(?i)(?<![a-z])(?:add_?argument|add_?option|option|parameter|flag|opt)\w*\([^()]*["']\0["']|["']\0["'].*\bARG_"""
)
_NAMES_COMMAND = re.compile(r"""(?i)alias\w*\W[^.;]*$|\b(?:command|app|typer|group)\((?:\s*|[^()]*name=)["']$""")
_PARSERS = (
    b"argparse optparse addargument addoption click typer cyclopts commander yargs argv cobra pflag flag clap "
    b"getoptlong getopts picocli optionparser"
).split()
_FORWARDS = re.compile(
    rb"allowunknownoption|ignoreunknownoptions|disableflagparsing|unknownflags|trailingvararg"
    rb"|allowhyphenvalues|argparse remainder|passthroughoptions"
)


def command_above(project: Project, passage: Passage) -> tuple[str, ...]:
    """The command in the nearest heading that names one."""
    for heading in reversed(passage.headings):
        words = heading.replace("`", "").split()
        words = ["-".join(words[:2]), *words[2:]] if words[:1] == ["git"] else words
        if len(words) > 1 and words[0] in project.programs and all(map(PLAIN_WORD.fullmatch, words[1:2])):
            return words[0], *takewhile(PLAIN_WORD.fullmatch, words[1:])
    return ()


@remembered
def subcommand_lines(project: Project, word: str) -> list[Line]:
    tree = project.tree
    if offered := project.offered("subcommand", word):
        return [line for line, _ in offered]
    functions = ((line, each) for line, each in _from_signatures(project, word) if each.kind == "function")
    lines = [line for line, function in functions if _is_command(project, line, function)]
    for line in project.quoted(word):
        opening = " ".join(tree.lines(line.path)[max(line.number - 2, 0) : line.number]).replace("'", '"')
        opening = opening.rpartition(f'{word}"')[0]
        if is_source(line.path) and _NAMES_COMMAND.search(opening[-150:]):
            lines.append(line)
    lines += [line for line in _tested(project, word) if b"arg" in tree.words(line.path) and _is_entry(line.path)]
    modules = (
        path for suffix in ("py", "js", "ts", "rb") for path in tree.named.get(f"{word.replace('-', '_')}.{suffix}", ())
    )
    return lines or [tree.line(path, 1) for path in modules if re.search(r"(?:^|/)(?:commands|cmds?)/[^/]*$", path)]


def _is_entry(path: str) -> bool:
    return bool(re.search(r"(?i)main|cli|cmd|command|bin/|handler", path))


def _is_command(project: Project, line: Line, function: Definition) -> bool:
    return "command" in " ".join(project.tree.lines(line.path)[function.first_line - 1 : function.line - 1])


@remembered
def flag_lines(project: Project, flag: str) -> list[Line]:
    """Where a flag is declared: to a known framework, to a parser written by hand, or as a command's parameter."""
    tree, bare = project.tree, flag.lstrip("-")
    lines = [line for line, _ in project.offered("flag", flag)] + _tested(project, flag)
    for line, each in _from_signatures(project, bare):
        names = re.findall(r"""["'](--[\w-]+)["']""", " ".join(tree.lines(line.path)[each.line - 1 : each.last_line]))
        if each.kind in ("parameter", "field") and _is_entry(line.path) and (flag in names or not names):
            lines.append(line)
    if lines := lines or _in_rust_macros(project, bare):
        return lines
    for name in (flag, bare):
        for line in project.quoted(name):
            opening = " ".join(tree.lines(line.path)[max(line.number - 3, 0) : line.number])[-300:]
            if is_source(line.path) and _TAKES_FLAG.search(opening.replace(name, "\0")):
                lines.append(line)
    return lines + [line for line in tree.lines_with(flag) if _IN_SHELL_CASE.match(line.text[:200].replace(flag, "\0"))]


def _in_rust_macros(project: Project, name: str) -> list[Line]:
    """What clap derives from a field or reads in `arg!`, also where the parser sees only tokens, as in a macro."""
    tree, field = project.tree, re.escape(name.replace("-", "_"))
    between = r"(?:\s*(?:#\[[^\]]{0,400}\]|//[^\n]*))*\s*(?:pub(?:\(\w+\))? )?(?:r#)?"
    declared = re.compile(
        rf"\b(?:clap|arg|structopt)\([^\]]{{0,400}}?(?:(?<!\w)long *[,)][^\]]{{0,400}}\]{between}{field} *:"
        rf'|alias(?:es)? *=[^=)]{{0,200}}"{re.escape(name)}")|\barg!\([^"]{{0,80}}--"?{re.escape(name)}(?![\w-])'
    )
    texts = ((path, tree.text(path)) for path in tree.holding(name) if path.endswith(".rs"))
    return [
        tree.line(path, text.count("\n", 0, found.end()) + 1)
        for path, text in texts
        for found in declared.finditer(text)
    ]


def _tested(project: Project, word: str) -> list[Line]:
    quoted = (line for line in project.quoted(word) if is_source(line.path))
    return [line for line in quoted if _TESTED.search(line.text[:300].replace(word, "\0"))]


def _from_signatures(project: Project, word: str) -> list[tuple[Line, Definition]]:
    tree = project.tree
    return [
        (tree.line(path, each.line), each)
        for path in tree.holding(word)
        if path in _signature_files(project)
        for each in tree.outline(path).definitions
        if fold(each.name) == fold(word)
    ]


@remembered
def _signature_files(project: Project) -> set[str]:
    frameworks = "cyclopts typer fire tyro clize argh kong".split()
    return {
        line.path
        for name in frameworks
        for line in project.tree.lines_with(name)
        if re.match(rf"(?:import|from) {name}\b|\s*\"github.com/\w+/{name}\"", line.text)
    }


@remembered
def homes_of(project: Project, command: tuple[str, ...]) -> list[set[str]]:
    """For each subcommand in a command, the files that declare it."""
    return list(takewhile(bool, ({line.path for line in subcommand_lines(project, word)} for word in command[1:])))


def nearest(project: Project, lines: Iterable[Line], command: tuple[str, ...]) -> list[Line]:
    """Of several declarations of one name, those that belong to this command, as far as the code's layout tells."""
    return _nearest(project, tuple(lines), command[: len(homes_of(project, command)) + 1])


@remembered
def _nearest(project: Project, lines: tuple[Line, ...], command: tuple[str, ...]) -> list[Line]:
    homes, words = homes_of(project, command), command[1:]

    def closeness(line: Line) -> tuple[object, ...]:
        named = [fold(word) for word in re.split(r"[/_.-]", line.path)] + [fold(splitext(basename(line.path))[0])]
        return (
            not is_auxiliary(line.path) or line.path in command,
            _names_owner(project, line, words),
            sum(line.path in home for home in homes) + sum(fold(word) in named for word in words),
            _follows(project, line, words),
        )

    scores = {line: closeness(line) for line in lines}
    best = max(scores.values(), default=None)
    return [line for line, score in scores.items() if score == best]


def _follows(project: Project, line: Line, words: Sequence[str]) -> bool:
    """Rust declares a command's flags in a type, which may stand anywhere."""
    return bool(words) and not line.path.endswith(".rs") and _command_before(project, line) == words[-1]


def _names_owner(project: Project, line: Line, words: Sequence[str]) -> bool:
    if words and line.path.endswith(".rs"):
        return _is_field_of(project, line, words[-1])
    owner = fold(line.text.strip().partition(".")[0]).removesuffix("cmd").removesuffix("parser")
    return bool(words) and owner in (fold("".join(words)), fold(words[-1]))


def _is_field_of(project: Project, line: Line, word: str) -> bool:
    """Whether it stands in the variant or struct of this subcommand: `Fetch`, `FetchArgs`."""
    by_name = project.tree.definitions(line.path)
    owners = (each for ending in ("", "args", "options", "command") for each in by_name.get(fold(word) + ending, ()))
    return any(each.kind in ("variant", "type") and each.line <= line.number <= each.last_line for each in owners)


def _command_before(project: Project, line: Line) -> str:
    """The subcommand declared last before this line. One that is named after its function comes just after it."""
    declared = project.tree.declared(line.path, "subcommand")
    if line.text.lstrip().startswith("@"):
        functions = (
            each for each in project.tree.outline(line.path).definitions if each.first_line <= line.number <= each.line
        )
        spans = [range(each.first_line, each.line + 1) for each in functions]
        return next((each.name for each in declared if any(each.line in span for span in spans)), "")
    return next((each.name for each in reversed(declared) if each.line <= line.number), "")


def takes_plugins(project: Project) -> bool:
    """Whether other people's code may add flags and subcommands."""
    return bool(project.uses("pluggy", "iter_entry_points", "click_plugins"))


def runs_unknown_subcommands(project: Project) -> bool:
    return takes_plugins(project) or bool(project.uses("external_subcommand", "allow_external_subcommands"))


@remembered
def takes_arguments(project: Project) -> bool:
    """Whether the program has a default command with arguments, so that its first word need be no subcommand."""
    marks = ("command('[", 'command("[', "command('<", 'command("<', "command('$0 ", 'command("$0 ')
    own = [path for path in project.tree.holding("command") if is_own_source(path)]
    return any(any(project.tree.lines_with(mark, own)) for mark in marks)


def forwards_flags(project: Project, paths: Iterable[str]) -> bool:
    """A first pass that lets unknown flags by does not count, where a strict one follows."""
    every = map(project.tree.words, paths)
    return any(
        _FORWARDS.search(words) or (b" parseknownargs " in words and b" parseargs " not in words) for words in every
    )


@remembered
def has_subcommands(project: Project) -> bool:
    seen: set[str] = set()
    for path, words in project.tree.own_sources.items():
        if (b"command" in words or b"addparser" in words) and may_parse_flags(words):
            seen |= {each.name for each in project.tree.declared(path, "subcommand")}
            if len(seen) > 1 or path in _signature_files(project):
                return True
    return False


def did_you_mean(name: str, known: Iterable[str]) -> str | None:
    near = get_close_matches(name, set(known) - {name}, 1, 0.7)
    return f"the code has {near[0]}" if near else None


def may_parse_flags(words: bytes) -> bool:
    return any(hint in words and b" %b " % hint in words for hint in _PARSERS)
