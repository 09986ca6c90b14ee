"""Options of the commands that can read a team's database."""

from __future__ import annotations

import os
import re

import click

from truth_git.git.dates import parse_date
from truth_git.git.repo import Repo
from truth_git.ledger.store import timestamp

from_option = click.option("--from", "url", metavar="URL", help="Read the team's database that `sync` fills.")
project_option = click.option("--project", metavar="NAME", help="With --from: only this repository.")


def since_timestamp(words: str | None) -> str | None:
    return timestamp(parse_date(words)) if words else None


def project_name(repo: Repo) -> str:
    """The last two parts of origin's address, which clones share, or else the folder's name."""
    address = repo.config.get("remote.origin.url", [""])[-1]
    # The host goes, and with it any password.
    path = re.sub(r"^\w+://[^/]*|^[^/]*:", "", address).partition("?")[0]
    return "/".join(path.strip("/").removesuffix(".git").split("/")[-2:]) or os.path.basename(
        folder_of(repo.common_dir)
    )


def folder_of(git_dir: str) -> str:
    return os.path.dirname(git_dir) if os.path.basename(git_dir) == ".git" else git_dir
