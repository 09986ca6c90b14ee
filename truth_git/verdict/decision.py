"""The one place where a mismatch becomes a verdict."""

from __future__ import annotations

from truth_git.report import Verdict
from truth_git.verdict.comparing import Compared
from truth_git.verdict.outright import NAMING, is_outright, is_suspect, is_unexcused
from truth_git.verdict.signs import NEVER_BLOCKING, NEVER_DOUBTED, SIGNS
from truth_git.verdict.tables import weights

#: What a search and the rest of the message may yet add to a score, and the most that wording can.
_CONTEXT, _BEST_ODDS = 2.5, 7.0
#: No history of agents' replies is fitted, and a false alarm there costs one more look, so they are held to less.
_REPLY_MARGIN = 2.0
_MOSTLY = 0.5


def terms_of(compared: Compared) -> dict[str, float]:
    """What the second table has weights for: the sort of mismatch, the wording's score, and each sign."""
    found, wording = compared.found, compared.wording
    groups = (found.outcome, f"{compared.kind} {found.outcome}", f"{compared.kind} {found.rule}")
    terms = dict.fromkeys(("", *groups, f"{groups[1]} {compared.claim.form}"), 1.0)
    # A report with no sign for an innocent reading weighs more than the sum of its signs.
    signs = sorted(found.signs | {"unexcused"} if is_unexcused(found.signs) else found.signs)
    for group in ("", *groups[:2]):
        terms[f"{group}: wording"] = min(wording.odds(found.outcome), _BEST_ODDS)
        terms[f"{group}: reliability"] = min(wording.odds(), _BEST_ODDS)
        terms[f"{group}: pointedness"] = wording.pointedness * 3
    # Signs weigh otherwise where the words may not be about this change at all.
    shared = ("",) if may_block(compared) else ("", "indirect words")
    return terms | {f"{group}: {sign}": 1.0 for sign in signs for group in (*shared, *groups[1:])}


def score(compared: Compared) -> float:
    table = weights().terms
    return sum(table.get(term, 0) * value for term, value in terms_of(compared).items())


def may_block(compared: Compared) -> bool:
    return compared.found.signs.isdisjoint(NEVER_BLOCKING)


def may_doubt(compared: Compared) -> bool:
    return compared.found.signs.isdisjoint(NEVER_DOUBTED)


def could_matter(compared: Compared) -> bool:
    return may_doubt(compared) and (
        is_suspect(compared) or is_outright(compared) or score(compared) + _CONTEXT >= weights().doubt
    )


def decide(compared: Compared, *, is_reply: bool = False, is_unstaged: bool = False) -> Verdict | None:
    """Work that lies unstaged in the working tree shows how the words were meant, which no history can teach."""
    weight, table = score(compared), weights()
    if is_unstaged or is_outright(compared) or (weight >= table.block and may_block(compared)):
        return "contradicted"
    signs = compared.found.signs
    is_stated = "report" in signs or (compared.kind not in NAMING and signs.isdisjoint(("aside", "negated", "cited")))
    margin = _REPLY_MARGIN if is_reply and is_stated else 0
    return "doubted" if may_doubt(compared) and (weight >= table.doubt - margin or is_suspect(compared)) else None


def is_checked(compared: Compared) -> bool:
    """Whether it holds, under words that are mostly meant as a claim. Under others that may be chance."""
    signs = compared.found.signs
    is_meant = "report" in signs or compared.wording.reliability >= _MOSTLY
    return compared.found.outcome == "holds" and is_meant and signs.isdisjoint(("negated", "not_a_report"))


def explain(compared: Compared) -> str:
    """The score beside the thresholds, and what weighed most."""
    if is_outright(compared):
        return "it is said outright of a named thing, and nothing suggests another reading"
    table, by_sign = weights(), dict.fromkeys(sorted(compared.found.signs), 0.0)
    for term in terms_of(compared):
        if (sign := term.rpartition(": ")[2]) in by_sign:
            by_sign[sign] += table.terms.get(term, 0)
    heaviest = sorted(by_sign.items(), key=lambda each: -abs(each[1]))[:3]
    return "; ".join(
        (
            f"score {score(compared):.1f} (doubt from {table.doubt:.1f}, block from {table.block:.1f})",
            f"words like these hold {min(compared.wording.reliability, 0.99):.0%} of the time",
            *(f"{SIGNS[sign]} ({weight:+.1f})" for sign, weight in heaviest if abs(weight) >= 0.1),
            *["it is doubted at any score, since nothing suggests another reading"] * is_suspect(compared),
            *(f"it cannot block, since {SIGNS[sign]}" for sign in sorted(compared.found.signs & NEVER_BLOCKING)[:1]),
        )
    )
