"""Reading files of cases."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple, get_args

import yaml

from truth_git.errors import TruthError
from truth_git.evidence.facts import Genre

#: What a report can come to: its gravest verdict, or nothing at all.
OUTCOMES = ("contradicted", "doubted", "supported", "refused", "nothing")
EXPECTATIONS = (*OUTCOMES, "innocent")

Files = Mapping[str, str | None]


class Step(NamedTuple):
    text: str
    files: Files


class Case(NamedTuple):
    #: The file and position, for people.
    place: str
    text: str
    expect: str
    before: Files
    after: Files
    history: tuple[Step, ...]
    runs: tuple[str, ...]
    sources: Files
    logs: Files
    rule: str | None
    genre: Genre | None
    name: str | None

    @property
    def id(self) -> str:
        """Follows what is checked, so it survives moving the case or changing what it expects."""
        checked = self._replace(place="", expect="", rule=None, name=None)
        return hashlib.sha256(ascii(tuple(checked)).encode()).hexdigest()[:16]


def read_yaml(path: Path) -> list[Any]:
    try:
        entries = yaml.load(path.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    except OSError as error:
        raise TruthError(f"{path}: {error.strerror}") from error
    except (yaml.YAMLError, ValueError) as error:
        cause = " ".join(str(error).replace('in "<byte string>",', "at").split())
        raise TruthError(f"{path}: {cause}") from error
    if not isinstance(entries, list):
        raise TruthError(f"{path}: expected a list of cases")
    return entries


def load_cases(path: Path) -> list[Case]:
    """The cases in a file, which lists cases, or rules with their examples."""
    cases = []
    for number, entry in enumerate(read_yaml(path), 1):
        if isinstance(entry, dict) and "explanation" in entry:
            cases += examples_of(entry, str(path))
        else:
            cases.append(parse_case(entry, f"{path}, case {number}"))
    return cases


def examples_of(rule: Mapping[str, Any], file: str) -> list[Case]:
    examples = enumerate(rule.get("examples") or (), 1)
    return [parse_case(example, f"{file}, {rule.get('rule')}, example {number}") for number, example in examples]


def parse_case(entry: Any, place: str) -> Case:
    def require(condition: object, problem: str) -> None:
        if not condition:
            raise TruthError(f"{place}: {problem}")

    def files(owner: Mapping[str, Any], key: str) -> Files:
        named = owner.get(key) or {}
        require(isinstance(named, dict), f"{key} must map paths to their content")
        for path, content in named.items():
            require(_stays_inside(path), f"{key}: {path!r} is not a relative path inside the project")
            require(content is None or isinstance(content, str), f"{key}: put the content of {path} in quotes")
        return named

    def listed(key: str, kind: type, what: str) -> list[Any]:
        items = entry.get(key) or []
        require(isinstance(items, list) and all(isinstance(item, kind) for item in items), f"{key} must list {what}")
        return items

    require(isinstance(entry, dict), "expected the keys text and expect")
    for key in entry:
        require(key in Case._fields[1:], f"unknown key {key}")
    require(isinstance(entry.get("text"), str), "text must be a string")
    require(entry.get("expect") in EXPECTATIONS, f"expect must be one of {', '.join(EXPECTATIONS)}")
    require(entry.get("genre") in (None, *get_args(Genre)), f"genre must be one of {', '.join(get_args(Genre))}")
    steps = listed("history", dict, "commits, each with text and files")
    return Case(
        place=place,
        text=entry["text"],
        expect=entry["expect"],
        before=files(entry, "before"),
        after=files(entry, "after"),
        history=tuple(Step(str(step.get("text", "Earlier work")), files(step, "files")) for step in steps),
        runs=tuple(listed("runs", str, "shell commands, in quotes")),
        sources=files(entry, "sources"),
        logs=files(entry, "logs"),
        rule=entry.get("rule"),
        genre=entry.get("genre"),
        name=entry.get("name"),
    )


def _stays_inside(path: object) -> bool:
    if not isinstance(path, str) or "\\" in path or ":" in path[:2]:
        return False
    parts = PurePosixPath(path.lower()).parts
    return bool(parts) and not {"/", "//", "..", ".git"} & set(parts)
