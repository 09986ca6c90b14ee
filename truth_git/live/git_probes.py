"""Statements about git's own state: committed, amended, pushed, on a branch, clean."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cache

from truth_git.claims.finding import Finding
from truth_git.claims.statements import Statement
from truth_git.errors import Unanswered
from truth_git.evidence.facts import Facts
from truth_git.live import wordings
from truth_git.live.checkout import Checkout
from truth_git.live.observation import Observation, observed
from truth_git.report import listed

_ANY_REMOTE = ("", "remote", "github", "gitlab", "upstream", "origin", "your", "my", "pr", "a", "its", "same")
_STATUS, _REFLOG = "git status", "the reflog"


def judge_by_git(statements: list[Statement], text: str, facts: Facts) -> Iterator[Finding]:
    """`text` is all of what holds them."""
    checkout = cache(lambda: Checkout(facts.repo, facts.pair))
    return observed(statements, "live", lambda said: _look(said, text, checkout()))


def _look(said: Statement, text: str, checkout: Checkout) -> Observation:
    if re.search(wordings.NOT_HERE_AND_NOW, said.sentence.text):
        raise Unanswered("it may be about another time or another repository")
    seen = _PROBES[said.name](said, checkout)
    if seen.holds == said.is_denied and said.name != "branch":
        is_whole = said.name == "clean" or said.get("all")
        if re.search(wordings.EXCEPTION, said.sentence.text) if is_whole else re.search(wordings.LEFT_OVER, text):
            raise Unanswered(f"{seen.reason}, but the text allows for something that is left")
    return seen


def _clean(said: Statement, checkout: Checkout) -> Observation:
    edited, untracked = checkout.uncommitted
    if edited:
        # A repository is also called clean when it is tidy, and "nothing to commit" may mean nothing of the writer's.
        is_loose = re.match(r"(?i)repo|nothing", said.found[0]) and not checkout.left_by_the_work()
        return Observation(False, f"not committed: {listed(edited)}", _STATUS, not is_loose)
    if untracked and checkout.began and not (said.is_denied or checkout.left_by_the_work()):
        raise Unanswered(f"no tracked file is edited, but these were there and are not tracked: {listed(untracked)}")
    if untracked:
        return Observation(False, f"not tracked: {listed(untracked)}", _STATUS, is_sure=False)
    return Observation(True, "nothing is left to commit", _STATUS, is_sure=False)


def _committed(said: Statement, checkout: Checkout) -> Observation:
    if (name := said.get("id")) and not checkout.has_commit(name):
        # A bare label may cite a commit of some other project.
        return Observation(False, f"there is no commit {name}", "this clone", is_sure=not said.get("label"))
    if said.get("label"):
        raise Unanswered("the commit exists, but it is not said what it holds")
    if checkout.began and not said.is_denied:
        return _committed_in_the_turn(said, checkout)
    seen = _clean(said, checkout)
    if not (seen.holds or said.get("all") or said.is_denied) and checkout.began is not None:
        raise Unanswered(f"{seen.reason}, but it is not known where the work began")
    # "The fix is committed" allows for other edits.
    return seen._replace(is_sure=seen.is_sure and bool(said.get("all")))


def _committed_in_the_turn(said: Statement, checkout: Checkout) -> Observation:
    if undone := _never_committed(said, checkout):
        return undone
    edited, left = checkout.uncommitted[0], checkout.left_by_the_work()
    if left and said.get("all"):
        # A file that is not tracked may be an artifact of a run.
        return Observation(False, f"not committed: {listed(left)}", _STATUS, not set(left).isdisjoint(edited))
    if any(move.startswith(("commit", "merge", "cherry-pick", "revert")) for move in checkout.moves or ()):
        return Observation(True, "a commit was made in this turn", _REFLOG)
    if checkout.is_still and edited:
        return Observation(False, f"this turn made no commit, and these wait: {listed(edited)}", _STATUS, is_sure=False)
    if left or said.get("act"):
        raise Unanswered("it may tell of an earlier turn, or of another worktree")
    return Observation(True, "nothing of this work is left to commit", _STATUS)


def _never_committed(said: Statement, checkout: Checkout) -> Observation | None:
    """A reply recaps, so after earlier turns only the writer's own plain words are sure to be about this one."""
    if not (checkout.is_still and (left := checkout.left_by_the_work(this_turn=True))):
        return None
    is_sure = checkout.is_first_turn or bool(said.get("all") or (said.get("act") and not said.get("part")))
    return Observation(False, f"this turn made no commit, and left {listed(left)}", _STATUS, is_sure)


def _amended(said: Statement, checkout: Checkout) -> Observation:
    if any("(amend)" in move or move.startswith("rebase") for move in checkout.moves or ()):
        return Observation(True, "a commit was rewritten in this turn", _REFLOG)
    if not checkout.is_still:
        raise Unanswered("the reflog shows no amend, but it may have been made in another way or at another time")
    return _never_committed(said, checkout) or Observation(
        False, "HEAD has not moved in this turn", _REFLOG, checkout.is_first_turn and not checkout.was_just_amended
    )


def _branch(said: Statement, checkout: Checkout) -> Observation:
    branch = checkout.branch()
    return Observation(branch == said.get("branch"), f"HEAD is on {branch}" if branch else "HEAD is detached", "HEAD")


def _pushed(said: Statement, checkout: Checkout) -> Observation:
    target, remotes = said.get("branch"), checkout.remotes()
    remote = next((name for name in remotes if f"{target}/".startswith(f"{name}/")), "")
    branch = target[len(remote) + 1 :] if remote else "" if target.lower() in _ANY_REMOTE else target
    if branch and not remote and not checkout.knows_branch(branch):
        raise Unanswered(f"{target} is no remote or branch of this repository")
    head = checkout.tip()
    if not head:
        return Observation(False, "there is no commit yet", "HEAD")

    def holders(commit: str) -> list[str]:
        wanted = [f"{name}/{branch}" for name in ([remote] if remote else remotes)]
        names = checkout.remote_branches_holding(commit)
        return [name for name in names if any(name == each if branch else name.startswith(each) for each in wanted)]

    place = "the remote-tracking branches"
    if found := holders(head):
        undone = None if said.is_denied else _never_committed(said, checkout)
        return undone or Observation(True, f"{found[0]} holds {head[:12]}", place, is_sure=False)
    # The claim may be about that branch, or one that this turn has worked on, and not about HEAD.
    others = [checkout.tip(branch) or ""] if branch else checkout.commits_of_the_turn()
    is_sure = all(remotes.values()) and not any(other and holders(other) for other in others)
    lacking = f"{target} does not hold" if branch or remote else "no remote branch holds"
    return Observation(False, f"{lacking} {head[:12]}, as of the last fetch or push", place, is_sure)


_PROBES = {"clean": _clean, "committed": _committed, "amended": _amended, "branch": _branch, "pushed": _pushed}
