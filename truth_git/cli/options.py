"""Options and output that several commands share."""

from __future__ import annotations

import json
import sys
from typing import Any

import click

from truth_git.git.config import config_of
from truth_git.git.repo import Repo
from truth_git.policy import FAIL_ON
from truth_git.render.colour import wants_colour

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
fail_on_option = click.option(
    "--fail-on",
    type=click.Choice(list(FAIL_ON)),
    default="contradicted",
    show_default=True,
    help="The mildest verdict that gives exit status 1.",
)


def use_colour(repo: Repo | None) -> bool:
    """Whether what goes to stdout should be coloured."""
    return wants_colour(sys.stdout, config_of(repo))


def echo(text: str = "") -> None:
    """Print text that is already coloured or plain. click.echo would strip what `color.ui = always` asks for."""
    click.echo(text, color=True)


def echo_json(data: Any) -> None:
    """One JSON value on one line, in ASCII, so that it is safe in any locale and on any terminal."""
    click.echo(json.dumps(data))
