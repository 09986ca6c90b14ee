"""`git truth hook`. The entry point calls hooks directly, so this serves help and usage errors."""

import sys

import click

from truth_git.dispatch import run_hook


@click.command("hook", context_settings={"ignore_unknown_options": True})
@click.argument("name")
@click.argument("args", nargs=-1, type=click.UNPROCESSED)
def command(name: str, args: tuple[str, ...]) -> None:
    """Run a hook. Git, hook managers and coding agents call this.

    `hook commit-msg FILE` checks a commit as it is made, and `hook pre-push` what is about to be pushed.
    A hook that cannot run says so and exits 0.
    """
    sys.exit(run_hook(name, list(args)))
