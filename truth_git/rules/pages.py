"""Pages that are said to be updated, without a path: "update the docs", "changelog updated"."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from truth_git.evidence.change import Change
from truth_git.evidence.files import FileChange
from truth_git.evidence.paths import is_changelog, is_docs
from truth_git.message.reader import Message
from truth_git.message.statement import Claim
from truth_git.message.tokens import span_over
from truth_git.report import Evidence
from truth_git.rules.candidate import FITS, Candidate, holds, mismatch

_FORMS = {"docs": "docs", "documentation": "docs", "changelog": "changelog"}
#: After any other word it is a modifier, as in "the docs builder".
_ENDINGS = ("entry", "entries", "updated", "added", "accordingly")
#: A comment, or a run of words such as docstrings and help texts have.
_WRITTEN = r'''(?m)^[-+].{0,200}?(?:[A-Za-z,.] [a-z]+ [a-z]+ [a-z]|# |//|/\*|\* |"""|>>>)'''
_MOST_READ = 50_000


def claims(message: Message) -> Iterator[Claim[None]]:
    for clause in message.clauses:
        if not clause.word or clause.lemma not in ("update", "add"):
            continue
        for token, after in pairwise([*clause.tokens, None]):
            # "Update the link to the docs" changes something else.
            if not token or token.grammar == "preposition":
                break
            if token.low in _FORMS and (not after or after.grammar or after.kind == "mark" or after.low in _ENDINGS):
                ends = sorted((clause.word, token), key=lambda each: each.start)
                is_near = clause.object_phrase[:1] in ([], [token])
                yield Claim(clause, (token,), _FORMS[token.low], None, span_over(*ends) if is_near else token.span)


def compare(claim: Claim[None], message: Message, change: Change) -> Candidate | None:
    is_log = claim.form == "changelog"
    if file := next((each for each in change.files if is_docs(each.path) and is_changelog(each.path) == is_log), None):
        return holds("pages-updated", f"{file.path} is {file.status}", file.cite())
    if not change.files:
        return None
    searched = Evidence(search=f"{'a changelog' if is_log else 'docs'} among the changed files")
    if not is_log:
        found = mismatch("untouched", "pages-unchanged", "no document, comment or help text changes", searched)
        return FITS if any(map(_may_document, change.files)) else found
    # Its entries may be written elsewhere: in a fragment, or in code that builds it.
    if change.has_word("changelog"):
        return FITS
    kept = next((name for name in ("CHANGELOG.md", "CHANGELOG.rst", "CHANGELOG") if change.exists("new", name)), None)
    reason = f"{kept} does not change" if kept else "no changelog changes"
    has_prose = any(file.is_prose for file in change.files)
    # With no file for it, the log may be a section of any page.
    is_in_a_page = has_prose and not kept
    return mismatch("untouched", "pages-unchanged", reason, searched, exact=kept, indirect=is_in_a_page)


def _may_document(file: FileChange) -> bool:
    is_named_so = file.is_prose or file.is_data or "doc" in file.path.lower()
    return is_named_so or len(file.patch) > _MOST_READ or bool(re.search(_WRITTEN, file.patch))
