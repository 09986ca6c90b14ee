"""What is said after a run has failed: that it passed, which test failed, or that it always did."""

import shutil

import pytest

from tests.receipts.project import BROKEN, suite

OLD = "Tests pass, apart from a pre-existing failure"


def verdicts(project, text, **options):
    results = project.report(f"Work\n\n{text}", **options).results
    return " ".join(result.verdict for result in results if result.kind == "runs")


PASSES = [
    "Tests pass and none was skipped.",
    "Tests: 3/3 ✓",
    "**Tests**: 3 passed, 0 failed",
    "3/3 PASSED",
    "- [x] `python -m unittest`",
    "| Check | Result |\n|---|---|\n| Unit tests | ✅ 3 passed |",
    "The test suite ran successfully.",
    "No failing tests.",
    "All checks are green.",
    "_All three tests pass_",
    "None of the tests fail.",
    "Passed: 3, Failed: 0",
    "`python -m unittest` exits 0, as it should.",
    "I've run the suite and everything passed.",
    "## Tests\n\nAll passing",
    "Tests:\n- ✅ 3/3",
    "| Suite | Passed | Failed |\n|-|-|-|\n| unittest | 3 | 0 |",
    "| ✅ | `python -m unittest` |",
]
HINTS = ["I ran the tests.", "Verified with `python -m unittest`."]
SWEEPING = ["No regressions.", "Everything passes."]


def test_every_wording_follows_the_run(project):
    assert {verdicts(project, text) for text in PASSES + HINTS} == {"refused"}
    assert {verdicts(project, text) for text in SWEEPING} == {""}
    project.test()
    assert {text: verdicts(project, text) for text in PASSES + HINTS} == dict.fromkeys(PASSES + HINTS, "supported")
    project.stage(BROKEN)
    project.test()
    assert {text: verdicts(project, text) for text in PASSES} == dict.fromkeys(PASSES, "contradicted")
    assert {verdicts(project, text) for text in HINTS + SWEEPING} == {"doubted"}
    assert verdicts(project, "I ran the tests. 1 fails.") == "supported"
    assert verdicts(project, "5/5 passed") == "doubted"
    assert not project.report("- [ ] Tests pass").results


def test_saying_that_none_was_skipped(project):
    project.stage({"tests/test_later.py": suite(later="self.skipTest('later')")})
    project.test()
    assert verdicts(project, PASSES[0]) == "doubted"


def test_a_named_failure(project):
    project.test()
    assert verdicts(project, "test_small is failing") == ""
    project.stage(BROKEN)
    project.test()
    assert verdicts(project, "All tests pass except test_positive") == "supported"
    assert verdicts(project, "The only failure is in tests/test_limit.py") == "supported"
    assert verdicts(project, "The only failure is test_small") == "contradicted"
    assert verdicts(project, "test_small fails") == "doubted"
    assert verdicts(project, "test_small and test_positive still fail") == "doubted supported"


@pytest.mark.parametrize(("before", "said"), [("1", "doubted contradicted"), ("-555", "supported")])
def test_the_printed_command_settles_whether_a_failure_is_old(project, before, said):
    project.commit("before", {"app.py": f"LIMIT = {before}\n"})
    project.stage(BROKEN)
    project.test()
    unknown = project.result("The failure is pre-existing")
    assert unknown.rule == "base-untested"
    project.run("sh", "-c", unknown.hint)
    assert verdicts(project, OLD) == said
    project.commit("after")
    assert verdicts(project, OLD, commit="HEAD") == said


def test_old_failures_that_are_only_doubted(project):
    project.test()
    project.stage(BROKEN)
    project.test()
    assert verdicts(project, "test_positive was already failing on main") == "doubted"
    assert verdicts(project, "That is a pre-existing flaky failure") == "doubted"
    project.stage({"app.py": "LIMIT = 1\n", "tests/test_new.py": suite(even="app.LIMIT == 2")})
    project.test()
    assert verdicts(project, "The failure is pre-existing") == "doubted"


def test_an_old_failure_does_not_cover_a_new_one(project):
    project.commit("before", {"tests/test_old.py": suite(old="False")})
    project.test()
    project.stage({"app.py": "LIMIT = 22\n"})
    project.test()
    assert verdicts(project, "No regressions.") == ""
    project.stage(BROKEN)
    project.test()
    assert verdicts(project, "The failures are pre-existing") == verdicts(project, "No regressions.") == "doubted"
    assert verdicts(project, "test_old is a pre-existing failure") == "supported"
    assert verdicts(project, "test_positive is a pre-existing failure") == "contradicted"


@pytest.mark.skipif(not shutil.which("cc"), reason="cc is not installed")
@pytest.mark.parametrize(
    ("script", "source", "verdict"),
    [
        ("cc -fsyntax-only a.c", "int a;", "supported"),
        ("cc -fsyntax-only a.c", "int", "contradicted"),
        ("cc -fsyntax-only a.c; echo done", "int", "doubted"),
        ("echo built", "int", "refused"),
    ],
)
def test_a_build_script_counts_by_its_name(project, script, source, verdict):
    project.stage({"ci/build.sh": script, "a.c": source})
    project.test("sh", "ci/build.sh")
    assert verdicts(project, "The build was successful") == verdict


def test_a_test_script_counts_by_its_name(project):
    for files, verdict in (({}, "supported"), (BROKEN, "contradicted")):
        project.stage(files | {"run_tests.py": "import app; exit(app.LIMIT < 0)", "deploy_test.sh": "python app.py"})
        project.test("sh", "deploy_test.sh")
        assert verdicts(project, "Tests pass") == "refused"
        project.test("python", "run_tests.py")
        assert verdicts(project, "Tests pass") == verdict
