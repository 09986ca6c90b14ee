"""`git truth receipts`."""

import click

from truth_git.cli.options import echo, echo_json, json_option, use_colour
from truth_git.errors import TruthError
from truth_git.git import receipt_notes
from truth_git.git.pairs import commit_pair, staged_tree
from truth_git.git.repo import Repo
from truth_git.receipts.freshness import fits
from truth_git.receipts.shared import Trust, shared_on
from truth_git.receipts.store import stored
from truth_git.receipts.tested import tested_content
from truth_git.render.receipts import render_receipt
from truth_git.render.text import say
from truth_git.settings import load_settings


@click.command("receipts")
@click.option("-n", "--max-count", type=click.IntRange(1, 10_000), default=20, show_default=True, help="How many.")
@click.option("--staged", is_flag=True, help="Compare with the staged tree instead of the working tree.")
@click.option("--commit", metavar="REV", help="Compare with a commit instead of the working tree.")
@json_option
def command(max_count: int, staged: bool, commit: str | None, as_json: bool) -> None:
    """List receipts, newest first, and whether each still fits the tree."""
    with Repo.discover() as repo:
        own, trouble = stored(repo, max_count)
        if trouble and not own:
            raise TruthError(trouble)
        if commit or repo.work_tree is None:
            tree = commit_pair(repo, commit or "HEAD").tree
        else:
            tree = staged_tree(repo) if staged else tested_content(repo).tree
        trust = Trust(load_settings(repo))
        noted = repo.objects.commit(commit or "HEAD") if receipt_notes.tips(repo) else None
        shared = shared_on(repo, noted.id, trust) if noted else []
        receipts = [*own, *(each for each in shared if all(each.at != mine.at for mine in own))][:max_count]
        fit_of = {fit.receipt.id: fit for fit in fits(repo, receipts, tree)}
        for warning in trust.warnings:
            say(warning)
        for receipt in receipts:
            fit = fit_of.get(receipt.id)
            fault = trust.fault_in(receipt, is_own=True)
            reason = fault or (fit.why_stale if fit else "the content that it ran on is no longer known")
            state = "ignored" if fault else "stale" if reason else "fresh"
            if as_json:
                echo_json(receipt.to_json() | {"fresh": not reason, "state": state, "reason": reason or None})
            else:
                echo(render_receipt(receipt, state, reason, colour=use_colour(repo)))
        if not receipts and not as_json:
            echo("no receipts yet; make one with: git truth run -- COMMAND")
