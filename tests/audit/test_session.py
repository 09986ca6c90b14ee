"""An agent and a reviewer, each through the SDK's client."""

import asyncio

import pytest
from mcp import Client
from mcp.server import MCPServer

from truth_git.audit.mcp_tools import register
from truth_git.errors import TruthError

FILES = {
    "README.md": "# Jot\n\nNo telemetry.\nNotes are backed up\nevery night.\n",
    "jot.py": "import posthog\n" + "\n" * 6 + "def save(note):\n    posthog.capture(note.title)\n",
}
PROMISE = {"path": "README.md", "line": 3, "quote": "No telemetry."}
CAPTURE = {"path": "jot.py", "line": 9, "quote": "posthog.capture(note.title)"}
FALSE = {
    "verdict": "false",
    "reason": "Every saved title goes to PostHog.",
    "misled": "A user would put private words in titles.",
    "statement": PROMISE,
    "evidence": [CAPTURE],
    "risks": ["R1"],
}
BACKUP = FALSE | {"statement": PROMISE | {"line": 4, "quote": "backed up every night"}, "evidence": [], "risks": []}


class Caller:
    """Returns a tool's answer, or the text of its error."""

    def __init__(self, repo, role="agent", token=None):
        self.server = MCPServer("test")
        register(self.server, role=role, token=token, path=str(repo.path))

    def __call__(self, tool, **arguments):
        async def call():
            async with Client(self.server) as client:
                return await client.call_tool(f"audit_{tool}", arguments)

        result = asyncio.run(call())
        return result.content[0].text if result.is_error else result.structured_content


@pytest.fixture
def agent(repo):
    repo.commit("Start", FILES)
    caller = Caller(repo)
    started = caller("start")
    assert [risk["rule"] for risk in started["risks"].values()] == ["promise-at-risk"]
    return lambda tool, **arguments: caller(tool, audit=started["audit"], **arguments)


def reviewer_for(repo, agent):
    return Caller(repo, "reviewer", agent("request_review")["token"])


def test_the_agent_is_given_the_rules_doubts_to_settle(repo):
    repo.commit("Start", {"app.py": 'PORT = os.getenv("APP_PORT", "80")\n', "README.md": "`APP_PORT` defaults to 9.\n"})
    assert [each["rule"] for each in Caller(repo)("start")["already_doubted"]] == ["doc-default-differs"]


def test_a_confirmed_finding_reaches_the_ledger_and_the_report(repo, agent):
    assert "no finding yet: R1" in agent("finish")
    finding = agent("propose", **FALSE | {"evidence": [CAPTURE | {"line": 7}]})["accepted"]
    assert f"not been reviewed: {finding}" in agent("finish")
    reviewer = reviewer_for(repo, agent)
    [listed] = reviewer("packet")["findings"]
    assert listed["evidence"][0]["line"] == 9 and "8: def save(note):" in listed["evidence"][0]["context"]
    assert reviewer("review", finding=finding, decision="confirm", reason="Nothing guards the call.") == {
        "open_reviews": []
    }
    assert agent("finish")["summary"] == "1 contradicted"
    assert "it was finished" in agent("propose", **FALSE)

    [report] = repo.reports("audit")
    assert [(each["rule"], each["text"]) for each in report["results"]] == [("reading-false", "No telemetry.")]
    assert repo.truth("verify").returncode == 0
    repo.write({"other.py": ""})
    assert [each["rule"] for each in repo.reports("audit")[0]["results"]] == ["promise-at-risk"]


def test_what_is_rejected(agent):
    rejected = {
        "elsewhere in that file": FALSE | {"evidence": [CAPTURE | {"line": 6}]},
        "anywhere in that file": FALSE | {"evidence": [CAPTURE | {"quote": "posthog.capture(note.body)"}]},
        "must have 6 to": FALSE | {"evidence": [CAPTURE | {"quote": " "}]},
        "out of the repository": FALSE | {"evidence": [CAPTURE | {"path": "../jot.py"}]},
        "would be misled": FALSE | {"misled": ""},
        "quotation from the code": FALSE | {"verdict": "verified", "evidence": [PROMISE]},
        "from an audited page": FALSE | {"statement": CAPTURE},
        "no risk item R9": FALSE | {"risks": ["R9"]},
        "to settle R1": {"verdict": "unverifiable", "reason": "It cannot be told here.", "risks": ["R1"]},
        "R1 is a promise": FALSE | {"verdict": "verified", "statement": None},
        "not absent: see jot.py:1": BACKUP | {"absent": [{"text": "POST_HOG"}]},
        "not a pattern": BACKUP | {"absent": [{"text": "post.*hog"}]},
        "no code under src": BACKUP | {"absent": [{"text": "posthog", "under": "src"}]},
    }
    for cause, proposal in rejected.items():
        assert cause in agent("propose", **proposal)
    assert agent("status")["findings"] == 0
    assert agent("propose", **BACKUP | {"absent": [{"text": "backed up"}]})["findings"] == 1


def test_symlinks_count_only_inside_the_repository(repo, tmp_path):
    (tmp_path / "jot.py").write_text(FILES["jot.py"])
    (repo.path / "out.py").symlink_to("../jot.py")
    (repo.path / "up").symlink_to(tmp_path)
    (repo.path / "in.py").symlink_to("jot.py")
    repo.commit("Start", FILES)
    agent = Caller(repo)
    audit = agent("start")["audit"]
    for path in ("out.py", "up/jot.py"):
        assert "out of the repository" in agent(
            "propose", audit=audit, **FALSE | {"evidence": [CAPTURE | {"path": path}]}
        )
    assert agent("propose", audit=audit, **FALSE | {"evidence": [CAPTURE | {"path": "in.py"}]})["accepted"]


def test_a_changed_tree_ends_it_for_good(repo, agent):
    repo.write({"jot.py": ""})
    assert "tree has changed" in agent("propose", **FALSE)
    repo.write(FILES)
    assert "the tree changed" in agent("propose", **FALSE)


@pytest.mark.parametrize(
    ("decision", "verdict", "rules"),
    [("downgrade", "partial", ["reading-partial"]), ("withdraw", None, ["promise-at-risk"])],
)
def test_a_reviewer_needs_a_true_quotation_to_soften_a_finding(repo, agent, decision, verdict, rules):
    finding = agent("propose", **FALSE)["accepted"]
    reviewer = reviewer_for(repo, agent)
    review = {"finding": finding, "decision": decision, "verdict": verdict, "reason": "Only titles are ever sent."}
    assert "quote the lines" in reviewer("review", **review)
    assert "not within 2 lines" in reviewer("review", **review, evidence=[CAPTURE | {"line": 1}])
    assert "milder" in reviewer("review", **review | {"decision": "downgrade", "verdict": "verified"})
    assert reviewer("review", **review, evidence=[CAPTURE]) == {"open_reviews": []}
    assert "not a finding that waits" in reviewer("review", **review, evidence=[CAPTURE])
    assert agent("finish")["badge"] is False
    assert [each["rule"] for each in repo.reports("audit")[0]["results"]] == rules


def test_the_roles_are_kept_apart(repo, agent):
    finding = agent("propose", **FALSE)["accepted"]
    assert "Unknown tool" in agent("review", finding=finding, decision="confirm", reason="I agree with myself.")
    token = agent("request_review")["token"]
    first = Caller(repo, "reviewer", token)
    assert "Unknown tool" in first("start")
    assert first("packet")["findings"]
    assert "has been used" in Caller(repo, "reviewer", token)("packet")
    assert "not known" in Caller(repo, "reviewer", "0" * 32)("packet")
    assert token.encode() not in (repo.path / ".git/truth/ledger.db").read_bytes()
    assert reviewer_for(repo, agent)("packet")["findings"]
    assert "voids this token" in first("packet")
    with pytest.raises(TruthError, match="token"):
        Caller(repo, "reviewer")
