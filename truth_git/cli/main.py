"""The command group and its one error handler."""

from __future__ import annotations

import contextlib
import os
import sys
from collections.abc import Iterator
from importlib import import_module
from typing import Any

import click

from truth_git.cli.overview import GROUPS, PLUMBING
from truth_git.errors import TruthError, describe
from truth_git.render.text import printable

COMPLETE_VARIABLE = "_GIT_TRUTH_COMPLETE"
# What a shell reports for a process that SIGINT or SIGPIPE ended.
_INTERRUPTED, _PIPE_CLOSED = 130, 141
_LIST_ALL = "truth.list-all"
_EPILOG = """\b
git truth log --preview    what the gate would have said of recent commits
git truth help COMMAND     a command's options
git truth help --all       every command"""


class LazyGroup(click.Group):
    """Imports a subcommand only when it is called."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for group in GROUPS.values() for name in group]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"truth_git.cli.commands.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for title, group in GROUPS.items():
            if title != PLUMBING or ctx.meta.get(_LIST_ALL):
                with formatter.section(title):
                    formatter.write_dl([(name.ljust(width), summary) for name, summary in group.items()])

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        click.Command.format_options(self, ctx, formatter)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not ctx.resilient_parsing and args[0] not in (known := self.list_commands(ctx)):
            from difflib import get_close_matches

            near = get_close_matches(args[0], known, 1)
            advice = f"did you mean {near[0]}?" if near else "git truth help --all lists them"
            raise TruthError(f"unknown command {args[0]}; {advice}")
        return super().resolve_command(ctx, args)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args in (["help", "--all"], ["help", "-a"]):
            ctx.meta[_LIST_ALL], args = True, ["-h"]
        elif args[:1] == ["help"]:
            args = [*args[1:2], "-h"]
        with _exit_on_closed_pipe():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _exit_on_closed_pipe():
            return super().invoke(ctx)


@contextlib.contextmanager
def _exit_on_closed_pipe() -> Iterator[None]:
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except BrokenPipeError:
        # click would exit with 1, which here means that something is contradicted.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(_PIPE_CLOSED)


@click.group(
    cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]}, invoke_without_command=True, epilog=_EPILOG
)
@click.version_option(package_name="truth-git")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """Check what commit messages claim against the diff and receipts of real runs."""
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def run() -> None:
    try:
        status = cli(prog_name="git truth", complete_var=COMPLETE_VARIABLE, standalone_mode=False)
    except click.Abort:
        status = _INTERRUPTED
    except Exception as error:
        if os.environ.get("TRUTH_DEBUG"):
            raise
        cause = error.format_message() if isinstance(error, click.ClickException) else describe(error)
        if isinstance(error, click.UsageError) and error.ctx:
            cause += f" (see {error.ctx.command_path} -h)"
        click.echo(f"git truth: {printable(cause)}", err=True)
        status = 2
    sys.exit(status if isinstance(status, int) else 0)
