"""The tools that `git truth mcp` offers."""

import contextlib
import os
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field

from truth_git.agents import turns
from truth_git.agents.mcp.shapes import ReportShape
from truth_git.agents.mcp.verifier import Verifier
from truth_git.audit import mcp_tools
from truth_git.audit.prompt import PROMPT
from truth_git.errors import TruthError, describe
from truth_git.evidence.facts import Outside
from truth_git.git.repo import Repo
from truth_git.ledger import lookup
from truth_git.ledger.checks import CHECK
from truth_git.receipts.freshness import fits
from truth_git.receipts.shared import Trust
from truth_git.receipts.store import stored
from truth_git.receipts.tested import tested_content
from truth_git.render.receipts import outcome_line
from truth_git.render.table import report_table
from truth_git.render.terminal import summary
from truth_git.settings import load_settings

_INSTRUCTIONS = (
    "Before you report on your work, pass the report to verify_turn, and correct what it contradicts. "
    "Refused means unchecked, not wrong. Run tests as `git truth run -- COMMAND` so that their result can be checked."
)
Folder = Annotated[str, Field(description="A folder in the repository. By default, where the server was started.")]
Limit = Annotated[int, Field(ge=1, le=100, description="How many.")]


def build_server(role: str = "agent", token: str | None = None) -> MCPServer:
    """A reviewer gets the audit's tools for reviewing, and no others."""
    instructions = _INSTRUCTIONS if role == "agent" else "Call audit_packet and do as it says."
    server = MCPServer("git-truth", version=version("truth-git"), instructions=instructions, log_level="WARNING")
    if role == "agent":
        _register_checks(server)
        server.prompt("audit", description="Audit the user docs against the code.")(lambda: PROMPT)
    mcp_tools.register(server, role=role, token=token)
    return server


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    """The SDK hides the text of any other error."""
    try:
        yield
    except (TruthError, OSError, ValueError) as error:
        raise ToolError(describe(error)) from error


def _register_checks(server: MCPServer) -> None:
    verifier = Verifier()
    # They write nothing but our own records, and `codex exec` cancels a tool that is not marked so.
    reading = ToolAnnotations(read_only_hint=True)

    @server.tool(annotations=reading)
    def verify_turn(
        message: Annotated[str, Field(description="Your report, word for word.")],
        claims: Annotated[Sequence[str], Field(description="Further claims to check as well, one sentence each.")] = (),
        repo: Folder = ".",
        since: Annotated[str | None, Field(description="A snapshot or commit where the work began.")] = None,
        sources: Annotated[Sequence[str], Field(description="Files that the report's figures come from.")] = (),
        logs: Annotated[Sequence[str], Field(description="Log files that the report speaks of.")] = (),
    ) -> Annotated[CallToolResult, ReportShape]:
        """Check a report of your work against what changed, committed or not, and against receipts of real runs."""
        texts = {"message": message} | {f"claim:{at}": claim for at, claim in enumerate(claims, 1)}
        outside = Outside(_under(repo, sources), _under(repo, logs))
        with _explained():
            report = verifier.verify(texts, repo, since, outside)
        unread = [name for name in list(texts)[1:] if all(result.source != name for result in report.results)]
        table = report_table(report) + f"\nnot understood, and so not checked: {', '.join(unread)}" * bool(unread)
        # Claude Code shows the model only the structured content.
        structured = report.to_json() | {"summary": summary(report), "not_checked": unread}
        return CallToolResult(content=[TextContent(type="text", text=table)], structured_content=structured)

    @server.tool(annotations=reading)
    def snapshot(repo: Folder = ".") -> dict[str, Any]:
        """Remember the working tree as it is now, for two days. Pass the id to verify_turn as `since`."""
        with _explained(), Repo.discover(repo) as opened:
            return {"snapshot": turns.snapshot(opened).tree}

    @server.tool(annotations=reading)
    def list_receipts(repo: Folder = ".", limit: Limit = 10) -> dict[str, Any]:
        """List the latest test, lint and build runs, and whether each still fits the working tree."""
        with _explained(), Repo.discover(repo) as opened:
            return {"receipts": list(_receipts(opened, limit))}

    @server.tool(annotations=reading)
    def recent_verdicts(repo: Folder = ".", limit: Limit = 10) -> dict[str, Any]:
        """List the latest checks in the ledger, newest first, each with its report."""
        with _explained(), Repo.discover(repo) as opened:
            entries = lookup(opened, CHECK, limit=limit)
        shown = ("door", "outcome", "agent", "report")
        return {
            "checks": [{"id": each.id, "at": each.at} | {key: each.payload[key] for key in shown} for each in entries]
        }


def _receipts(repo: Repo, limit: int) -> Iterator[dict[str, Any]]:
    receipts, trouble = stored(repo, limit)
    if trouble and not receipts:
        raise TruthError(trouble)
    trust = Trust(load_settings(repo))
    stale = {fit.receipt.id: fit.why_stale for fit in fits(repo, receipts, tested_content(repo).tree)}
    for receipt in receipts:
        reason = trust.fault_in(receipt, is_own=True) or stale.get(receipt.id, "its content is no longer known")
        about = {key: getattr(receipt, key) for key in ("id", "command", "status", "how")}
        yield about | {"outcome": outcome_line(receipt), "fresh": not reason, "reason": reason or None}


def _under(folder: str, paths: Sequence[str]) -> tuple[str, ...]:
    return tuple(os.path.join(folder, path) for path in paths)
