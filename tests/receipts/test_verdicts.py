"""Real runs, and what they say of claims."""

import pytest

from tests.receipts.project import BROKEN, FILES, UNITTEST, suite

SKIPPED = {"tests/test_later.py": suite(later="self.skipTest('later')")}
PARSER = (*UNITTEST, "tests/test_parser.py")


def rules(project, *texts):
    return [project.rule(text) for text in texts]


def test_a_pass_supports_only_the_content_that_it_ran_on(project):
    assert project.result().hint.startswith("git truth run --staged -- ")
    project.stage({"app.py": "LIMIT = 22\n"})
    project.write({"notes.txt": "to do", "debug.log": "noise"})
    project.test()
    assert project.result().evidence[0].receipt == project.receipts()[0]["id"]
    project.stage({"README.md": "Better.\n"})
    assert project.rule() == "run-agrees"

    project.stage({"app.py": "LIMIT = 333\n"})
    stale = project.result()
    assert (stale.rule, stale.hint) == ("receipt-stale", "git truth run --staged -- python -m unittest")
    assert "app.py" in stale.reason
    project.stage({"app.py": "LIMIT = 22\n"})
    assert project.rule() == "run-agrees"
    project.commit("Raise the limit")
    assert project.rule(commit="HEAD") == "run-agrees"
    assert project.rule(commit="HEAD~") == "receipt-stale"


@pytest.mark.parametrize("path", ["app.py", "helper.py", "tests/data/input.md", "requirements.txt"])
def test_what_was_tested_but_is_not_staged_spoils_it(project, path):
    project.write({path: "LIMIT = 22\n"})
    project.test()
    result = project.result()
    assert result.rule == "receipt-stale" and path in result.reason
    assert project.run("sh", "-c", result.hint).returncode == 0
    assert project.rule() == "run-agrees"


def test_a_file_that_was_changed_and_put_back_during_the_run(project):
    meddles = "open('app.py', 'w').write('LIMIT = 1\\n')"
    project.stage({"tests/test_meddle.py": suite(meddle=meddles)})
    project.test()
    assert project.rule() == "receipt-stale" and "app.py changed during the run" in project.result().reason


def test_a_stash_neither_accuses_nor_vouches(project):
    project.commit("break", BROKEN)
    project.stage({"app.py": FILES["app.py"]})
    project.write({".git/hidden": "git stash -q; python -m unittest; git stash pop -q --index\n"})
    project.shell("git stash; python -m unittest; git stash pop --index")
    project.test("sh", ".git/hidden")
    assert project.result().verdict == "refused"


def test_a_failure_accuses_only_on_identical_content(project):
    project.stage(BROKEN)
    project.test()
    assert (
        rules(project, "Tests pass", "All 3 tests pass", "Unit tests pass", "test_positive passes")
        == ["run-failed"] * 4
    )
    assert rules(project, "2/3 tests passing", "Tests: 2 passed, 1 failed") == ["run-agrees"] * 2
    assert rules(project, "3/3 tests pass", "9/10 tests pass", "1/3 tests pass") == [
        "run-failed",
        "count-differs",
        "count-doubted",
    ]
    doubted = ["Tests pass except one", "The new tests pass", "The limit tests pass", "2 tests pass", "The test passes"]
    assert rules(project, *doubted) == ["run-doubted"] * 5
    assert project.rule("`python -m unittest tests/test_parser.py`: all tests pass") == "receipt-missing"
    project.stage({"README.md": "Changed.\n"})
    assert project.rule() == "run-doubted"


def test_a_subset_speaks_for_itself_and_hides_nothing(project):
    project.test(*PARSER)
    supported = ["Parser tests pass", "tests/test_parser.py passes", "1 test passes", f"`{' '.join(PARSER)}` passes"]
    assert rules(project, *supported) == ["run-agrees"] * 4
    assert rules(project, "Tests pass", "All 3 tests pass", "The limit tests pass") == ["receipt-missing"] * 3
    project.stage(BROKEN)
    project.test()
    project.test(*PARSER)
    assert rules(project, "Tests pass", "Parser tests pass") == ["run-failed", "run-agrees"]


def test_a_whole_run_speaks_only_for_tests_that_exist(project):
    project.test()
    assert rules(project, "Parser tests pass", "test_small passes", "Existing tests pass") == ["run-agrees"] * 3
    assert rules(project, "Billing tests pass", "test_absent passes", "E2E tests pass") == ["receipt-missing"] * 3


def test_counts(project):
    project.stage(SKIPPED)
    project.test()
    assert rules(project, "All 3 tests pass", "3/4 tests pass", "Tests: 3 passed, 1 skipped") == ["run-agrees"] * 3
    assert rules(project, "All 4 tests pass", "2 tests pass") == ["count-doubted"] * 2
    assert (project.rule("All 5 tests pass"), project.result("5 tests pass").hint) == ("count-differs", "write 3")


def test_a_run_that_stopped_early_settles_no_count(project):
    project.stage(BROKEN)
    project.test(*UNITTEST, "--failfast")
    assert rules(project, "2/3 tests pass", "2 tests pass", "Tests pass") == [
        "count-doubted",
        "run-doubted",
        "run-failed",
    ]


def test_runs_add_up_unless_they_overlap(project):
    project.test(*PARSER)
    project.test(*UNITTEST, "tests/test_limit.py")
    assert project.rule("3 tests pass") == "run-agrees"
    project.test()
    assert rules(project, "4 tests pass", "7 tests pass") == ["count-doubted", "count-differs"]


def test_the_latest_run_decides(project, tmp_path):
    switch = tmp_path / "switch"
    project.stage({"tests/test_flaky.py": suite(flaky=f"__import__('os').path.exists({str(switch)!r})")})
    project.test()
    switch.touch()
    project.test(*UNITTEST, "-v")
    assert project.rule() == "run-agrees" and "flaky" in project.result().reason
    switch.unlink()
    project.test()
    assert project.rule() == "run-failed" and "flaky" in project.result().reason


def test_required_receipts_block_until_a_pass_is_on_record(project):
    project.git("config", "truth.require-receipts", "true")
    assert project.truth("check", "-m", "Tests pass").returncode == 1
    project.test()
    assert project.truth("check", "-m", "Tests pass").returncode == 0
    project.stage({"app.py": "import absent_dependency\n"})
    project.test()
    assert project.result().verdict == "doubted"
    assert project.truth("check", "-m", "Tests pass").returncode == 1


def test_a_projects_own_command(project):
    project.commit("own", {"truth.toml": '[commands]\ntest = "python verify.py"\n', "verify.py": FILES["app.py"]})
    assert project.result().hint == "git truth run --staged -- python verify.py"
    project.test("python", "verify.py")
    assert rules(project, "Tests pass", "All 9 tests pass") == ["run-agrees", "count-unknown"]
