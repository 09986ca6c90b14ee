"""Rules and their examples, in words."""

from __future__ import annotations

import difflib
import textwrap
from collections.abc import Iterator

from truth_git.cases.case import Case
from truth_git.cases.catalogue import Rule
from truth_git.render.terminal import label

WEIGHED = (
    "A weighed rule only finds a mismatch. Whether that blocks, is doubted or is let pass depends on how often such "
    "words hold in real history, and on the signs around it. `git truth explain --commit REV` shows the weighing."
)


def describe_rule(rule: Rule) -> str:
    paragraphs = [f"{rule.name} ({label(rule.label)})", textwrap.fill(rule.explanation, 100)]
    outcomes = {"innocent": "not contradicted", "nothing": "no verdict"}
    if rule.label == "weighed":
        outcomes["doubted"] = "a mismatch that may be let pass"
        paragraphs.append(textwrap.fill(WEIGHED, 100))
    for case in rule.examples:
        outcome = outcomes.get(case.expect, label(case.expect))
        paragraphs.append(f"Example, {outcome}:\n" + textwrap.indent("\n".join(example_lines(case)), "  "))
    return "\n\n".join(paragraphs)


def example_lines(case: Case) -> Iterator[str]:
    """The text, then what it is held against."""
    yield from (f"> {line}".rstrip() for line in case.text.strip().splitlines())
    tree: dict[str, str | None] = {}
    for step in case.history:
        yield f"earlier commit: {step.text.strip().partition(chr(10))[0]}"
        tree |= step.files
    tree |= case.before
    for path, content in (tree | dict(case.after)).items():
        old = tree.get(path)
        if content != old:
            yield f"{path} ({'added' if old is None else 'deleted' if content is None else 'edited'})"
            hunks = list(difflib.unified_diff((old or "").splitlines(), (content or "").splitlines(), n=1))[2:]
            yield from (f"  {line}".rstrip() for line in hunks if not line.startswith("@@"))
        elif content is not None:
            yield from _quoted(f"{path} (untouched)", content)
    yield from (f"$ git truth run -- {command.strip()}" for command in case.runs)
    for role, files in (("source", case.sources), ("log", case.logs)):
        for name, content in files.items():
            yield from _quoted(f"{name} ({role})", content or "")


def _quoted(title: str, content: str) -> Iterator[str]:
    yield title
    yield from (f"   {line}".rstrip() for line in content.splitlines())
