"""The commit that git is making while the commit-msg hook runs."""

from __future__ import annotations

from truth_git.git.invocation import Invocation
from truth_git.git.pairs import Pair, begin_committing_tree, committing_tree, next_parents, pair_on
from truth_git.git.repo import LIST_CONFIG, Repo


def begin_questions(repo: Repo) -> None:
    """Set git to work on what the hook always asks."""
    begin_committing_tree(repo)
    repo.begin(*LIST_CONFIG)
    repo.objects.begin()


def committing_pair(repo: Repo, invocation: Invocation | None) -> Pair:
    tree = committing_tree(repo)
    parents = next_parents(repo)
    may_amend = len(parents) == 1 and (invocation is None or invocation.get("amend"))
    head = repo.objects.commit("HEAD") if may_amend else None
    if head and invocation:
        parents = head.parents
    pair = pair_on(repo, parents, tree)._replace(staged=True)
    if head and not invocation:
        # Nothing says whether this is an amend, so a claim has to be false either way.
        found = (repo.objects.info(parent + "^{tree}") for parent in head.parents)
        earlier = tuple(info[0] for info in found if info) if head.parents else (repo.empty_tree,)
        return pair._replace(other_bases=earlier)
    return pair


def comment_string(repo: Repo) -> str:
    """What starts a comment in a message, or "auto"."""
    character = repo.config.get("core.commentchar", ["#"])[-1]
    if "auto" in (character.lower(), repo.config.get("core.commentstring", [""])[-1].lower()):
        return "auto"
    if "core.commentstring" not in repo.config:
        return character
    # Whether that key counts depends on git's version and on the order of the two.
    return repo.git("stripspace", "--comment-lines", stdin=b"x").decode(errors="surrogateescape").removesuffix(" x\n")
