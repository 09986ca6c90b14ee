"""`git truth explain`."""

from __future__ import annotations

import textwrap

import click

from truth_git.cases.catalogue import find_rule, load_rules
from truth_git.cases.describe import describe_rule
from truth_git.cli.options import echo, echo_json, json_option


def _complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [name for name in load_rules() if name.startswith(typed)]


@click.command("explain")
@click.argument("rule", required=False, shell_complete=_complete)
@json_option
def command(rule: str | None, as_json: bool) -> None:
    """Describe a rule, with examples, or list all the rules."""
    rules = [find_rule(rule)] if rule else list(load_rules().values())
    width = max((len(found.name) for found in rules), default=0)
    for found in rules:
        if as_json:
            echo_json(found.to_json())
        elif rule:
            echo(describe_rule(found))
        else:
            gist = textwrap.shorten(found.explanation, 72, placeholder="...")
            echo(f"{found.name:<{width}}  {found.verdict:<12}  {gist}")
