import json
import os
import shutil
import tomllib
from pathlib import Path

import pytest

from tests.agents.project import WORK
from truth_git.agents.setup import skills
from truth_git.agents.setup.installer import examine_agents, install_agents, uninstall_agents
from truth_git.agents.setup.layouts import LAYOUTS, hook_entries, server_entry
from truth_git.errors import TruthError

ROOT = Path(__file__).parents[2]
THEIRS = {"type": "command", "command": "say done"}


def files_in(folder):
    found = (path for path in folder.rglob("*") if ".git" not in path.parts)
    return {str(path.relative_to(folder)): path.is_file() and path.read_bytes() for path in found}


@pytest.mark.parametrize("scope", ["project", "user"])
def test_install_is_idempotent_and_uninstall_undoes_it(project, home, scope):
    top, folder, other = (str(project.path), project.path, home) if scope == "project" else (None, home, project.path)
    before, untouched = files_in(folder), files_in(other)
    install_agents(LAYOUTS, top)
    once = files_in(folder)
    assert all("already installed" in status.detail for status in install_agents(LAYOUTS, top)[:5])
    assert (files_in(folder), files_in(other)) == (once, untouched)
    assert [status.state for status in examine_agents(str(project.path), user=True)[:5]] == ["ok"] * 5
    written = b"".join(content for name, content in once.items() if content and name.endswith(("json", "toml")))
    assert not any(word in written.lower() for word in (b"permission", b"allow", b"trust", b"pretool", b"approv"))
    assert (b"/git-truth" in written) == (scope == "user")
    uninstall_agents(LAYOUTS, top)
    assert files_in(folder) == before


def test_other_settings_are_kept_as_they_were_saved(project):
    settings = {"model": "größer", "permissions": {"deny": ["Bash(rm *)"]}, "hooks": {"Stop": [{"hooks": [THEIRS]}]}}
    saved = "\ufeff" + json.dumps(settings, indent="\t", ensure_ascii=False).replace("\n", "\r\n") + "\r\n"
    toml = '# Mine\nmodel = "o"  # the best\n\n[mcp_servers.docs]\ncommand = "docs"\n'
    project.write({"shared.json": saved, ".codex/config.toml": toml, ".claude/notes.md": ""})
    (project.path / "shared.json").chmod(0o600)
    link = project.path / ".claude" / "settings.json"
    link.symlink_to("../shared.json")
    before = files_in(project.path)
    install_agents(["claude", "codex"], str(project.path))
    merged = json.loads(link.read_text(encoding="utf-8-sig"))
    assert (merged["permissions"], merged["hooks"]["Stop"][0]) == (settings["permissions"], {"hooks": [THEIRS]})
    assert (len(merged["hooks"]["Stop"]), link.is_symlink(), link.stat().st_mode & 0o777) == (2, True, 0o600)
    servers = tomllib.loads((project.path / ".codex" / "config.toml").read_text())["mcp_servers"]
    assert servers == {"docs": {"command": "docs"}, "git-truth": {"command": "git-truth", "args": ["mcp"]}}
    uninstall_agents(["claude", "codex"], str(project.path))
    assert files_in(project.path) == before


def test_the_users_hook_in_our_group_and_their_own_skill_stay(project):
    install_agents(["claude"], str(project.path))
    path = project.path / ".claude" / "settings.json"
    settings = json.loads(path.read_text())
    settings["hooks"]["Stop"][0]["hooks"].append(THEIRS)
    project.write({path: json.dumps(settings), ".claude/skills/truth-audit/SKILL.md": "Mine"})
    install_agents(["claude"], str(project.path))
    uninstall_agents(["claude"], str(project.path))
    assert json.loads(path.read_text()) == {"hooks": {"Stop": [{"hooks": [THEIRS]}]}}
    assert (project.path / ".claude/skills/truth-audit/SKILL.md").read_text() == "Mine"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".gemini/settings.json", '{\n  // mine\n  "a": 1\n}'),
        (".gemini/settings.json", '{"a": 1, "a": 2}'),
        (".gemini/settings.json", "{}".encode("utf-16")),
        (".mcp.json", "[]"),
        (".cursor/hooks.json", '{"hooks": {"stop": "say"}}'),
        (".codex/config.toml", "model = "),
        (".codex/config.toml", "mcp_servers = 3"),
    ],
)
def test_a_file_that_cannot_be_parsed_stops_every_write(project, name, content):
    project.write({name: content})
    before = files_in(project.path)
    with pytest.raises(TruthError, match=f"{name} is left as it is"):
        install_agents(LAYOUTS, str(project.path))
    assert files_in(project.path) == before


def test_a_comment_is_named_as_the_cause(project):
    project.write({".gemini/settings.json": '{\n  // mine\n  "a": 1\n}'})
    with pytest.raises(TruthError, match="its comment on line 2 would be lost"):
        install_agents(["gemini"], str(project.path))


def test_the_installed_command_checks_and_never_locks_out(project, tmp_path):
    install_agents(["claude"], str(project.path))
    command = json.loads((project.path / ".claude/settings.json").read_text())["hooks"]["Stop"][0]["hooks"][0][
        "command"
    ]
    project.write(WORK)
    payload = json.dumps({"hook_event_name": "Stop", "last_assistant_message": "I set `MAX_RETRIES` to 3."})
    shell = shutil.which("sh")
    assert json.loads(project.run(shell, "-c", command, stdin=payload).stdout)["decision"] == "block"
    missing = project.run(shell, "-c", command, env={"PATH": str(tmp_path)})
    assert (missing.returncode, missing.stdout, missing.stderr) == (0, "", "")
    (tmp_path / "git-truth").write_text("#!/bin/sh\nexit 2\n")
    (tmp_path / "git-truth").chmod(0o755)
    assert project.run(shell, "-c", command, env={"PATH": str(tmp_path)}).returncode == 0


def test_faults_are_found(project, monkeypatch):
    install_agents(["claude", "cursor"], str(project.path))
    path = project.path / ".cursor" / "hooks.json"
    path.write_text(path.read_text().replace('"stop"', '"halt"'))
    monkeypatch.setenv("PATH", os.devnull)
    claude, cursor = examine_agents(str(project.path))[:2]
    assert (claude.state, cursor.state) == ("fault", "fault")
    assert "git-truth is not found" in claude.detail
    assert "no hook for stop" in cursor.detail


def test_the_plugin_holds_what_install_writes():
    [listed] = json.loads((ROOT / ".claude-plugin" / "marketplace.json").read_text())["plugins"]
    plugin = ROOT / listed["source"]
    hooks = {event: [entry] for event, entry in hook_entries("claude").items()}
    assert json.loads((plugin / ".claude-plugin" / "plugin.json").read_text())["name"] == listed["name"]
    assert json.loads((plugin / "hooks" / "hooks.json").read_text()) == {"hooks": hooks}
    assert json.loads((plugin / ".mcp.json").read_text()) == {"mcpServers": {"git-truth": server_entry("claude")}}
    assert (plugin / "skills" / skills.NAME / "SKILL.md").read_text() == skills.SKILL


def test_from_the_command_line(project, home):
    assert project.truth("install", "--agent", "claude", "--agent", "gemini", cwd="app").returncode == 0
    subjects = {check["subject"]: check["state"] for check in project.reports("doctor")[0]["checks"]}
    assert [subjects[name] for name in ("commit-msg", "claude", "gemini")] == ["ok"] * 3
    assert project.truth("uninstall", "--agent", "claude", "--agent", "gemini").returncode == 0
    assert project.git("status", "--porcelain") == ""
    assert project.truth("install", "--agent", "codex", "--user", cwd=home).returncode == 0
    assert (home / ".codex" / "hooks.json").exists()
    assert project.truth("install", "--user", env={"TRUTH_DEBUG": ""}).returncode == 2


def test_set_up_works_in_geminis_shell(project):
    shell = {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "core.hooksPath", "GIT_CONFIG_VALUE_0": ""}
    for agents, state in (([], "warning"), (["--agent", "gemini"], "ok")):
        assert project.truth("install", *agents, env=shell).returncode == 0
        states = {check["subject"]: check["state"] for check in project.reports("doctor", env=shell)[0]["checks"]}
        assert (states["commit-msg"], states["shell"]) == ("ok", state)


def test_an_earlier_set_up_is_brought_up_to_date(project):
    top, path = str(project.path), project.path / ".github/hooks/git-truth.json"
    assert "trusted" in install_agents(["copilot"], top)[0].detail
    current = json.loads(path.read_text())
    for old, new in (("|read_bash", ""), ('"subagentStop"', '"other"')):
        path.write_text(path.read_text().replace(old, new))
        assert examine_agents(top)[0].state == "warning"
    install_agents(["copilot"], top)
    assert current["hooks"].items() <= json.loads(path.read_text())["hooks"].items()
