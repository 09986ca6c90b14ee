"""What `push` and `fetch` share."""

from collections.abc import Callable

from truth_git.cli.options import echo, echo_json
from truth_git.git.receipt_notes import default_remote
from truth_git.git.repo import Repo
from truth_git.receipts.sharing import Transfer
from truth_git.render.text import say
from truth_git.settings import Settings, load_settings


def transfer(
    action: Callable[[Repo, Settings, str], Transfer], remote: str | None, verb: str, if_none: str, as_json: bool
) -> None:
    with Repo.discover() as repo:
        done = action(repo, load_settings(repo), remote or default_remote(repo))
    for warning in done.warnings:
        say(warning)
    if as_json:
        echo_json(done._asdict())
    elif done.receipts:
        receipts, commits = "receipt" + "s" * (done.receipts > 1), "commit" + "s" * (done.commits > 1)
        echo(f"{verb} {done.receipts} {receipts} for {done.commits} {commits}")
    else:
        echo(if_none)
