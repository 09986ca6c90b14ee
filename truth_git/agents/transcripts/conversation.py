"""A transcript, as turns."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from truth_git.agents.events import Payload, text_of, time_of
from truth_git.agents.transcripts.formats import is_subagents, steps_in
from truth_git.agents.transcripts.steps import Call, Outcome, Place, Prompt, Reply, Step, Summary, entries


class Use(NamedTuple):
    """A call of a tool, and how it ended."""

    tool: str
    given: Payload
    #: When it ended, in seconds since 1970.
    at: float
    #: None until the transcript gives a result.
    result: Payload | None = None
    failed: bool = False


class Turn(NamedTuple):
    began: float
    ended: float
    folder: str
    branch: str
    calls: list[Use]
    #: What was said after the last call.
    reply: str
    #: Whether work that the transcript does not show came before.
    follows_summary: bool


def steps_of(path: str, *, tail: int | None = None, subagents: bool = False) -> Iterator[tuple[float, Step]]:
    """Each with its time. A resumed session of Claude Code repeats earlier entries."""
    seen = set()
    for entry in entries(path, tail=tail):
        name = text_of(entry.get("uuid"))
        if not (name and name in seen) and (subagents or not is_subagents(entry)):
            seen.add(name)
            yield from ((time_of(entry), step) for step in steps_in(entry))


def turns_in(path: str, *, tail: int | None = None) -> Iterator[Turn]:
    group: list[tuple[float, Step]] = []
    place, has_prompt, is_partial = Place(""), False, False
    for at, step in steps_of(path, tail=tail):
        if isinstance(step, Place):
            place = Place(step.folder or place.folder, step.branch or place.branch)
            continue
        if isinstance(step, Prompt) and not step.is_feedback:
            if group:
                yield _turn(group, place, is_partial)
            group, has_prompt = [], True
        is_partial = is_partial or (not has_prompt and isinstance(step, Summary | Reply))
        if has_prompt or is_partial:
            group.append((at, step))
    if group:
        yield _turn(group, place, is_partial)


def _turn(group: list[tuple[float, Step]], place: Place, follows_summary: bool) -> Turn:
    calls: dict[str, Use] = {}
    said: dict[str, str] = {}
    began = ended = group[0][0]
    for at, step in group:
        if isinstance(step, Reply):
            said[step.id], ended = step.text, at
        elif isinstance(step, Call):
            calls[step.id], said = Use(step.tool, step.given, at), {}
        elif isinstance(step, Prompt):
            said = {}
        elif isinstance(step, Outcome) and step.id in calls:
            calls[step.id] = calls[step.id]._replace(at=at, result=step.details, failed=step.failed)
    reply = "\n\n".join(filter(None, said.values()))
    return Turn(began, ended, *place, list(calls.values()), reply, follows_summary)
