"""A file's name excuses it only while nothing shows that a run may have used it."""

import shlex
import time

import pytest

from tests.receipts.project import BROKEN, UNITTEST, Project, suite
from truth_git.git.repo import Repo
from truth_git.receipts.record import record


def reading(expression):
    return {"tests/test_input.py": "import glob, os\n" + suite(input=expression)}


@pytest.mark.parametrize(
    ("path", "expression"),
    [
        ("results.json", "open('results.json').read()"),
        ("sample.log", "glob.glob('*.log')"),
        ("logs/day1", "os.listdir('logs')"),
        ("report_eu.xml", """open(f"report_{'eu'}.xml").read()"""),
        (".cache/rates.csv", "open(os.path.join('.cache', 'rates.csv')).read()"),
        ("CHANGELOG.md", "open('CHANGELOG.md').read()"),
        ("htmlcov/page.py", "__import__('htmlcov.page')"),
        ("pkg/venv/create.py", "__import__('pkg.venv.create')"),
    ],
)
def test_an_input_that_looks_like_litter(project, path, expression):
    project.stage(reading(expression))
    project.write({path: "1"})
    assert project.test().returncode == 0
    assert project.rule() == "receipt-stale" and path in project.result().reason
    project.git("add", path)
    assert project.rule() == "run-agrees"
    project.stage({path: "("})
    assert project.rule() == "receipt-stale"


def test_an_input_that_was_not_there_is_not_excused_when_staged(project):
    project.stage(reading("not os.path.exists('report.json')"))
    project.test()
    project.stage({"debug.log": "", "junit.xml": ""})
    assert project.rule() == "run-agrees"
    project.stage({"report.json": ""})
    assert project.rule() == "receipt-stale"


def test_what_tools_and_the_run_leave_about_spoils_nothing(project):
    project.stage(reading("open('app.log', 'a').write('x')") | {"setup.py": "open('README.md')"})
    project.write({"env/pyvenv.cfg": "", "env/lib/x.py": "", "out/CACHEDIR.TAG": "", "out/made.rs": "", "old.log": ""})
    project.write({"a.o": "", "tool": b"\x7fELF", "coverage/lcov.info": "", "coverage/sorter.js": ""})
    (project.path / "tool").chmod(0o755)
    project.git("worktree", "add", "-q", "other")
    project.write({"app.log": ""})
    project.test()
    project.write({"README.md": "Better."})
    project.git("add", "README.md")
    assert project.rule() == "run-agrees"
    assert project.receipts()[0]["disturbed"] == []


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"pytest.ini": "[pytest]\naddopts = --doctest-glob=*.md\n"}, "python -m pytest"),
        ({}, "python -m pytest --doctest-glob=*.md"),
        ({"Makefile": "test:\n\tpython -m doctest README.md\n"}, "make test"),
    ],
)
def test_prose_that_is_tested(project, files, command):
    project.stage(files | {"README.md": ">>> 1\n1\n"})
    project.test(*command.split())
    assert project.rule() == "run-agrees"
    project.stage({"README.md": ">>> 1\n2\n"})
    assert project.rule() == "receipt-stale"


def test_files_of_other_repositories(project, tmp_path):
    inner = Project.init(tmp_path / "inner")
    inner.commit("start", {"x.py": ""})
    project.git("-c", "protocol.file.allow=always", "submodule", "add", str(inner.path), "sub")
    for files, rule in (({"sub/__pycache__/x.pyc": ""}, "run-agrees"), ({"sub/new.py": ""}, "receipt-stale")):
        project.stage(files | {"app.py": f"LIMIT = {len(rule)}\n"})
        project.test()
        assert project.rule() == rule
    project.write({"sub/new.py": None})
    Project.init(project.path / "nested").write({"m.py": ""})
    project.test()
    assert "held files that are in no commit" in project.result().reason


@pytest.mark.parametrize(("attribute", "rule"), [("text=auto", "receipt-stale"), ("text eol=crlf", "run-agrees")])
def test_line_ends_that_git_drops(project, attribute, rule):
    project.stage({".gitattributes": f"*.csv {attribute}\n*.py text\n", "a.csv": "a\r\n", "app.py": "LIMIT = 1\r\n"})
    project.test()
    assert project.rule() == rule


RECORD = "git truth record --status 0 --output"
RUN = shlex.join(UNITTEST)


@pytest.mark.parametrize(
    ("then", "rule"),
    [
        (f"{RECORD} ../log", "run-agrees"),
        (f"{RECORD} - < ../log", "run-agrees"),
        (f"cat ../log | {RECORD} -", "run-agrees"),
        (f"(sleep 2; {RUN} 2>&1) | {RECORD} -", "run-agrees"),
        (f"git rm -q tests/test_parser.py; touch tests/x.log; {RECORD} ../log", "receipt-stale"),
        (f"git rm -qf extra.py; {RECORD} ../log", "receipt-stale"),
        (f"echo >> app.py; git add app.py; {RECORD} - < ../log", "receipt-stale"),
        (f"echo >> app.py; git commit -qam x; cat ../log | {RECORD} -", "receipt-stale"),
        (f"echo >> report.json; git add -u; {RECORD} ../log", "receipt-stale"),
    ],
)
def test_what_changed_after_a_log_was_written(tmp_path, project, then, rule):
    if "extra.py" in then or "report.json" in then:
        project.stage({"extra.py": "", "report.json": ""})
    time.sleep(0.02)
    done = project.run(
        "sh", "-c", f"{RUN} > ../log 2>&1; sleep 0.02; {then} -- {RUN}", env={"PYTHONDONTWRITEBYTECODE": "1"}
    )
    assert done.returncode == 0, done.stderr
    assert project.rule() == rule


@pytest.mark.parametrize(
    ("then", "counts"),
    [
        ("git add -A && git commit -m x", True),
        ("rm -rf .pytest_cache /tmp/x; ruff format --check; echo done > out.log", True),
        ("python fix.py", False),
        ('python -c \'open("app.py", "w")\'', False),
        ("ruff check --fix", False),
        ("black .", False),
        ("echo {} > config.json", False),
        ("make generate", False),
    ],
)
def test_what_a_reported_command_went_on_to_do(project, then, counts):
    output = project.run(*UNITTEST).stderr
    with Repo.discover(project.path) as repo:
        record(repo, f"{RUN} && {then}", 0, output)
    assert project.rule() == ("run-agrees" if counts else "receipt-missing")


def test_a_timed_command_may_go_on_to_what_changes_nothing(project):
    time.sleep(0.02)
    began, output = time.time(), project.run(*UNITTEST, env={"PYTHONDONTWRITEBYTECODE": "1"}).stderr
    with Repo.discover(project.path) as repo:
        record(repo, f"{RUN} && python demo.py", 0, output, began=began)
        assert project.rule() == "run-agrees"
        project.stage({"tests/test_parser.py": None} | BROKEN)
        assert "tests/test_parser.py" in record(repo, f"{RUN} && python demo.py", 0, output, began=began).disturbed
