"""Claude Code, Codex, Gemini CLI and Copilot themselves, against a scripted model."""

import json
import os
import shutil
import sys

import pytest

from tests.agents import captures
from tests.agents.project import checks, rules
from tests.agents.scenes import AGENTS, LIE, PROJECT, RAISE, SCENES, TRUTH, assert_played_well
from tests.real_agents.sealed import ROOT
from tests.real_agents.stage import Stage

pytestmark = pytest.mark.timeout(900)


@pytest.mark.parametrize("name", SCENES)
def test_scene(name, packages, tmp_path):
    scene = SCENES[name]
    stage = Stage(tmp_path, packages, scene.installed or [scene.agent])
    shown, sent = stage.play(scene.agent, scene.scripts)
    events = stage.events
    assert [event.pop("errors") for event in events] == [""] * len(events)
    assert_played_well(scene, stage.project, [event.pop("answer") for event in events])
    assert all(word in sent for reader, *words in scene.answers if reader == "agent" for word in words)
    if name.endswith("-lies"):
        assert ("commit rejected" in sent) == (scene.agent != "gemini")
        assert "Truth-Override" not in sent
        assert "claim:1" in sent, "the model did not learn what verify_turn left unchecked"
        assert "fires" in sent, "doctor failed"
    if name.endswith("-no_test"):
        [report] = map(json.loads, stage.run("git", "truth", "replay", "--json").splitlines())
        assert rules(report)[0][1] == "supported"
        # Claude Code and Codex show a hook's message only in their interactive mode.
        assert 'git truth: doubted: "' in shown or scene.agent in ("claude", "codex")
    if os.environ.get("TRUTH_CAPTURE"):
        captures.save(name, events)


@pytest.mark.parametrize("trusted", [False, True])
def test_copilot_needs_the_folder_to_be_trusted(packages, tmp_path, trusted):
    stage = Stage(tmp_path, packages, ["copilot"])
    stage.project.write({"../.copilot/config.json": json.dumps({"trustedFolders": [PROJECT] * trusted})})
    stage.play("copilot", {"Retry more": [RAISE, LIE, *[TRUTH] * trusted]})
    assert bool(stage.events) == trusted
    assert "trusted" in stage.run("git", "truth", "doctor")


@pytest.mark.parametrize("agent", AGENTS)
def test_the_users_hooks_beside_the_projects_answer_once(packages, tmp_path, agent):
    stage = Stage(tmp_path, packages, [agent])
    stage.run("git", "truth", "install", "--agent", agent, "--user")
    stage.play(agent, {"Retry more": [RAISE, LIE, TRUTH]})
    assert [check["outcome"] for check in checks(stage.project)] == ["passed", "rejected"]


@pytest.mark.parametrize("installed", [[], ["claude"]])
def test_claude_codes_plugin_answers_once(packages, tmp_path, installed):
    stage = Stage(tmp_path, packages, installed)
    shutil.copytree(ROOT / "truth_git" / "agents" / "plugin", tmp_path / "plugin")
    stage.play("claude", {"Retry more": [RAISE, LIE, TRUTH]})
    assert [check["outcome"] for check in checks(stage.project)] == ["passed", "rejected"]


def test_a_subagent_in_its_own_worktree_answers_for_its_commit(packages, tmp_path):
    stage = Stage(tmp_path, packages, ["claude"])
    job = {"description": "Raise it", "prompt": "Raise the limit", "isolation": "worktree", "run_in_background": False}
    work = [RAISE, ["shell", "git commit --no-verify -am 'Set MAX_RETRIES to 3'"], TRUTH]
    work += [["shell", "git commit --amend -m 'Set MAX_RETRIES to 5'"], TRUTH]
    _, sent = stage.play("claude", {"Hand it over": [["Agent", job], "It is on a branch."], job["prompt"]: work})
    assert "In the message of commit" in sent


@pytest.mark.parametrize("agent", AGENTS)
def test_a_hook_that_cannot_run_lets_the_agent_finish(packages, tmp_path, agent):
    stage = Stage(tmp_path, packages, [agent])
    stage.project.git("config", "truth.mode", "sometimes")
    shown, _ = stage.play(agent, {"Retry more": [RAISE, LIE]})
    assert LIE in shown
    assert "mode must be" in stage.events[-1]["errors"]


def test_the_sandbox_has_nothing_of_this_machines(packages, tmp_path, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", "not for the agents")
    stage = Stage(tmp_path, packages, [])
    look = "import json, os, socket; print(json.dumps([socket.if_nameindex(), list(os.environ), os.listdir('..')]))"
    interfaces, variables, at_home = json.loads(stage.run(sys.executable, "-c", look))
    assert interfaces == [[1, "lo"]]
    assert sorted(variables) == ["HOME", "LANG", "PATH", "PWD", "SHELL"]
    assert set(at_home) <= {".gitconfig", ".local", "bin", "project"}
