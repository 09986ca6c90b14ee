"""What the real agents sent to the hooks, in fixtures/agents, and playing it back."""

import json
import re
import time
from datetime import UTC, datetime
from pathlib import Path

from tests.agents.project import hook
from tests.agents.scenes import HOME, PROJECT

FOLDER = Path(__file__).parents[2] / "fixtures" / "agents"


def save(name, events):
    """One event a line. The filler of long outputs is kept as a count."""
    text = "".join(json.dumps(event) + "\n" for event in events)
    FOLDER.mkdir(exist_ok=True)
    short = re.sub(r"(?:noise\\n){9,}", lambda run: f"<noise {len(run[0]) // 7}>", text)
    (FOLDER / f"{name}.jsonl").write_text(short)


def load(name, project, home):
    """Each event as it is asked for, as if it had just happened here and taken no time."""
    for line in (FOLDER / f"{name}.jsonl").read_text().splitlines():
        line = re.sub(r"<noise (\d+)>", lambda run: "noise\\n" * int(run[1]), line)
        line = line.replace('"/tmp/', f'"{HOME}/tmp/').replace(" /tmp/", f" {HOME}/tmp/")
        line = line.replace(PROJECT, str(project.path)).replace(HOME, str(home))
        now = time.time()
        line = re.sub(r"\d{4}-\d\d-\d\dT[\d:.]+Z", datetime.fromtimestamp(now, UTC).isoformat(), line)
        line = re.sub(r'(?<="timestamp": )\d+', str(int(now * 1000)), line)
        yield json.loads(re.sub(r'("duration_ms": |"secs": |"nanos": |running after )\d+', r"\g<1>0", line))


def play(event, project):
    """Bring the project and the agent's own files to where they were, and give the answer of the hook."""
    project.write(event.get("edits", {}))
    if message := event.get("commit"):
        is_first = project.git("rev-list", "--count", "HEAD") == "1"
        project.git("commit", "-qa", "--no-verify", "-m", message, *["--amend"] * (not is_first))
    project.write(event.get("outputs", {}))
    add_entries(event.get("transcripts", {}))
    return hook(event["payload"], *event["args"])


def add_entries(transcripts):
    for name, entries in transcripts.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        with open(name, "a") as file:
            file.writelines(json.dumps(entry) + "\n" for entry in entries)
