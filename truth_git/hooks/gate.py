"""Judging a commit in the making: its verdict is shown and recorded."""

from __future__ import annotations

from truth_git.errors import TruthError
from truth_git.evidence.facts import Facts
from truth_git.git.invocation import Invocation
from truth_git.git.pairs import Pair
from truth_git.git.repo import Repo
from truth_git.pipeline import judge
from truth_git.policy import blocks, objections, unknown_rules, with_policy
from truth_git.render.text import say
from truth_git.report import Report
from truth_git.settings import RULES, TEAM_FILE, Settings, parse_team_file


def admits(repo: Repo, pair: Pair, settings: Settings, text: str, draft: str, invocation: Invocation | None) -> bool:
    """`text` is the message as git will store it, and `draft` as it was written."""
    facts = Facts(repo, pair, settings)
    report = judge(text, facts)
    if settings.require_passing:
        from truth_git.requirements import with_required_runs

        report = with_required_runs(report, facts)
    # A maintainer can waive only what has been committed and pushed.
    report = with_policy(report, text, settings._replace(allow_overrides=True))
    outcome = _outcome(report, settings)
    if outcome == "rejected":
        from truth_git.hooks.feedback import reject

        reject(repo, report, settings, text, draft, invocation)
    elif report.results or report.notices:
        from truth_git.hooks.feedback import let_through

        let_through(repo, report, settings, text)
    _warn_of_bad_team_file(repo, pair)
    try:
        from truth_git.ledger.checks import record_check

        record_check(repo, report, text, door="commit-msg", outcome=outcome)
    except Exception as error:  # Whatever is wrong with the ledger, the verdict stands.
        say(f"the check was not recorded: {error}")
    return outcome != "rejected"


def _outcome(report: Report, settings: Settings) -> str:
    if report.override:
        return "overridden"
    if blocks(report, settings, hook=True):
        return "rejected"
    return "observed" if objections(report, settings) else "passed"


def _warn_of_bad_team_file(repo: Repo, pair: Pair) -> None:
    """Once it is committed, a mistake in it stops every check."""
    new = repo.objects.info(f"{pair.tree}:{TEAM_FILE}")
    if new and new != repo.objects.info(f"HEAD:{TEAM_FILE}"):
        try:
            names = parse_team_file(repo.objects.blob(new[0]) or b"")
        except TruthError as error:
            say(f"nothing will be checked until this is mended: {error}")
        else:
            for problem in unknown_rules(name.removeprefix(RULES) for name in names if name.startswith(RULES)):
                say(f"{TEAM_FILE}: {problem}")
