"""What the Markdown and HTML reports are made from."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from truth_git.disclosure import without_code
from truth_git.redaction import Redactor
from truth_git.render.history import counted
from truth_git.render.terminal import VERDICTS
from truth_git.report import Report, Result


class Item(NamedTuple):
    """One report and what it is on: a commit, a pull request's description, a document."""

    title: str
    report: Report
    #: The text of each source by name, so that a claim can be shown in its line.
    texts: Mapping[str, str] = MappingProxyType({})
    author: str = ""
    #: In ISO form. Items with no date stay out of the trend.
    date: str = ""
    #: The rules that fail it under the project's policy, as a missing receipt may.
    failing_rules: frozenset[str] = frozenset()

    def is_wrong(self, result: Result) -> bool:
        return result.verdict in ("contradicted", "doubted") or (
            result.verdict == "refused" and result.rule in self.failing_rules
        )

    @property
    def needs_a_look(self) -> bool:
        return bool(self.report.notices) or any(map(self.is_wrong, self.report.results))

    def failing_on(self, objections: Iterable[Result]) -> Item:
        return self._replace(failing_rules=frozenset(result.rule for result in objections))

    @property
    def has_findings(self) -> bool:
        return bool(self.report.results or self.report.notices)

    @property
    def worst_first(self) -> list[Result]:
        return sorted(self.report.results, key=lambda result: VERDICTS.index(result.verdict))

    def redacted(self, redactor: Redactor, *, quotes: bool = False) -> Item:
        """A report is passed around, so it gives places and copies no code unless `quotes` are asked for."""
        if not self.has_findings:
            return self._replace(title=redactor.clean(self.title), texts={})
        title, report, texts = redactor.clean((self.title, self.report.to_json(), dict(self.texts)))
        if not quotes:
            report = without_code(
                report, "\n".join([*texts.values(), self.report.commit or "", *_test_ids(self.report)])
            )
        return self._replace(title=title, report=Report.from_json(report), texts=texts)


def _test_ids(report: Report) -> list[str]:
    """Those of failing tests, without their parameters. The ledger leaves them out, so that `forget` erases them."""
    reasons = (result.reason for result in report.results if any(entry.receipt for entry in result.evidence))
    return re.findall(r"(?<![\w./-])[\w./-]+(?:::\w+)+", " ".join(reasons))


def with_findings(items: Iterable[Item]) -> list[Item]:
    """Those with findings: the gravest first, and otherwise in the order given."""

    def gravity(item: Item) -> tuple[bool, ...]:
        report = item.report
        contradicted, doubted = bool(report.having("contradicted")), bool(report.having("doubted"))
        return item.needs_a_look, not report.override, contradicted, bool(item.failing_rules), doubted

    return sorted((item for item in items if item.has_findings), key=gravity, reverse=True)


def headline(items: Sequence[Item], noun: str) -> str:
    wrong = sum(item.needs_a_look for item in items)
    if not wrong:
        return "Nothing is contradicted or doubted."
    return f"{counted(wrong, noun)} {'needs' if wrong == 1 else 'need'} a look."


def verdict_counts(items: Iterable[Item]) -> Counter[str]:
    return Counter(result.verdict for item in items for result in item.report.results)
