"""Where the agents keep their transcripts."""

from __future__ import annotations

from pathlib import Path

from truth_git.agents.events import table_of
from truth_git.agents.setup.layouts import LAYOUTS, home_of
from truth_git.agents.transcripts.conversation import steps_of
from truth_git.agents.transcripts.steps import Place, entries
from truth_git.hooks.setup.script import content_of


def transcripts_at_home() -> list[Path]:
    """Newest first."""
    patterns = [(agent, layout.transcripts) for agent, layout in LAYOUTS.items() if layout.transcripts]
    files = [path for agent, pattern in patterns for path in home_of(agent).glob(pattern) if path.is_file()]
    return sorted(files, key=lambda path: path.stat().st_mtime, reverse=True)


def is_of_subagent(path: Path) -> bool:
    first = next(entries(str(path)), {})
    return path.name.startswith("agent-") or "subagent" in table_of(table_of(first.get("payload")).get("source"))


def folder_of(path: Path) -> str:
    """Where the session began. Gemini keeps that beside its folder of chats."""
    places = (step.folder for _, step in steps_of(str(path)) if isinstance(step, Place) and step.folder)
    return content_of(path.parent.parent / ".project_root").strip() or next(places, "")
