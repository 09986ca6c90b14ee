"""What a command runs, worked out from its words and the project's own files."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from truth_git.evidence.paths import is_source
from truth_git.receipts import harmless, tools
from truth_git.receipts.arguments import split_arguments
from truth_git.receipts.recipes import Line, Recipes, package_script, read_text
from truth_git.receipts.tools import NAMED_KINDS, PLACES, TOOLS, UTILITIES, Tool
from truth_git.text import shell
from truth_git.text.shell import PYTHON, WRAPPERS

_SHELLS = ("sh", "bash", "dash", "zsh", "ksh")
_ASSIGNMENT = r"[A-Za-z_]\w*="
_REWRITING_GIT = frozenset("stash checkout switch reset restore apply revert merge rebase pull am clean rm mv".split())
_MOST_PROGRAMS = 2000


class Context(NamedTuple):
    """How a program is reached."""

    #: Absolute. Empty where it cannot be told.
    folder: str
    decides: bool = True
    filters: tuple[list[str], ...] = ()
    writes: tuple[str, ...] = ()
    variables: tuple[str, ...] = ()
    via: tuple[str, ...] = ()
    #: The kind of check that the project itself says this is, so that its options are the project's own.
    declared: str = ""
    #: What the user added to the project's own command.
    extra: tuple[str, ...] = ()
    depth: int = 0
    #: Files that make may find up to date, each with the program that would make it.
    unless: tuple[tuple[str, str], ...] = ()

    def words_in(self, variable: str) -> list[str]:
        values = [each.partition("=")[2] for each in self.variables if variable and each.startswith(variable + "=")]
        return " ".join(values).split()

    def adding(self, words: list[str]) -> Context:
        return self._replace(extra=(*self.extra, *words))


class Call(NamedTuple):
    tool: Tool
    words: list[str]
    arguments: list[str]
    context: Context
    #: Whether the project vouches for its status, so that no summary is needed.
    trusted: bool = False


class Plan:
    """The checks that a command makes, and whatever else it does. With no `top`, no file is read."""

    def __init__(self, top: str = "", own: tuple[tuple[str, str], ...] = ()) -> None:
        self.top = top
        self._own = [(kind, line, [simple.words for simple in shell.parse(line)]) for kind, line in own]
        self._programs = 0
        self.calls: list[Call] = []
        #: tox and nox, which say in their output what they run.
        self.announcers: list[Call] = []
        self.unknown: list[Call] = []
        #: Commands that rewrite source files.
        self.rewriters: list[str] = []
        #: Commands that print text or files, and so could print a summary, each with the number of calls before it.
        self.printers: list[tuple[int, list[str]]] = []
        #: Every program that is no check, each with the number of calls before it.
        self.others: list[tuple[int, Call]] = []

    def script(self, text: str, context: Context, *, errexit: bool = False, pipefail: bool = False) -> None:
        commands = shell.parse(text, errexit=errexit, pipefail=pipefail)
        for kind, line, own in self._own if len(commands) > 1 and not context.declared else ():
            if own == [simple.words for simple in commands]:
                mark = self._mark()
                self.script(text, context._replace(declared=kind, via=(*context.via, line)))
                return self._named(line, kind, context, mark, vouched=True)
        stack = [context]
        for simple in commands:
            here, words = stack[-1], simple.words
            if words == ["("]:
                stack.append(here)
            elif words == [")"]:
                stack = stack[:-1] or stack
            elif words[:1] in (["cd"], ["pushd"]):
                stack[-1] = self._moved(here, words[-1] if words[1:] else "~")
            elif words[:1] == ["export"] or all(re.match(_ASSIGNMENT, word) for word in words):
                stack[-1] = here._replace(variables=(*here.variables, *(word for word in words if "=" in word)))
            elif not (simple.piped and words[0] in UTILITIES and words[0] != "cat"):
                decides, filters = here.decides and simple.decides, simple.filters + here.filters
                self.program(words, here._replace(decides=decides, filters=filters, writes=here.writes + simple.writes))
            if any(map(is_source, simple.writes)) and not context.via:
                self.rewriters.append(" ".join(words[:1]))
        return None

    def program(self, words: list[str], context: Context) -> None:
        self._programs += 1
        context = context._replace(depth=context.depth + 1)
        while words and re.match(_ASSIGNMENT, words[0]):
            words, context = words[1:], context._replace(variables=(*context.variables, words[0]))
        if not words or context.depth > 16 or self._programs > _MOST_PROGRAMS or self._is_own(words, context):
            return None
        name = re.sub(r"\.(?:exe|cmd|bat)$|(?<=.)@.*", "", os.path.basename(words[0]))
        rest = [word for word in words[1:] if name != "cargo" or not word.startswith("+")]
        for length in (2, 1, 0):
            start = " ".join([name, *rest[:length]])
            if start in TOOLS:
                return self._tool(TOOLS[start], [name, *rest], rest[length:], context)
            if start in WRAPPERS:
                return self._wrapped(start, rest[length:], context)
        return self._host(name, rest, words, context)

    def _host(self, name: str, rest: list[str], words: list[str], context: Context) -> None:
        """A program that may run checks which its arguments or the project's files name."""
        if name in _SHELLS:
            self._shell(rest, context)
        elif re.fullmatch(PYTHON, name):
            self._python(rest, context)
        elif name in ("node", "tsx") and "--test" in rest:
            self._tool(TOOLS["node --test"], [name, *rest], [word for word in rest if word != "--test"], context)
        elif name in ("make", "gmake", "just"):
            self._targets("just" if name == "just" else "make", rest, context)
        elif name in ("npm", "pnpm", "yarn", "bun"):
            self._package(name, rest, context)
        elif name in ("tox", "nox"):
            self.announcers.append(Call(Tool(name, "test", output="any"), [name, *rest], rest, context))
        elif "/" not in words[0] or not self._script(words, context):
            self._other([name, *rest], context)

    def _tool(self, tool: Tool, words: list[str], arguments: list[str], context: Context) -> None:
        self.calls.append(Call(tool, words, arguments, context))

    def _other(self, words: list[str], context: Context) -> None:
        name, rest = words[0], words[1:]
        self.others.append((len(self.calls), Call(Tool(name, ""), words, rest, context)))
        edits = name in ("cp", "mv", "rm", "ln") or (name in ("sed", "perl") and any("-i" in word for word in rest))
        rewrites = not _REWRITING_GIT.isdisjoint(rest[:3]) if name == "git" else edits and any(map(is_source, rest))
        if (rewrites or name == "patch") and not context.via:
            self.rewriters.append(" ".join(words[:2]))
        if name in ("echo", "printf") or (name in ("node", "perl", "ruby") and rest[:1] == ["-e"]):
            self.printers.append((len(self.calls), ["echo", *rest]))
        elif name in ("cat", "tail", "head", "grep", "sed", "awk") and not context.writes:
            self.printers.append((len(self.calls), words))
        elif name not in UTILITIES and name != "git":
            self.unknown.append(Call(Tool(name, ""), words, rest, context))

    def _moved(self, context: Context, place: str) -> Context:
        place = re.sub(r"\$\(git rev-parse --show-toplevel\)", lambda _: self.top, place)
        if "$" in place or "`" in place or place == "-":
            return context._replace(folder="")
        path = os.path.join(context.folder, os.path.expanduser(place))
        return context._replace(folder=os.path.normpath(path) if os.path.isabs(path) else "")

    def _wrapped(self, wrapper: str, words: list[str], context: Context) -> None:
        given = split_arguments(words, f"{WRAPPERS[wrapper]} {PLACES} --chdir=", stop_at_operand=True)
        for _, place in given.given(PLACES + " --chdir="):
            context = self._moved(context, place)
        if not given.given("--help --version -v" if wrapper == "command" else "--help --version"):
            self.program(given.operands[wrapper == "timeout" :], context)

    def _shell(self, words: list[str], context: Context) -> None:
        given = split_arguments(words, "-o= -eo= -euo= -exo= -euxo=", stop_at_operand=True)
        letters = "".join(name for name, _ in given.options if not name.startswith("--"))
        if "c" in letters and given.operands and "n" not in letters:
            self.script(given.operands[0], context, errexit="e" in letters, pipefail="pipefail" in words)
        elif given.operands and "n" not in letters and not self._script(given.operands, context, any_file=True):
            self._other(given.operands, context)

    def _script(self, words: list[str], context: Context, *, any_file: bool = False) -> bool:
        """A script of the project that is named for a check, such as build.sh, is that check."""
        name = os.path.splitext(os.path.basename(words[0]))[0]
        path = os.path.normpath(os.path.join(context.folder, words[0]))
        kind, parts = _named_for(re.sub(r"^run(?=tests?$)", "", name))
        is_ours = not self.top or (path.startswith(self.top + os.sep) and os.path.isfile(path))
        if not kind or not is_ours or context.declared or (parts and not name.startswith(tuple(NAMED_KINDS))):
            return self._script_file(words, context, any_file=any_file)
        line, mark = words[0], self._mark()
        # Where the script hands its arguments to a known tool, that tool's options tell what they mean.
        context = context.adding([*parts, *words[1:]])
        inner = context._replace(declared=kind, via=(*context.via, line))
        is_read = self._script_file(words, inner, any_file=any_file)
        self._named(line, kind, context, mark, vouched=not is_read)
        return True

    def _script_file(self, words: list[str], context: Context, *, any_file: bool = False) -> bool:
        path = os.path.normpath(os.path.join(context.folder, words[0]))
        text = read_text(path) if self.top and path.startswith(self.top + os.sep) else ""
        first = text.partition("\n")[0]
        if not text or not (any_file or re.match(r"#!.*\b(?:ba|da|z|k)?sh\b", first)):
            return False
        import shlex

        text = re.sub(r'"?\$(?:[@*]|\{@\})"?', lambda _: shlex.join(words[1:]), text)
        text = re.sub(r'\$\(dirname "?\$\{?(?:0|BASH_SOURCE(?:\[0\])?)\}?"?\)', lambda _: os.path.dirname(path), text)
        self.script(text, context, errexit=" -e" in first)
        return True

    def _python(self, words: list[str], context: Context) -> None:
        given = split_arguments(words, harmless.PYTHON, stop_at_operand=True)
        first = os.path.basename(given.operands[0]) if given.operands else ""
        context = context.adding(given.beyond(f"{harmless.PYTHON} {harmless.ANY}"))
        if given.given("-c -V --version -h --help") or not first:
            self.printers.append((len(self.calls), ["echo", *words]))
            self.others.append((len(self.calls), Call(Tool("python", ""), ["python", *words], words, context)))
        elif given.given("-m") and first == "build":
            self._tool(TOOLS["-m build"], ["python", *words], given.operands[1:], context)
        elif given.given("-m") or first == "manage.py":
            self.program(given.operands, context)
        elif re.fullmatch(r"(?:run_?tests?|build)\.py", first) and self._script(given.operands, context):
            return
        elif re.fullmatch(r"tests?(?:_\w+)?\.py|\w+_tests?\.py", first) and not context.declared:
            self._tool(TOOLS["unittest"], ["python", *words], given.operands, context)
        else:
            self._other(["python", *given.operands], context)

    def _is_own(self, words: list[str], context: Context) -> bool:
        for kind, line, own in self._own if not context.declared else ():
            length = len(own[0]) if len(own) == 1 else 0
            if length and [os.path.normpath(word) for word in words[:length]] == list(map(os.path.normpath, own[0])):
                mark, extra = self._mark(), words[length:]
                if {"--help", "-h", "--version"}.isdisjoint(extra):
                    context = context.adding(extra)
                    self.program(words, context._replace(declared=kind, via=(*context.via, line)))
                    self._named(line, kind, context, mark, vouched=True)
                return True
        return False

    def _mark(self) -> tuple[int, int]:
        return len(self.calls) + len(self.announcers), len(self.unknown)

    def _named(self, line: str, kind: str, context: Context, mark: tuple[int, int], *, vouched: bool = False) -> None:
        """A target or script is itself the check, unless it runs a known tool of its kind, or nothing at all."""
        inner = [call for call in (*self.calls, *self.announcers) if line in call.context.via]
        others = [
            call for call in self.unknown[mark[1] :] if kind != "test" or call.words[0] not in tools.SETUP_PROGRAMS
        ]
        if not kind or any(call.tool.kind == kind for call in inner):
            return
        if vouched or others or (kind != "test" and inner):
            decides = context.decides and all(call.context.decides for call in (inner + others)[-1:])
            # A build has run if any part of it was made anew. Tests have run only if their own line did.
            parts = inner + others if kind == "build" else (inner + others)[-1:]
            unless = tuple(file for call in parts for file in call.context.unless)
            unless = unless if parts and parts[-1].context.unless else context.unless
            context = context._replace(decides=decides, declared=kind, via=(*context.via, line), unless=unless)
            self.calls.append(Call(Tool(line, kind, output="any"), [line], [], context, trusted=True))
            del self.unknown[mark[1] :]

    def _entry(self, line: str, name: str, lines: list[Line] | None, context: Context, extra: list[str]) -> None:
        kind, parts = ("build", []) if name == "all" else _named_for(name)
        context = context.adding([*parts, *extra])
        inner = context._replace(via=(*context.via, line), declared=kind or context.declared)
        mark = self._mark()
        if lines is None:
            # Its recipe cannot be read, so only a summary in its output will count.
            if kind == "test" or (kind and not self.top) or name == "check":
                self._tool(Tool(line, kind or "test", output="any"), [line], [], inner)
            else:
                self._other(line.split(), context)
            return
        for text, target in lines:
            command = text.lstrip("@-+ ")
            decides = inner.decides and "-" not in text[: len(text) - len(command)]
            unless = ((target, command.partition(" ")[0]),) if target else inner.unless
            self.script(command, inner._replace(decides=decides, unless=unless))
        self._named(line, kind, context, mark)

    def _targets(self, program: str, words: list[str], context: Context) -> None:
        # The first word of MAKEFLAGS needs no dash.
        inherited = re.sub(r"^(?=[a-zA-Z]+(?: |$))", "-", " ".join(context.words_in("MAKEFLAGS"))).split()
        known = f"{harmless.MAKE} {harmless.ANY} -n -t -i -f= --file= --justfile="
        words = [*inherited * (program == "make"), *(re.sub(r"^(-j|--jobs)$", "-j0", word) for word in words)]
        given = split_arguments(words, known)
        if given.given(
            "-n --dry-run --just-print -q --question --recon -t --touch -l --list --show -h --help -v --version"
        ):
            return
        for _, place in given.given("-C --directory -d --working-directory"):
            context = self._moved(context, place)
        file = "".join(value for _, value in given.given("-f --file --justfile")[-1:])
        variables = dict(word.split("=", 1) for word in given.operands if "=" in word)
        names = [word for word in given.operands if "=" not in word and not word.isdigit()]
        names, extra = (names[:1], names[1:]) if program == "just" else (names, [])
        extra += [f"{name}={value}" for name, value in variables.items()] + [file] * bool(file)
        extra += given.beyond(known)
        recipes = Recipes(program, context.folder, file, variables) if self.top and context.folder else None
        extra += [each for each in context.variables if recipes and recipes.reads(each.partition("=")[0])]
        if given.given("-i --ignore-errors") or (recipes and recipes.hides_status):
            context = context._replace(decides=False)
        for name in names or [recipes.default if recipes else "all"]:
            line = f"{program} {name}" if names else program
            lines = recipes.lines(name) if recipes else None
            if lines and given.given("-B --always-make"):
                lines = [Line(each.text) for each in lines]
            self._entry(line, name, lines, context, extra)

    def _package(self, manager: str, words: list[str], context: Context) -> None:
        import shlex

        own, passed = (words[: words.index("--")], words[words.index("--") + 1 :]) if "--" in words else (words, [])
        members = "--workspace= --filter= -F=" + " -w=" * (manager == "npm")
        known = f"{PLACES} {members} {harmless.PACKAGE_MANAGER} {harmless.ANY}"
        given = split_arguments(own, known, stop_at_operand=manager != "npm")
        for _, place in given.given(PLACES):
            context = self._moved(context, place)
        operands = given.operands[given.operands[:1] in (["run"], ["run-script"]) :]
        if not operands or given.given("--help -h --version -v"):
            return None
        name, passed = "test" if operands[0] == "t" else operands[0], operands[1:] + passed
        chosen = [value for _, value in given.given(members)]
        readable = self.top and context.folder and not chosen and not given.given("-r --recursive --workspaces -ws")
        found = package_script(context.folder, self.top, name) if readable else None
        if found is None and manager != "npm" and name in TOOLS:
            return self.program([name, *passed], context)
        lines = [Line(f"{found[1]} {shlex.join(passed)}")] if found else None
        chosen += given.beyond(known)
        context = context._replace(folder=found[0]) if found else context
        return self._entry(f"{manager} {'run ' * (name != 'test')}{name}", name, lines, context, chosen + passed)


def _named_for(name: str) -> tuple[str, list[str]]:
    """The kind of check that a target or script is named for, and the words of its name that choose a part of it."""
    words = re.split(r"[-:_.]", name)
    kind = NAMED_KINDS.get(words[0]) or NAMED_KINDS.get(words[-1], "")
    return kind, [word for word in words if kind and word not in NAMED_KINDS and word not in tools.WHOLE]


def is_check(command: str, own: tuple[tuple[str, str], ...] = ()) -> bool:
    """Whether a shell command looks like a test, lint or build that `git truth run` is not already recording.

    It reads no file. `own` is `Settings.commands`.
    """
    if re.search(r"\btruth +(?:run|record)\b", command):
        return False
    plan = Plan("", own)
    plan.script(command, Context(os.sep))
    scripts = (call.words[0] for call in plan.unknown)
    return bool(plan.calls or plan.announcers) or any(re.search(r"(?:test|lint|check).*\.sh$", s) for s in scripts)
