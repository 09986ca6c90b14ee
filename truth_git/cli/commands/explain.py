"""`git truth explain`."""

from __future__ import annotations

import textwrap

import click

from truth_git.cases.catalogue import find_rule, load_rules
from truth_git.cases.describe import describe_rule
from truth_git.cli.options import echo, echo_json, json_option
from truth_git.render.terminal import label


def _complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [name for name in load_rules() if name.startswith(typed)]


@click.command("explain")
@click.argument("rule", required=False, shell_complete=_complete)
@click.option("--commit", metavar="REV", help="Instead, show how each claim in this commit's message was weighed.")
@click.option("-m", "--message", metavar="TEXT", help="The same for this text, against --commit or what is staged.")
@json_option
def command(rule: str | None, commit: str | None, message: str | None, as_json: bool) -> None:
    """Describe a rule, with examples, or list all the rules."""
    if commit or message:
        if rule or as_json:
            raise click.UsageError("--commit and --message go with neither a rule nor --json")
        _show_weighing(commit, message)
        return
    rules = [find_rule(rule)] if rule else list(load_rules().values())
    width = max((len(found.name) for found in rules), default=0)
    for found in rules:
        if as_json:
            echo_json(found.to_json())
        elif rule:
            echo(describe_rule(found))
        else:
            summary = textwrap.shorten(found.explanation, 72, placeholder="...")
            echo(f"{found.name:<{width}}  {label(found.label):<12}  {summary}")


def _show_weighing(commit: str | None, text: str | None) -> None:
    from truth_git.evidence.change import Change
    from truth_git.git.pairs import pair_of, staged_pair
    from truth_git.git.repo import Repo
    from truth_git.git.walk import find_commit
    from truth_git.message.reader import read
    from truth_git.pipeline import LONGEST_TEXT
    from truth_git.render.text import printable
    from truth_git.text.controls import as_displayed
    from truth_git.verdict.account import account_of

    with Repo.discover() as repo:
        found = find_commit(repo, commit) if commit else None
        change = Change(repo, pair_of(repo, found) if found else staged_pair(repo))
        message = read(as_displayed(text or (found.message if found else ""))[:LONGEST_TEXT].rstrip(), "commit")
        for line in account_of(message, change) or ["no claim about the change was read"]:
            echo(printable(line))
