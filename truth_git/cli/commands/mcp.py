"""`git truth mcp`."""

import click

from truth_git.errors import TruthError


@click.command("mcp")
@click.option(
    "--role",
    type=click.Choice(["agent", "reviewer"]),
    default="agent",
    show_default=True,
    help="A reviewer gets only the tools for reviewing an audit's findings.",
)
@click.option("--token", metavar="TOKEN", help="The reviewer's token, from audit_request_review.")
def command(role: str, token: str | None) -> None:
    """Serve the checks to a coding agent, as MCP tools over stdio."""
    if bool(token) != (role == "reviewer"):
        raise TruthError("--role reviewer and --token go together")
    from truth_git.agents.mcp.server import build_server

    build_server(role, token).run("stdio")
