"""The pre-push hook. A rebase or a squash can make a message false after the commit hook has passed it."""

from __future__ import annotations

import os
import shlex
import sys
from collections.abc import Iterator

from truth_git.errors import TruthError
from truth_git.git.invocation import git_above, split_at_subcommand
from truth_git.git.pushing import pushed_revisions
from truth_git.git.repo import Repo
from truth_git.git.walk import unpublished, walk
from truth_git.history.examiner import unchecked
from truth_git.history.review import Reviewed, review
from truth_git.hooks.feedback import TELL_THE_USER, is_agent
from truth_git.ledger.checks import record_check
from truth_git.policy import blocks, objections, wants_receipt
from truth_git.render.colour import wants_colour
from truth_git.render.history import commit_details, commit_line, counted
from truth_git.render.text import printable, say
from truth_git.report import Result
from truth_git.settings import Settings, load_settings

#: The commits under these refs hold notes, and were written by git.
_NOT_HISTORY = ("refs/notes/", "refs/truth/")


def run(args: list[str]) -> int:
    with Repo.discover() as repo:
        updates = [(local, remote) for ref, local, remote in _updates(repo) if not ref.startswith(_NOT_HISTORY)]
        tips = _commits(repo, [local for local, _ in updates])
        if not tips:
            return 0
        # A maintainer can waive only what has been pushed.
        settings = load_settings(repo)._replace(allow_overrides=True)
        commits = walk(repo, unpublished(repo, tips, _commits(repo, [remote for _, remote in updates])))
        wrong = []
        for reviewed in review(repo, commits, settings, say):
            for reason in unchecked(reviewed.report):
                say(f"{reviewed.commit.id[:10]}: {reason}")
            if blocks(reviewed.report, settings):
                wrong.append(reviewed)
        if not wrong:
            return 0
        rejected = blocks(wrong[0].report, settings, hook=True)
        _explain(repo, wrong, settings, rejected)
        _record(repo, wrong, "rejected" if rejected else "observed")
        return int(rejected)


def _updates(repo: Repo) -> Iterator[tuple[str, str, str]]:
    """For each ref that is pushed: its name on the remote, what it will point at, and what it points at now."""
    env = os.environ
    # pre-commit and prek keep git's lines to themselves, and name only one ref. A first push lacks the range.
    if tip := env.get("PRE_COMMIT_TO_REF") or env.get("PRE_COMMIT_LOCAL_BRANCH"):
        yield env.get("PRE_COMMIT_REMOTE_BRANCH", ""), tip, env.get("PRE_COMMIT_FROM_REF", "")
        _, subcommand, words = split_at_subcommand(git_above())
        if subcommand == "push":
            for name in pushed_revisions(repo, words, env.get("PRE_COMMIT_REMOTE_NAME", "")):
                yield name, name, ""
    elif sys.stdin.isatty():
        yield "", "HEAD", ""
    else:
        for line in os.fsdecode(sys.stdin.buffer.read()).split("\n"):
            # The local name comes first, and may be an expression with spaces in it.
            if len(fields := line.rsplit(" ", 3)) == 4:
                yield fields[2], fields[1], fields[3]


def _commits(repo: Repo, names: list[str]) -> list[str]:
    """A deletion, a tag of a blob and a remote tip that was never fetched name no commit here."""
    found = (repo.objects.info(name + "^{commit}") for name in names if name)
    return sorted({info[0] for info in found if info})


def _explain(repo: Repo, wrong: list[Reviewed], settings: Settings, rejected: bool) -> None:
    colour = wants_colour(sys.stderr, repo.config)
    verdict = "push rejected" if rejected else "push allowed (mode is observe)"
    say(f"{verdict}: {counted(len(wrong), 'commit')} with claims that do not hold")
    lines = []
    for reviewed in wrong:
        against = objections(reviewed.report, settings)
        lines += ["", commit_line(reviewed.report, reviewed.subject, colour=colour)]
        lines += commit_details(reviewed.report, (each for each in against if each.kind != "notice"), colour=colour)
        lines += [f"    help: {remedy}" for remedy in dict.fromkeys(_remedy(repo, reviewed, each) for each in against)]
        if not is_agent():
            lines.append(f'    or waive it: git truth override {reviewed.commit.id[:10]} --reason "..."')
    print("\n".join([*lines, "", TELL_THE_USER] if is_agent() else lines), file=sys.stderr)


def _remedy(repo: Repo, reviewed: Reviewed, result: Result) -> str:
    commit, source = reviewed.commit, result.source
    if wants_receipt(result) and result.hint:
        return printable(result.hint)
    if source != "message":
        return f"git notes --ref {printable(shlex.quote(source.removeprefix('note:')))} edit {commit.id[:10]}"
    if _commits(repo, ["HEAD"]) == [commit.id]:
        return "git commit --amend"
    return f"git rebase -i {commit.id[:10] + '^' if commit.parents else '--root'}, and reword it"


def _record(repo: Repo, wrong: list[Reviewed], outcome: str) -> None:
    try:
        for reviewed in wrong:
            record_check(repo, reviewed.report, reviewed.commit.message, door="pre-push", outcome=outcome)
    except TruthError as error:
        say(f"could not record this: {error}")
