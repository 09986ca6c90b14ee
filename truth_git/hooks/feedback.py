"""What the commit-msg hook tells whoever is committing."""

from __future__ import annotations

import os
import sys

from truth_git.git.invocation import Invocation
from truth_git.git.repo import Repo
from truth_git.ledger.checks import AGENT_VARIABLES, words_digest
from truth_git.ledger.drafts import save_draft
from truth_git.policy import OVERRIDE_TRAILER, objections, past_limits, wants_receipt
from truth_git.render.colour import wants_colour
from truth_git.render.terminal import render_report, result_line, summary
from truth_git.render.text import printable, say, show
from truth_git.report import Report
from truth_git.settings import Settings

TELL_THE_USER = "If a verdict is wrong, change nothing for its sake and tell the user why."


def reject(
    repo: Repo, report: Report, settings: Settings, text: str, draft: str, invocation: Invocation | None
) -> None:
    import shlex

    say("commit rejected")
    _show_findings(repo, report, settings, text)
    try:
        path = _save(repo, draft, text)
    except OSError as error:
        show(f"Your message could not be saved ({error.strerror}), so here it is:\n")
        show("\n".join(map(printable, text.split("\n"))))
    else:
        again = (invocation or Invocation((), "commit", ())).again_with(path)
        lacks_only_runs = all(wants_receipt(each) and each.hint for each in objections(report, settings))
        remedy = "Run the command above, then:" if lacks_only_runs else "Correct it or the change, then run:"
        show(f"Your message is saved in {printable(path)}. {remedy}")
        show(f"  {printable(shlex.join(again))}")
        if os.path.isdir(os.path.join(repo.git_dir, "rebase-merge")):
            show("  git rebase --continue")
    if is_agent():
        show(TELL_THE_USER)
    else:
        in_ci = "" if settings.allow_overrides else " In CI a maintainer must waive it too."
        show(f'If a verdict is wrong, end the message with the line "{OVERRIDE_TRAILER}: <why>".{in_ci}')


def is_agent() -> bool:
    """An agent that is shown a way past the gate takes it."""
    return any(map(os.environ.get, AGENT_VARIABLES))


def let_through(repo: Repo, report: Report, settings: Settings, text: str) -> None:
    """One line, unless something is doubted or noticed."""
    if not report.override and objections(report, settings):
        say("this commit would be rejected, but mode is observe")
    elif not report.override and (report.notices or objections(report, settings, "doubted")):
        say("commit allowed, but look at this")
    else:
        wanting = [f"{result_line(result)}; {result.hint}" for result in report.having("refused") if result.hint]
        say("; ".join([summary(report), *wanting[:1]]))
        _tell_of_limits(report)
        return
    _show_findings(repo, report, settings, text)


def _tell_of_limits(report: Report) -> None:
    for reason in dict.fromkeys(result.reason for result in past_limits(report)):
        say(f"not checked: {reason}")


def _show_findings(repo: Repo, report: Report, settings: Settings, text: str) -> None:
    shown = objections(report, settings, "doubted")
    show(f"\n{render_report(report, text, colour=wants_colour(sys.stderr, repo.config), results=shown)}\n")
    _tell_of_limits(report)


def _save(repo: Repo, draft: str, text: str) -> str:
    """Each message gets a file of its own, since git overwrites COMMIT_EDITMSG on the next attempt."""
    path = save_draft(repo, draft, words_digest(text))
    # The hook runs at the top of the working tree, but the user may be in a folder below it.
    at_top = not repo.env.get("GIT_PREFIX") and os.path.dirname(repo.git_dir) == repo.cwd
    return os.path.relpath(path, repo.cwd) if at_top else path
