"""The command group and its one error handler."""

from __future__ import annotations

import pkgutil
import sys
from importlib import import_module

import click

from truth_git.cli import commands
from truth_git.errors import TruthError
from truth_git.render.text import printable


class LazyGroup(click.Group):
    """Imports a subcommand only when it is called."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = import_module(f"{commands.__name__}.{cmd_name}").command
        return command


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="truth-git")
def cli() -> None:
    """Check what commit messages claim against the diff and receipts of real runs."""


def run() -> None:
    try:
        cli(prog_name="git truth")
    except TruthError as error:
        click.echo(f"git truth: {printable(str(error))}", err=True)
        sys.exit(2)
