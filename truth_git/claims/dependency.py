"""Claims about versions: a dependency added, removed or bumped, and the project's own version."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, against, supported
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import Line, Side
from truth_git.evidence.paths import is_lock
from truth_git.evidence.versions import Pin, Pins, may_be_version, own_version_lines, same_version, versions_in
from truth_git.message.packages import Bump, bumps_in, packages_in
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        bumps = list(bumps_in(clause))
        for bump in bumps:
            yield _bumped(message, bump, facts.change) if bump.name else _own_version(message, bump, facts.change)
        if not bumps:
            for token in packages_in(clause):
                yield _package(message, clause, token, facts.change)


def _with(pins: list[Pin], version: str) -> Pin | None:
    return next((pin for pin in pins if any(same_version(version, each) for each in pin.versions)), None)


def _line_with(change: Change, side: Side, version: str, *, prose: bool = False) -> Line | None:
    digits = re.sub(r"^\D+|\.[x*]$", "", version).removesuffix(".0").removesuffix(".0")
    lines = change.lines_holding(digits, change.text_files if prose else change.code_files)
    holding = (line for line in lines if line.side == side)
    return next((line for line in holding if any(same_version(version, each) for each in versions_in(line.text))), None)


def _bumped(message: Message, bump: Bump, change: Change) -> Finding | None:
    clause, name, old, new, span = bump
    pins = Pins(change, name)
    before, after = pins.moved("old"), pins.moved("new")
    reached = _with(after, new)
    if reached and (not old or _with(before, old)):
        return supported(span, "dependency-bumped", f"{name} goes to {new}", reached.line.cite())
    if old and not reached and (came := _with(after, old)) and (went := _with(before, new)):
        reason = f"{name} goes from {new} to {old}, not the other way"
        return against(
            message, clause, "outright", span, "dependency-reversed", reason, went.line.cite(), came.line.cite()
        )
    if reached:
        return supported(
            (span[1] - len(new), span[1]), "dependency-bumped", f"{name} goes to {new}", reached.line.cite()
        )
    if not after and not before and pins.declared["new"]:
        if not clause.shifts or (not clause.word and not old):
            return None
        return _stays(message, clause, span, pins, new, old)
    written = [pin for pin in after if pin.versions]
    if (
        not written
        or any(may_be_version(new, each) for pin in written for each in pin.versions)
        or _line_with(change, "new", new)
    ):
        return None
    from_agrees = bool(old and _with(before, old))
    if any(pin.by_remark for pin in written) and [pin.versions for pin in before] == [pin.versions for pin in after]:
        return None
    if any(is_lock(file.path) for file in change.files_holding(name)) and change.lines_holding(new.lstrip("v")):
        return None
    if (not clause.op and not clause.shifts) or ("." not in new and not pins.declared["new"]):
        return None
    if (
        not old
        and any(pin.admits(new) for pin in written)
        and not (clause.verb and clause.verb.lemma in ("require", "bump"))
    ):
        return None
    proof: Proof = "outcome" if from_agrees or (pins.declared["new"] and not old) else "doubt"
    actual = written[0].versions[0]
    hint = f"write {actual}, or stage the edit"
    return against(
        message,
        clause,
        proof,
        span,
        "dependency-differs",
        f"{name} goes to {actual}",
        written[0].line.cite(),
        hint=hint,
    )


def _stays(message: Message, clause: Clause, span: tuple[int, int], pins: Pins, new: str, old: str) -> Finding | None:
    """The manifest changes, but not this entry. A lock file may still move it."""
    change, pin = pins.change, pins.declared["new"][0]
    locks = [file for file in change.files if is_lock(file.path)]
    is_superseded = any(
        line.side == "new" for line in change.lines_holding(re.sub(r"/v\d+$", "", pins.name), change.code_files)
    )
    if (
        pins.written["new"]
        or is_superseded
        or locks
        or not pin.versions
        or clause.op not in ("raise", "lower", "edit", "set")
    ):
        return None
    reason = f"{pins.name} stays at {pin.versions[0]}"
    return against(message, clause, "witness", span, "dependency-unchanged", reason, pin.line.cite())


def _own_version(message: Message, bump: Bump, change: Change) -> Finding | None:
    clause, _, old, new, span = bump
    before, after = own_version_lines(change, "old"), own_version_lines(change, "new")
    said = (
        clause.sentence._replace(stance="asserted")
        if message.sums_up and clause.firm and message.last_step_start > len(message.text)
        else clause
    )
    if reached := _with(after, new):
        if not old or _with(before, old):
            return supported(span, "version-set", f"the version goes to {new}", reached.line.cite())
        if before and not _line_with(change, "old", old, prose=True):
            reason = f"the version was {before[0].versions[0]}"
            return against(message, said, "witness", span, "version-differs", reason, before[0].line.cite())
        return None
    if after and before and before[0].versions != after[0].versions:
        if re.search(r"(?i)snapshot|dev|next", after[0].line.text) or (
            _line_with(change, "new", new) and not _with(before, new)
        ):
            return None
        actual = after[0].versions[0]
        if any(may_be_version(new, pin.versions[0]) for pin in after) or re.search(
            r"(?i)snapshot|dev", before[0].line.text
        ):
            return None
        hint = f"write {actual}, or stage the edit"
        return against(
            message,
            said,
            "outcome",
            span,
            "version-differs",
            f"the version goes to {actual}",
            after[0].line.cite(),
            hint=hint,
        )
    line = _line_with(change, "new", new, prose=True)
    if line and not _line_with(change, "old", new, prose=True) and not old:
        return supported((span[1] - len(new), span[1]), "version-set", f"{new} stands on a new line", line.cite())
    return None


def _package(message: Message, clause: Clause, token: Token, change: Change) -> Finding | None:
    """ "Add uuid as a dependency", "drop lodash", "bump django"."""
    from truth_git.evidence.manifests import is_manifest

    if not any(is_manifest(file.path) for file in change.files):
        return None
    pins, name = Pins(change, token.text), token.text
    had, has = pins.declared["old"], pins.declared["new"]
    if not had and not has:
        return None
    near_verb = clause.word and clause.tokens.index(token) - clause.tokens.index(clause.word) == 1
    span = (clause.word.start if clause.word and near_verb else token.start), token.end
    came, went = pins.moved("new"), pins.moved("old")
    fate = "added" if len(has) > len(had) else "removed" if len(has) < len(had) else "bumped" if came else "unchanged"
    said = {"add": "added", "remove": "removed"}.get(clause.op, "bumped")
    if fate == said:
        return supported(span, f"dependency-{fate}", f"{name} is {fate}", (came or went)[0].line.cite())
    if {fate, said} == {"added", "removed"} and not (came and went and len(came) == len(went)):
        reason = f"{name} is {fate}, not {said}"
        return against(message, clause, "witness", span, "dependency-opposite", reason, (came or went)[0].line.cite())
    if fate == "unchanged" and clause.op in ("raise", "lower"):
        return _stays(message, clause, span, pins, "", "")
    return None
