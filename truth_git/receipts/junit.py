"""Results from JUnit XML reports."""

from __future__ import annotations

import glob
import os
from collections.abc import Iterable
from typing import Any

from truth_git.errors import TruthError
from truth_git.receipts.receipt import Counts, Results

LARGEST_REPORT = 64 * 1024 * 1024
_USUAL_PLACES = ("target/surefire-reports", "target/failsafe-reports", "build/test-results/*")


def read_reports(paths: Iterable[str]) -> Results:
    """Cases are counted one by one, since the totals that a report states are often wrong."""
    cases = [case for path in paths for case in _cases(path)]
    failing = [case for case in cases if case.is_failure or case.is_error]
    skipped = sum(case.is_skipped and not (case.is_failure or case.is_error) for case in cases)
    names = tuple(f"{case.classname or ''}.{case.name}".lstrip(".")[:200] for case in failing[:50])
    return Results(Counts(len(cases) - len(failing) - skipped, len(failing), skipped), names)


def _cases(path: str) -> list[Any]:
    from junitparser import JUnitXml, JUnitXmlError, TestCase

    try:
        if os.path.getsize(path) > LARGEST_REPORT:
            raise TruthError(f"{path} is larger than {LARGEST_REPORT >> 20} MB")
        # Some runners put cases at the top, and some nest their suites.
        elements = JUnitXml.fromfile(path)._elem.iter("testcase")
        return [TestCase.fromelem(element) for element in elements]  # type: ignore[no-untyped-call]
    except OSError as error:
        raise TruthError(f"{path}: {error.strerror}") from error
    except (JUnitXmlError, SyntaxError, ValueError, LookupError) as error:
        raise TruthError(f"{path} is not a JUnit XML report: {error}") from error


def written_since(folder: str, named: list[str], moment: int) -> Results | None:
    """What a run left in the files that it was told to write, or where Maven and Gradle leave their reports."""
    patterns = [f"{module}{place}/TEST-*.xml" for module in ("", "*/", "*/*/") for place in _USUAL_PLACES]
    names = named or [name for pattern in patterns for name in glob.glob(pattern, root_dir=folder)]
    paths = [path for name in names if os.path.isfile(path := os.path.join(folder, name))]
    fresh = [path for path in paths if os.stat(path).st_mtime_ns >= moment]
    try:
        return read_reports(fresh) if fresh else None
    except TruthError:
        return None
