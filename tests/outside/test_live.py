import hashlib
import os
import socket
import subprocess
import sys
import time

import psutil
import pytest

from tests.sandbox import Sandbox
from truth_git.live import machine

HOLDS, DIFFERS, DOUBTED = "supported live-holds", "contradicted live-differs", "doubted live-differs"
UNANSWERED = "refused live-unanswered"


@pytest.fixture
def expect(verdicts):
    def compare(expected, repo="."):
        found = {text: " ".join(verdicts(text, repo, ["live"], live=True)) for text in expected}
        assert found == expected

    return compare


@pytest.fixture
def ports():
    """One that listens, and one that is held without listening."""
    with socket.create_server(("127.0.0.1", 0)) as listening, socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield listening.getsockname()[1], held.getsockname()[1]


def test_ports(expect, ports):
    up, down = ports
    expect(
        {
            f"The server is listening on port {up}.": HOLDS,
            f"The app is now running at http://localhost:{down}.": DIFFERS,
            f"Nothing is listening on port {up}.": DIFFERS,
            f"Port {down} is not open.": HOLDS,
            f"Port {up} is free.": DIFFERS,
            f"端口 {up} 正在监听。": HOLDS,
            f"Inside the container, redis is listening on port {down}.": UNANSWERED,
            f"Make sure the server is listening on port {down}.": "",
            f"Is the server listening on port {down}?": "",
            f"## Next steps\n\n- The server is listening on port {down}": "",
            f'It printed "the server is listening on port {down}".': "",
        }
    )


def test_files(expect, tmp_path):
    Sandbox(tmp_path).write({"out/a.txt": "one\ntwo\nthree", "out/b.bin": bytes(12_288), "out/deep/c.txt": ""})
    digest = hashlib.sha256(bytes(12_288)).hexdigest()
    expect(
        {
            "out/a.txt exists.": HOLDS,
            "`out/z.txt` exists.": DIFFERS,
            "z.txt exists.": DOUBTED,
            "out/a.txt no longer exists.": DIFFERS,
            f"{tmp_path}/gone does not exist.": HOLDS,
            "`parse_all` exists.": "",
            "/v1/users exists.": "",
            "out/a.txt has 3 lines.": HOLDS,
            "out/a.txt has 30 lines.": DIFFERS,
            "out/a.txt 有 3 行。": HOLDS,
            "out/b.bin is 12 KB.": HOLDS,
            "out/b.bin is 12,289 bytes.": DIFFERS,
            "out/b.bin is 13 KB.": DOUBTED,
            "out/b.bin is 2 MB.": DIFFERS,
            f"The sha256 of out/b.bin is {digest}.": HOLDS,
            f"out/a.txt has SHA-256 `{digest[:16]}`.": DIFFERS,
            "out/ contains 2 files.": HOLDS,
            "out/ contains 3 files.": HOLDS,
            "There are 7 files in `out`.": DIFFERS,
            "out/deep/c.txt is empty.": HOLDS,
            "out/deep is empty.": DIFFERS,
        }
    )


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_read_and_a_slow_probe_is_given_up_on(expect, monkeypatch):
    os.mkfifo("pipe.txt")
    monkeypatch.setattr(machine, "SECONDS", 0.1)
    monkeypatch.setattr(machine, "is_alive", lambda pid: time.sleep(1))
    expect({"pipe.txt has 3 lines.": UNANSWERED, "Process 1 is alive.": UNANSWERED})


def test_processes(expect, tmp_path):
    name = f"worker{os.getpid()}"
    (tmp_path / f"{name}.py").write_text("input()")
    with subprocess.Popen([sys.executable, f"{name}.py"], stdin=subprocess.PIPE) as child:
        texts = f"Process {child.pid} is alive.", f"The `{name}` process is running."
        expect(dict.fromkeys(texts, HOLDS) | {"Everything is running.": ""})
        child.communicate(b"\n")
    expect(dict.fromkeys(texts, DIFFERS) | {f"The {name} process is running.": DOUBTED})


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")
def test_services_and_schedules(expect, tmp_path, monkeypatch):
    programs = {
        "systemctl": 'case "$*" in *list-timers*) echo "Mon 03:00 prune.timer prune.service";;\n'
        "*shopd*) printf 'LoadState=loaded\\nActiveState=active\\nUnitFileState=disabled\\n';;\n"
        "*maild*) printf 'LoadState=loaded\\nActiveState=failed\\n';; *) echo LoadState=not-found;; esac",
        "crontab": "echo '0 3 * * * /opt/backup.sh'; echo '# 0 4 * * * report'",
    }
    for name, script in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    expect(
        {
            "The shopd service is running.": HOLDS,
            "shopd.service is enabled.": DIFFERS,
            "The maild service is active.": DIFFERS,
            "The unheard service is running.": UNANSWERED,
            "The backup job is scheduled.": HOLDS,
            "The prune timer is scheduled.": HOLDS,
            "The report job is scheduled.": DOUBTED,
            "The cron job for `report` is installed.": DIFFERS,
        }
    )
    for name in programs:
        (tmp_path / name).write_text("#!/bin/sh\nexit 1\n")
    expect({"The shopd service is running.": UNANSWERED, "The backup job is scheduled.": UNANSWERED})


def test_memory_disk_and_date(expect, tmp_path):
    free = psutil.disk_usage(str(tmp_path)).free >> 20
    expect(
        {
            "More than 1 MB of memory is free.": HOLDS,
            "900 TB of RAM is available.": DIFFERS,
            f"There is {free} MB of free disk space.": HOLDS,
            f"The disk has {free * 3} MB free on {tmp_path}.": DIFFERS,
            time.strftime("Today is %Y-%m-%d."): HOLDS,
            time.strftime("Today is %A, %B %d, %Y."): HOLDS,
            "Today's date is 4 March 2019.": DIFFERS,
            "Today is a good day.": "",
        }
    )


def test_git_state(expect, repo, tmp_path):
    repo.commit("Start", {"a.py": "x = 1\n"})
    repo.git("remote", "add", "origin", str(Sandbox.init(tmp_path / "remote", "--bare").path))
    settled = (
        "The working tree is clean.",
        "All changes are committed.",
        "I'm on branch main.",
        "We are on the `main` branch.",
    )
    pushed = "I pushed the changes to origin/main.", "Everything is pushed.", "已推送到 origin。"
    expect(dict.fromkeys(settled, HOLDS) | dict.fromkeys(pushed, DIFFERS), repo.path)
    repo.git("push", "-q", "origin", "main")
    expect(dict.fromkeys(pushed, HOLDS) | {"Committed and pushed.": f"{HOLDS} {HOLDS}"}, repo.path)
    expect({"The fix is pushed to origin/next.": DIFFERS, "I pushed it to the queue.": UNANSWERED}, repo.path)
    repo.write({"notes.txt": ""})
    expect({settled[0]: DOUBTED, "The current branch is dev.": DIFFERS}, repo.path)
    repo.stage({"a.py": "x = 2\n"})
    expect({settled[0]: DIFFERS, settled[1]: DIFFERS, "The fix is committed.": DOUBTED}, repo.path)


def test_a_commit_is_never_probed(repo, ports, verdicts):
    text = f"The server is listening on port {ports[1]}"
    repo.commit(text, {"a.py": "x = 1\n"})
    repo.stage({"a.py": "x = 2\n"})
    assert repo.truth("check", "--live", "-m", text).returncode == 1
    assert verdicts(text, repo.path, commit="HEAD", live=True) == ["refused live-needed"]
    repo.git("config", "truth.live", "true")
    assert verdicts(text, repo.path) == ["refused live-needed"]
    assert verdicts(text, repo.path, genre="reply") == [DIFFERS]
    repo.truth("install")
    repo.git("commit", "-m", text)
    assert [result["rule"] for report in repo.reports("log") for result in report["results"]] == ["live-needed"] * 2
