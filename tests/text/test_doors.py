"""The same words mean the same in a commit, a note, a pull request, a reply, a report and a page of the docs."""

import pytest

import truth_git
from truth_git.audit.run import audit_tree, pinned
from truth_git.claims.statements import statements
from truth_git.git.repo import Repo
from truth_git.live.wordings import LIVE
from truth_git.logs.wordings import LOG
from truth_git.message.quantities import quantity_at
from truth_git.message.reader import read
from truth_git.runs.wording import claims_in
from truth_git.text.numerals import numerals_in

NUMBERS = {
    "2 million": 2_000_000,
    "2M": 2_000_000,
    "2,000,000": 2_000_000,
    "2.5 million": 2_500_000,
    "200万": 2_000_000,
    "3 thousand": 3000,
    "3k": 3000,
    "4bn": 4_000_000_000,
}


@pytest.mark.parametrize(("written", "value"), NUMBERS.items())
def test_every_reader_gives_a_number_one_value(written, value):
    [(_, tokens)] = read(f"Keep {written} rows", "commit").passages
    [calls] = statements(read(f"/v1/export was called {written} times.", "document"), LOG)
    [lines] = statements(read(f"data.csv has {written} lines.", "document"), LIVE)
    [run] = claims_in(read(f"All {written} tests pass.", "reply"))

    assert quantity_at(tokens, 1).value == value
    assert [each.value for each in numerals_in(f"We keep {written} rows.")] == [value]
    assert (calls.amount("count").value, lines.amount("count").value) == (value, value)
    # A rounded number is no exact count of tests.
    assert run.passed == (value if written == "2,000,000" else None)


@pytest.mark.parametrize(("actual", "holds"), [(2_000_000, True), (2, False)])
def test_every_door_gives_two_million_one_verdict(repo, actual, holds):
    page = {"README.md": "# Shop\n\n`MAX_ROWS` defaults to 2 million.\n"}
    repo.commit("Start", {"config.py": "MAX_ROWS = 500\n", **page})
    repo.stage({"config.py": f"MAX_ROWS = {actual}\n"})
    source = repo.path.parent / "limits.csv"
    source.write_text(f"setting,value\nrows,{actual}\n")

    reports = {
        genre: truth_git.check("Set `MAX_ROWS` to 2 million", repo.path, genre=genre, record=False)
        for genre in ("commit", "note", "pull-request", "reply")
    }
    reports["source"] = truth_git.check("We keep 2 million rows.", source.parent, sources=[source], record=False)
    with Repo.discover(repo.path) as opened, pinned(opened) as tree:
        reports["docs"] = audit_tree(tree).report

    supported = {
        door: any("2 million" in each.text for each in report.having("supported")) for door, report in reports.items()
    }
    assert supported == dict.fromkeys(reports, holds)


@pytest.mark.parametrize("lead", ["If", "Unless", "Suppose", "Make sure", "Maybe", "The bot claimed"])
def test_a_mood_keeps_every_reader_from_taking_a_report(lead):
    def found(text):
        return [*claims_in(read(text, "reply")), *statements(read(text, "reply"), LIVE)]

    for report in ("the tests pass", "port 8080 is open"):
        assert len(found(f"Now {report}.")) == 1
        assert found(f"{lead} {report}.") == []
