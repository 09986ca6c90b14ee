"""A version: "bump X from 1.2 to 1.3", "require X>=2", "release 2.0"."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.claim import Claim, proof_if
from truth_git.claims.dependency.packages import judge_stays
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.files import Line, Side
from truth_git.evidence.paths import is_lock
from truth_git.evidence.pins import Pin, Pins, standing_pins
from truth_git.evidence.versions import Step, line_with_version, numbers_of, same_version, version_steps
from truth_git.message.packages import Bump
from truth_git.message.reader import Message


def judge_bumps(message: Message, bumps: list[Bump], change: Change) -> Iterator[Finding | None]:
    steps = version_steps(change)
    return (BumpClaim(message, bump, change, steps).judge() for bump in bumps)


class BumpClaim(Claim):
    def __init__(self, message: Message, bump: Bump, change: Change, steps: list[Step]) -> None:
        super().__init__(message, bump.clause, bump.span)
        self.bump = bump
        # A name beside two versions is hard to misread.
        self.leads |= bool(bump.old) or bump.clause.is_in_subject
        listed = (Pins(change, name) for name in (bump.name, *bump.modifiers) if bump.modifiers and "." in bump.new)
        self.pins = next((pins for pins in listed if pins.moved("new")), Pins(change, bump.name))
        self.name, self.old, self.new = self.pins.name, bump.old, bump.new
        self.change = change
        self.steps = steps
        self.is_firm |= bool(
            bump.old and bump.clause.previous and bump.clause.previous.op in ("raise", "lower", "edit")
        )
        # A release's body tells of earlier commits, but the version that it gives the project is its own.
        if message.sums_up and not message.is_squash and not bump.name:
            self.sentence = self.sentence._replace(stance="asserted")

    def judge(self) -> Finding | None:
        pins = self.pins
        related = [step for step in self.steps if (pins.is_near(step) if self.name else step.is_own)]
        if wrong_way := next(filter(self._goes_the_wrong_way, self.steps), None):
            return self.against("witness", "version-reversed", str(wrong_way), *wrong_way.cite())
        if self.name and (pins.moved("old") or pins.moved("new")):
            return self._by_manifest()
        if self.name and pins.declared["new"] and not related:
            is_claimed = self.bump.clause.shifts and (self.bump.clause.word or self.old)
            # It may be held at the version that it has, by other means.
            is_held = not self.old and self.bump.clause.lemma == "pin" and pins.declared["new"][0].has(self.new)
            return judge_stays(self, self.bump.clause, pins) if is_claimed and not is_held else None
        for step in related or self.steps:
            if same_version(self.new, step.new) and (not self.old or same_version(self.old, step.old)):
                return self._taken(step, is_related=bool(related))
        # A whole number may be any setting's, and Java 8 is written 1.8.
        is_major = self.new.startswith("v") and all(re.fullmatch(r"v\d+", step.new) for step in related)
        if "." not in self.new and not (related and (is_major or all(step.old == self.old for step in related))):
            return None
        return self._by_steps(related, self.steps) or (None if related or self.old else self._with_no_step())

    def _goes_the_wrong_way(self, step: Step) -> bool:
        """ "Downgrade X to 2.0", where it was 1.0."""
        reaching = [each for each in self.steps if same_version(self.new, each.new)]
        verbs = {"downgrade" if numbers_of(each.new) > numbers_of(each.old) else "upgrade" for each in reaching}
        return step in reaching and verbs == {self.bump.clause.lemma} and self.pins.is_near(step)

    def _written_on(self, side: Side, version: str, *, prose: bool = False) -> Line | None:
        files = self.change.text_files if prose else self.change.code_files
        # A lock file has most versions, for one package or another.
        is_listed = self.name and self.pins.moved("new")
        return line_with_version(
            self.change, side, version, [file for file in files if not (is_listed and is_lock(file.path))]
        )

    def _differs(self, actual: str, line: Line, *, is_proved: object = True) -> Finding | None:
        rule = "dependency-differs" if self.name else "version-differs"
        reason, hint = f"{self.name or 'the version'} goes to {actual}", f"write {actual}, or stage the edit"
        return self.against(proof_if(is_proved, "outcome"), rule, reason, line.cite(), hint=hint)

    def _may_be_allowed_by(self, pin: Pin) -> bool:
        """A range lets in many versions, but "require" and "bump" name its floor."""
        names_the_floor = self.bump.clause.lemma in ("require", "bump") or "minimum" in self.bump.clause.words
        names_the_floor |= ">=" in self.message.text[slice(*self.span)] and self.bump.clause.lemma != "allow"
        is_floor = names_the_floor and not pin.is_ceiling
        return not self.old and not is_floor and pin.admits(self.new)

    def _taken(self, step: Step, *, is_related: bool) -> Finding | None:
        """The change takes just this step, though perhaps for a package of another name."""
        package = step.package if self.name and not is_related else None
        is_package_id = re.search(r"[/-]", self.name) and self.bump.clause.op in ("raise", "lower", "edit")
        words = [
            set(re.findall(r"\w{3,}", name.lower())) - {"https", "github", "com"} for name in (self.name, package or "")
        ]
        if package and is_package_id and not words[0] & words[1] and not self.change.lines_holding(self.name):
            return self.against(
                "witness", "dependency-unchanged", f"it is {package} that goes to {step.new}", step.came.cite()
            )
        claim = self if is_related or not self.name else self.at(self.bump.versions_span)
        return claim.supported("dependency-bumped" if self.name else "version-set", str(step), *step.cite())

    def _by_manifest(self) -> Finding | None:
        before, after = self.pins.moved("old"), self.pins.moved("new")
        reached, reason = next((pin for pin in after if pin.has(self.new)), None), f"{self.name} goes to {self.new}"
        if reached and (not self.old or any(pin.has(self.old) for pin in before)):
            return self.supported("dependency-bumped", reason, reached.line.cite())
        related = self.pins.steps_among(self.steps)
        if found := self._by_steps(related, related):
            return found
        if reached:
            return self.at((self.span[1] - len(self.new), self.span[1])).supported(
                "dependency-bumped", reason, reached.line.cite()
            )
        written = [pin for pin in after if pin.versions]
        if related or self.old or not written or not self.bump.clause.op or self._written_on("new", self.new):
            return None
        versions = [each for pin in written for each in pin.versions]
        is_coarser = any(same_version(each, self.new) or _may_be_a_product(self.new, each) for each in versions)
        return (
            None
            if is_coarser or self._may_be_allowed_by(written[0])
            else self._differs(written[0].versions[0], written[0].line)
        )

    def _by_steps(self, related: list[Step], steps: list[Step]) -> Finding | None:
        """Hold the claim against the versions that do change."""
        old, new, clause = self.old, self.new, self.bump.clause
        for step in steps if old and (related or clause.op) else ():
            if same_version(old, step.new) and same_version(new, step.old):
                return self.against("outright", "version-reversed", f"{step}, not the other way", *step.cite())
        reached = next((step for step in related if same_version(new, step.new)), None)
        if reached and old and not (same_version(reached.old, old) or self._written_on("old", old)):
            # A bot names the version that was installed, and a backport the one of another branch.
            if _lets_in(reached.went, old, self.change) or "cherry picked from" in self.message.text:
                return None
            rule, reason = "dependency-differs" if self.name else "version-differs", f"the version was {reached.old}"
            return self.against("witness", rule, reason, reached.went.cite(), hint=f"write from {reached.old}")
        if not (clause.op or clause.shifts or clause.is_in_subject) or self._written_on("new", new):
            return None
        sure = [step for step in steps if old and same_version(old, step.old)] or related
        rivals = sure or [step for step in steps if clause.op and _is_of_one_series(new, step.new)]
        if not rivals or any(same_version(step.new, new) for step in rivals):
            return None
        step = rivals[0]
        ends = ((step.went, old), (step.came, new))
        is_installed = old and not same_version(old, step.old) and all(_lets_in(*end, self.change) for end in ends)
        is_explained = f" {step.new})" in self.sentence.text and "." in step.new
        if is_installed or is_explained or _may_be_a_product(new, step.new):
            return None
        # After a release, the version in the tree moves on to the next one.
        if (step.is_interim and numbers_of(new) <= numbers_of(step.new)) or self._may_be_allowed_by(Pin.on(step.came)):
            return None
        is_sole = len({each.new.lstrip("v") for each in rivals}) == 1 and (
            sure or not self._written_on("new", new, prose=True)
        )
        return self._differs(step.new, step.came, is_proved=is_sole or (related and not old))

    def _with_no_step(self) -> Finding | None:
        if line := self._written_on("new", self.new, prose=True):
            is_new = not self._written_on("old", self.new, prose=True)
            reason = f"{self.new} stands on a new line"
            return self.at(self.bump.versions_span).supported("version-set", reason, line.cite()) if is_new else None
        is_order = self.bump.clause.lemma in ("bump", "upgrade") and self.bump.clause.is_in_subject
        if (
            not is_order
            or self.change.unreadable
            or self.change.lines_holding(
                ".".join(self.new.lstrip("v").split(".")[:2]) if self.name else self.new.lstrip("v")
            )
        ):
            return None
        # In "Agent SDK", the last word is only a part of the name.
        standing = [] if self.name.isupper() else standing_pins(self.change, self.name)
        if not standing or any(not pin.versions or pin.has(self.new) or pin.admits(self.new) for pin in standing):
            return None
        reason, hint = f"{self.name or 'the version'} stays at {standing[0].versions[0]}", "stage the edit"
        return self.against("outcome", "dependency-unchanged", reason, standing[0].line.cite(), hint=hint)


def _lets_in(line: Line, version: str, change: Change) -> bool:
    """Whether the line is a range with the version in it, and no lock file tells more. Cargo's always are."""
    pin, said = Pin.on(line), numbers_of(version)
    if not pin.versions or any(is_lock(file.path) for file in change.manifests):
        return False
    floor = numbers_of(pin.versions[0])
    is_range = pin.admits(version) or (line.file.path.endswith("Cargo.toml") and floor <= said)
    return is_range and said[0] == floor[0]


def _may_be_a_product(said: str, written: str) -> bool:
    """Kubernetes 1.29 is client-go 0.29, and protobuf 25.1 is the package's 4.25.1."""
    ours, theirs = numbers_of(said), numbers_of(written)
    return len(ours) == 2 and (ours == theirs[1:] or (ours[0] == 1 and theirs[:2] == (0, ours[1])))


def _is_of_one_series(said: str, written: str) -> bool:
    ours, theirs = numbers_of(said), numbers_of(written)
    return len(theirs) >= len(ours) > 2 and ours[0] == theirs[0]
