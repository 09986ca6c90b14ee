"""The commit-msg hook."""

from __future__ import annotations

import os

from truth_git.errors import TruthError
from truth_git.evidence.facts import Facts
from truth_git.git.committing import comment_string, committing_pair
from truth_git.git.invocation import Invocation, find_invocation
from truth_git.git.pairs import Pair
from truth_git.git.repo import Repo
from truth_git.hooks.dispatch import say
from truth_git.ledger.checks import record_check
from truth_git.message.cleanup import Cleanup, clean
from truth_git.pipeline import judge
from truth_git.policy import blocks, objections, with_override
from truth_git.report import Report
from truth_git.settings import TEAM_FILE, Settings, load_settings, parse_team_file

_STRAY_BYTES_AS_LATIN_1 = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


def run(args: list[str]) -> int:
    invocation = find_invocation()
    with Repo.discover() as repo:
        # pre-commit passes no file name when the project's `files:` filter leaves the message out.
        usual = "MERGE_MSG" if invocation and invocation.subcommand == "merge" else "COMMIT_EDITMSG"
        with open(args[0] if args else os.path.join(repo.git_dir, usual), "rb") as file:
            draft = clean(file.read().decode(errors="surrogateescape"), _cleanup(repo, invocation))
        if not draft.strip():
            return 0
        text = _as_stored(repo, draft)
        settings = load_settings(repo)
        pair = committing_pair(repo, invocation)
        report = with_override(judge(text, Facts(repo, pair, settings)), text)
        outcome = _outcome(report, settings)
        if outcome == "rejected":
            from truth_git.hooks.feedback import reject

            reject(repo, report, settings, text, draft, invocation)
        elif report.results or report.notices:
            from truth_git.hooks.feedback import let_through

            let_through(repo, report, settings, text)
        _warn_of_bad_team_file(repo, pair)
        try:
            record_check(repo, report, text, door="commit-msg", outcome=outcome)
        except Exception as error:  # Whatever is wrong with the ledger, the verdict stands.
            say(f"the check was not recorded: {error}")
    return int(outcome == "rejected")


def _outcome(report: Report, settings: Settings) -> str:
    if report.override:
        return "overridden"
    if blocks(report, settings, hook=True):
        return "rejected"
    return "observed" if objections(report, settings) else "passed"


def _cleanup(repo: Repo, invocation: Invocation | None) -> Cleanup:
    # Git sets GIT_EDITOR to ":" for the hook when it opened no editor, but a user may have set that too.
    edited = repo.env.get("GIT_EDITOR") != ":"
    mode = repo.config.get("commit.cleanup", ["default"])[-1]
    if invocation is None:
        return Cleanup(mode, comment_string(repo), edited, verbose=edited)
    verbose = invocation.get("verbose")
    if verbose is None:
        verbose = repo.config.get("commit.verbose", ["0"])[-1].lower() not in ("0", "false", "no", "off", "")
    return Cleanup(
        str(invocation.get("cleanup") or mode),
        comment_string(repo),
        edited or invocation.opens_editor,
        bool(verbose) and invocation.subcommand == "commit",
    )


def _as_stored(repo: Repo, draft: str) -> str:
    """The text that `log` will read back. Git repairs a message that should be UTF-8 and is not."""
    if draft.isascii():
        return draft
    if repo.config.get("i18n.commitencoding", ["utf8"])[-1].lower() in ("utf8", "utf-8"):
        return draft.translate(_STRAY_BYTES_AS_LATIN_1)
    return draft.encode(errors="surrogateescape").decode(errors="replace")


def _warn_of_bad_team_file(repo: Repo, pair: Pair) -> None:
    """Once it is committed, a mistake in it stops every check."""
    new = repo.objects.info(f"{pair.tree}:{TEAM_FILE}")
    if new and new != repo.objects.info(f"HEAD:{TEAM_FILE}"):
        try:
            parse_team_file(repo.objects.blob(new[0]) or b"")
        except TruthError as error:
            say(f"nothing will be checked until this is mended: {error}")
