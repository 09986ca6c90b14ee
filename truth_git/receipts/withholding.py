"""A receipt with only what it needs: programs, the names of options, and the values that decide what was checked.

Any other value may be a secret, whatever it looks like, so a mark takes its place.
"""

from __future__ import annotations

import os
import re
import shlex
from functools import cached_property

from truth_git.disclosure import is_plain, known_words
from truth_git.git.repo import Repo
from truth_git.receipts import marks
from truth_git.receipts.commands import Call, Context, Plan
from truth_git.receipts.receipt import Receipt, Step
from truth_git.receipts.scope import deciding_words, unknown_options
from truth_git.receipts.tools import BY_NAME
from truth_git.redaction import REDACTED, Redactor, names_secret

# A quote that is never closed, as in a line that was cut, runs to the end.
_WORD = r"""(?s)(?:'[^']*+'?|"(?:\\.|[^"\\])*+"?|\\.?|[^\s;&|()<>])++"""
_SETTING = r"(?s)(-{1,2}[A-Za-z][\w.:-]*|[A-Za-z_][\w.-]*(?==[^=]))=(.*)"
_OPTION = r"-{1,2}|-\w|--[a-zA-Z][a-zA-Z0-9]*(?:[.-]\w+)*|-D[a-zA-Z][\w.-]*|-test\.\w+"
_SHELL = r"(?:^|[\s/])(?:ba|da|z|k)?sh\s"
_RUN_TARGETS = ("make", "just", "npm", "pnpm", "yarn", "bun")
_LONGEST_COMMAND = 4000
_LONGEST_NUMBER = 5


def withheld(repo: Repo, receipt: Receipt, redactor: Redactor) -> Receipt:
    """Its signatures are dropped, as they no longer fit."""
    if not receipt.withheld:
        receipt = _Withholder(repo, receipt, redactor).receipt()
    return Receipt.from_json(redactor.clean(receipt.to_json()))._replace(signatures=())


class _Withholder:
    def __init__(self, repo: Repo, receipt: Receipt, redactor: Redactor) -> None:
        self._repo, self._receipt, self._redactor = repo, receipt, redactor
        self._steps = (*receipt.steps, *(receipt.proof.steps if receipt.proof else ()))
        plan = Plan()
        for line in dict.fromkeys(line for step in self._steps for line in (step.line, *step.via)):
            plan.script(line, Context(os.sep))
        plan.script(receipt.command, Context(os.sep))
        calls = [*plan.calls, *plan.announcers, *plan.unknown]
        self._programs = {call.words[0] for call in calls}
        self._deciding = {word for call in plan.calls for word in _deciding(call)}
        targets = [call.words[1:] for call in plan.unknown if call.words[0] in _RUN_TARGETS]
        targets += [line.split() for call in calls for line in call.context.via]
        self._deciding.update(word for words in targets for word in words)
        # The parser in `make test-parser` is that run's filter.
        self._deciding.update(part for words in targets for word in words for part in re.split("[-:_.]", word))
        #: What the command showed to be a value, though it may pass for something else in another field.
        self._gone: set[str] = set()
        #: Those of them that stood under a secret's name.
        self._secrets: set[str] = set()

    def receipt(self) -> Receipt:
        receipt = self._receipt
        command = re.sub(marks.MARK, REDACTED, self._script(receipt.command))[:_LONGEST_COMMAND]
        steps = tuple(self._step(step, command) for step in self._steps)
        own = len(receipt.steps)
        proof = receipt.proof and receipt.proof._replace(steps=steps[own:])
        figures = tuple(figure._replace(label=self._label(figure.label)) for figure in receipt.figures)
        return receipt._replace(command=command, steps=steps[:own], proof=proof, figures=figures, withheld=True)

    def _step(self, step: Step, command: str) -> Step:
        line = self._script(step.line)
        narrows = BY_NAME[step.tool].narrows.split() if step.tool in BY_NAME else []
        return step._replace(
            tool=self._script(step.tool),
            line=line,
            doubt=known_words(step.doubt, f"{command} {line}"),
            paths=tuple(map(self._path, step.paths)),
            filters=tuple(self._filter(each, narrows) for each in step.filters),
            options=tuple(name if name.endswith("=") else self._option(name) for name in step.options),
            failing=tuple(self._failing[name] for name in step.failing),
            via=tuple(map(self._script, step.via)),
        )

    @cached_property
    def _failing(self) -> dict[str, str]:
        from truth_git.receipts.failing import public_names

        return public_names(self._repo, [name for step in self._steps for name in step.failing], self._parameter)

    def _script(self, text: str) -> str:
        """Each word is judged whole, so that no quote or space in a value lets a part of it through."""
        option = ""

        def replace(found: re.Match[str]) -> str:
            nonlocal option
            before = text[: found.start()]
            if before.rstrip(" \t").endswith(tuple(";&|(\n")):
                option = ""
            word = _unquoted(found[0])
            if re.fullmatch("-[a-z]*c", option) and re.search(_SHELL, before):
                option = ""
                return shlex.quote(self._script(word))
            kept = self._argument(word, option)
            if word.startswith("-"):
                option = "" if "=" in word or word == "--" else word
            elif not names_secret(option):
                option = ""
            return found[0] if kept == word else kept

        return re.sub(_WORD, replace, text)

    def _argument(self, word: str, option: str) -> str:
        """`option` is the one whose value it may be."""
        if names_secret(option) and not is_plain(word.lstrip("-") if word.startswith("-") else ""):
            return self._value(word, option)
        if setting := re.fullmatch(_SETTING, word):
            return f"{self._option(setting[1]) if word[0] == '-' else setting[1]}={self._value(setting[2], setting[1])}"
        if word.startswith("-"):
            return self._option(word)
        name = os.path.basename(word)
        is_program = (name in self._programs or re.fullmatch(r"python[\d.]*", name)) and re.fullmatch(
            r"[\w./+-]+", word
        )
        return word if is_program and option in ("", "-m") else self._value(word, option)

    def _option(self, name: str) -> str:
        """`-phunter2` is no option's name."""
        is_name = re.fullmatch(_OPTION, name) or is_plain(name.lstrip("-")) or re.fullmatch("-[a-zA-Z]{1,4}", name)
        return name if is_name and name not in self._gone else self._mark(name)

    def _value(self, value: str, name: str = "") -> str:
        if found := re.fullmatch(r"(?s)(\S+::[^\s\[]+)\[(.*)\]", value):
            return f"{self._value(found[1], name)}[{self._parameter(found[2])}]"
        if not value or re.fullmatch(r"\$\{?[A-Z_]+\}?", value):
            return value
        is_needed = value in self._deciding and value not in self._gone and "://" not in value
        may_stay = not names_secret(name) and (is_needed or _is_trivial(value))
        if may_stay or self._exists(re.sub(r"(?:::\w+)+$", "", value) or value):
            return self._unless_known(value)
        self._secrets.update([value] * names_secret(name))
        return self._mark(value)

    def _filter(self, text: str, narrows: list[str]) -> str:
        if not (found := re.fullmatch(r"(?s)(-[^\s=]+) (.*)", text)):
            return self._argument(text, "")
        name, value = found.groups()
        is_known = f"{name}=" in narrows and value not in self._gone
        self._deciding.update([value] * is_known)
        return f"{self._option(name)} {self._value(value, name)}"

    def _path(self, path: str) -> str:
        """An operand that names no file may still have chosen tests, as a module or a pattern does."""
        needed = [word for word in self._deciding - self._gone if "://" not in word]
        parts = set(re.split(r"[./:]+", "/".join([*needed, self._receipt.folder, "*.go"])))
        is_needed = parts.issuperset(filter(None, re.split(r"[./:]+", path)))
        exists = self._exists(path.removesuffix("*.go")) or self._exists(path + ".py")
        return self._unless_known(path) if is_needed or exists else self._mark(path)

    def _parameter(self, text: str) -> str:
        return self._unless_known(text) if _is_trivial(text) and text not in self._gone else self._mark(text)

    def _label(self, label: str) -> str:
        """A figure is found by its label, which loses only what the program echoed of its secret arguments."""
        for value in self._secrets:
            label = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", REDACTED, label)
        return label

    def _exists(self, path: str) -> bool:
        """Whether it names a file or folder, from the top of the tree or from where the command ran."""
        if "\0" in path:
            return False
        path = path.removesuffix("...")
        places = {os.path.normpath(os.path.join(folder, path)) for folder in ("", self._receipt.folder)}
        if any(os.path.lexists(os.path.join(self._repo.top, place)) for place in places):
            return True
        return any(self._repo.objects.info(f"{self._receipt.tree}:{place}") for place in places if "../" not in place)

    def _unless_known(self, value: str) -> str:
        return value if self._redactor.clean(value) == value else self._mark(value)

    def _mark(self, value: str) -> str:
        if re.fullmatch(marks.MARK, value):
            return value
        self._gone.add(value)
        return marks.mark(self._key, value)

    @cached_property
    def _key(self) -> str:
        return marks.own_key(self._repo)


def _deciding(call: Call) -> set[str]:
    """Nothing, beside an unknown option: any word may be one more of its values."""
    return set() if unknown_options(call) else deciding_words(call)


def _is_trivial(value: str) -> bool:
    is_long_number = sum(map(str.isdigit, value)) > _LONGEST_NUMBER
    return value in ("[", "]", "[[", "]]", "{", "}", "!") or (is_plain(value) and not is_long_number)


def _unquoted(word: str) -> str:
    try:
        return " ".join(shlex.split(word))
    except ValueError:
        return word
