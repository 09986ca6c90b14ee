"""The statements of the docs that one change makes false."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from posixpath import basename

from truth_git.audit import kinds
from truth_git.audit.claim import DocClaim
from truth_git.audit.hazards import HAZARDS, PROMISES
from truth_git.audit.library import choose, open_pages
from truth_git.audit.page import Page
from truth_git.audit.project import Project
from truth_git.audit.risks import judge_promise, may_promise, places_of, promises_in
from truth_git.audit.run import Audit
from truth_git.audit.touched import Touched
from truth_git.audit.tree import Tree
from truth_git.claims.finding import Finding
from truth_git.evidence.literals import unquoted
from truth_git.git.pairs import Pair
from truth_git.git.repo import Repo
from truth_git.report import Report, Result

_GRAVITY = {"contradicted": 2, "doubted": 1}


def audit_change(repo: Repo, pair: Pair, paths: Sequence[str] = ()) -> Audit:
    new = Tree(repo, pair.tree)
    old = Tree(repo, pair.base, like=new)
    before, after, touched = Project(old), Project(new), Touched(old, new)
    pages, unread = open_pages(new, choose(new, paths))
    results = [result for page in pages for result in _made_false(before, after, touched, page)]
    results += _broken_promises(old, new, pages, touched.code)
    notices = [each for each in unread if old.files.get(path := each.evidence[0].path or "") != new.files.get(path)]
    texts = {f"doc:{page.path}": page.source for page in pages}
    return Audit(Report(pair.base, pair.tree, tuple(results), tuple(notices)), texts)


def _made_false(before: Project, after: Project, touched: Touched, whole: Page) -> Iterator[Result]:
    """Only sections that the change edits, or that name something which it takes away or alters, are read."""
    earlier = _earlier(before.tree, after.tree, whole)
    if earlier is whole and not touched.may_bear_on(whole.text):
        return
    page = Page(
        whole.path,
        whole.source,
        lambda text: touched.may_bear_on(text) or (earlier is not whole and text not in earlier.text),
    )
    claims = kinds.claims_in(after, page)
    if earlier is whole:
        said_before = {claim.gist for claim in claims}
    else:
        as_it_was = Page(earlier.path, earlier.source, lambda text: touched.may_bear_on(text) or text not in whole.text)
        said_before = {claim.gist for claim in kinds.claims_in(before, as_it_was)}
    for claim in claims:
        is_new = claim.gist not in said_before
        if is_new or touched.bears_on(claim):
            # Working out whose an unknown flag is takes long, and here the tree before the change tells.
            is_lost = (
                claim.kind == "flag" and not is_new and not claim.name.startswith("--no-") and _is_gone(after, claim)
            )
            now = None if is_lost else kinds.judge(after, page, claim)
            if now and now.verdict == "supported":
                continue
            was = None if is_new else kinds.judge(before, page, claim)
            if finding := _worsened(after, claim, was, now) or (not is_new and _value_lost(before, after, claim)):
                yield kinds.result_of(page, claim, finding)


def _earlier(old: Tree, new: Tree, page: Page) -> Page:
    """The page before the change, even if it has moved. The very same object if it is not edited."""
    if old.files.get(page.path) == new.files[page.path]:
        return page
    gone = (
        path
        for path in old.files
        if path not in new.files and (old.files[path] == new.files[page.path] or basename(path) == basename(page.path))
    )
    path = page.path if page.path in old.files else next(gone, page.path)
    return Page(path, (old.content(path) or b"").decode(errors="replace"))


def _worsened(after: Project, claim: DocClaim, was: Finding | None, now: Finding | None) -> Finding | None:
    """What bore a statement out before the change is evidence against it, if the change takes that away."""
    gravity = _GRAVITY.get(now.verdict, 0) if now else 0
    if not was or was.verdict != "supported":
        return now if gravity > _GRAVITY.get(was.verdict if was else "", 0) else None
    earlier = was.evidence[0]._replace(side="old")
    if claim.kind in ("default", "requirement"):
        if not (now and gravity):
            return None
        is_same_place = (now.evidence[0].path, len(now.evidence)) == (earlier.path, len(was.evidence))
        verdict = "contradicted" if claim.sure and claim.kind == "default" and is_same_place else now.verdict
        return now._replace(verdict=verdict, evidence=(*now.evidence, earlier))
    is_gone = _is_gone(after, claim)
    if now and gravity and (now.verdict == "contradicted" or not is_gone):
        return now._replace(evidence=(*now.evidence, earlier))
    reason = f"this change takes away {'' if is_gone else 'the declaration of '}{claim.name}"
    surface = after.tree.outline(earlier.path).surface if earlier.path in after.tree.files else ()
    successors = [each.name for each in surface if each.kind == claim.kind and each.line == earlier.line]
    hint = f"that line now has {successors[-1]}" if successors else "update the docs in the same commit"
    return claim.found("doc-left-behind", "contradicted" if is_gone else "doubted", reason, earlier, hint=hint)


def _value_lost(before: Project, after: Project, claim: DocClaim) -> Finding | None:
    """A default that no rule can follow, but whose very string leaves a file that names the setting."""
    value = unquoted(claim.value)
    if claim.kind != "default" or len(value) < 5 or value.isalnum() or not (homes := before.tree.holding(claim.name)):
        return None
    held = [line for line in before.quoted(value) if line.path in homes]
    if not held or after.quoted(value):
        return None
    earlier = held[0].evidence._replace(side="old")
    return claim.doubted("doc-left-behind", f"this change takes away the value {value}", earlier)


def _is_gone(after: Project, claim: DocClaim) -> bool:
    """Whether no trace of it is left, in any spelling."""
    if claim.kind in ("link", "path"):
        return True
    last = re.findall(r"[\w-]+", claim.name)[-1] if claim.kind in ("route", "key") else claim.name
    return not after.tree.holding(last) and not after.tree.unread


def _broken_promises(old: Tree, new: Tree, pages: list[Page], changed: list[str]) -> Iterator[Result]:
    """Promises that newly added code speaks against, and new promises that any code does."""
    added = {}
    for hazard in HAZARDS:
        lines = list(places_of(hazard, new, [path for path in changed if path in new.files]))
        if lines := [
            line for line in lines if line.path not in old.files or not any(places_of(hazard, old, [line.path]))
        ]:
            added[hazard] = lines[:3]
    threatened = {name for hazard in added for name in hazard.against}
    for page in pages:
        earlier = _earlier(old, new, page)
        written = "\n".join(set(page.text.split("\n")) - set(earlier.text.split("\n"))) if earlier is not page else ""
        if not (may_promise(written, PROMISES) or may_promise(page.text, threatened)):
            continue
        made_before = {each.name for each in promises_in(earlier)}
        for promise in promises_in(page):
            found = added
            if promise.name not in made_before:
                hazards = (hazard for hazard in HAZARDS if promise.name in hazard.against)
                found = {
                    hazard: lines[:3] for hazard in hazards if (lines := list(places_of(hazard, new, list(new.code))))
                }
            if (result := judge_promise(promise, found)).verdict == "doubted":
                yield result
