"""Lines on which a value or a condition changes, and nothing else."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from truth_git.evidence.change import Change
from truth_git.evidence.files import SIDES, Line
from truth_git.evidence.paths import is_ci, is_docs, is_test
from truth_git.evidence.syntax import language_of
from truth_git.evidence.syntax.code import Token, changed_code, spelled
from truth_git.evidence.syntax.idioms import ASSERTS

Code = dict[Line, list[Token]]
_OPERATORS = frozenset("< <= > >= == != === !== && || and or + - * / // %".split())
_SAME_OPERATORS = ({"==", "==="}, {"!=", "!=="}, {"&&", "and"}, {"||", "or"})
_JOINS = ("&&", "||", "and", "or")


class Edit(NamedTuple):
    old: Line
    new: Line
    before: list[Token]
    after: list[Token]
    #: "value", "text" or "condition".
    what: str

    def __str__(self) -> str:
        before, after = (spelled(side, strings=True)[:40] for side in (self.before, self.after))
        if before and after:
            return f"{before} becomes {after}"
        return f"a condition loses {before}" if before else f"a condition gains {after}"

    def is_given_in(self, text: str) -> bool:
        """Whether a text states the new value."""
        value = "" if self.what == "condition" else self.after[0].text.strip("\"'`")
        return bool(value and re.search(rf"(?i)(?<![\w.]){re.escape(value)}(?!\w)", text))


def edits_of_behaviour(change: Change) -> list[Edit]:
    """Those that the program would show, and then those to what tests expect."""
    from truth_git.evidence.manifests import is_manifest

    files = [file for file in change.code_files if language_of(file.path) not in (None, "ini", "env")]
    code = changed_code(
        [file for file in files if not (is_docs(file.path) or is_ci(file.path) or is_manifest(file.path))]
    )
    found = [edit for edit in edits_in(code) if _is_telling(edit, code)]
    return sorted(found, key=lambda edit: is_test(edit.new.file.path))


def _is_telling(edit: Edit, code: Code) -> bool:
    line, text = edit.new, spelled(code[edit.new])
    # Strings that name modules and files follow a move, and wording is seldom meant by "behaviour".
    is_plain = edit.what == "text" and re.fullmatch(r"\W(?:[\w-]*|[^A-Za-z]*|https?://\S+)\W", edit.after[0].text)
    if is_test(line.file.path):
        is_value = edit.what == "value" or (is_plain and not re.search(r"_|[a-z][A-Z]", edit.after[0].text))
        return bool(is_value and re.search(ASSERTS, text)) and "timeout" not in text
    if edit.what == "text":
        return bool(is_plain and re.search(r'(?:[=:]|return|case)""', text))
    # A condition is rightly turned round together with its branches.
    near = [
        each for each in code if (each.file, each.side) == (line.file, "new") and abs(each.number - line.number) < 12
    ]
    return edit.what == "value" or len(near) == 1


def edits_in(code: Code) -> Iterator[Edit]:
    """`code` is that of a whole change, so that a line that only moved is not taken for another."""
    texts = {(line.side, spelled(tokens, strings=True)) for line, tokens in code.items()}
    kept = {token.text for line, tokens in code.items() if line.side == "new" for token in tokens}
    hunks: dict[object, tuple[list[Line], list[Line]]] = {}
    for line in code:
        hunks.setdefault((line.file, line.hunk), ([], []))[line.side == "new"].append(line)
    for sides in hunks.values():
        for old, new in _pairs(*sides, code):
            moved = {("new", spelled(code[old], strings=True)), ("old", spelled(code[new], strings=True))} & texts
            before, after = _differing(code[old], code[new], kept)
            is_a_part = len(before) < sum(token.text != "," for token in code[old])
            if is_a_part and not moved and (what := _what(before, after)):
                yield Edit(old, new, before, after, what)


def _pairs(removed: list[Line], added: list[Line], code: Code) -> Iterable[tuple[Line, Line]]:
    """Lines that replace each other: by their place, or else as the only two with the same names."""
    if len(removed) == len(added):
        return zip(removed, added, strict=True)
    alike: dict[tuple[str, ...], list[Line]] = {}
    for line in removed + added:
        alike.setdefault(tuple(token.text for token in code[line] if token.kind == "name"), []).append(line)
    return [
        (each[0], each[1]) for names, each in alike.items() if names and [line.side for line in each] == list(SIDES)
    ]


def _differing(old: list[Token], new: list[Token], kept: set[str]) -> tuple[list[Token], list[Token]]:
    """What is left between the same start and the same end. Of several values, renames aside, the first."""
    changed = [at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a.text != b.text and len(old) == len(new)]
    renamed = [at for at in changed if old[at].kind == new[at].kind == "name" and old[at].text not in kept]
    values = [at for at in changed if old[at].kind == new[at].kind == "literal"]
    # A value may follow its own name, as from `seconds=5` to `millis=5000`.
    if values and len(values + renamed) == len(changed) and all(abs(values[0] - at) > 3 for at in renamed):
        return [old[values[0]]], [new[values[0]]]
    for _ in range(2):
        same = [*(a.text == b.text for a, b in zip(old, new, strict=False)), False].index(False)
        old, new = old[same:][::-1], new[same:][::-1]
    return old, new


def _what(before: list[Token], after: list[Token]) -> str | None:
    texts = [token.text for token in before + after]
    if not (before and after):
        return (
            "condition"
            if texts in (["!"], ["not"]) or (texts[1:] and (texts[0] in _JOINS or texts[-1] in _JOINS))
            else None
        )
    kinds = {token.kind for token in before + after}
    if len(texts) != 2:
        return None
    if kinds == {"literal"}:
        return "value" if _number(texts[0]) != _number(texts[1]) else None
    if kinds == {"string"}:
        return "text" if texts[0].strip("\"'`") != texts[1].strip("\"'`") else None
    return "condition" if _OPERATORS.issuperset(texts) and set(texts) not in _SAME_OPERATORS else None


def _number(text: str) -> object:
    """The same for 1000, 1_000, 1e3 and 1000L, and for 0644 and 0o644."""
    plain = text.lower().replace("_", "")
    try:
        if plain[0] == "0" and plain[1:].isalnum():
            return int("0o" + plain[1:] if plain[1].isdigit() else plain.rstrip("ul"), 0)
        return float(plain.rstrip("uldf"))
    except ValueError:
        return plain
