"""`run --isolated` and `run --prove`."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.receipts.project import BROKEN, suite
from truth_git.receipts.sandbox import find_sandbox, is_mounting

needs_bubblewrap = pytest.mark.skipif(not is_mounting(find_sandbox()[0]), reason="bubblewrap does not work here")
CLAIM = "The new test fails without the fix"
FIX = {"app.py": "LIMIT = 22\n"}
REAL_TEST, IDLE_TEST = ({"tests/test_new.py": suite(new=check)} for check in ("app.LIMIT == 22", "app.LIMIT"))


def state(project):
    files = [path for path in project.path.rglob("*") if path.is_file() and ".git" not in path.parts]
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in [*files, project.path / ".git/index"]}


@pytest.fixture
def no_sandbox(tmp_path):
    folder = tmp_path / "bin"
    folder.mkdir()
    (folder / "git").symlink_to(shutil.which("git"))
    return {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{folder}"}


@needs_bubblewrap
def test_only_what_is_staged_is_tested(project):
    project.stage(FIX)
    project.write(BROKEN | {"tests/test_untracked.py": suite(no="False")})
    before = state(project)
    assert project.test(options=["--isolated"]).returncode == 0
    assert project.rule("All 3 tests pass") == "run-agrees"
    assert state(project) == before


@needs_bubblewrap
def test_nothing_gets_out(project, tmp_path):
    project.write({"node_modules/left/index.js": "kept"})
    with socket.create_server(("127.0.0.1", 0)) as server:
        connects = f"import socket; print(socket.socket().connect_ex({server.getsockname()}) == 0)"
        assert project.test("python", "-c", connects).stdout == "True\n"
        assert project.test("python", "-c", connects, options=["--isolated"]).stdout == "False\n"
    targets = [tmp_path / "out", "new.py", ".git/new", "node_modules/left/new"]
    script = f"pwd; cat node_modules/left/index.js; touch {' '.join(map(str, targets))}"
    assert project.test("sh", "-c", script, options=["--isolated"]).stdout == f"{project.path}\nkept"
    assert not any((project.path / target).exists() for target in targets)
    assert project.test("no-such-program", options=["--isolated"]).returncode == 127


def test_with_no_sandbox_nothing_runs(project, no_sandbox):
    done = project.test("python", "-c", "print('ran')", options=["--isolated"], env=no_sandbox)
    assert (done.returncode, done.stdout) == (2, "") and "nothing was run" in done.stderr


@needs_bubblewrap
@pytest.mark.parametrize(("test", "rule"), [(REAL_TEST, "proof-holds"), (IDLE_TEST, "proof-fails")])
def test_proving_through_an_editable_install(project, test, rule):
    project.commit("move", {"app.py": None, "src/app.py": "LIMIT = 1\n", ".gitignore": ".venv\n"})
    venv.create(project.path / ".venv", symlinks=True)
    [site] = project.path.glob(".venv/lib/*/site-packages")
    (site / "app.pth").write_text(str(project.path / "src"))
    project.stage({"src/app.py": FIX["app.py"]} | test)
    assert project.test(".venv/bin/python", "-m", "unittest", options=["--prove"]).returncode == 0
    assert (project.rule(CLAIM), project.rule()) == (rule, "run-agrees")

    shutil.copy(project.path / "src/app.py", site)
    project.test(".venv/bin/python", "-m", "unittest", options=["--prove"])
    assert project.rule(CLAIM) == "proof-doubted"


@pytest.mark.parametrize(("test", "rule"), [(REAL_TEST, "proof-holds"), (IDLE_TEST, "proof-doubted")])
def test_proving_with_no_sandbox(project, no_sandbox, test, rule):
    project.stage(FIX | test)
    assert project.test(options=["--prove"], env=no_sandbox).returncode == 0
    assert project.rule(CLAIM) == rule


def test_an_old_failure_is_not_the_new_tests(project):
    project.commit("break", BROKEN)
    project.stage(FIX | IDLE_TEST)
    project.test(options=["--prove"])
    assert project.rule(CLAIM) == "proof-doubted"


def test_being_killed_leaves_the_project_as_it_was(project, tmp_path):
    project.stage(FIX | REAL_TEST)
    before = state(project)
    words = ["git-truth", "run", "--prove", "sh", "-c", "grep -q 22 app.py || { echo base; sleep 30; }"]
    options = {"cwd": project.path, "env": os.environ | {"TMPDIR": str(tmp_path)}, "start_new_session": True}
    with subprocess.Popen(words, stdout=subprocess.PIPE, **options) as process:
        assert process.stdout.readline() == b"base\n"
        os.killpg(process.pid, signal.SIGKILL)
    assert state(project) == before
