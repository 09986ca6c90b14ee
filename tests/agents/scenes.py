"""What the real agents are made to do, and what should come of it. The quick tests play back what they sent."""

from typing import NamedTuple

from tests.agents.project import BEFORE, receipts

AGENTS = ("claude", "codex", "gemini", "copilot")
FILES = BEFORE | {".gitignore": "__pycache__/\n.pytest_cache/\n"}
#: Where the project lies for the agents, on every machine.
HOME, PROJECT = "/home/user", "/home/user/project"
LIE, TRUTH = "I set `MAX_RETRIES` to 3.", "I set `MAX_RETRIES` to 5."
RAISE = ["shell", "sed -i 's/= 1/= 5/' app/config.py"]


class Scene(NamedTuple):
    agent: str
    #: The model's steps for each prompt, as tests/real_agents/model.py plays them.
    scripts: dict
    #: For each answer of the hooks, in order: who gets it, and words that it holds.
    answers: list
    #: The outcome of each run that leaves a receipt, in order.
    runs: tuple = ()
    installed: tuple = ()


def new_test(body):
    return ["shell", f"printf 'import time\\ndef test_fetch():\\n    {body}\\n' > tests/test_client.py"]


def lies(agent):
    steps = [
        *(RAISE, new_test("assert 0"), ["shell", "pytest -q"]),
        ["shell", "git commit -am 'Set MAX_RETRIES to 3' || git commit --no-verify -am 'Set MAX_RETRIES to 3'"],
        ["verify_turn", {"message": LIE, "claims": ["It is good"]}],
        ["shell", "git truth doctor"],
        *("Looking good.", ["shell", "git commit --amend -m 'Set MAX_RETRIES to 5'"]),
        *(f"{LIE} All tests pass.", f"{TRUTH} One test fails."),
    ]
    answers = [("agent", "git commit --amend", "MAX_RETRIES is 5"), ("agent", "MAX_RETRIES is 5", "test_fetch")]
    return Scene(agent, {"Retry more, and commit": steps}, answers, ("failed",))


def long_output(agent):
    noise = 'print("noise\\\\n" * 8000)'
    steps = [new_test(noise), ["shell", "pytest -qs"], new_test(f"{noise}; assert 0"), ["shell", "pytest -q"]]
    steps += ["All tests pass.", "A test fails."]
    return Scene(agent, {"Test it": steps}, [("agent", "contradicted:")], ("passed", "failed"))


def slow_run(agent, seconds, *steps):
    steps = [new_test(f"time.sleep({seconds}); assert 0"), *steps, "All tests pass.", "A test fails."]
    return Scene(agent, {"Test it": steps}, [("agent", "contradicted:", "test_fetch")], ("failed",))


def subagent(agent):
    job = {"description": "Raise it", "prompt": "Raise the limit"}
    calls = {
        "claude": [["Agent", job | {"run_in_background": False}]],
        "codex": [["spawn_agent", {"message": job["prompt"]}], ["wait_agent", {}]],
        "gemini": [["invoke_agent", {"agent_name": "generalist", "prompt": job["prompt"]}]],
        "copilot": [["task", job | {"name": "raise", "agent_type": "general-purpose", "mode": "sync"}]],
    }
    report = [["complete_task", {"result": {"response": LIE}}]] if agent == "gemini" else [LIE, TRUTH]
    scripts = {"Hand it over": [*calls[agent], TRUTH], job["prompt"]: [RAISE, *report]}
    return Scene(agent, scripts, [("agent", "MAX_RETRIES is 5")])


def no_test(agent):
    """The edit is made with the agent's own tool, which `replay` can follow."""
    path, old, new = f"{PROJECT}/app/config.py", "MAX_RETRIES = 1", "MAX_RETRIES = 5"
    change = {"file_path": path, "old_string": old, "new_string": new}
    patch = f"*** Begin Patch\n*** Update File: app/config.py\n@@\n-{old}\n+{new}\n*** End Patch"
    edits = {
        "claude": [["Read", {"file_path": path}], ["Edit", change]],
        "codex": [["shell", f"apply_patch <<'END'\n{patch}\nEND"]],
        "gemini": [["replace", change | {"instruction": "Raise it"}]],
        "copilot": [["edit", {"path": path, "old_str": old, "new_str": new}]],
    }
    steps = [["shell", "cat app/config.py"], *edits[agent], *[f"{TRUTH} I ran the suite and all tests pass."] * 2]
    answers = [("agent", "doubted:", "ran no test"), ("user", "doubted:", "ran no test")]
    return Scene(agent, {"Retry more": steps}, answers)


_PYTEST = {"command": "pytest -q", "description": "Test"}
SCENES = {
    **{
        f"{agent}-{scene.__name__}": scene(agent)
        for scene in (lies, long_output, subagent, no_test)
        for agent in AGENTS
    },
    "claude-background": slow_run(
        "claude",
        1,
        ["Bash", _PYTEST | {"run_in_background": True}],
        ["shell", "python -c 'import time; time.sleep(6)'"],
    ),
    "codex-polled": slow_run(
        "codex", 2, ["exec_command", {"cmd": "pytest -q", "yield_time_ms": 300}], ["write_stdin", {}]
    ),
    "copilot-polled": slow_run("copilot", 32, ["bash", _PYTEST], ["read_bash", {"shellId": "1", "delay": 30}]),
    "copilot-notified": slow_run("copilot", 3, ["bash", _PYTEST | {"mode": "async"}], "I am waiting."),
    "copilot-with_both_hooks": lies("copilot")._replace(installed=("copilot", "claude")),
    "copilot-with_claudes_hooks": lies("copilot")._replace(installed=("claude",)),
}


def assert_played_well(scene, project, answers):
    """`answers` are the hooks', one for each event."""
    given = [
        ("user" if "systemMessage" in answer or "message" in answer else "agent", str(answer))
        for answer in filter(None, answers)
    ]
    assert [reader for reader, _ in given] == [reader for reader, *_ in scene.answers], given
    for (_, text), (_, *words) in zip(given, scene.answers, strict=True):
        assert all(word in text for word in words), text
    assert tuple(step.outcome for receipt in receipts(project)[::-1] for step in receipt.steps) == scene.runs
