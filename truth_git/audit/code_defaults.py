"""The values that code gives a setting when the user gives none."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from truth_git.audit.entries import VARIABLE
from truth_git.audit.project import Project, remembered
from truth_git.audit.selection import is_auxiliary, is_build_file
from truth_git.audit.tree import Line, Tree
from truth_git.audit.values import is_unset
from truth_git.evidence.outline import Definition
from truth_git.evidence.paths import is_source
from truth_git.text.spelling import fold

_ARGUMENT = r"""(?:"[^"\n]*"|'[^'\n]*'|\[[^\[\]]*\]|\([^()]*\)|[^,()\[\]"'\n])+"""
_KEYWORD = re.compile(rf"\b(?:default(?:_?[vV]alue(?:_t)?)?|fallback) ?[=:] ?({_ARGUMENT})")
_FALLBACK = re.compile(
    r"""\)?\]?(?:, ?10\))?\)? *(?:\|\||\?\?|\bor\b|\.unwrap_or\() *("[^"\n]*"|'[^'\n]*'|[\w.]+(?![\w.(\[]))"""
)
_TAKES_DEFAULT = re.compile(r"(?i)(?<![a-z])(?:\w*env\w*|get\w*|\w*default\w*|fetch|\w*setting|\w*option)\W*\(\s*$")
_WRAPPED = re.compile(
    r"(?:int|float|str|bool|Some|Path|String::from|PathBuf::from|Number|Field|field|Cow::Borrowed)\(\s*(?:default=)?"
    rf"({_ARGUMENT})(?:,.*|\))$|(.*)\.(?:to_string|to_owned|into)\(\)$|(.*) as const$",
    re.DOTALL,
)
_SHOWS_IT = re.compile(r"""\b(?:print|log\w*\.\w+|append|echo)\(f?["'`]""")
_MOST_FILES = 40


class CodeDefault(NamedTuple):
    line: Line
    #: Source text. None where the setting is declared and has no default there.
    value: str | None
    #: Whether the code says that this is the default, and not just one value of something so named.
    is_explicit: bool
    owners: tuple[str, ...] = ()
    #: The constant that holds the value.
    through: Line | None = None


@remembered
def defaults_of(project: Project, name: str) -> list[CodeDefault]:
    kind = "flag" if name.startswith("--") else "env" if re.fullmatch(VARIABLE, name) or name.isupper() else "key"
    found = (
        [CodeDefault(line, each.default, True) for line, each in project.offered(kind, name)] if kind != "key" else []
    )
    declared = {default.line for default in found if default.value}
    found = [default for default in found if default.value or kind == "flag"]
    found += [default for default in _beside_string(project, name) if default.line not in declared]
    found += _built_or_unwrapped(project.tree, name) if kind != "flag" else ()
    found = [default for default in found if not _SHOWS_IT.search(default.line.text)]
    if all(is_unset(default.value) for default in found) or kind == "key":
        found += _defined(project.tree, name.lstrip("-"), kind)
    return [_followed(project, default) for default in found]


def _beside_string(project: Project, name: str) -> Iterator[CodeDefault]:
    """In a call that names it: `env_int("PORT", 80)`, `add("port", default=80)`, `config["port"] or 80`."""
    for line in project.quoted(name)[:200]:
        if not is_source(line.path):
            continue
        rows = project.tree.lines(line.path)
        at = max(line.text.find(f'"{name}"'), line.text.find(f"'{name}'"))
        before = " ".join((*rows[max(line.number - 2, 0) : line.number - 1], line.text[:at]))[-100:]
        after = "\n".join((line.text[at + len(name) + 2 :], *rows[line.number : line.number + 15]))[:1500]
        is_first = bool(re.search(r"\(\s*(?:name=)?$", before))
        second = re.match(rf",\s*(?!\w+ ?=[^=])({_ARGUMENT})", after)
        if is_first and (keyword := _KEYWORD.search(_rest_of_call(after))):
            yield CodeDefault(line, keyword[1], True)
        elif second and (call := _TAKES_DEFAULT.search(before)) and not re.match(r"(?i)(?:set|put|bind)_?env", call[0]):
            yield CodeDefault(line, second[1], bool(re.search(r"(?i)env|default|config|setting", before[-50:])))
        elif fallback := _FALLBACK.match(after):
            yield CodeDefault(line, fallback[1], bool(re.search(r"(?i)env|config|setting|input", before[-50:])))


def _built_or_unwrapped(tree: Tree, name: str) -> Iterator[CodeDefault]:
    """An option of CMake, or the end of a chain of calls in Rust: `self.width.unwrap_or(40)`."""
    field = re.escape(name.rpartition(".")[2].replace("-", "_"))
    chain = r"(?:\s*\.\w+\((?:[^()]|\([^()]*\)){0,200}\)){0,6}?"
    for path in tree.holding(field.replace("\\", ""))[:_MOST_FILES]:
        if path.endswith(".rs"):
            pattern = rf"""(?:"{field}"\)|\.{field}\b(?:\(\))?){chain}\s*\.unwrap_or\(([^()]+)\)"""
        elif is_build_file(path):
            pattern = rf"""\boption\({field}\s+"[^"]*"\s+(\w+)\)"""
        else:
            continue
        text = tree.product(path).decode(errors="replace")
        for found in re.finditer(pattern, text):
            yield CodeDefault(tree.line(path, text.count("\n", 0, found.start(1)) + 1), found[1], name.isupper())


def _rest_of_call(text: str) -> str:
    """Up to the closing bracket, with long strings emptied, since help texts speak of defaults too."""
    text, depth = re.sub(r'"[^"\n]*efault[^"\n]*"', '""', text), 1
    for found in re.finditer(r""""[^"\n]*"|'[^'\n]*'|[()]""", text):
        depth += {"(": 1, ")": -1}.get(found[0], 0)
        if not depth:
            return text[: found.end()]
    return text


def _defined(tree: Tree, name: str, kind: str) -> Iterator[CodeDefault]:
    """As a constant, a field, a parameter, or a key among defaults."""
    *sections, last = name.split(".")
    marked = {fold(form) for each in (last, name.replace(".", "")) for form in (f"default{each}", f"{each}default")}
    words = (*sorted(marked), last)
    paths = dict.fromkeys(path for word in words for path in tree.holding(word) if not is_auxiliary(path))
    own = [path for path in paths if is_source(path) or re.search(r"action\.ya?ml|schema|default", path)]
    own.sort(key=lambda path: not re.search(r"(?i)config|setting|default|option|const|action|cli|arg", path))
    for path in own[:_MOST_FILES]:
        by_name = tree.definitions(path)
        for each in by_name.get("default", ()):
            if each.value and each.parents and fold(each.parents[-1]) == fold(last):
                is_bare = path.endswith((".yml", ".yaml")) and re.fullmatch(
                    r"(?!true|false|null)[a-zA-Z][\w./ -]*", each.value
                )
                default = f'"{each.value}"' if is_bare else each.value
                yield CodeDefault(tree.line(path, each.line), default, True, each.parents[:-1])
        for each in (each for word in sorted(marked) for each in by_name.get(word, ()) if each.kind != "argument"):
            if value := each.value or _returned(tree, path, each):
                is_explicit = kind != "flag" and _is_within(path, each, sections)
                yield CodeDefault(tree.line(path, each.line), value, is_explicit, each.parents)
        for each in by_name.get(fold(last), ()):
            if each.value and _is_within(path, each, sections):
                yield from _namesake(tree, path, each, name, kind)


def _is_within(path: str, definition: Definition, sections: list[str]) -> bool:
    around = fold(" ".join((path, *definition.parents, definition.name)))
    return all(fold(section) in around for section in sections)


def _namesake(tree: Tree, path: str, each: Definition, name: str, kind: str) -> Iterator[CodeDefault]:
    line, within = tree.line(path, each.line), fold(" ".join((path, *each.parents)))
    if kind == "env" and each.name != name and b" basesettings " not in tree.words(path):
        return
    in_defaults = each.kind == "key" and "default" in within.rpartition("/")[2]
    is_constant = each.kind in ("constant", "variable", "macro") and not each.parents
    is_setting = each.kind == "field" and re.search("config|setting|option", within) and "self." not in line.text
    if in_defaults or is_constant or each.kind in ("field", "parameter"):
        is_explicit = kind != "flag" and bool(in_defaults or is_setting or (is_constant and each.name == name))
        body = "\n".join(tree.lines(path)[each.line : each.line + 120]) if is_unset(each.value) else ""
        later = re.search(
            rf"""\b{re.escape(each.name)} (?:or|\|\||\?\?) ("[^"\n]*"|'[^'\n]*'|[\d.]+|[A-Z_]{{4,}}\b)""", body
        )
        if later:
            line = tree.line(path, each.line + 1 + body.count("\n", 0, later.start()))
        yield CodeDefault(line, later[1] if later else each.value, is_explicit, each.parents)


def _returned(tree: Tree, path: str, function: Definition) -> str | None:
    """The value of a function that only returns one, as serde's defaults do."""
    if function.kind != "function" or function.last_line - function.line > 2:
        return None
    body = re.search(
        r"\{\s*(?:return )?([^{};]+);?\s*\}", "\n".join(tree.lines(path)[function.line - 1 : function.last_line])
    )
    return body[1] if body else None


def _followed(project: Project, default: CodeDefault) -> CodeDefault:
    """With wrappers taken off, and a constant replaced by its value."""
    value, through = default.value, None
    for _ in range(4):
        value = value.strip() if value else value
        if value and (wrapped := _WRAPPED.match(value)):
            value = wrapped[wrapped.lastindex or 0]
        elif value and (
            constant := re.fullmatch(
                r"(?:\w+(?:\.|::))*(_?[A-Z][A-Z0-9_]+|_?[dD]efault\w+|[a-zA-Z][a-z]+[A-Z]\w+)", value
            )
        ):
            held = _constants(project, constant[1])
            held = [each for each in held if each[0].path == default.line.path] or held
            if len(held) == 1:
                through, value = held[0]
    return default._replace(value=value, through=through)


@remembered
def _constants(project: Project, name: str) -> list[tuple[Line, str]]:
    tree = project.tree
    return [
        (tree.line(path, each.line), each.value)
        for path in tree.holding(name)[:_MOST_FILES]
        for each in tree.outline(path).definitions
        if each.name == name
        and each.value
        and each.kind in ("constant", "variable", "macro", "field")
        and (each.kind == "constant" or name.isupper() or not each.parents)
    ]
