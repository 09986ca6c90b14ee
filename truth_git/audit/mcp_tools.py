"""The audit's tools on an MCP server. An agent and a reviewer get different ones."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations

from truth_git.audit import session
from truth_git.audit.prompt import REVIEW_PROMPT
from truth_git.audit.proposals import Absence, Decision, Judgement, Proposal, Quotation
from truth_git.audit.run import deserves_badge
from truth_git.errors import TruthError
from truth_git.git.repo import Repo
from truth_git.redaction import redact
from truth_git.render.terminal import summary

#: They change nothing but this program's own records, and `codex exec` cancels a tool that is not marked so.
_READING = ToolAnnotations(read_only_hint=True)

# Tools run on threads, and a step reads the ledger before it adds to it.
_ONE_AT_A_TIME = threading.Lock()


def register(server: MCPServer, *, role: str, token: str | None, path: str = ".") -> None:
    """Add the tools of `role`, "agent" or "reviewer", for the repository at `path`. A reviewer needs a token."""
    if role == "agent":
        _register_agent(server, path)
    elif role == "reviewer" and token:
        _register_reviewer(server, path, token)
    else:
        raise TruthError("the role is agent, or reviewer with the --token that audit_request_review gave")


@contextmanager
def _opened(path: str) -> Iterator[Repo]:
    try:
        with _ONE_AT_A_TIME, Repo.discover(path) as repo:
            yield repo
    except TruthError as error:
        raise ToolError(str(error)) from error


def _register_agent(server: MCPServer, path: str) -> None:
    @server.tool(annotations=_READING)
    def audit_start(paths: list[str] | None = None) -> dict[str, Any]:
        """Start an audit of the user docs, or of those under `paths`. Pins the tree and lists the risk items."""
        with _opened(path) as repo:
            return redact(session.start(repo, paths or ()), repo)

    @server.tool(annotations=_READING)
    def audit_propose(
        audit: str,
        verdict: Judgement,
        reason: str,
        statement: Quotation | None = None,
        evidence: list[Quotation] | None = None,
        absent: list[Absence] | None = None,
        misled: str = "",
        risks: list[str] | None = None,
    ) -> dict[str, Any]:
        """Propose a finding on the docs' `statement`, with `evidence` from the code and the `risks` that it settles.

        It is accepted only if each quotation stands within two lines of where it is cited, each `absent` string is
        really absent, and a false or partial finding says how a user would be `misled`.
        """
        proposal = Proposal(verdict, reason, statement, evidence or (), absent or (), misled, risks or ())
        with _opened(path) as repo:
            return session.Session(repo, audit).propose(proposal)

    @server.tool(annotations=_READING)
    def audit_status(audit: str) -> dict[str, Any]:
        """The risk items and reviews that are still open."""
        with _opened(path) as repo:
            return session.Session(repo, audit).status()

    @server.tool(annotations=_READING)
    def audit_request_review(audit: str) -> dict[str, Any]:
        """Get the command for a reviewer's MCP server, to hand to a fresh agent. Its token works once."""
        with _opened(path) as repo:
            token = session.Session(repo, audit).request_review()
        return {
            "token": token,
            "command": f"git truth mcp --role reviewer --token {token}",
            "prompt": "Call audit_packet and do as it says.",
        }

    @server.tool(annotations=_READING)
    def audit_finish(audit: str) -> dict[str, Any]:
        """Record the audit in the ledger, and return what stands. Refused while a risk item or a review is open."""
        with _opened(path) as repo:
            report = session.Session(repo, audit).finish().report
            shown = [each for each in report.results if each.kind == "reading" or each.verdict == "contradicted"]
            listed = redact(report._replace(results=tuple(shown)).to_json(), repo)
        return {"summary": summary(report), "badge": deserves_badge(report), "report": listed}


def _register_reviewer(server: MCPServer, path: str, token: str) -> None:
    admitted: list[session.Reviewer] = []

    @contextmanager
    def reviewing() -> Iterator[session.Reviewer]:
        """The token is spent on the first call, since clients also start a server only to list its tools."""
        with _opened(path) as repo:
            if not admitted:
                admitted.append(session.Reviewer(repo, token))
            with admitted[0].repo:
                yield admitted[0]

    @server.tool(annotations=_READING)
    def audit_packet() -> dict[str, Any]:
        """The findings that wait for your review, with the lines around each quotation."""
        with reviewing() as reviewer:
            return {"instructions": REVIEW_PROMPT, **redact(reviewer.packet(), reviewer.repo)}

    @server.tool(annotations=_READING)
    def audit_review(
        finding: str,
        decision: Decision,
        reason: str,
        evidence: list[Quotation] | None = None,
        verdict: Judgement | None = None,
    ) -> dict[str, Any]:
        """Confirm a finding, downgrade it to a milder `verdict`, or withdraw it. The last two need `evidence`."""
        with reviewing() as reviewer:
            return reviewer.review(finding, decision, reason, evidence or (), verdict)
