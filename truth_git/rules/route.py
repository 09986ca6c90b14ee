"""An HTTP route that is added or removed."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.evidence.change import Change
from truth_git.evidence.files import Side, opposite
from truth_git.evidence.routes import Route, Routes, segments_of
from truth_git.message.reader import Message
from truth_git.message.statement import Claim, Mention, claim_of
from truth_git.report import Evidence
from truth_git.rules.candidate import FITS, Candidate, did_you_mean, holds, mismatch
from truth_git.text.spelling import fold

_QUOTED_PATH = re.compile(r"""["'`](/[\w/{}:<>.-]*?([A-Za-z][\w-]+))[/{}:<>\w]*["'`]""")


def claims(message: Message) -> Iterator[Claim[Mention]]:
    routes = (mention for mention in message.mentions if mention.token.kind == "route")
    # A chat's command is spelled like a route.
    return (claim_of(each) for each in routes if each.noun != "command" and set(segments_of(each.text)) - {"*"})


def compare(claim: Claim[Mention], message: Message, change: Change) -> Candidate:
    mention = claim.detail
    segments, method = segments_of(mention.text), mention.token.method
    word = next(segment for segment in reversed(segments) if segment != "*")
    lines = [line for line in change.lines_holding(word) if f"/{word}" in line.code or f'"{word}' in line.code]
    side: Side = "old" if claim.form == "remove" else "new"
    if not (lines or any(fold(word) in fold(file.path) for file in change.files)):
        return _on_no_line(claim, word, side, message.text, change)
    if not (claim.form or method):
        return FITS
    routes, done = Routes(change, word), "added" if side == "new" else "removed"
    same, other = ([each for each in routes.only_on(at) if each.is_at(segments)] for at in (side, opposite(side)))
    if route := next((each for each in same if each.takes(method)), None):
        is_checked = (route.methods or not method) and _has_its_prefix(route, segments)
        return holds(f"route-{done}", f"{route} is {done}", route.cite()) if is_checked else FITS
    if (
        same
        and not mention.clause.shifts
        and "to" not in mention.clause.words
        and not any(each.is_at(segments) and each.takes(method) for each in routes.on["new"])
    ):
        return mismatch("differs", "route-method", f"the route is {same[0]}", same[0].cite(), exact=True)
    if route := next((each for each in other if claim.form and each.takes(method)), None):
        reason = f"{route} is {'removed' if side == 'new' else 'added'}, not {done}"
        return mismatch("opposite", "route-opposite", reason, route.cite(), defined=True)
    return FITS


def _has_its_prefix(route: Route, segments: tuple[str, ...]) -> bool:
    """The part of the path that the route itself lacks, in its file or its file's name."""
    file = route.line.file
    unseen = (each for each in segments[: max(0, len(segments) - len(route.segments))] if each not in ("*", "api"))
    return all(file.holds(fold(each)) or fold(each) in fold(file.path) for each in unseen)


def _on_no_line(claim: Claim[Mention], word: str, side: Side, text: str, change: Change) -> Candidate:
    path, named = claim.detail.text, fold(text)
    lines = (line for file in change.code_files for line in file.changed(side) if "/" in line.text)
    others = {found[1] for line in lines for found in _QUOTED_PATH.finditer(line.code) if fold(found[2]) not in named}
    twins = [each for each in sorted(others) if set(segments_of(each)) & set(segments_of(path)) - {"*", "api"}]

    def unstaged() -> str | None:
        from truth_git.evidence.unstaged import unstaged_word

        return unstaged_word(change, f"/{word}")

    found = mismatch(
        "absent",
        "route-absent",
        f"no changed line has {path}",
        Evidence(search=f"{path} on the changed lines"),
        stand_in=others,
        sole=len(others) == 1,
        namesake=twins,
        its_words=change.lines_holding(word),
    )._replace(hint=did_you_mean(min(twins or others) if len(twins or others) == 1 else None), unstaged=unstaged)

    def prove() -> Candidate:
        match = next((each for each in change.search(word) if f"/{word}" in each.text), None)
        if match is None:
            return found
        evidence = Evidence(match.path, match.line, match.text.strip()[:160])
        reason = f"{path} is in the tree, but on no changed line"
        return found._replace(outcome="untouched", rule="route-unchanged", reason=reason, evidence=(evidence,))

    return found._replace(prove=prove)
