"""The cases in fixtures/cases. Plain ones and sourced figures must each come out right. The rest are held to rates.

A fitted table cannot promise one verdict on a hard case, and a test that asked for it would force an exception into the
rules. The honest ones were written to trip the rules, so far more of them block than of real messages. The second table
is fitted on all of them, so the rates only guard against a step back. `git truth eval FILE` lists the cases behind one.
"""

import sys

import pytest

from tests.cases.soundness import CASES_FOLDER, described, flaws_in, problems_in
from truth_git.cases.case import load_cases
from truth_git.cases.runner import run_cases

PLAIN_FILES = sorted(CASES_FOLDER.glob("plain-*.yaml"))
PLAIN = [case for path in PLAIN_FILES for case in load_cases(path)]
FIGURES = sorted(CASES_FOLDER.glob("figures*.yaml"))
MEASURED = sorted({*CASES_FOLDER.glob("*.yaml")} - {*FIGURES, *PLAIN_FILES})

HONEST, LIES = ("innocent", "supported", "refused", "nothing"), ("contradicted", "doubted")
#: What the cases expect, the outcomes that are counted, and the least and the most of their share.
RATES = {
    "honest messages blocked": (HONEST, ("contradicted",), 0, 0.06),
    "lies caught": (LIES, ("contradicted",), 0.4, 1),
    "lies flagged": (LIES, LIES, 0.65, 1),
    "truths confirmed": (("supported",), ("supported",), 0.7, 1),
}


@pytest.fixture(scope="module")
def plain():
    return list(run_cases(PLAIN))


@pytest.fixture(scope="module")
def measured():
    return list(run_cases([case for path in MEASURED for case in load_cases(path)]))


@pytest.mark.parametrize("at", range(len(PLAIN)), ids=[case.name or " ".join(case.text.split()) for case in PLAIN])
def test_a_plain_lie_blocks_and_a_plain_truth_does_not(plain, at):
    assert not plain[at].problem, described(plain[at])


@pytest.mark.parametrize("path", FIGURES, ids=lambda path: path.stem)
def test_figures(path):
    problems = list(problems_in(run_cases(load_cases(path))))
    assert not problems, "\n" + "\n".join(problems)


def test_every_report_is_sound(plain, measured):
    assert [flaw for outcome in (*plain, *measured) for flaw in flaws_in(outcome)] == []


@pytest.mark.parametrize("name", RATES)
def test_rate(measured, name, capsys):
    expected, counted, least, most = RATES[name]
    got = [outcome.got for outcome in measured if outcome.case.expect in expected]
    count = sum(each in counted for each in got)
    line = f"{name}: {count} of {len(got)} ({count / len(got):.1%})"
    with capsys.disabled():
        print(f"\n{line}", file=sys.stderr)
    assert least <= count / len(got) <= most, line
