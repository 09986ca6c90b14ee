"""A week's work under `require-receipts`. Each refusal is answered by running the commands that it prints."""

import json
import re
import shutil
import venv

import pytest
import yaml

from tests.receipts.project import BROKEN, Project, suite

CLAIM = "Tests pass."


@pytest.fixture
def team(project, tmp_path):
    project.commit("Require receipts", {"truth.toml": "require-receipts = true\n", ".gitignore": "__pycache__\n"})
    project.git("remote", "add", "origin", str(Project.init(tmp_path / "remote", "--bare").path))
    project.git("push", "-u", "origin", "main")
    assert project.truth("install").returncode == 0
    return project


def do(project, line, *, refused, cwd="."):
    """A commit is made by the lines that its refusal prints, and a push is tried again after them."""
    env = {"PYTHONDONTWRITEBYTECODE": "1"}
    done = project.run("sh", "-c", line, cwd=cwd, env=env)
    assert bool(done.returncode) == refused, done.stdout + done.stderr
    printed = re.findall(r"(?m)^ +(?:help: )?(git (?!truth override).*)", done.stdout + done.stderr) * refused
    assert not refused or "truth run" in printed[0], done.stderr
    for command in printed + [line] * (refused and " push" in line):
        again = project.run("sh", "-c", command, cwd=cwd, env=env)
        assert again.returncode == 0, (command, again.stdout + again.stderr)


def commit(subject, options=""):
    return f"git commit {options} -m '{subject}' -m '{CLAIM}'"


def test_a_weeks_work(team, tmp_path):
    team.git("switch", "-c", "topic")
    team.stage({"one.py": "A = 1\n"})
    do(team, commit("First"), refused=True)
    do(team, commit("The first", "--amend"), refused=False)

    # Part of the work, while the rest is broken.
    team.stage({"two.py": "B = 1\n"})
    team.write(BROKEN | {"tests/test_next.py": suite(next="False")})
    assert team.test().returncode == 1
    do(team, commit("Second"), refused=True, cwd="tests")
    team.write({"two.py": "B = 22\n"})
    do(team, commit("Third", "two.py"), refused=True)
    team.write({"app.py": "LIMIT = 5\n"})
    do(team, commit("Fourth", "-a"), refused=True)
    team.write({"tests/test_next.py": None})

    team.stage({"app.py": "LIMIT = 66\n"})
    do(team, "git commit --amend --no-edit", refused=True)
    do(team, "git push -u origin topic", refused=False)

    team.stage({"one.py": "A = 333\n"})
    do(team, "git commit --fixup HEAD~3 && GIT_EDITOR=: git rebase -i --autosquash main", refused=False)
    do(team, "git push -f", refused=True)

    team.git("worktree", "add", str(tmp_path / "second"), "main")
    second = Project(tmp_path / "second")
    second.stage({"three.py": "C = 1\n"})
    do(second, commit("Elsewhere"), refused=True)
    do(second, "git cherry-pick topic~3", refused=False)
    do(second, "git push", refused=True)

    do(team, "git rebase main", refused=False)
    do(team, "git push -f", refused=True)
    second.commit("Meanwhile", {"four.py": "D = 1\n"})
    do(second, "git merge --squash topic && " + commit("All of it"), refused=True)
    do(second, "git push", refused=False)
    assert team.truth("log", "--check", "main").returncode == 0


@pytest.mark.parametrize("how", ["", "-a", "app.py"])
@pytest.mark.parametrize("policy", ["require-receipts = true", 'require-passing = ["test"]'])
def test_the_help_under_a_failure_tests_the_fix(team, how, policy):
    team.commit("Set the policy", {"truth.toml": f"{policy}\n# Agreed.\n"})
    team.write(BROKEN)
    team.test()
    if not how:
        team.git("add", "app.py")
    said = team.run("sh", "-c", commit("Tune", how) if "receipts" in policy else f"git commit -m Tune {how}").stderr
    assert ("say what fails" in said) == ("receipts" in policy)

    team.write({"app.py": "LIMIT = 7\n", "scratch.py": ""})
    if "stage a fix" in said:
        team.git("add", "app.py")
    rerun, resume = re.findall(r"(?m)(?:and: |^  )(git .*)", said)
    done = team.run("sh", "-c", f"{rerun} && {resume}")
    assert done.returncode == 0, done.stderr
    assert team.git("show", "HEAD:app.py") == "LIMIT = 7" and not team.git("stash", "list")


def test_the_help_under_a_commit_that_fails_tests_the_amended_one(project):
    project.commit("Tune", BROKEN)
    project.test()
    remedy, _, rerun = project.result(commit="HEAD").hint.partition(" and: ")
    assert "amend" in remedy
    project.write({"app.py": "LIMIT = 7\n"})
    project.git("commit", "-qa", "--amend", "--no-edit")
    assert project.run("sh", "-c", rerun).returncode == 0
    assert project.rule(commit="HEAD") == "run-agrees"


def test_a_commit_chained_to_its_tests_by_an_agent(team):
    team.stage({"one.py": "A = 1\n"})
    line = f"python -m unittest 2>&1 | tail -3 && {commit('First')}"
    done = team.run("sh", "-c", line)
    failure = {"error": f"Exit code {done.returncode}\n{done.stdout}{done.stderr}", "tool_input": {"command": line}}
    event = {"hook_event_name": "PostToolUseFailure", "session_id": "s", "cwd": str(team.path), "tool_name": "Bash"}
    team.truth("hook", "agent", "claude", stdin=json.dumps(event | failure))
    do(team, line, refused=False)
    team.stage({"one.py": "A = 22\n"})
    assert team.result().hint == "git truth run --staged -- python -m unittest"


@pytest.mark.parametrize("runs_them", [False, True])
def test_a_partial_commit_under_pre_commit(project, tmp_path, monkeypatch, runs_them):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "cache"))
    entries = {"commit-msg": "commit-msg"} | ({"pre-commit": "run python -m unittest"} if runs_them else {})
    plain = {"language": "system", "always_run": True, "pass_filenames": False}
    hooks = [
        plain | {"id": at, "name": at, "entry": f"git-truth hook {rest}", "stages": [at]}
        for at, rest in entries.items()
    ]
    config = yaml.safe_dump({"repos": [{"repo": "local", "hooks": hooks}]})
    project.commit("Set up", {".pre-commit-config.yaml": config, "truth.toml": "require-receipts = true\n"})
    assert project.run("pre-commit", "install", "-t", "commit-msg", "-t", "pre-commit").returncode == 0
    project.stage({"one.py": "A = 1\n"})
    project.write({"app.py": "LIMIT = 22\n", "later.py": ""})
    project.test()
    do(project, commit("First"), refused=not runs_them)
    assert project.git("status", "--porcelain", "app.py", "one.py") == "M app.py"


def test_a_target_that_was_up_to_date(team):
    team.stage({"Makefile": "tests:\n\tpython -m unittest\n"})
    team.test("make", "-B", "tests")
    team.stage({"one.py": ""})
    team.test("make", "tests")
    do(team, commit("Add a Makefile"), refused=True)


def test_the_whole_suite_is_started_as_its_part_was(team):
    team.test("nice", "python", "-m", "pytest", "-k", "parser", "-p", "no:cacheprovider")
    assert team.result().hint == "git truth run --staged -- nice python -m pytest"


def test_a_part_of_the_suite_that_is_named(team):
    team.stage({"tests/test_later.py": suite(later="self.skipTest('later')")})
    team.test()
    do(team, "git commit -m 'Wait' -m 'The parser tests pass.'", refused=True)


FINDER = """import sys, importlib.util as u
class Finder:
    def find_spec(name, *_): return u.spec_from_file_location(name, {!r}) if name == "app" else None
sys.meta_path.append(Finder)
"""


@pytest.mark.parametrize("by_finder", [False, True])
def test_an_editable_install_leads_to_the_staged_code(project, by_finder):
    project.commit("move", {"app.py": None, "src/app.py": "LIMIT = 1\n", ".gitignore": ".venv\n"})
    venv.create(project.path / ".venv", symlinks=True)
    [site] = project.path.glob(".venv/lib/*/site-packages")
    (site / "finder.py").write_text(FINDER.format(str(project.path / "src/app.py")))
    (site / "app.pth").write_text("import finder" if by_finder else str(project.path / "src"))
    for staged, unstaged, rule in (("-10", "2", "run-failed"), ("333", "-4444", "run-agrees")):
        project.stage({"src/app.py": f"LIMIT = {staged}\n"})
        project.write({"src/app.py": f"LIMIT = {unstaged}\n"})
        project.test(".venv/bin/python", "-m", "unittest", options=["--staged"])
        assert project.rule() == rule


@pytest.mark.skipif(not shutil.which("node"), reason="node is not installed")
def test_a_workspace_package_is_the_staged_one(project):
    test = "require('node:test')('a', () => require('node:assert')(require('@w/lib') && require('dep')))"
    project.stage({".gitignore": "node_modules\n", "a.test.js": test, "lib/index.js": "module.exports = 0"})
    project.write({"lib/index.js": "module.exports = 1", "node_modules/dep/index.js": "", "node_modules/@w/x": ""})
    (project.path / "node_modules/@w/lib").symlink_to("../../lib")
    assert project.test("node", "--test", "a.test.js").returncode == 0
    assert project.test("node", "--test", "a.test.js", options=["--staged"]).returncode == 1


def test_a_copy_has_ignored_settings_and_a_history_and_writes_nothing_back(project):
    project.commit("ignore", {".gitignore": ".env\ndist\ngen\n"})
    project.write({".env": "local\n", "gen/a": "made\n", "dist/old": "", "untracked.py": ""})
    script = "cat .env gen/a; ls; git log -1 --format=%s; echo changed > .env; echo changed > gen/a; rm app.py"
    done = project.test("sh", "-c", script, options=["--staged"], env={"LC_ALL": "C"})
    assert done.stdout.split() == ["local", "made", "README.md", "app.py", "gen", "tests", "ignore"]
    assert project.run("cat", ".env", "gen/a", "app.py").stdout == "local\nmade\nLIMIT = 1\n"
    assert project.test("true", options=["--on", "nowhere"]).stderr == "git truth: unknown revision: nowhere\n"
