"""A small project, one turn's work on it, and an agent's side of the hooks."""

import contextlib
import io
import json
import sys
from unittest.mock import patch

from truth_git.dispatch import run_hook

CLIENT = "from app.config import MAX_RETRIES\n\n\ndef fetch_page(url):\n    return get(url)\n"
BEFORE = {
    ".gitignore": ".env\nlocal/\n",
    "README.md": "# Crawler\n",
    "app/config.py": "MAX_RETRIES = 1\nTIMEOUT = 30\n",
    "app/client.py": CLIENT + "\n\ndef legacy_fetch(url):\n    return None\n",
    "app/parser.py": "def parse_page(text):\n    return text.split()\n",
    "tests/test_client.py": "def test_fetch():\n    assert True\n",
}
WORK = {
    "app/config.py": "MAX_RETRIES = 5\nTIMEOUT = 30\n",
    "app/client.py": CLIENT + "\n\ndef retry_request(url):\n    return [fetch_page(url)] * MAX_RETRIES\n",
    "app/backoff.py": "def next_delay(attempt):\n    return 2**attempt\n",
}


def hook(payload, *args):
    """The answer of `hook agent ARGS`, run in this process."""
    raw = payload if isinstance(payload, bytes) else json.dumps(payload).encode()
    with (
        patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(raw))),
        contextlib.redirect_stdout(io.StringIO()) as out,
    ):
        assert run_hook("agent", list(args)) == 0
    return json.loads(out.getvalue() or "null")


class Claude:
    def __init__(self, repo, session="one", **common):
        self.repo = repo
        self.common = {"session_id": session, "cwd": str(repo.path), **common}

    def send(self, event, **fields):
        return hook({**self.common, "hook_event_name": event, **fields}, "claude")

    def ran(self, command, output=""):
        self.send("PostToolUse", tool_name="Bash", tool_input={"command": command}, tool_response={"stdout": output})

    def called(self, tool, **given):
        """A call that only the transcript shows."""
        call = {"type": "tool_use", "name": tool, "input": given}
        with open(self.common["transcript_path"], "a") as file:
            print(json.dumps({"type": "assistant", "message": {"content": [call]}}), file=file)

    def turn(self, files=None, prompt="Go on"):
        assert self.send("UserPromptSubmit", prompt=prompt) is None
        self.repo.write(files or {})
        return self

    def stop(self, text, again=False):
        return self.send("Stop", last_assistant_message=text, stop_hook_active=again)


def checks(repo):
    """The payloads of the ledger's checks, newest first."""
    from truth_git.git.repo import Repo
    from truth_git.ledger import lookup

    with Repo.discover(repo.path) as opened:
        return [entry.payload for entry in lookup(opened, "check")]


def rules(report):
    return [(result["rule"], result["verdict"]) for result in report["results"]]


def receipts(repo):
    """Newest first."""
    from truth_git.git.repo import Repo
    from truth_git.receipts.store import stored

    with Repo.discover(repo.path) as opened:
        return stored(opened, 10)[0]
