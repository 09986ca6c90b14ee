import json
import os
import sys

import pytest

from tests.hooks.commits import LIE, passes, rejects
from tests.sandbox import Sandbox


@pytest.fixture
def project(repo):
    repo.commit("Start", {"first.py": "A = 1\n"})
    repo.stage({"new.py": "N = 1\n"})
    return repo


def add_hook(sandbox, path, script):
    sandbox.write({path: script})
    (sandbox.path / path).chmod(0o750)


def hook_files(sandbox):
    found = (path for path in (sandbox.path / ".git").glob("hooks*/**/*") if not path.is_dir())
    return {path: (path.is_symlink(), path.lstat().st_mode, path.read_bytes()) for path in found}


def doctor(sandbox):
    done = sandbox.truth("doctor", "--json")
    faults = {
        check["subject"]: check["detail"] for check in json.loads(done.stdout)["checks"] if check["state"] == "fault"
    }
    assert done.returncode == bool(faults)
    return faults


def test_earlier_hook_keeps_running_and_is_restored(project):
    project.write({".git/hooks/helper.sh": 'note() { echo "$1" >>.git/ran; }\n'})
    script = b'#!/bin/sh\n# caf\xe9\n. "$(dirname "$0")/helper.sh"\nnote "$(basename "$0")"\n! grep -q veto "$1"\n'
    add_hook(project, ".git/hooks/commit-msg", script)
    (project.path / ".git/hooks/pre-push").symlink_to("helper.sh")
    before = hook_files(project)
    for _ in range(2):
        assert project.truth("install").returncode == 0
    assert project.run("git", "commit", "-m", "veto").returncode == 1
    rejects(project, "commit", "-m", LIE)
    passes(project, "commit", "-m", "Add new.py")
    assert (project.path / ".git/ran").read_text() == "commit-msg\n" * 3
    for _ in range(2):
        assert project.truth("uninstall").returncode == 0
    assert hook_files(project) == before
    project.git("commit", "--amend", "-m", LIE)


def test_both_pre_push_hooks_get_the_refs(project, gate, tmp_path):
    add_hook(project, ".git/hooks/pre-push", "#!/bin/sh\ncat >.git/refs-seen\n")
    gate(project).git("remote", "add", "origin", str(Sandbox.init(tmp_path / "remote", "--bare").path))
    project.git("push", "origin", "main")
    head = project.commit(LIE)
    done = project.run("git", "push", "origin", "main")
    assert done.returncode == 1
    assert "contradicted" in done.stderr
    assert (project.path / ".git/refs-seen").read_text().startswith(f"refs/heads/main {head} ")


def test_install_never_overwrites_a_kept_hook(project, gate):
    add_hook(project, ".git/hooks/commit-msg", "#!/bin/sh\n# one\n")
    add_hook(gate(project), ".git/hooks/commit-msg", "#!/bin/sh\n# two\n")
    before = hook_files(project)
    assert project.truth("install").returncode == 2
    assert hook_files(project) == before


def test_doctor_finds_what_stops_the_hook(project, gate):
    assert "git truth install" in doctor(project)["commit-msg"]
    assert not doctor(gate(project))
    hook = project.path / ".git/hooks/commit-msg"
    hook.chmod(0o644)
    assert "chmod" in doctor(project)["commit-msg"]
    gate(project)
    hook.write_text(hook.read_text().replace("truth_git.entry", "gone"))
    project.git("config", "truth.mod", "observe")
    project.write({".git/truth/ledger.db": "not a database " * 100})
    assert set(doctor(project)) == {"commit-msg", "settings", "ledger"}


def test_script_falls_back_on_path_when_its_python_is_gone(project, gate):
    hook = gate(project).path / ".git/hooks/commit-msg"
    hook.write_text(hook.read_text().replace(sys.executable, "/gone/python"))
    rejects(project, "commit", "-m", LIE)


def test_private_hooks_path(project, tmp_path):
    project.git("config", "core.hooksPath", str(tmp_path / "my hooks"))
    assert project.truth("install").returncode == 0
    rejects(project, "commit", "-m", LIE)


@pytest.mark.parametrize("scope", ["--local", "--global"])
def test_shared_hooks_path_is_never_written_to(each_git, project, tmp_path, scope):
    folder = project.path / ".githooks" if scope == "--local" else tmp_path / "all-hooks"
    project.git("config", scope, "core.hooksPath", str(folder))
    done = project.truth("install")
    assert not folder.exists()
    if done.returncode:
        assert doctor(project)
        add_hook(
            project, os.path.relpath(folder / "commit-msg", project.path), "#!/bin/sh\n" + done.stdout.split("\n")[1]
        )
    assert not doctor(project)
    rejects(project, "commit", "-m", LIE)


def test_config_hook_survives_a_move_and_is_removed(newest_git, project, tmp_path):
    project.git("config", "core.hooksPath", ".githooks")
    before = project.git("config", "--list")
    assert "git config" in project.truth("install").stdout
    project = Sandbox(project.path.rename(tmp_path / "moved"))
    rejects(project, "commit", "-m", LIE)
    project.truth("uninstall")
    assert project.git("config", "--list") == before
    project.git("commit", "-m", LIE)
