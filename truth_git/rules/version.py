"""A version: "bump X from 1.2 to 1.3", "require X>=2", "release 2.0"."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from truth_git.evidence.change import Change
from truth_git.evidence.files import Line, Side
from truth_git.evidence.paths import is_lock
from truth_git.evidence.pins import Pin, Pins, standing_pins
from truth_git.evidence.versions import Step, line_with_version, numbers_of, same_version, versions_in
from truth_git.message.packages import Bump, bumps_in
from truth_git.message.reader import Message
from truth_git.message.statement import Claim, claim_over
from truth_git.rules.candidate import FITS, UNRELATED, Candidate, holds, mismatch
from truth_git.text.spelling import fold, parts_of


def claims(message: Message) -> Iterator[Claim[Bump]]:
    for clause in message.clauses:
        for bump in bumps_in(clause):
            yield claim_over(clause, bump.span, "shift" if bump.old else "package" if bump.name else "own", bump)


def compare(claim: Claim[Bump], message: Message, change: Change) -> Candidate | None:
    bump = claim.detail
    listed = (Pins(change, name) for name in (bump.name, *bump.modifiers) if name)
    pins = next((pins for pins in listed if pins.moved("new")), Pins(change, bump.name))
    steps = change.version_steps
    if not bump.name:
        related = [step for step in steps if step.is_own]
    else:
        related = pins.steps_among(steps) or [step for step in steps if pins.is_near(step)]
    found = _reached(bump, pins, related, change)
    # A whole number may be any setting's.
    if bump.new.isdigit():
        return found or _against_steps(bump, related if pins.declared["new"] else [], change, is_named=True)
    found = found or _against_steps(bump, related, change, is_named=True) or _with_no_step(bump, pins, change)
    others = {*versions_in(found.reason)} - {*versions_in(message.text[slice(*bump.span)])}
    return found.with_signs(told=any(each.lstrip("v") in message.text for each in others))


def _takes(step: Step, bump: Bump) -> bool:
    return same_version(bump.new, step.new) and (not bump.old or same_version(bump.old, step.old))


def _reached(bump: Bump, pins: Pins, related: list[Step], change: Change) -> Candidate | None:
    rule = "dependency-bumped" if bump.name else "version-set"
    if step := next((step for step in related if _takes(step, bump)), None):
        if step.is_contrary_to(bump.clause.lemma):
            return mismatch("opposite", "version-reversed", str(step), *step.cite(), exact=True)
        return holds(rule, str(step), *step.cite())
    pin = next((pin for pin in pins.moved("new") if pin.has(bump.new)), None) if bump.name else None
    if pin and (not bump.old or not related or any(each.has(bump.old) for each in pins.moved("old"))):
        return holds(rule, f"{pins.name} goes to {bump.new}", pin.line.cite())
    return None


def _written_on(side: Side, version: str, change: Change) -> Line | None:
    """A lock file has most versions, for one package or another."""
    files = [file for file in change.text_files if not is_lock(file.path)]
    return line_with_version(lambda text: change.lines_holding(text, files), side, version)


def _against_steps(bump: Bump, steps: list[Step], change: Change, *, is_named: bool) -> Candidate | None:
    old, new, rule = bump.old, bump.new, "dependency-differs" if bump.name else "version-differs"
    for step in steps if old else ():
        if same_version(old, step.new) and same_version(new, step.old):
            reason = f"{step}, not the other way"
            return mismatch("opposite", "version-reversed", reason, *step.cite(), exact=is_named, in_place=True)
    if reached := next((step for step in steps if old and same_version(new, step.new)), None):
        found = mismatch("differs", rule, f"the version was {reached.old}", reached.went.cite(), exact=is_named)
        found = found.with_signs(old_end=True, in_range=Pin.on(reached.went).admits(old))
        return found.with_signs(written=_written_on("old", old, change)).with_hint(f"write from {reached.old}")
    # A range keeps its lower end while the upper one moves.
    if old and any(new in step.came.text and new in step.went.text for step in steps):
        return FITS
    sure = [step for step in steps if old and same_version(old, step.old)]
    alike = [step for step in steps if numbers_of(step.new)[:1] == numbers_of(new)[:1]]
    if not (rivals := sure or alike or (steps if is_named else [])):
        return None
    step, line = rivals[0], _written_on("new", new, change)
    return mismatch(
        "differs",
        rule,
        f"{bump.name if bump.name and is_named else 'the version'} goes to {step.new}",
        step.came.cite(),
        exact=is_named,
        other_end=sure,
        same_size=alike and len(numbers_of(step.new)) == len(numbers_of(new)),
        several=len({each.new.lstrip("v") for each in rivals}) > 1,
        in_range=Pin.on(step.came).admits(new) or step.is_interim or same_version(step.new, new),
        written=line and line.file.is_code,
        its_words=line or same_version(new, step.old),
    ).with_hint(f"write {step.new}, or stage the edit")


def _with_no_step(bump: Bump, pins: Pins, change: Change) -> Candidate:
    """No step of the change is known to be this package's."""
    step = next((step for step in change.version_steps if _takes(step, bump)), None)
    if bump.name and (declared := pins.declared["new"]) and declared[0].versions:
        return _stays(bump, declared, change).with_signs(stand_in=step)
    if step:
        is_its_own = pins.is_near(step) or all(part in fold(step.package or "") for part in parts_of(bump.name))
        if step.package and bump.clause.op in ("raise", "lower", "edit") and not is_its_own:
            reason = f"it is {step.package} that goes to {step.new}"
            found = mismatch("differs", "dependency-unchanged", reason, step.came.cite(), stand_in=True)
            return found.with_signs(written=change.lines_holding(bump.name.rpartition("/")[2]))
        return holds("version-set", str(step), *step.cite()).at(bump.versions_span)
    if line := _written_on("new", bump.new, change):
        is_new = not (bump.old or _written_on("old", bump.new, change))
        return (
            holds("version-set", f"the change writes {bump.new}", line.cite()).at(bump.versions_span)
            if is_new
            else FITS
        )
    if against := _against_steps(bump, change.version_steps, change, is_named=False) or _another_is_new(bump, change):
        return against
    if bump.clause.op not in ("raise", "lower", "edit"):
        return UNRELATED
    return mismatch("untouched", "dependency-unchanged", "")._replace(prove=partial(_standing, bump, change))


def _another_is_new(bump: Bump, change: Change) -> Candidate | None:
    """A version of the same series that the change writes afresh, as a changelog or a new entry does."""
    ours, files = numbers_of(bump.new), [file for file in change.text_files if not is_lock(file.path)]
    lines = (line for line in change.lines_holding(f"{ours[0]}.", files) if line.side == "new") if ours else ()
    written = {each.lstrip("v"): line for line in lines for each in versions_in(line.text)}
    alike = [each for each in written if len(numbers_of(each)) == len(ours) and numbers_of(each)[0] == ours[0]]
    others = [each for each in alike if each not in bump.clause.sentence.text and not _written_on("old", each, change)]
    if not others:
        return None
    line, rule = written[others[0]], "dependency-differs" if bump.name else "version-differs"
    found = mismatch("differs", rule, f"the change writes {others[0]}", line.cite(), several=len(others) > 1)
    is_named = bump.name and bump.name.lower() in line.text.lower()
    return found.with_signs(exact=is_named, indirect=not is_named, in_prose=line.file.is_prose)


def _standing(bump: Bump, change: Change) -> Candidate:
    pins = [pin for pin in standing_pins(change, bump.name) if pin.versions]
    return _stays(bump, pins, change).with_signs(far=True) if pins else UNRELATED


def _stays(bump: Bump, pins: list[Pin], change: Change) -> Candidate:
    pin, name = pins[0], bump.name or "the version"
    is_moved = any(pin.line.number == line.number for line in pin.line.file.added)
    # A commit id moves, and the version in the remark beside it is left stale.
    if is_moved and pin.is_by_id:
        return FITS
    return mismatch(
        "differs" if is_moved else "untouched",
        "dependency-differs" if is_moved else "dependency-unchanged",
        f"{name} {'goes to' if is_moved else 'stays at'} {pin.versions[0]}",
        pin.line.cite(),
        exact=True,
        in_range=any(
            each.admits(bump.new) or same_version(each.versions[0], bump.new) for each in pins if each.versions
        ),
        already=any(each.has(bump.new) for each in pins),
        written=_written_on("new", bump.new, change),
    )._replace(unstaged=partial(_unstaged, change, bump.new.lstrip("v")))


def _unstaged(change: Change, version: str) -> str | None:
    from truth_git.evidence.unstaged import unstaged_word

    return unstaged_word(change, version)
