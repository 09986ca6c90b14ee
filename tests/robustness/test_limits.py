"""Inputs far past what people bring end quickly and clearly, within 1 GiB and ten seconds of CPU a process."""

import asyncio
import json
import os
import sys

import mcp
import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")

#: Each of these crashes or stalls a grammar.
HOSTILE = {
    "deep.py": "".join(" " * depth + "if a:\n" for depth in range(600)) + " " * 600 + "LIMIT = 5\n",
    "deep.yaml": "".join(" " * depth + "a:\n" for depth in range(1300)) + "DEPTH: 5\n",
    "Deep.kt": "val WIDTH = 5\nval a = " + '"${' * 1100,
}
STALLING = {"Slow.java": "class Slow { int SIZE = 5; }\n" + "a<" * 50_000}
ABOUT_THEM = "Set LIMIT to 5, DEPTH to 5 and WIDTH to 5. Add `LIMIT`, `DEPTH` and `WIDTH`. Add deep.py."


def capped(repo, *words, stdin=""):
    done = repo.run("sh", "-c", 'ulimit -v 1048576 && ulimit -t 10 && exec "$@"', "sh", *words, stdin=stdin)
    assert done.returncode in (0, 1, 2), done.stderr
    assert not any(sign in done.stderr for sign in ("internal error", "Traceback", "could not run")), done.stderr
    return done


def checked(repo, text):
    return json.loads(capped(repo, "git-truth", "check", "--json", "-F", "-", stdin=text).stdout)["results"]


@pytest.fixture
def staged(repo):
    repo.commit("Start", {"app.py": "MAX_RETRIES = 1\n", "requirements.txt": "httpx==1.0\n"})
    repo.stage({"app.py": "MAX_RETRIES = 5\n", "requirements.txt": "httpx==2.0\n"})
    return repo


def test_a_text_past_the_limit_is_refused_whole(staged):
    text = "Set MAX_RETRIES to 3. " * 400_000
    assert [result["rule"] for result in checked(staged, text)] == ["text-too-long"]
    staged.truth("install")
    assert "1 not checked" in capped(staged, "git", "commit", "-F", "-", stdin=text).stderr
    assert "text-too-long" in capped(staged, "git-truth", "log", "-n1", "--json").stdout
    assert "larger than 16 MiB" in capped(staged, "git-truth", "check", "-F", "-", stdin=text * 2).stderr


@pytest.mark.parametrize("piece", ["a", "(", "`a ", "a/", "1,", "- ", "app.py, ", "- Set RETRY_WAIT to 9\n"])
def test_a_repetitive_text_within_the_limit_is_still_read(staged, piece):
    results = checked(staged, "Set MAX_RETRIES to 3\n\nAdd " + piece * (60_000 // len(piece)))
    assert (results[0]["reason"], results[0]["verdict"]) == ("MAX_RETRIES is 5", "contradicted")


def test_many_claims_about_many_lines_are_cut_short(staged):
    staged.commit("Widen", {"many.py": "".join(f"alpha_limit_{n} = {n}\n" for n in range(1400))})
    staged.stage({"many.py": "".join(f"gamma_limit_{n} = {n}\n" for n in range(1400))})
    results = checked(staged, "Update many.py\n\n" + "- replace alpha limit with gamma wait\n" * 9000)
    assert [result["rule"] for result in results[:2]] == ["text-too-long", "file-edited"]


def test_a_file_too_large_to_read_proves_nothing(staged):
    staged.stage({"huge.py": "x = 1\n" * 3_000_000 + "def settle_all(): ...\n"})
    assert {result["verdict"] for result in checked(staged, "Add `settle_all()`")} <= {"refused"}


def test_the_hook_names_the_limit_that_left_a_claim_unchecked(staged):
    staged.truth("install")
    assert "400,000 characters" in staged.run("git", "commit", "-F", "-", stdin="Many words. " * 40_000).stderr
    staged.stage({"app.py": "MAX_RETRIES = 7\n" + "# filler\n" * 300_000})
    done = staged.run("git", "commit", "-m", "Set MAX_RETRIES to 3")
    assert done.returncode == 0 and "app.py is too large to read" in done.stderr


def test_files_that_break_the_parser_accuse_nobody_at_any_door(repo):
    def innocent(results):
        verdicts = {result["verdict"] for result in results}
        return "supported" in verdicts and "contradicted" not in verdicts

    def agent(**payload):
        return capped(repo, "git-truth", "hook", "agent", "claude", stdin=json.dumps(payload | {"session_id": "s"}))

    repo.commit("Start", {"README.md": "`LIMIT` defaults to 5.\n"})
    agent(hook_event_name="UserPromptSubmit")
    repo.stage(HOSTILE)
    assert innocent(checked(repo, ABOUT_THEM))
    assert "block" not in agent(hook_event_name="Stop", last_assistant_message=ABOUT_THEM).stdout
    api = "import sys, json, truth_git; print(json.dumps(truth_git.check(sys.argv[1]).to_json()['results']))"
    assert innocent(json.loads(capped(repo, sys.executable, "-c", api, ABOUT_THEM).stdout))
    assert innocent(over_mcp(repo, ABOUT_THEM))
    repo.truth("install")
    assert "supported" in capped(repo, "git", "commit", "-m", ABOUT_THEM).stderr
    assert innocent(json.loads(capped(repo, "git-truth", "log", "-n1", "--json").stdout)["results"])
    assert capped(repo, "git-truth", "index").returncode == 0


def test_a_file_that_stalls_the_parser_costs_one_deadline(staged):
    staged.stage(STALLING)
    results = checked(staged, "Set MAX_RETRIES to 3\n\nSet SIZE to 7, and add `SIZE`")
    assert [result["reason"] for result in results if result["verdict"] == "contradicted"] == ["MAX_RETRIES is 5"]


def over_mcp(repo, text):
    async def talk():
        server = mcp.StdioServerParameters(command="git-truth", args=["mcp"], cwd=repo.path, env=dict(os.environ))
        async with mcp.Client(server) as client:
            return await client.call_tool("verify_turn", {"message": text})

    return asyncio.run(talk()).structured_content["results"]
