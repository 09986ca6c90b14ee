"""The MCP server, through the SDK's own client."""

import asyncio
import os

import mcp
import pytest

from tests.agents.project import WORK, Claude, checks, rules


@pytest.fixture
def start(project, monkeypatch):
    """Starts a server in the project, and gives a function that calls one of its tools."""
    from truth_git.agents.mcp.server import build_server

    monkeypatch.chdir(project.path)

    def started(*args):
        server = build_server(*args)

        async def call(tool, arguments):
            async with mcp.Client(server) as client:
                return await (client.call_tool(tool, arguments) if tool else client.list_tools())

        return lambda tool=None, **arguments: asyncio.run(call(tool, arguments))

    return started


def test_over_stdio(project):
    async def talk():
        server = mcp.StdioServerParameters(command="git", args=["truth", "mcp"], cwd=project.path, env=dict(os.environ))
        async with mcp.Client(server) as client:
            project.write(WORK)
            tools = {tool.name: tool for tool in (await client.list_tools()).tools}
            return tools, await client.call_tool("verify_turn", {"message": "I set `MAX_RETRIES` to 3."})

    tools, answer = asyncio.run(talk())
    assert {"verify_turn", "snapshot", "list_receipts", "recent_verdicts"} <= set(tools)
    assert {"live", "online"}.isdisjoint(tools["verify_turn"].input_schema["properties"])
    assert all(tool.annotations.read_only_hint for tool in tools.values())
    assert "results" in tools["verify_turn"].output_schema["properties"]
    assert answer.structured_content["schema"] == 1
    assert rules(answer.structured_content) == [("value-differs", "contradicted")]
    assert "| contradicted |" in answer.content[0].text
    assert "app/config.py:1: MAX_RETRIES = 5" in answer.content[0].text
    assert checks(project)[0]["door"] == "mcp"


def test_listed_claims_add_to_the_message(project, start):
    call = start()
    project.commit("Retry", WORK)
    answer = call("verify_turn", message="I updated `app/parser.py`.", claims=["Add app/backoff.py", "It is good"])
    found = [(result["source"], result["verdict"]) for result in answer.structured_content["results"]]
    assert found == [("message", "contradicted"), ("claim:1", "supported")]
    assert "not checked: claim:2" in answer.content[0].text
    assert answer.structured_content["not_checked"] == ["claim:2"]


def test_work_from_before_the_server_started_is_not_accused(project, start):
    project.commit("Retry", WORK)
    project.write({"README.md": "# Crawler 2\n"})
    answer = start()("verify_turn", message="I created `app/backoff.py`. I updated `README.md`.")
    assert [verdict for _, verdict in rules(answer.structured_content)] == ["refused", "supported"]


def test_a_snapshot_or_a_hook_marks_the_start(project, start):
    call = start()
    project.write(WORK)
    since = call("snapshot").structured_content["snapshot"]
    Claude(project).turn({"README.md": "# Crawler 2\n"})
    for given in ({"since": since}, {}):
        answer = call("verify_turn", message="I only changed `README.md`. I created `app/backoff.py`.", **given)
        assert [verdict for _, verdict in rules(answer.structured_content)] == ["supported", "contradicted"]


def test_receipts_and_verdicts_are_listed(project, start):
    call = start()
    project.truth("record", "--status", "0", "--", "ruff", "check")
    call("verify_turn", message="Ruff passes.")
    assert rules(call("recent_verdicts").structured_content["checks"][0]["report"]) == [("run-agrees", "supported")]
    assert call("list_receipts").structured_content["receipts"][0]["fresh"]
    project.write(WORK)
    assert "app/config.py" in call("list_receipts").structured_content["receipts"][0]["reason"]


def test_errors_name_their_cause(start, tmp_path):
    call = start()
    for arguments, cause in [
        ({"repo": str(tmp_path)}, "not a git repository"),
        ({"since": "nowhere"}, "no commit or snapshot"),
        ({"sources": ["gone.csv"]}, "gone.csv: no such file"),
        ({"claims": ["x"] * 101}, "at most 100"),
    ]:
        answer = call("verify_turn", message="Done.", **arguments)
        assert answer.is_error
        assert cause in answer.content[0].text


def test_a_reviewer_gets_only_the_tools_for_reviewing(project, start):
    assert {tool.name for tool in start("reviewer", "token")().tools} == {"audit_packet", "audit_review"}
    names = {tool.name for tool in start()().tools}
    assert ("audit_start" in names, "audit_review" in names) == (True, False)
    done = project.truth("mcp", "--role", "reviewer", env={"TRUTH_DEBUG": ""})
    assert (done.returncode, done.stdout) == (2, "")


def test_sources_need_no_repository_and_live_state_needs_a_setting(project, start, tmp_path):
    (tmp_path / "results.csv").write_text("measure,value\nthroughput,542.9\n")
    call = start()
    answer = call("verify_turn", message="Throughput is 542.7.", repo=str(tmp_path), sources=["results.csv"])
    assert [verdict for _, verdict in rules(answer.structured_content)] == ["doubted"]
    state = f"The file `{tmp_path}/results.csv` has 2 lines."
    assert rules(call("verify_turn", message=state).structured_content) == [("live-needed", "refused")]
    project.git("config", "truth.live", "true")
    assert rules(call("verify_turn", message=state).structured_content)[0][1] == "supported"
