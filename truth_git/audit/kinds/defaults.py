"""Documented defaults of flags, variables, settings and parameters."""

from __future__ import annotations

import re
from collections.abc import Iterator
from posixpath import basename

from truth_git.audit.claim import DocClaim
from truth_git.audit.code_defaults import CodeDefault, defaults_of
from truth_git.audit.commands import nearest
from truth_git.audit.doc_defaults import defaults_in
from truth_git.audit.kinds.variables import setting_behind
from truth_git.audit.page import Page
from truth_git.audit.project import Project
from truth_git.audit.selection import is_auxiliary
from truth_git.audit.values import agrees, is_unset
from truth_git.claims.finding import Finding
from truth_git.report import Evidence
from truth_git.text.spelling import column_of, parts_of


def read(project: Project, page: Page) -> Iterator[DocClaim]:
    return defaults_in(project, page)


def judge(project: Project, page: Page, claim: DocClaim) -> Finding | None:
    names = _names_in_code(project, claim)
    every = [default for name in names for default in defaults_of(project, name)]
    verdicts = {default: agrees(claim.value, default.value, names[0]) if default.value else None for default in every}
    meant = _meant(project, page, claim, every)
    same = [default for default in meant if verdicts[default]]
    other = [default for default in meant if verdicts[default] is False]
    if same and other and claim.name.isupper() and other[0].is_explicit:
        reason = f"{claim.name} has more than one default: also {other[0].value}"
        return claim.doubted("doc-default-differs", reason, *_cited(other[0]), *_cited(same[0]))
    # Where a declaration leaves it unset, the value is given further on.
    if not same and not other and any(is_unset(default.value) for default in meant):
        later = [default for default in every if not is_auxiliary(default.line.path) and not is_unset(default.value)]
        same = [default for default in later if verdicts[default]]
        other = later if all(verdicts[default] is False for default in later) and len(parts_of(names[0])) > 1 else []
    if same:
        return claim.holds("doc-default-fits", f"{claim.name} defaults to {same[0].value}", *_cited(same[0]))
    if other and (finding := _differs(page, claim, other[0], verdicts)):
        return finding
    if meant and claim.sure and not claim.name.startswith("the "):
        reason = f"the default of {claim.name} is not written as a plain value"
        return claim.found("doc-default-unclear", "refused", reason, meant[0].line.evidence)
    return None


def _names_in_code(project: Project, claim: DocClaim) -> list[str]:
    if claim.name.startswith("the "):
        words = re.split("[ -]", claim.name)[1:]
        return ["_".join(words), "--" + "-".join(words)]
    names = [claim.name, *claim.aliases]
    behind = [key for name in names if name.isupper() and (key := setting_behind(project, name))]
    return [*names, *behind]


def _differs(
    page: Page, claim: DocClaim, default: CodeDefault, verdicts: dict[CodeDefault, bool | None]
) -> Finding | None:
    """Many things are called `timeout`, so a plain word needs a sign that this one is meant."""
    name = claim.name.removeprefix("the ")
    own = [each for each in verdicts if not is_auxiliary(each.line.path)]
    is_distinct = len(parts_of(name)) > 1 or name.startswith("--") or name.isupper()
    is_only = all(verdicts[each] is False for each in own) and len({each.value for each in own}) == 1
    if not (is_distinct or _is_named(page, default) or (default.is_explicit and is_only)):
        return None
    reason, hint = f"{claim.name} defaults to {default.value}", f"write {default.value}, or change the code"
    return claim.doubted("doc-default-differs", reason, *_cited(default), hint=hint)


def _meant(project: Project, page: Page, claim: DocClaim, defaults: list[CodeDefault]) -> list[CodeDefault]:
    """Of the things so named, those that the page most likely speaks of."""
    scripts = [
        default for default in defaults if is_auxiliary(default.line.path) and basename(default.line.path) in page.text
    ]
    own = [default for default in defaults if not is_auxiliary(default.line.path)]
    if claim.name.startswith("--"):
        defaults = scripts + own
    else:
        defaults = own or scripts or (defaults if claim.name.isupper() else [])
    defaults = [default for default in defaults if default.is_explicit or _is_named(page, default)] or defaults
    lines = nearest(project, (default.line for default in defaults), claim.command) if claim.command else None
    return [default for default in defaults if lines is None or default.line in lines]


def _is_named(page: Page, default: CodeDefault) -> bool:
    """Whether the page names the class or function that it belongs to."""
    owners = [owner for owner in default.owners if not owner.startswith("_") and owner not in ("constructor", "new")]
    return (
        bool(owners)
        and all(column_of(owner, page.text) >= 0 for owner in owners)
        and (f"{owners[-1]}(" in page.text or f"`{owners[-1]}`" in page.text)
    )


def _cited(default: CodeDefault) -> list[Evidence]:
    return [line.evidence for line in (default.through, default.line) if line]
