"""The gate under each hook manager, really run."""

import re
import textwrap
from pathlib import Path

import pytest
import yaml

from tests.hooks.commits import LIE, passes, rejects
from tests.sandbox import Sandbox
from truth_git.git.pushing import pushed_revisions
from truth_git.git.repo import Repo

OFFERED = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())


@pytest.fixture
def project(repo, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("PREK_HOME", str(tmp_path / "cache"))
    repo.commit("Start", {"first.py": "A = 1\n"})
    return repo


def configure(project, manager, *ids, **top):
    """The hooks as they are offered, but run from this environment, as building another would need the network."""
    hooks = [hook | {"language": "system"} for hook in OFFERED if hook["id"] in ids]
    hooks.append({"id": "other", "name": "other", "entry": "true", "language": "system", "always_run": True})
    config = {"repos": [{"repo": "local", "hooks": hooks}], **top}
    project.commit("Configure", {".pre-commit-config.yaml": yaml.safe_dump(config)})
    done = project.run(manager, "install", "-t", "commit-msg", "-t", "pre-push")
    assert done.returncode == 0, done.stderr


def gate_works(project):
    project.stage({"new.py": "N = 1\n"})
    rejects(project, "commit", "-m", LIE)
    passes(project, "commit", "-m", "Add new.py")
    done = project.truth("doctor")
    assert done.returncode == 0, done.stdout


def push_is_rejected(project, tmp_path):
    project.git("remote", "add", "origin", str(Sandbox.init(tmp_path / "remote", "--bare").path))
    project.git("push", "--no-verify", "origin", "main")
    project.commit(LIE, {"more.py": "M = 1\n"})
    done = project.run("git", "push", "origin", "main")
    assert done.returncode == 1
    assert "contradicted" in done.stdout + done.stderr


def test_all_four_ids_are_valid(project):
    assert [hook["id"] for hook in OFFERED] == ["truth", "truth-push", "truth-run", "truth-audit"]
    project.write({"manifest.yaml": yaml.safe_dump(OFFERED)})
    assert project.run("pre-commit", "validate-manifest", "manifest.yaml").returncode == 0


@pytest.mark.parametrize("manager", ["pre-commit", "prek"])
def test_as_a_hook_of_the_manager(project, tool, manager, tmp_path):
    configure(project, tool(manager), "truth", "truth-push")
    gate_works(project)
    passes(project, "commit", "--amend", "-m", "Add new.py\n\nAs planned.")
    assert "already called" in project.truth("install").stdout
    push_is_rejected(project, tmp_path)


def test_pre_commit_passes_no_file_name(project):
    configure(project, "pre-commit", "truth", files="^src/")
    gate_works(project)


@pytest.mark.parametrize(("manager", "ours_first"), [("pre-commit", True), ("pre-commit", False), ("prek", False)])
def test_beside_the_manager(project, tool, gate, manager, ours_first):
    if ours_first:
        gate(project)
    configure(project, tool(manager))
    gate_works(gate(project))
    project.truth("uninstall")
    project.git("commit", "--amend", "-m", LIE)
    assert manager in (project.path / ".git/hooks/commit-msg").read_text()


def test_husky(each_git, project, tool, tmp_path):
    assert project.run(tool("husky")).returncode == 0
    done = project.truth("install")
    for path, line in re.findall(r"add this line to (.*):\n(.*)", done.stdout):
        project.commit("Configure", {path: line + "\n"})
    gate_works(project)
    project.git("worktree", "add", "-q", str(tmp_path / "linked"))
    # husky's own scripts are untracked, so only a hook in git config reaches a new worktree.
    assert Sandbox(tmp_path / "linked").truth("doctor").returncode == done.returncode
    push_is_rejected(project, tmp_path)


def test_lefthook(each_git, project, tool, tmp_path):
    jobs = "".join(f"{name}:\n  jobs:\n    - run: 'true'\n" for name in ("commit-msg", "pre-push"))
    project.commit("Configure", {"lefthook.yml": jobs})
    assert project.run(tool("lefthook"), "install").returncode == 0
    if advice := re.findall(r"^  .*\n", project.truth("install").stdout, re.MULTILINE):
        project.commit("Configure", {"lefthook.yml": textwrap.dedent("".join(advice))})
        project.run("lefthook", "install")
    gate_works(project)
    push_is_rejected(project, tmp_path)


def publish(project, tmp_path):
    """`main` is published, `honest` is one true commit ahead of it, and `lying` one false commit."""
    project.git("remote", "add", "origin", str(Sandbox.init(tmp_path / "remote", "--bare").path))
    project.git("push", "--no-verify", "-u", "origin", "main", "main:honest", "main:lying")
    for branch, message in (("honest", "Add more.py"), ("lying", LIE)):
        project.git("checkout", "-q", "-B", branch, "main")
        project.commit(message, {"more.py": "M = 1\n"})
    project.git("tag", "v1")
    project.git("checkout", "-q", "main")


def push_rejected(project, command):
    done = project.run("git", *command.split())
    return done.returncode == 1 and "push rejected" in done.stdout + done.stderr


@pytest.mark.parametrize("manager", ["pre-commit", "prek"])
def test_every_ref_of_a_push_is_checked(project, tool, manager, tmp_path):
    configure(project, tool(manager), "truth-push")
    publish(project, tmp_path)
    for command in ("push origin honest +lying:other", "push --all origin", "-c push.default=matching push origin"):
        assert push_rejected(project, command), command
    project.git("push", "origin", "honest")


@pytest.mark.parametrize(
    ("words", "sent"),
    [
        ("-o ci.skip --repo=x origin main~1:a :gone tag v1", ["main~1", "", "refs/tags/v1"]),
        ("--tags origin main", ["main", "refs/tags/v1"]),
        ("origin refs/heads/*:refs/heads/* ^refs/heads/lying", ["refs/heads/honest", "refs/heads/main"]),
        ("--delete origin lying", []),
        ("--force-with-lease", ["HEAD"]),
    ],
)
def test_what_a_push_command_sends(project, tmp_path, words, sent):
    publish(project, tmp_path)
    with Repo.discover(project.path) as repo:
        assert pushed_revisions(repo, words.split(), "origin") == sent


def test_lefthook_as_documented_checks_another_branch(project, tool, tmp_path):
    docs = (Path(__file__).parents[2] / "docs/hooks.md").read_text()
    project.commit("Configure", {"lefthook.yml": re.search(r"### lefthook\s+```yaml\n(.*?)```", docs, re.DOTALL)[1]})
    assert project.run(tool("lefthook"), "install").returncode == 0
    publish(project, tmp_path)
    assert push_rejected(project, "push origin lying")
    project.git("worktree", "add", "-q", str(tmp_path / "linked"))
    assert push_rejected(Sandbox(tmp_path / "linked"), "push origin lying")
    assert "called by lefthook" in project.truth("doctor").stdout
    project.write({"lefthook.yml": "pre-push:\n  jobs:\n    - run: git truth hook pre-push {1} {2}\n"})
    assert "called by lefthook" not in project.truth("doctor").stdout


@pytest.mark.parametrize("manager", ["pre-commit", "prek"])
@pytest.mark.parametrize("pass_filenames", [True, False])
def test_at_the_wrong_stage_nothing_is_taken_for_the_message(project, tool, manager, pass_filenames):
    hook = OFFERED[0] | {"language": "system", "stages": ["pre-commit"], "pass_filenames": pass_filenames}
    project.commit(LIE, {".pre-commit-config.yaml": yaml.safe_dump({"repos": [{"repo": "local", "hooks": [hook]}]})})
    assert project.run(tool(manager), "install").returncode == 0
    project.stage({"plan.txt": LIE})
    for done in (project.run(manager, "run"), project.run("git", "commit", "-m", "Add plan.txt")):
        assert (done.returncode, "run it at the commit-msg stage" in done.stdout + done.stderr) == (0, True)
