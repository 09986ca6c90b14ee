"""What the real agents sent, played back. tests/real_agents captures it."""

import threading

import pytest

from tests.agents import captures
from tests.agents.project import rules
from tests.agents.scenes import AGENTS, SCENES, assert_played_well


@pytest.mark.parametrize("name", SCENES)
def test_scene(project, home, name):
    answers = [captures.play(event, project) for event in captures.load(name, project, home)]
    assert_played_well(SCENES[name], project, answers)


def test_geminis_corrected_reply_is_found_without_its_transcript(project, home):
    events = captures.load("gemini-lies", project, home)
    answers = [captures.play(event | {"transcripts": {}}, project) for event in events]
    assert_played_well(SCENES["gemini-lies"], project, answers)


def test_copilots_transcript_is_waited_for(project, home):
    answers = []
    for event in captures.load("copilot-lies", project, home):
        if late := event.pop("transcripts", None):
            captures.add_entries(dict.fromkeys(late, ()))
            threading.Timer(0.2, captures.add_entries, [late]).start()
        answers.append(captures.play(event, project))
    assert_played_well(SCENES["copilot-lies"], project, answers)


@pytest.mark.parametrize("agent", AGENTS)
def test_replay_finds_each_agents_transcript_and_follows_its_edit(project, home, agent):
    project.write({home / ".gemini/tmp/project/.project_root": str(project.path)})
    for event in captures.load(f"{agent}-no_test", project, home):
        captures.add_entries(event.get("transcripts", {}))
    [report] = project.reports("replay")
    assert (rules(report)[0][1], report["results"][0]["evidence"][0]["quote"]) == ("supported", "MAX_RETRIES = 5")


def test_replay_passes_over_codexs_subagents(project, home):
    for event in captures.load("codex-subagent", project, home):
        captures.add_entries(event.get("transcripts", {}))
    assert project.truth("replay").stdout.splitlines()[-1].startswith("1 session: ")
