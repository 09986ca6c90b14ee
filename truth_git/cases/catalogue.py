"""The rule catalogue: what `explain`, the docs and the tests know about each rule."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from truth_git.cases.case import Case, examples_of, read_yaml
from truth_git.errors import TruthError

RULES_FOLDER = Path(__file__).parent.parent / "claims" / "rules"
_VERDICTS = ("weighed", "contradicted", "doubted", "supported", "refused", "notice")


class Rule(NamedTuple):
    name: str
    #: The name of the file that explains it.
    kind: str
    #: The gravest that it gives, or "weighed" for a mismatch that the fitted tables decide on.
    label: str
    explanation: str
    examples: tuple[Case, ...]

    @property
    def verdict(self) -> str:
        return "contradicted" if self.label == "weighed" else self.label

    def to_json(self) -> dict[str, Any]:
        examples = [
            {key: value for key, value in case._asdict().items() if value and key != "place"}
            | ({"history": [step._asdict() for step in case.history]} if case.history else {})
            for case in self.examples
        ]
        about = {"rule": self.name, "kind": self.kind, "verdict": self.verdict, "explanation": self.explanation}
        return about | {"weighed": self.label == "weighed", "examples": examples}


@cache
def load_rules() -> dict[str, Rule]:
    rules: dict[str, Rule] = {}
    for path in sorted(RULES_FOLDER.glob("*.yaml")):
        for rule in rules_in(path):
            if rule.name in rules:
                raise TruthError(f"{path.name}: {rule.name} is also explained in {rules[rule.name].kind}.yaml")
            rules[rule.name] = rule
    return rules


def rules_in(path: Path) -> list[Rule]:
    rules = []
    for entry in read_yaml(path):
        if not (entry.get("rule") and entry.get("explanation") and entry.get("verdict") in _VERDICTS):
            raise TruthError(f"{path.name}: rule {entry.get('rule')} needs a name, a verdict and an explanation")
        explanation = " ".join(entry["explanation"].split())
        rules.append(Rule(entry["rule"], path.stem, entry["verdict"], explanation, (*examples_of(entry, path.name),)))
    return rules


def find_rule(name: str) -> Rule:
    if rule := load_rules().get(name.strip("[]").lower()):
        return rule
    from difflib import get_close_matches

    near = get_close_matches(name, load_rules(), 1)
    raise TruthError(
        f"unknown rule {name}; " + (f"did you mean {near[0]}?" if near else "git truth explain lists them")
    )
