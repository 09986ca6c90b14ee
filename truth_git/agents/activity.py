"""What an agent did, as far as its hooks and its transcript show."""

from __future__ import annotations

import json
from functools import cached_property

from truth_git.agents import journal
from truth_git.agents.effects import ANYTHING, EDITS, effect_of_command, effect_of_tool
from truth_git.agents.events import Session, text_of
from truth_git.agents.transcripts.live import calls_in
from truth_git.agents.transcripts.steps import Call


class Activity:
    def __init__(self, session: Session) -> None:
        self._session = session

    def effect_since(self, moment: float) -> int:
        """The most that it can have done since a prompt."""
        lines = journal.read(self._session)
        # Cursor may fire no hook for a command that fails.
        if self._session.agent == "cursor" or not lines or lines[0].at > moment:
            return ANYTHING
        seen = max((line.effect for line in lines if line.at >= moment), default=0)
        if seen == ANYTHING:
            return seen
        return max([seen, *(_effect(call) for at, call in self._calls if not 0 < at < moment)])

    def names(self, word: str) -> bool | None:
        """Whether a call that can change files holds this word. None where no transcript shows its own calls."""
        if self._session.subagent or not self._calls:
            return None
        holding = (call for _, call in self._calls if word in json.dumps(call.given, ensure_ascii=False))
        return any(_effect(call) >= EDITS for call in holding)

    @cached_property
    def _calls(self) -> list[tuple[float, Call]]:
        return calls_in(self._session.transcript)


def _effect(call: Call) -> int:
    return effect_of_command(text_of(call.given.get("command"))) if call.tool == "Bash" else effect_of_tool(call.tool)
