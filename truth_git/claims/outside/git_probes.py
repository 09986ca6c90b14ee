"""Statements about git's own state: committed, pushed, on a branch, clean."""

from __future__ import annotations

from truth_git.claims.outside.observation import Observation
from truth_git.claims.outside.statements import Statement
from truth_git.evidence.facts import Facts
from truth_git.evidence.outside.checkout import Checkout
from truth_git.evidence.outside.deadline import Unanswered
from truth_git.receipts.freshness import listed

_ANY_REMOTE = ("", "remote", "github", "gitlab", "upstream", "origin", "your", "my", "pr", "a", "its", "same")


def _clean(said: Statement, facts: Facts) -> Observation:
    edited, untracked = Checkout(facts.repo).uncommitted()
    if edited:
        # "The fix is committed" allows for other edits.
        is_sure = said.name == "clean" or bool(said.get("all"))
        return Observation(False, f"not committed: {listed(edited)}", "git status", is_sure)
    if untracked:
        return Observation(False, f"not tracked: {listed(untracked)}", "git status", is_sure=False)
    return Observation(True, "nothing is left to commit", "git status")


def _branch(said: Statement, facts: Facts) -> Observation:
    branch = Checkout(facts.repo).branch()
    return Observation(branch == said.get("branch"), f"HEAD is on {branch}" if branch else "HEAD is detached", "HEAD")


def _pushed(said: Statement, facts: Facts) -> Observation:
    checkout, target = Checkout(facts.repo), said.get("branch")
    remotes = checkout.remotes()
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
        return Observation(True, f"{found[0]} holds {head[:12]}", place)
    # The claim may be about that branch, and not the one that is checked out now.
    other = checkout.tip(branch) if branch else None
    is_sure = all(remotes.values()) and not (other and holders(other))
    lacking = f"{target} does not hold" if branch or remote else "no remote branch holds"
    return Observation(False, f"{lacking} {head[:12]}, as of the last fetch or push", place, is_sure)


PROBES = {"clean": _clean, "committed": _clean, "branch": _branch, "pushed": _pushed}
