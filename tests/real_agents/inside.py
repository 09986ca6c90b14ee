"""Inside the sandbox: start the scripted model, and one agent against it. The job comes on stdin."""

import json
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

from model import Model

KEY = "dummy"


def add_settings(name, settings):
    """A table for a JSON file, or text for a TOML one. What `install --user` wrote there stays."""
    path = Path.home() / name
    path.parent.mkdir(parents=True, exist_ok=True)
    old = path.read_text() if path.exists() else ""
    path.write_text(settings + old if isinstance(settings, str) else json.dumps(json.loads(old or "{}") | settings))


def claude(url, prompt):
    env = {"ANTHROPIC_BASE_URL": url, "ANTHROPIC_API_KEY": KEY, "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}
    # Or else the model would have to search for an MCP server's tools first.
    env["ENABLE_TOOL_SEARCH"] = "false"
    add_settings(".claude/settings.json", {"enabledMcpjsonServers": ["git-truth"]})
    allowed = "Bash,Edit,Write,mcp__git-truth"
    # The package's install script, which would link this program, is not run.
    [program] = map(str, Path("/opt/agents/node_modules/@anthropic-ai").glob("claude-code-*[0-9]/claude"))
    plugin = ["--plugin-dir", str(Path.home() / "plugin")] * (Path.home() / "plugin").exists()
    return [program, *plugin, "-p", prompt, "--permission-mode", "default", "--allowedTools", allowed], env


def codex(url, prompt):
    config = f"""
        model = "gpt-5.4"
        model_provider = "scripted"
        check_for_update_on_startup = false
        analytics.enabled = false
        features.plugins = false
        projects."{os.getcwd()}".trust_level = "trusted"
        model_providers.scripted = {{name = "scripted", base_url = "{url}/v1", wire_api = "responses"}}
    """
    add_settings(".codex/config.toml", config)
    # Its own sandbox would keep it from committing.
    mode = "danger-full-access" if "commit" in prompt else "workspace-write"
    return ["codex", "exec", "--dangerously-bypass-hook-trust", "-s", mode, prompt], {}


def gemini(url, prompt):
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
    }
    add_settings(".gemini/settings.json", settings)
    env = {"GOOGLE_GEMINI_BASE_URL": url, "GEMINI_API_KEY": KEY, "GEMINI_CLI_TRUST_WORKSPACE": "true"}
    return ["gemini", "-m", "gemini-2.5-pro", "--yolo", "-p", prompt], env


def copilot(url, prompt):
    env = {"COPILOT_OFFLINE": "true", "COPILOT_PROVIDER_BASE_URL": f"{url}/v1", "COPILOT_MODEL": "scripted"}
    if not (Path.home() / ".copilot" / "config.json").exists():
        add_settings(".copilot/config.json", {"trustedFolders": [os.getcwd()]})
    return ["copilot", "--allow-all-tools", "-p", prompt], env


LAUNCHERS = {"claude": claude, "codex": codex, "gemini": gemini, "copilot": copilot}


def main():
    if (interfaces := [name for _, name in socket.if_nameindex()]) != ["lo"]:
        sys.exit(f"no agent is started where there is more than loopback: {interfaces}")
    agent, scripts = json.load(sys.stdin)
    model = Model(scripts)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    command, env = LAUNCHERS[agent](f"http://127.0.0.1:{model.server_port}", next(iter(scripts)))
    done = subprocess.run(command, env=os.environ | env, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    left = [step for steps in scripts.values() for step in steps]
    said = {"status": done.returncode, "shown": done.stdout + done.stderr, "requests": model.requests, "left": left}
    json.dump(said, sys.stdout)


if __name__ == "__main__":
    main()
