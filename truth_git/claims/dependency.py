"""Claims about versions: a dependency added, removed or bumped, and the project's own version."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, Span, against, supported
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.paths import is_lock
from truth_git.evidence.versions import (
    Pin,
    Pins,
    Step,
    line_with_version,
    numbers_of,
    same_version,
    version_steps,
    versions_in,
)
from truth_git.message.packages import Bump, bumps_in, packages_in
from truth_git.message.reader import Message
from truth_git.message.sentence import Sentence
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    steps = None
    for clause in message.clauses:
        bumps = list(bumps_in(clause))
        for bump in bumps:
            steps = version_steps(facts.change) if steps is None else steps
            yield _judge_bump(message, bump, steps, facts.change)
        for token in () if bumps else packages_in(clause):
            yield _judge_package(message, clause, token, facts.change)


def _with(pins: list[Pin], version: str) -> Pin | None:
    return next((pin for pin in pins if any(same_version(version, each) for each in pin.versions)), None)


def _as_said(message: Message, bump: Bump) -> Clause | Sentence:
    """A release's body tells of earlier commits, but the version that it gives the project is its own."""
    is_release = message.sums_up and not message.is_squash and not bump.name and bump.clause.firm
    return bump.clause.sentence._replace(stance="asserted") if is_release else bump.clause


def _judge_bump(message: Message, bump: Bump, steps: list[Step], change: Change) -> Finding | None:
    name, old, new = bump.name, bump.old, bump.new
    pins = Pins(change, name)
    related = [step for step in steps if (pins.is_near(step) if name else step.is_own)]
    if name and (pins.moved("old") or pins.moved("new") or (pins.declared["new"] and not related)):
        return _declared(message, bump, pins, steps)
    kind = "dependency" if name else "version"
    for step in related or steps:
        if same_version(new, step.new) and (not old or same_version(old, step.old)):
            if not related and name and (other := _other_package(message, bump, step, change)):
                return other
            span = bump.span if related or not name else bump.versions_span
            rule = "dependency-bumped" if name else "version-set"
            return supported(span, rule, f"{step.old} gives way to {step.new}", step.went.cite(), step.came.cite())
    if "." not in new:
        return None
    if found := _by_steps(message, bump, kind, related, steps, change):
        return found
    line = line_with_version(change, "new", new, change.text_files)
    if line and not old and not related and not line_with_version(change, "old", new, change.text_files):
        return supported(bump.versions_span, "version-set", f"{new} stands on a new line", line.cite())
    return None


def _other_package(message: Message, bump: Bump, step: Step, change: Change) -> Finding | None:
    """The version is written, but for a package of another name."""
    manifest = step.came.file.manifest("new")
    entry = next((each for each in manifest.dependencies if each.line == step.came.number), None) if manifest else None
    is_package_id = bool(re.search(r"[/-]", bump.name)) and bump.clause.op in ("raise", "lower", "edit")
    shares_a_word = entry and not set(re.findall(r"\w{3,}", bump.name.lower())).isdisjoint(
        re.findall(r"\w{3,}", entry.name.lower().removeprefix("https://github.com"))
    )
    if not entry or not is_package_id or shares_a_word or change.lines_holding(bump.name):
        return None
    reason = f"it is {entry.name} that goes to {step.new}"
    return against(message, bump.clause, "witness", bump.span, "dependency-unchanged", reason, step.came.cite())


def _by_steps(
    message: Message, bump: Bump, kind: str, related: list[Step], steps: list[Step], change: Change
) -> Finding | None:
    """Hold the claim against the versions that do change."""
    old, new, said = bump.old, bump.new, _as_said(message, bump)
    for step in steps if old else ():
        if same_version(old, step.new) and same_version(new, step.old) and (related or bump.clause.op):
            reason = f"{step.old} gives way to {step.new}, not the other way"
            return against(
                message, said, "outright", bump.span, "version-reversed", reason, step.went.cite(), step.came.cite()
            )
    if not (bump.clause.op or bump.clause.shifts):
        return None
    is_written = line_with_version(change, "new", new, change.code_files)
    reached = next((step for step in related if same_version(new, step.new)), None)
    if (
        reached
        and old
        and not line_with_version(change, "old", old, change.code_files)
        and not same_version(reached.old, old)
    ):
        reason, hint = f"the version was {reached.old}", f"write from {reached.old}"
        return against(message, said, "witness", bump.span, f"{kind}-differs", reason, reached.went.cite(), hint=hint)
    from_it = [step for step in steps if old and same_version(old, step.old)]
    alike = [
        step
        for step in related or steps
        if len(numbers_of(step.new)) >= len(numbers_of(new)) and numbers_of(step.new)[0] == numbers_of(new)[0]
    ]
    rivals = from_it or related or (alike if bump.clause.op and len(numbers_of(new)) > 2 else [])
    if not rivals or is_written or any(same_version(step.new, new) for step in rivals):
        return None
    step = rivals[0]
    # After a release, the version in the tree moves on to the next one.
    is_interim = bool(re.search(r"(?i)snapshot|\.dev|-next|-dev", step.came.text + step.went.text)) and numbers_of(
        new
    ) <= numbers_of(step.new)
    if is_interim or (
        Pin(step.came, tuple(versions_in(step.came.code))).admits(new) and not old and not _is_floor(bump.clause)
    ):
        return None
    is_sole = len({each.new.lstrip("v") for each in rivals}) == 1 and (
        from_it or related or not line_with_version(change, "new", new, change.text_files)
    )
    proof: Proof = "outcome" if is_sole or (related and not old) else "doubt"
    reason, hint = f"{bump.name or 'the version'} goes to {step.new}", f"write {step.new}, or stage the edit"
    return against(message, said, proof, bump.span, f"{kind}-differs", reason, step.came.cite(), hint=hint)


def _is_floor(clause: Clause) -> bool:
    return clause.verb is not None and clause.verb.lemma in ("require", "bump")


def _declared(message: Message, bump: Bump, pins: Pins, steps: list[Step]) -> Finding | None:
    clause, name, old, new, span = bump.clause, bump.name, bump.old, bump.new, bump.span
    change, before, after = pins.change, pins.moved("old"), pins.moved("new")
    reached = _with(after, new)
    if reached and (not old or _with(before, old)):
        return supported(span, "dependency-bumped", f"{name} goes to {new}", reached.line.cite())
    if not after and not before:
        is_claimed = bool(clause.shifts) and bool(clause.word or old)
        return _stays(message, clause, span, pins, steps) if is_claimed else None
    changed = {(pin.line.file, pin.line.number) for pin in after}
    related = [step for step in steps if (step.came.file, step.came.number) in changed]
    if (
        not related
        and before
        and after
        and before[0].versions
        and after[0].versions
        and before[0].versions != after[0].versions
    ):
        related = [Step(before[0].versions[0], after[0].versions[0], before[0].line, after[0].line)]
    if related and (found := _by_steps(message, bump, "dependency", related, related, change)):
        return found
    if reached:
        return supported(
            bump.versions_span if not old else (span[1] - len(new), span[1]),
            "dependency-bumped",
            f"{name} goes to {new}",
            reached.line.cite(),
        )
    written = [pin for pin in after if pin.versions]
    if related or old or not written or not clause.op or line_with_version(change, "new", new, change.code_files):
        return None
    if any(same_version(each, new) for pin in written for each in pin.versions) or (
        written[0].admits(new) and not _is_floor(clause)
    ):
        return None
    actual = written[0].versions[0]
    hint = f"write {actual}, or stage the edit"
    return against(
        message,
        clause,
        "outcome",
        span,
        "dependency-differs",
        f"{name} goes to {actual}",
        written[0].line.cite(),
        hint=hint,
    )


def _stays(message: Message, clause: Clause, span: Span, pins: Pins, steps: list[Step]) -> Finding | None:
    """A manifest that lists the package changes, but no entry for it does."""
    change, pin = pins.change, pins.declared["new"][0]
    # A new major version of a Go module is a new name.
    is_superseded = any(
        line.side == "new"
        for line in change.lines_holding(
            re.sub(r"/v\d+$", "", pins.name), [file for file in change.code_files if not is_lock(file.path)]
        )
    )
    unread = any(is_lock(file.path) and not file.manifest("new") for file in change.files)
    if (
        is_superseded
        or unread
        or any(map(pins.is_near, steps))
        or not pin.versions
        or clause.op not in ("raise", "lower", "edit", "set", "")
    ):
        return None
    return against(
        message,
        clause,
        "witness",
        span,
        "dependency-unchanged",
        f"{pins.name} stays at {pin.versions[0]}",
        pin.line.cite(),
    )


def _judge_package(message: Message, clause: Clause, token: Token, change: Change) -> Finding | None:
    """ "Add uuid as a dependency", "drop lodash", "bump django"."""
    from truth_git.evidence.manifests import is_manifest

    if not any(is_manifest(file.path) for file in change.files):
        return None
    pins, name = Pins(change, token.text), token.text
    had, has = ([pin for pin in pins.declared[side] if not is_lock(pin.line.file.path)] for side in ("old", "new"))
    if not pins.declared["old"] and not pins.declared["new"]:
        return None
    near_verb = clause.word and clause.tokens.index(token) - clause.tokens.index(clause.word) == 1
    span = (clause.word.start if clause.word and near_verb else token.start), token.end
    came, went = pins.moved("new"), pins.moved("old")
    fate = (
        "added"
        if len(has) > len(had)
        else "removed"
        if len(has) < len(had)
        else "bumped"
        if came or went
        else "unchanged"
    )
    said = {"add": "added", "remove": "removed"}.get(clause.op, "bumped")
    if fate == "bumped" and came and went and came[0].versions and went[0].versions and clause.verb:
        rises = numbers_of(came[0].versions[0]) > numbers_of(went[0].versions[0])
        if clause.verb.lemma == ("downgrade" if rises else "upgrade") and came[0].versions != went[0].versions:
            reason = f"{name} goes from {went[0].versions[0]} to {came[0].versions[0]}"
            return against(message, clause, "witness", span, "version-reversed", reason, came[0].line.cite())
    if fate == said:
        return supported(span, f"dependency-{fate}", f"{name} is {fate}", (came or went)[0].line.cite())
    if {fate, said} == {"added", "removed"}:
        proof: Proof = "doubt" if had and has else "witness"
        return against(
            message,
            clause,
            proof,
            span,
            "dependency-opposite",
            f"{name} is {fate}, not {said}",
            (came or went)[0].line.cite(),
        )
    if fate != "unchanged":
        return None
    if clause.op in ("raise", "lower"):
        return _stays(message, clause, span, pins, version_steps(change))
    is_called_one = any(word.startswith(("dep", "require")) for word in clause.words)
    if has and is_called_one and not change.lines_holding(name, change.code_files):
        reason = f"{name} is {'already' if clause.op == 'add' else 'still'} listed"
        return against(message, clause, "witness", span, "dependency-unchanged", reason, has[0].line.cite())
    return None
