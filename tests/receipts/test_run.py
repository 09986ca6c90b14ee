"""`run` gets in nobody's way, and `record` and the pre-commit hook keep the same receipts."""

import contextlib
import os
import pty
import select
import signal
import subprocess
import sys
import time
import venv

import pytest

from tests.receipts.project import BROKEN, UNITTEST
from truth_git.git.repo import Repo
from truth_git.receipts.process import startable
from truth_git.receipts.receipt import Figure
from truth_git.receipts.record import record
from truth_git.receipts.runner import run
from truth_git.receipts.store import waiting_mark
from truth_git.settings import Settings

COUNTS_SIGNALS = """
import signal, time
seen = []
signal.signal(signal.SIGINT, lambda *_: seen.append(1))
print("ready", flush=True)
for _ in range(2000):
    if seen: break
    time.sleep(0.01)
time.sleep(0.5)
print("signals", len(seen))
"""


@pytest.fixture(autouse=True)
def interruptible():
    """A suite that was started in the background ignores SIGINT, and `run` would rightly inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def start(project, script, **options):
    options = {"stdout": subprocess.PIPE, "start_new_session": True, **options}
    return subprocess.Popen(["git", "truth", "run", "python", "-c", script], cwd=project.path, **options)


def test_streams_status_and_folder_pass_through(project):
    done = project.test("sh", "-c", "cat; basename $PWD; printf '\\377' >&2; exit 7", stdin="in\n", cwd="tests")
    assert (done.returncode, done.stdout, done.stderr) == (7, "in\ntests\n", "\udcff")


def test_commands_that_cannot_start(project):
    missing = project.test("no-such-program")
    assert (missing.returncode, missing.stderr) == (127, "git truth: no-such-program: command not found\n")
    assert project.test("./app.py").returncode == 126
    assert project.receipts() == []


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_a_signal_arrives_once(project, send):
    with start(project, COUNTS_SIGNALS) as process:
        assert process.stdout.readline() == b"ready\n"
        send(process.pid, signal.SIGINT)
        assert process.stdout.read() == b"signals 1\n"


def test_an_interrupted_run_is_no_pass(project):
    script = "python -m unittest; echo ready; sleep 30"
    words = ["git-truth", "run", "sh", "-c", script]
    with subprocess.Popen(words, cwd=project.path, stdout=subprocess.PIPE, start_new_session=True) as process:
        process.stdout.readline()
        os.killpg(process.pid, signal.SIGTERM)
    assert process.returncode == -signal.SIGTERM
    assert "interrupted" in project.result().reason


def test_a_terminal_stays_a_terminal(project):
    ours, theirs = pty.openpty()
    script = "import os; print([os.isatty(fd) for fd in range(3)], input())"
    with start(project, script, stdin=theirs, stdout=theirs, stderr=theirs):
        os.close(theirs)
        os.write(ours, b"typed\n")
        shown = b""
        with contextlib.suppress(OSError):
            while select.select([ours], [], [], 30)[0] and (chunk := os.read(ours, 1000)):
                shown += chunk
    os.close(ours)
    assert b"[True, True, True] typed\r\ngit truth: receipt " in shown


def test_a_reader_that_leaves_stops_the_command(project):
    assert project.run("sh", "-c", "git-truth run yes | head -1").stdout == "y\n"


def test_what_the_command_leaves_running_is_not_waited_for(project, tmp_path):
    log, gate = tmp_path / "log", tmp_path / "gate"
    script = f"(until [ -e {gate} ]; do sleep 0.05; done; echo late) & echo early"
    with log.open("w") as file:
        subprocess.run(["git-truth", "run", "sh", "-c", script], cwd=project.path, stdout=file, stderr=file, timeout=30)
    gate.touch()
    deadline = time.monotonic() + 20
    while log.read_text() != "early\nlate\n":
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_much_output_takes_little_memory(project):
    words = ["git-truth", "run", "sh", "-c", "head -c 400000000 /dev/zero; python -m unittest"]
    probe = "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=-3, stderr=-2);"
    probe += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    assert int(project.run("python", "-c", probe, *words).stdout) < 100_000 * (1024 if sys.platform == "darwin" else 1)
    assert project.rule() == "run-agrees"


def test_no_secret_output_or_variable_is_stored(project):
    script = "echo raw-$((40+2)); API_TOKEN=hunter2hunter2 python -m unittest # https://me:s3cr3tpass@example.test"
    project.test("sh", "-c", script, env={"COLOUR": "ultramarine"})
    stored = b"".join(path.read_bytes() for path in (project.path / ".git/truth").rglob("*") if path.is_file())
    assert b"unittest" in stored
    assert not any(text in stored for text in (b"raw-42", b"hunter2", b"s3cr3tpass", b"ultramarine"))


@pytest.mark.filterwarnings("ignore:the check was not recorded")
def test_receipts_wait_while_the_ledger_cannot_be_written(project):
    project.write({".git/truth/ledger.db": "no database" * 100, ".git/truth/tmp": "in the way", "notes.md": "x"})
    done = project.test()
    assert done.returncode == 0 and "the receipt waits in" in done.stderr
    assert project.rule() == "run-agrees"
    project.write({".git/truth/ledger.db": None, ".git/truth/tmp": None})
    project.test("true")
    assert waiting_mark(Repo.discover(project.path)) == ""
    assert [receipt["command"] for receipt in project.receipts()] == ["true", "python -m unittest"]
    assert project.rule() == "run-agrees"


def test_a_second_reader_sees_the_output(project):
    class Reader:
        seen = b""

        def feed(self, stream, chunk):
            self.seen += chunk

        def figures(self):
            return [Figure("speed", self.seen.decode().strip(), "ms")]

    with Repo.discover(project.path) as repo:
        run(repo, Settings(), ["echo", "12"], print, reader=Reader())
    assert project.receipts()[0]["figures"] == [{"label": "speed", "value": "12", "unit": "ms"}]


def test_recording_output(project):
    project.run("sh", "-c", "python -m unittest > result 2>&1")
    done = project.truth("record", "--status", "0", "--output", "result", "--", *UNITTEST)
    assert done.returncode == 0 and "3 passed" in done.stdout
    assert project.receipts()[0]["how"] == "reported"
    assert project.rule() == "run-agrees" and "reported" in project.result().reason

    project.write(BROKEN)
    project.git("add", "app.py")
    project.truth("record", "--status", "0", "--output", "result", "--", *UNITTEST)
    assert project.rule() == "receipt-stale"


def test_recording_for_an_agent_that_gives_no_status(project):
    project.stage(BROKEN)
    output = project.run(*UNITTEST).stderr
    with Repo.discover(project.path) as repo:
        record(repo, "python -m unittest", None, "")
        record(repo, "python -m unittest", 1, output, cwd=str(project.path.parent))
        assert project.result().verdict == "refused"
        record(repo, "python -m unittest 2>&1 | tail", None, output)
    assert project.rule() == "run-failed"


def test_recording_a_junit_report(project):
    cases = '<testcase name="a"/><testsuite><testcase name="b"><failure/></testcase></testsuite>'
    project.write(
        {"r.xml": f'\ufeff<testsuites><testsuite tests="9">{cases}</testsuite></testsuites>', "bad.log": "<a"}
    )
    assert project.truth("record", "--junit", "r.xml").returncode == 0
    assert (project.rule(), project.rule("1/2 tests pass")) == ("run-failed", "run-agrees")
    for arguments in (["--junit", "bad.log"], ["--junit", "absent.xml"], ["--", "pytest"]):
        done = project.truth("record", *arguments)
        assert done.returncode == 2 and len(done.stderr.splitlines()) == 1


def test_the_pre_commit_hook_uses_the_projects_interpreter(project):
    venv.create(project.path / ".venv", symlinks=True)
    script = "import os, sys; print(sys.prefix, os.environ.get('GIT_INDEX_FILE'))"
    env = ["env", "-u", "VIRTUAL_ENV", "-u", "VIRTUAL_ENV_PROMPT", "GIT_INDEX_FILE=.git/index"]
    done = project.run(*env, "git-truth", "hook", "run", "python", "-c", script)
    assert done.stdout == f"{project.path / '.venv'} None\n"
    project.write(BROKEN)
    project.git("add", "app.py")
    assert project.truth("hook", "run", *UNITTEST).returncode == 1
    assert project.rule() == "run-failed"


def test_a_batch_file_is_found_on_windows(tmp_path, monkeypatch):
    (tmp_path / "npm.cmd").touch(0o755)
    monkeypatch.setenv("PATHEXT", ".exe" + os.pathsep + ".cmd")
    monkeypatch.setattr(sys, "platform", "win32")
    assert startable(["npm", "test"], {"PATH": str(tmp_path)}) == [str(tmp_path / "npm.cmd"), "test"]


def test_a_plain_run_imports_no_click(project, tmp_path):
    done = project.test("true", env={"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "truth_git.ledger.store" in imported
    assert not imported & {"click", "sqlalchemy", "cryptography", "dataclasses"}
    outside = project.test("true", cwd=tmp_path)
    assert outside.returncode == 2 and outside.stderr.count("\n") == 1
