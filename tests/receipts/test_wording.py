import random

import pytest

from truth_git.message.reader import read
from truth_git.runs import is_cued
from truth_git.runs.wording import admits_failures, claims_in


def claims(text):
    return claims_in(read("Change things\n\n" + text, "commit"))


def spans(text):
    return [("Change things\n\n" + text)[claim.start : claim.end] for claim in claims(text)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Fix the build, tests pass.", ["tests pass"]),
        ("Fix the crash when the list is empty, tests pass", ["tests pass"]),
        ("✅ All 47 tests now pass locally in 1.2s", ["All 47 tests now pass"]),
        ("Verified that the full test suite is green (1,204 tests).", ["full test suite is green (1,204 tests)"]),
        ("Tests: 27 passed, 6 skipped", ["Tests: 27 passed, 6 skipped"]),
        ("- 829/914 passing (up from 818)", ["829/914 passing"]),
        ("All existing tests continue to pass", ["All existing tests continue to pass"]),
        ("ruff, mypy and pytest all pass", ["ruff", "mypy", "pytest all pass"]),
        ("Tests and lint pass", ["Tests", "lint pass"]),
        ("go vet ./... clean; `cargo fmt --check` passes", ["go vet ./... clean", "`cargo fmt --check` passes"]),
        ("Builds cleanly. No lint errors.", ["Builds cleanly", "No lint errors"]),
        ("clippy reports no warnings", ["clippy reports no warnings"]),
        ("I ran the tests and they all pass", ["they all pass"]),
        ("I've run the tests and they pass", ["they pass"]),
        ("Ran the full test suite: 47 passed", ["full test suite: 47 passed"]),
        ("Add the parser and tests, lint and build pass", ["lint", "build pass"]),
        ("Move the code and tests and lint passes", ["lint passes"]),
        ("Passes all tests", ["Passes all tests"]),
        ("The new test fails without the fix", ["fails without the fix"]),
        ("修复解析器，所有 47 个测试均已通过。", ["所有 47 个测试均已通过"]),
        ("编译通过", ["编译通过"]),
        ("Tests pass, and none were skipped", ["Tests pass"]),
        ("- [x] `npm test`\n- ✔️ `make lint` (1.2s)\n- [ ] `tsc`", ["`npm test`", "`make lint`"]),
        ("`make lint` ✅, `cargo test` ✓ (12 passed)", ["`make lint` ✅", "`cargo test` ✓ (12 passed)"]),
        ("Tests: ✅ 12/12", ["Tests: ✅ 12/12"]),
        ("**Build:** success", ["Build:** success"]),
        ("The suite completed successfully", ["suite completed successfully"]),
        ("There is more. No failing tests.", ["No failing tests"]),
        ("`go test ./...`: 0 failures", ["`go test ./...`: 0 failures"]),
        ("The build finished without errors", ["build finished without errors"]),
        ("| Check | Before | After |\n|-|-|-|\n| Lint | ✅ | ❌ |\n| Tests | ❌ | ✅ |", ["Tests | ❌ | ✅"]),
        ("I ran the tests. Tested with `tox`.", ["ran the tests", "Tested with `tox`"]),
        ("Both failures are pre-existing", ["failures are pre-existing"]),
        ("test_a and test_b still fail", ["test_a", "test_b"]),
    ],
)
def test_claims(text, expected):
    assert spans(text) == expected
    assert is_cued(read(text, "reply"))


@pytest.mark.parametrize(
    "text",
    [
        "Pin the clock so that tests pass",
        "Make the tests pass on Windows",
        "Needed for the tests to pass",
        "The tests pass the config to the server",
        "Tests pass `None` here",
        "Tests pass in a fake clock",
        "CI passes",
        "Previously, all tests passed",
        "Tests passed before this change",
        "Not all tests pass",
        "No tests pass yet",
        "Most tests pass",
        "Tests should pass now",
        "Publish only if lint is clean and tests pass",
        "Tests passed because the mock hid the bug",
        "Tests pass only with a warm cache",
        'Reject a message that says "tests pass" with no receipt',
        "Do a second lint pass",
        "Final test pass",
        "Keep the tests clean",
        "Raise the test pass rate",
        "Start from a clean build",
        "The helper builds and compiles",
        "- [ ] Tests pass",
        "Acceptance criteria:\n- All tests pass",
        "The request fails without the fix",
        "确保测试通过",
        "如果编译成功，测试通过",
        "测试通过参数传入",
        "测试未通过",
        "The tests pass, even if the feature was removed",
        "The tests passed, and the bug was shipped",
        "- [x] Tests",
        "- [x] `pytest` is pinned",
        "- ✅ Add tests",
        "Acceptance criteria:\n\n| Tests | ✅ |",
        "Before this change:\n\n| pytest | 3 passed |",
        "```\n| pytest | 3 passed |\n```",
        "The tests successfully reproduce the crash",
        "CI: all checks green",
        "Merge once all checks pass",
        "Nobody ran the tests",
        "I never ran the tests",
        "Ran `pytest --snapshot-update` to regenerate them",
        "Fix the pre-existing failure in test_a",
        "Two pre-existing failures are now fixed",
        "That failure is not pre-existing",
        "The lint failures are pre-existing",
        "A prompt that already failed is retried",
        "Fix 2 failures (test_a, test_b)",
        "test_a fails on Windows",
        "No tests fail when the cache is cold",
        "`pytest` exits 0 even if nothing ran",
        "Each test passes its own clock",
        "Pin the clock, so the tests pass",
        "- Run `pytest`",
    ],
)
def test_what_is_no_claim(text):
    assert spans(text) == []


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("45 out of 47 tests pass", {"passed": 45, "out_of": 47}),
        ("All tests passing: 15/16 (1 known failure)", {"passed": 15, "out_of": 16}),
        ("All 4 parser tests pass", {"passed": 4, "topics": ("parser",), "says_all": True}),
        ("The tests in tests/test_a.py pass", {"topics": ("tests/test_a.py",)}),
        ("Issue #512 tests passing", {"passed": None}),
        ("All 3 suites pass", {"passed": None, "topics": ("those",)}),
        ("Add 3 tests, all passing", {"topics": ("those",)}),
        ("Tests pass on Windows", {"elsewhere": "on Windows"}),
        ("`pytest -k parser`: all tests pass", {"beside": ("pytest -k parser",)}),
        ("Test plan:\n- [x] Tests pass", {"hedge": ""}),
        ("Test plan:\n- Tests pass", {"hedge": "it may be only a plan"}),
    ],
)
def test_what_a_claim_says(text, fields):
    [claim] = claims(text)
    assert {name: getattr(claim, name) for name in fields} == fields


@pytest.mark.parametrize(
    ("text", "admits"),
    [
        ("Tests pass except test_slow", True),
        ("Tests pass. Two pre-existing failures remain.", True),
        ("Tests pass (test_dns fails on main too)", True),
        ("Fix 3 failing tests; tests pass, 0 failed", False),
        ("Fix the failure in the parser. Tests pass.", False),
    ],
)
def test_owning_up(text, admits):
    assert admits_failures(read(text, "commit")) == admits


def test_any_jumble_of_its_words_gives_sound_spans():
    words = (
        "tests test all they pass passes passed green clean is and , ( ) : 3 4/5 of out no errors lint builds go vet"
    )
    words = [
        *words.split(),
        "`pytest -q`",
        "in",
        "test_a",
        "fails without the fix",
        "failed",
        "ran",
        "测试通过",
        "²",
        "./...",
        *["✅", "|", "\n|", "\n- [x]", "verified with", "except", "pre-existing failure", "without", "successfully"],
    ]
    chance = random.Random(1)
    found = 0
    for _ in range(3000):
        text = " ".join(chance.choices(words, k=chance.randint(1, 9)))
        for claim in claims_in(read(text, "commit")):
            found += 1
            assert 0 <= claim.start < claim.end <= len(text), text
    assert found > 100
