"""The verdict on one figure, given the figures of its sources."""

from __future__ import annotations

import re
from collections.abc import Sequence

from truth_git.claims.finding import Finding
from truth_git.figures import vocabulary
from truth_git.figures.derivations import Derivation, derivations, unnamed_changes
from truth_git.figures.labels import GROUPS, PERIODS, VAGUE
from truth_git.figures.matching import (
    clashes,
    distance,
    has_value,
    label_fits,
    outranks,
    readings,
    shared,
)
from truth_git.figures.reading import Figure
from truth_git.report import Evidence, Verdict

_NEAR = 0.05
_OPPOSITES = ({"rise", "fall"}, {"faster", "slower"})


class Provenance:
    """Judges the figures of one sentence or table row."""

    def __init__(self, claims: Sequence[Figure], sentence: str, sources: Sequence[Figure], searched: str) -> None:
        self._sources = sources
        self._searched = Evidence(search=searched)
        self._compares = bool(re.search(vocabulary.THAN, sentence))
        self._equal = {claim: [each for each in sources if has_value(claim, each)] for claim in claims}
        #: The source that each figure of the sentence may be quoting.
        self._quoted = {
            claim: max(fitting, key=lambda each: _closeness(claim, each))
            for claim, equal in self._equal.items()
            if not claim.trend and (fitting := [each for each in equal if not clashes(claim, each)])
        }

    def judge(self, claim: Figure) -> Finding:
        equal = sorted(self._equal[claim], key=lambda each: _closeness(claim, each), reverse=True)
        rivals = self._rivals(claim)
        placed = [each for each in equal[:50] if not clashes(claim, each) and not _is_outranked(claim, each, rivals)]
        fitting = [each for each in placed if label_fits(claim, each)]
        for source in (each for each in fitting if bool(each.trend) == bool(claim.trend)):
            if {claim.trend, source.trend} in _OPPOSITES:
                return _doubt(claim, "trend-differs", "the source has it going the other way", source.cited)
            return _found(claim, "figure-sourced", "supported", f"the source gives {source.written}", source.cited)
        derived = derivations(claim, self._sources, [each for key, each in self._quoted.items() if key != claim])
        is_settled = not claim.trend and any(claim.terms - VAGUE <= rival.all_terms for rival in rivals)
        for each in derived if not is_settled or claim.terms & {"total", "mean", "per"} else ():
            if claim.numeral.may_stand_for(-each.value if claim.numeral.value < 0 and claim.trend else each.value):
                return self._derived(claim, each)
        if fitting and claim.role != "by":
            return _found(
                claim, "figure-sourced", "supported", f"the source gives {fitting[0].written}", fitting[0].cited
            )
        if placed and claim.role != "by" and claim.numeral.bound not in (">", "<"):
            reason = f"the source has {placed[0].written}, but nothing shows that its label means the same"
            return _found(claim, "figure-label-unclear", "refused", reason, placed[0].cited)
        unnamed = [] if derived else unnamed_changes(claim, self._sources)
        if found := next((each for each in unnamed if claim.numeral.may_stand_for(each.value)), None):
            reason = f"it is {found.how} of two figures in the source, but nothing shows that it means those"
            return _found(claim, "figure-label-unclear", "refused", reason, *(each.cited for each in found.operands))
        return self._fault(claim, equal, rivals, derived)

    def _rivals(self, claim: Figure) -> list[Figure]:
        """The sources that the claim's label points to, the likeliest first."""
        taken = {
            each
            for key, each in self._quoted.items()
            if key != claim and key.terms & each.terms >= claim.terms & each.terms
        }
        rivals = [
            each
            for each in self._sources
            if claim.terms & each.terms - PERIODS and bool(each.trend) == bool(claim.trend)
            if readings(claim, each) and each not in taken and not clashes(claim, each)
        ]
        return sorted(rivals, key=lambda each: _closeness(claim, each), reverse=True)[:50]

    def _derived(self, claim: Figure, found: Derivation) -> Finding:
        cited = [each.cited for each in dict.fromkeys(found.operands)][:8]
        said = claim.trend
        if found.operands[0].numeral.dimension == "time":
            said = {"faster": "fall", "slower": "rise"}.get(said, said)
        # "2024 was lower than 2025" looks back, so its direction says nothing of the order.
        looks_back = self._compares and claim.terms & (PERIODS - GROUPS["stage"])
        if {said, found.trend} in _OPPOSITES and not looks_back:
            return _doubt(claim, "trend-differs", f"the source shows a {found.trend}", *cited)
        return _found(claim, "figure-derived", "supported", f"it is {found.how} of figures in the source", *cited)

    def _fault(self, claim: Figure, equal: list[Figure], rivals: list[Figure], derived: list[Derivation]) -> Finding:
        rival = rivals[0] if rivals else None
        hint = f"write {rival.written}, if that is the figure meant" if rival else None
        if equal and claim.numeral.bound not in (">", "<"):
            cited = [each.cited for each in (equal[0], rival) if each]
            return _doubt(
                claim, "figure-mislabelled", "the source has this figure under another label", *cited, hint=hint
            )
        unclashing = [each for each in self._sources if not clashes(claim, each) and label_fits(claim, each)]
        for each in unclashing:
            if each.numeral.value == claim.numeral.value and each.numeral.unit != claim.numeral.unit:
                return _doubt(
                    claim, "figure-unit-differs", f"the source gives {each.written}, in another unit", each.cited
                )
        near = rival or min(unclashing, key=lambda each: distance(claim, each), default=None)
        if near and distance(claim, near) <= _NEAR and not (claim.trend and derived):
            return _doubt(claim, "figure-near-miss", f"the source gives {near.written}", near.cited, hint=hint)
        if derived and (claim.trend or not rival or "total" in claim.terms):
            best = min(derived, key=lambda each: abs(each.value - abs(claim.numeral.value)))
            reason = f"it is in no source, and {best.how} of the figures there is {best.value:,.6g}"
            return _doubt(claim, "figure-differs", reason, *[each.cited for each in dict.fromkeys(best.operands)][:8])
        if rival:
            return _doubt(claim, "figure-differs", f"the source gives {rival.written}", rival.cited, hint=hint)
        return _doubt(claim, "figure-unsourced", "it is in none of the sources given", self._searched)


def _closeness(claim: Figure, source: Figure) -> tuple[int, int, bool, float]:
    near, far = shared(claim, source)
    return len(near), len(far), claim.numeral.dimension == source.numeral.dimension, -distance(claim, source)


def _is_outranked(claim: Figure, source: Figure, rivals: list[Figure]) -> bool:
    like = claim.numeral.dimension, source.numeral.dimension
    return any(outranks(claim, rival, source) for rival in rivals if rival.numeral.dimension in like)


def _found(claim: Figure, rule: str, verdict: Verdict, reason: str, *evidence: Evidence) -> Finding:
    return Finding(claim.numeral.start, claim.numeral.end, rule, verdict, reason, evidence)


def _doubt(claim: Figure, rule: str, reason: str, *evidence: Evidence, hint: str | None = None) -> Finding:
    return _found(claim, rule, "doubted", reason, *evidence)._replace(hint=hint)
