"""Counts, values, versions and scopes, as they are read before any change is looked at."""

import pytest

from truth_git.message.counts import counts_in
from truth_git.message.packages import bumps_in
from truth_git.message.reader import read
from truth_git.message.scopes import scopes_in
from truth_git.message.values import settings_in


def found(reader, text):
    return [each for clause in read(text, "commit").clauses for each in reader(clause)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Add three new unit tests", [(3, "test", None, None)]),
        ("`test_rates.py` — 7 tests", [(7, "test", "test_rates.py", None)]),
        ("rates.py (new, 95 lines)", [(95, "line", "rates.py", None)]),
        ("Add a 40-line script", [(40, "line", None, None)]),
        ("**legacy.py** (140 → 25 lines)", [(25, "line", "legacy.py", 140)]),
        ("a.py (+12/-3)", [(12, "+", "a.py", None), (3, "-", "a.py", None)]),
        ("2 files changed, 9 insertions(+)", [(2, "file", None, None), (9, "+", None, None)]),
        ("Wait 30 seconds", []),
    ],
)
def test_counts(text, expected):
    assert [(each.number, each.noun, each.path, each.before) for each in found(counts_in, text)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Set MAX_RETRIES to 3", ("MAX_RETRIES", None, "3")),
        ("Raise MAX_RETRIES from 3 to 5", ("MAX_RETRIES", "3", "5")),
        ("Build with CGO_ENABLED=0", ("CGO_ENABLED", None, "0")),
        ("Disable dark_mode", ("dark_mode", None, "off")),
        ("Increase MAX_RETRIES", ("MAX_RETRIES", None, "more")),
    ],
)
def test_settings(text, expected):
    assert [(each.name, each.old and each.old.text, each.new.text) for each in found(settings_in, text)] == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bump click from 8.1.0 to 8.2.1", ("click", "8.1.0", "8.2.1")),
        ("Require uvicorn>=0.35", ("uvicorn", "", "0.35")),
        ("Release 1.3.0", ("", "", "1.3.0")),
        ("ruff: v0.4.0 → v0.5.0", ("ruff", "v0.4.0", "v0.5.0")),
    ],
)
def test_versions(text, expected):
    assert [(each.name, each.old, each.new) for each in found(bumps_in, text)] == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Docs only", [(True, ("docs",), ())]),
        ("Only changed a.py and b.py", [(True, (), ("a.py", "b.py"))]),
        ("No dependency changes", [(False, ("dependencies",), ())]),
        ("a.py: unchanged", [(False, (), ("a.py",))]),
        ("No changes outside docs/", [(True, (), ("docs/",))]),
        ("Only retry on timeouts", []),
    ],
)
def test_scopes(text, expected):
    [(_, tokens)] = read(text, "commit").passages
    assert [each[:3] for each in scopes_in(tokens)] == expected
