"""What a receipt keeps, and that it proves the same without the rest."""

import pytest

from tests.receipts.project import FILES, Project
from tests.sandbox import Sandbox
from truth_git.git.repo import Repo
from truth_git.receipts.record import record

PASSED, FAILED = "3 passed in 0.01s\n", "1 failed, 2 passed in 0.01s\n"


@pytest.fixture
def project(tmp_path):
    made = Project.init(tmp_path / "project")
    made.commit("Start", FILES)
    return made


def ran(project, command, output=PASSED):
    with Repo.discover(project.path) as repo:
        return record(repo, command, int("failed" in output), output)


@pytest.mark.parametrize(
    "command",
    [
        "uv run --extra dev pytest -q -n auto --tb=short tests/test_limit.py::Case::test_small",
        "cd tests && python3.11 -m pytest -xvs -k 'tokenizer and not quux' 2>&1 | tail -20",
        "sh -c 'CI=1 python -m unittest tests.test_limit.Case'",
        "cargo test -p quux frobnicate",
        "go test -race -count=1 -run TestQuux ./...",
        "npm run test:quux",
        "make test-quux TOKEN=$TOKEN",
        "mvn test -Dtest=QuuxTest",
    ],
)
def test_an_ordinary_command_is_kept_as_it_is(project, command):
    receipt = ran(project, command)
    assert receipt.command == command and "[redacted]" not in str(receipt)


def test_runs_that_differ_in_a_withheld_value_stay_apart(project):
    first, again, other = (ran(project, f"pytest --site {site}").steps for site in ("quuxA", "quuxA", "quuxB"))
    assert first == again != other and "quux" not in str(first)


def test_a_claim_that_spells_the_value_finds_its_run_here_and_in_another_clone(project, tmp_path):
    ran(project, "pytest --site quuxA")
    assert project.rule("`pytest --site quuxA` passes") == "run-agrees"
    assert project.rule("`pytest --site quuxB` passes") == project.rule("All tests pass") == "receipt-missing"

    project.commit("Tidy\n\n`pytest --site quuxA` passes.")
    remote = Sandbox.init(tmp_path / "remote", "--bare")
    project.git("push", "-q", str(remote.path), "main")
    project.reports("push", str(remote.path))
    assert [result["rule"] for result in remote.reports("show")[0]["results"]] == ["run-agrees"]


def test_failing_tests_keep_their_names_and_stay_apart(project):
    project.commit("More", {"tests/a.test.js": "describe('quux', () => it('parses utf8 (twice)', () => {}))\n"})
    lines = "".join(f"FAILED tests/test_limit.py::Case::test_small[{each}]\n" for each in ("quuxA", "quuxB", "3"))
    failing = ran(project, "pytest", lines + FAILED).steps[0].failing
    assert len(set(failing)) == 3 and "quux" not in str(failing)
    assert failing[2] == "tests/test_limit.py::Case::test_small[3]"
    output = "  ● quux › parses utf8 (twice)\nTests:       1 failed, 1 total\n"
    assert ran(project, "jest", output).steps[0].failing == ("quux › parses utf8 (twice)",)
