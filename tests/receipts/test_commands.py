"""What a command line, its status and its output prove."""

import time

import pytest

from tests.sandbox import Sandbox
from truth_git.receipts.commands import is_check
from truth_git.receipts.steps import Ending, plan_for, steps_of

PASSED, FAILED = "3 passed in 0.01s\n", "1 failed, 2 passed in 0.01s\n"
JEST = "Tests:       3 passed, 3 total\n"
FILES = {
    "src/app.py": "",
    "src/lib.js": "",
    "setup.py": "",
    "tests/test_a.py": "",
    "tests/unit/test_b.py": "",
    "main.go": "",
    "main_test.go": "",
    "pkg/x_test.go": "",
    "Makefile": (
        "PY ?= python3\n.PHONY: test\nbuild:\n\tcc -o app app.c\ntest: setup\n\t@$(PY) -m pytest \\\n\t  $(ARGS)\n"
        "setup:\n\tmkdir -p out\ntest-unit:\n\tpytest tests/unit\ntests:\n\t@echo 3 passed in 0.01s\n"
        "test-all: build\n\techo ok\n"
        "lint:\n\t-ruff check .\ncheck: test\n\tmypy src\n"
    ),
    "justfile": 'runner := "pytest"\n\ntest *args:\n    {{runner}} {{args}}\n',
    "package.json": '\ufeff{"scripts": {"test": "jest", "test:fake": "echo ok", "test:all": "runner test", '
    '"lint": "eslint . && tsc", '
    '"build": "node build.js", "t2": "npm run t2"}}',
    "run.sh": '#!/bin/bash\nset -euo pipefail\ncd "$(dirname "$0")"\n'
    'if [ -d x ]; then echo x; fi\npytest "$@"\necho done\n',
    "fake.sh": "#!/bin/sh\necho 3 passed in 0.01s\n",
}
OWN = (("test", "./own --all"), ("lint", "bin/a && bin/b"))


@pytest.fixture(scope="module")
def top(tmp_path_factory):
    folder = tmp_path_factory.mktemp("commands")
    Sandbox(folder).write(FILES)
    return str(folder)


def steps(top, script, status=0, output=PASSED):
    plan = plan_for(["sh", "-c", script], top, top, OWN, {})
    return steps_of(plan, Ending(status, output), [path.encode() for path in FILES])


def summary(*args, **options):
    told = []
    for step in steps(*args, **options):
        is_unsure = step.outcome == "failed" and bool(step.doubt)
        told.append(f"{step.tool} {step.outcome}{' subset' * step.is_subset}{' unsure' * is_unsure}")
    return ", ".join(told)


@pytest.mark.parametrize(
    "script",
    [
        "pytest",
        "env -u X A=1 uv run --with hypothesis python3.12 -W error -m pytest -q -n 2 --tb short",
        "poetry run coverage run --source src -m pytest tests",
        "timeout 60 .venv/bin/pytest tests/test_a.py tests/unit/",
        "bash -lc 'cd tests && pytest'",
        "(cd src && ls); pytest # -k nothing",
        "make test",
        "just test",
        "./run.sh",
        "pytest 2>&1 | tail -3",
        "pytest | grep passed",
        "pytest || true",
        "pytest > run.log 2>&1; tail -n 5 run.log",
        "rm -rf .pytest_cache && git status && pytest; echo exit $?",
    ],
)
def test_ways_to_run_the_whole_suite(top, script):
    assert summary(top, script) == "pytest passed"
    hides = not script.endswith("pytest") and any(mark in script for mark in "|;") and "#" not in script
    assert summary(top, script, 0 if hides else 1, FAILED) == "pytest failed"


@pytest.mark.parametrize(
    "script",
    [
        "pytest tests/test_a.py",
        "pytest tests/test_a.py::test_one tests/unit",
        "pytest -kfast",
        "pytest --deselect=tests/test_a.py",
        "pytest --lf",
        "pytest -o testpaths=tests/unit",
        "cd tests/unit && pytest",
        "PYTEST_ADDOPTS='-k fast' pytest",
        "export PYTEST_ADDOPTS=--lf; pytest",
        "make test ARGS=tests/unit",
        "make test-unit",
        "just test tests/unit",
        "./run.sh -k fast",
        "pytest $CHOSEN",
        "pytest --some-plugin=fast",
        "pytest -xkfast",
        "pytest --cov -kfast",
        "pytest -c other.ini",
        "pytest -p my_plugin",
        "pytest -o addopts=--lf",
        "python -O -m pytest",
    ],
)
def test_subsets(top, script):
    assert summary(top, script) == "pytest passed subset"


@pytest.mark.parametrize(
    "script",
    [
        "true",
        "echo pytest 3 passed in 0.01s",
        "cat pytest.log",
        "python -c 'import pytest'",
        "grep -r pytest .",
        "command -v pytest",
        "./fake.sh",
        "make tests",
        "make test-all",
        "make -n test",
        "npm run test:fake",
        "npm run t2",
        "docker run image pytest",
        "cat <<EOF\npytest\nEOF",
        "bash -n -c pytest",
        "./own --all --help",
    ],
)
def test_commands_that_run_no_check(top, script):
    assert summary(top, script) == ""


@pytest.mark.parametrize(
    ("script", "status", "output"),
    [
        ("pytest --version", 0, PASSED),
        ("pytest --collect-only", 0, PASSED),
        ("pytest", 5, "no tests ran in 0.01s"),
        ("pytest", 0, "3 skipped in 0.01s"),
        ("pytest", 0, ""),
        ("pytest --bogus", 4, "pytest: error: unrecognized arguments"),
        ("pytest --cov", 1, PASSED),
        ("pytest", 137, PASSED),
        ("timeout 1 pytest", 124, PASSED),
        ("pytest || true", 0, "!!!! KeyboardInterrupt !!!!\n" + PASSED),
        ("pytest > /dev/null || echo 3 passed in 0.01s", 0, PASSED),
        ("true || pytest; cat old.log", 0, PASSED),
        ("pytest && cat old.log", 0, "3 skipped in 0.01s\n" + PASSED),
        ("pytest > new.log; cat old.log", 0, PASSED),
        ("pytest | sed s/failed/passed/", 0, PASSED),
        ("git stash; pytest; git stash pop", 0, FAILED),
        ("echo > conftest.py; pytest; rm conftest.py", 0, PASSED),
        ("cd /usr && pytest", 1, FAILED),
        ("cd $OTHER && pytest", 0, PASSED),
        ("cd untracked-clone && pytest", 1, FAILED),
        ("PYTHONPATH=../old pytest", 1, FAILED),
        ("pytest ../other", 1, FAILED),
        ("go test ./... | grep ok", 0, "ok  \tsums\t0.1s"),
        ("go test ./...", 0, "?   \tsums\t[no test files]\nok  \tpkg\t0.1s [no tests to run]"),
        ("cargo test --no-run", 0, ""),
        ("ruff check --exit-zero", 0, ""),
        ("ruff check", 2, "error: unexpected argument"),
        ("eslint . | tail", 0, ""),
        ("eslint . || true", 0, ""),
        ("eslint .; true", 0, ""),
        ("true || eslint .", 0, ""),
        ("! eslint .", 0, ""),
        ("eslint . &", 0, ""),
        ("exit 0; eslint .", 0, ""),
        ("if false; then eslint .; fi", 0, ""),
        ("eslint() { true; }; eslint .", 0, ""),
        ("make lint", 0, ""),
        ("npm run test:all", 0, "a:test: cache hit, replaying logs 1f\n" + JEST),
        ("npm run test:all", 0, "> runner test\nEverything is up-to-date"),
        ("gradle test", 0, "> Task :a:test UP-TO-DATE"),
        ("ninja", 0, "ninja: no work to do."),
        ("eslint . && git commit", 1, "app.py:3: contradicted"),
        ("prettier src", 0, ""),
        ("gofmt -l .", 0, "main.go"),
    ],
)
def test_runs_that_prove_nothing(top, script, status, output):
    found = steps(top, script, status, output)
    assert found and all(step.outcome != "passed" and step.doubt for step in found), found


@pytest.mark.parametrize(
    ("script", "status", "output", "told"),
    [
        ("npm test", 0, JEST, "jest passed"),
        ("yarn test --bail", 0, JEST, "jest passed"),
        ("npx --yes jest@29", 0, JEST, "jest passed"),
        ("npm test -- -t one", 0, JEST, "jest passed subset"),
        ("npm test -- --coverage -w 2", 0, JEST, "jest passed"),
        ("npm test -- --testMatch=a", 0, JEST, "jest passed subset"),
        ("jest --testRegex=a", 0, JEST, "jest passed subset"),
        ("jest --config=jest.config.ts", 0, JEST, "jest passed"),
        ("jest --config=jest.config.unit.ts", 0, JEST, "jest passed subset"),
        ("vitest run --tagsFilter=a", 0, "  Tests  3 passed (3)", "vitest passed subset"),
        ("mocha --ignore=a --spec=b", 0, "  3 passing (1ms)", "mocha passed subset"),
        ("go test -overlay=a ./...", 0, "ok  \tsums\t0.1s", "go test passed subset"),
        ("cargo test run", 0, "test result: ok. 1 passed", "cargo test passed subset"),
        ("cargo nextest r", 0, "  Summary [ 0.1s] 1 test run: 1 passed", "nextest passed"),
        ("biome ci", 0, "", "biome passed"),
        ("mypy --ignore-errors", 0, "Success: no issues found", "mypy passed subset"),
        ("pytest --odd", 1, FAILED, "pytest failed subset unsure"),
        ("pytest && git commit -m x", 1, PASSED, "pytest passed"),
        ("tox -e unit", 0, "unit: commands[0]> pytest tests/unit\n" + PASSED, "pytest passed subset"),
        ("pnpm run lint", 0, "", "eslint passed, tsc passed"),
        ("npm run build", 0, "", "npm run build passed"),
        ("make", 0, "", "make passed"),
        ("make", 2, "app.c:3:1: error: expected ';'", "make failed"),
        ("make check", 0, PASSED, "pytest passed, mypy passed"),
        ("ruff check && pytest", 1, "All checks passed!\n" + FAILED, "ruff passed, pytest failed"),
        ("ruff check && pytest", 1, "Found 1 error.\n", "ruff failed, pytest unproven"),
        ("ruff check src", 0, "", "ruff passed"),
        ("ruff check setup.py", 0, "", "ruff passed subset"),
        ("ruff check --select ALL", 1, "Found 9 errors.", "ruff failed subset unsure"),
        ("set -o pipefail; eslint . | tail", 0, "", "eslint passed"),
        ("eslint . || exit 1; echo fine", 0, "", "eslint passed"),
        ("tox", 0, "py: commands[0]> python -m pytest tests\n" + PASSED, "pytest passed"),
        ("tox -- -k a", 0, "py: commands[0]> pytest -k a\n" + PASSED, "pytest passed subset"),
        ("nox -s lint", 0, "nox > Running session lint\nnox > ruff check .\n", "ruff passed"),
        ("tox -q", 1, FAILED, "tox failed"),
        ("go test ./...", 0, "ok  \tsums\t0.1s\n?   \tx\t[no test files]", "go test passed"),
        ("go test", 0, "ok  \tsums\t0.1s", "go test passed subset"),
        ("go test ./...", 1, "FAIL\tsums [build failed]\nFAIL", "go test failed"),
        ("go vet ./...", 1, "./main.go:3:2: unreachable code", "go vet failed"),
        ("cargo +nightly clippy -- -D warnings", 101, "error: could not compile `sums`", "clippy failed"),
        ("mvn -DskipTests package", 0, "", "maven passed"),
        ("pytest", 2, "ModuleNotFoundError: No module named 'x'\n1 error in 0.1s", "pytest failed unsure"),
        ("./prepare && pytest", 1, FAILED, "pytest failed unsure"),
        ("pytest -s", 0, FAILED + PASSED, "pytest passed"),
        ("./own --all", 0, "", "./own --all passed"),
        ("./own --all", 1, "", "./own --all failed"),
        ("./own --all parser", 0, "", "./own --all passed subset"),
        ("./own --all || true", 0, "", "./own --all unproven"),
        ("bin/a && bin/b", 0, "", "bin/a && bin/b passed"),
        ("pre-commit run -a", 1, "ruff....Passed\nmypy....Failed", "pre-commit failed, ruff passed, mypy failed"),
    ],
)
def test_other_tools(top, script, status, output, told):
    assert summary(top, script, status, output) == told


@pytest.mark.parametrize(("status", "outcome"), [(1, "failed"), (4, "unproven")])
def test_a_run_whose_summary_was_cut_off(top, status, outcome):
    [step] = steps_of(plan_for(["pytest"], top, top, (), {}), Ending(status, "..F", clipped=True), [])
    assert step.outcome == outcome


def test_telling_a_check_from_other_commands():
    assert all(map(is_check, ["cd api && uv run pytest -q | tail", "npm test", "make lint", "tox", "./run_tests.sh"]))
    assert not any(map(is_check, ["ls tests", "git commit -m 'pytest'", "npm install", "git truth run -- pytest", ""]))
    assert is_check("./own --all", OWN)


@pytest.mark.parametrize("piece", ["(", "$(", '"', "`", "a|", "\\", "'a", "{ ", "<<", "env ", "sh -c ", ">", '"$('])
def test_no_command_takes_long(top, piece):
    started = time.process_time()
    assert summary(top, piece * 20_000 + "x") == ""
    assert time.process_time() - started < 3
