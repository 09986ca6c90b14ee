"""Options and output that several commands share."""

from __future__ import annotations

import json
import os
import sys
from typing import Any

import click

from truth_git.errors import TruthError
from truth_git.files import replace_file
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
    help='The mildest verdict that gives exit status 1. `refused` is shown as "not checked".',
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


def require_folder_of(path: str) -> None:
    """Fail before the work is done, not after it."""
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise TruthError(f"{path}: no such folder")


def write_output(path: str, text: str) -> None:
    """As UTF-8, to stdout if `path` is "-"."""
    if path == "-":
        click.echo(text.encode(errors="replace"), nl=False)
    else:
        replace_file(path, text.encode(errors="replace"))
