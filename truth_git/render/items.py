"""What the Markdown and HTML reports are made from."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import NamedTuple

from truth_git.disclosure import without_code
from truth_git.redaction import Redactor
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

    @property
    def has_findings(self) -> bool:
        return bool(self.report.results or self.report.notices)

    @property
    def gravest_first(self) -> list[Result]:
        return sorted(self.report.results, key=lambda result: VERDICTS.index(result.verdict))

    def redacted(self, redactor: Redactor) -> Item:
        """A report is passed around, so it gives places and copies no code."""
        if not self.has_findings:
            return self._replace(title=redactor.clean(self.title), texts={})
        title, report, texts = redactor.clean((self.title, self.report.to_json(), dict(self.texts)))
        report = without_code(report, "\n".join([*texts.values(), *_test_ids(self.report)]))
        return self._replace(title=title, report=Report.from_json(report), texts=texts)


def _test_ids(report: Report) -> list[str]:
    """Those of failing tests, without their parameters. The ledger leaves them out, so that `forget` erases them."""
    reasons = (result.reason for result in report.results if any(entry.receipt for entry in result.evidence))
    return re.findall(r"(?<![\w./-])[\w./-]+(?:::\w+)+", " ".join(reasons))


def worth_showing(items: Iterable[Item]) -> list[Item]:
    """Those with findings: first the contradicted, then the doubted, and otherwise in the order given."""
    found = (item for item in items if item.has_findings)
    return sorted(found, key=lambda item: (not item.report.having("contradicted"), not item.report.having("doubted")))


def verdict_counts(items: Iterable[Item]) -> Counter[str]:
    return Counter(result.verdict for item in items for result in item.report.results)
