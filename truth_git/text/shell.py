"""The shell's words, and enough of its grammar to say what a script runs, and whose status it ends with."""

import re
from collections.abc import Iterator
from typing import NamedTuple

LONGEST_SCRIPT = 100_000

#: Programs that run the command after them, each with its options that take a value.
WRAPPERS = {
    "env": "-u= --unset=",
    "time": "-f= -o=",
    "nice": "-n=",
    "nohup": "",
    "exec": "",
    "command": "",
    "stdbuf": "",
    "xvfb-run": "-s= -n=",
    "timeout": "-s= -k= --signal= --kill-after=",
    "cross-env": "",
    "uv run": "--with= --extra= --group= --python= -p= --project= --package= --env-file= --with-requirements=",
    "uvx": "--with= --from= --python= -p=",
    "uv tool run": "--with= --from= --python= -p=",
    "poetry run": "",
    "pipenv run": "",
    "pdm run": "",
    "hatch run": "",
    "pipx run": "--spec=",
    "conda run": "-n= -p=",
    "coverage run": "--source= --rcfile= --data-file= --omit= --include=",
    "npx": "-p= --package=",
    "bunx": "",
    "npm exec": "--package=",
    "pnpm exec": "",
    "pnpm dlx": "",
    "yarn exec": "",
    "bundle exec": "",
    "c8": "--reporter=",
    "nyc": "--reporter=",
    "git truth run": "",
    "git-truth run": "",
}

PYTHON = r"python[\d.]*|pypy3?|py"
#: Programs that run the script after them.
INTERPRETER = rf"{PYTHON}|node|tsx|deno|bun|ruby|perl|java|php|(?:ba|z|da)?sh"

_SUBSTITUTION = r"\$\((?:[^()]|\([^()]*+\))*+\)|`[^`]*+`"
_QUOTED = rf"""'[^']*+'|"(?:\\.|{_SUBSTITUTION}|[^"\\])*+"|\\."""
_TOKEN = rf"""(?s)#[^\n]*|(&>>?|\d?[<>]+[&|]?|&&|\|\||\|&|[;&|()\n])|((?:{_QUOTED}|{_SUBSTITUTION}|[^\s;&|()<>])++)"""
_CLOSERS = {"(": ")", "{": "}", "if": "fi", "case": "esac", "for": "done", "while": "done", "until": "done"}
_DEEPEST = 20


class Simple(NamedTuple):
    """One program and its arguments. `["("]` and `[")"]` enclose a subshell."""

    words: list[str]
    #: Whether a status of 0 for the whole script means that this ran and succeeded.
    decides: bool = True
    #: The commands that its output is piped through.
    filters: tuple[list[str], ...] = ()
    #: The files that its output is sent to.
    writes: tuple[str, ...] = ()
    #: Whether it reads from a pipe.
    piped: bool = False


class _Token(NamedTuple):
    text: str
    is_operator: bool = False


def parse(script: str, *, errexit: bool = False, pipefail: bool = False) -> list[Simple]:
    if len(script) > LONGEST_SCRIPT:
        return []
    return _Parser(_tokens(script), errexit, pipefail).block("", 0)


def _tokens(script: str) -> Iterator[_Token]:
    lines, until = [], None
    # A shell drops NUL bytes, and no path can hold one.
    for line in script.replace("\0", "").replace("\r\n", "\n").replace("\\\n", " ").split("\n"):
        if until is not None:
            until = None if line.strip() == until else until
            continue
        lines.append(line)
        if "<<" in line and (document := re.search(r"""(?<!<)<<-? ?["']?(\w+)""", line)):
            until = document[1]
    for found in re.finditer(_TOKEN, "\n".join(lines)):
        if found[1]:
            yield _Token(found[1], True)
        elif found[2]:
            yield _Token(re.sub(_QUOTED, _unquoted, found[2]))


def _unquoted(quoted: re.Match[str]) -> str:
    return quoted[0][1:] if quoted[0][0] == "\\" else quoted[0][1:-1].replace('\\"', '"')


def _undecided(commands: list[Simple]) -> list[Simple]:
    return [command._replace(decides=False) for command in commands]


class _Parser:
    def __init__(self, tokens: Iterator[_Token], errexit: bool, pipefail: bool) -> None:
        self._tokens = list(tokens)[::-1]
        self._errexit, self._pipefail = errexit, pipefail
        self._may_have_left = False

    def _take(self, *operators: str) -> str:
        if self._tokens and self._tokens[-1].is_operator and self._tokens[-1].text in operators:
            return self._tokens.pop().text
        return ""

    def block(self, closer: str, depth: int) -> list[Simple]:
        done: list[Simple] = []
        latest: list[Simple] = []
        while self._tokens:
            if self._tokens[-1].text == closer:
                self._tokens.pop()
                break
            if self._take(";", "\n", ")", "&"):
                continue
            commands, stops_on_failure = self._and_or(depth)
            done += _undecided(latest)
            latest = _undecided(commands) if self._take("&") else commands
            if stops_on_failure:
                done, latest = done + latest, []
        return done + latest

    def _and_or(self, depth: int) -> tuple[list[Simple], bool]:
        commands, stops = self._pipeline(depth), self._errexit
        while operator := self._take("&&", "||"):
            while self._take("\n"):
                pass
            following = self._pipeline(depth)
            words = following[0].words if len(following) == 1 else []
            stops = operator == "||" and words[:1] == ["exit"] and words[1:] != ["0"]
            commands = commands + following if operator == "&&" or stops else _undecided(commands + following)
        return commands, stops

    def _pipeline(self, depth: int) -> list[Simple]:
        stages = [self._stage(depth)]
        while self._take("|", "|&"):
            stages.append(self._stage(depth))
        if len(stages) == 1:
            return stages[0]
        commands = []
        for at, stage in enumerate(stages):
            later = [command for after in stages[at + 1 : at + 20] for command in after]
            for command in stage if self._pipefail or not later else _undecided(stage):
                filters = command.filters + tuple(after.words for after in later)
                commands.append(command._replace(filters=filters, piped=command.piped or at > 0))
        return commands

    def _stage(self, depth: int) -> list[Simple]:
        while self._tokens and self._tokens[-1].text in ("then", "else", "elif", "do"):
            self._tokens.pop()
        opener = self._tokens[-1].text if self._tokens else ""
        if opener in _CLOSERS and depth < _DEEPEST:
            self._tokens.pop()
            inside = self.block(_CLOSERS[opener], depth + 1)
            if writes := self._words()[1]:
                inside = [command._replace(writes=command.writes + writes) for command in inside]
            # Whether a branch, a loop or a function ever ran cannot be told.
            return [Simple(["("]), *inside, Simple([")"])] if opener == "(" else _undecided(inside)
        words, writes = self._words()
        if not words:
            self._take("(")
        command = Simple(words[words[:1] == ["!"] :], not self._may_have_left and words[:1] != ["!"], (), writes)
        self._notice(words)
        return [command]

    def _words(self) -> tuple[list[str], tuple[str, ...]]:
        words, writes = [], []
        while self._tokens:
            text, is_operator = self._tokens[-1]
            if is_operator and "<" not in text and ">" not in text:
                break
            self._tokens.pop()
            if not is_operator:
                words.append(text)
            elif self._tokens and not self._tokens[-1].is_operator:
                target = self._tokens.pop().text
                writes += [target] if ">" in text and not text.endswith("&") else []
        return words, tuple(writes)

    def _notice(self, words: list[str]) -> None:
        if words[:1] == ["set"]:
            for word in words[1:]:
                self._errexit = word[0] == "-" if re.fullmatch(r"[-+][a-z]*e[a-z]*", word) else self._errexit
            self._pipefail = "+o" not in words if "pipefail" in words else self._pipefail
        redefines = words[:1] in (["alias"], ["function"], ["exec"]) or (words and self._take("("))
        if (
            words == ["exit", "0"]
            or words == ["exit"]
            or redefines
            or (words[:1] == ["trap"] and "exit" in "".join(words))
        ):
            self._may_have_left = True
