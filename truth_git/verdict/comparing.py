"""Putting each claim of a message through its rule."""

from collections.abc import Callable, Iterator
from time import thread_time
from typing import Any, NamedTuple

from truth_git.evidence.change import Change
from truth_git.message.reader import Message
from truth_git.message.statement import Claim
from truth_git.message.tokens import Span, Token
from truth_git.rules import Rule, rules_for
from truth_git.rules.candidate import FITS, Candidate
from truth_git.verdict.features import features_of
from truth_git.verdict.tables import Wording, wording_of

#: Of CPU, for each rule. The work grows with claims times changed lines.
RULE_SECONDS = 2.0
#: Words that hold less often than this are not worth comparing, and those that hold more often are plainly a claim.
LOOSE, PLAIN = 0.15, 0.8


class Compared(NamedTuple):
    kind: str
    claim: Claim[Any]
    wording: Wording
    found: Candidate
    #: Where its sentence starts.
    sentence: int
    #: Why some evidence could not be had. Such a claim is never held against the text.
    gap: str = ""
    #: Where its proof is put off, all that it may come to. `found` is then the first of these.
    foreseen: tuple[Candidate, ...] = ()

    @property
    def span(self) -> Span:
        return self.found.span or self.claim.span

    @property
    def fails(self) -> bool:
        return self.found.is_mismatch and bool(self.found.rule) and not self.gap


def _applies(kind: str, message: Message, change: Change | None) -> bool:
    """A document that comes with no change tells of none, though it may say how the tree stands."""
    if change is None:
        return kind == "arithmetic"
    return kind in ("arithmetic", "state") or message.genre != "document" or bool(change.files)


def _needs_every_line(kind: str, found: Candidate | None) -> bool:
    """Sums need no change, and the list of paths shows which way a whole file goes."""
    if kind == "arithmetic" or (found and found.rule == "file-opposite" and "defined" in found.signs):
        return False
    return not found or found.is_mismatch


class Comparison:
    """`is_worth_proving` spares the searches and parses of mismatches that could not matter. None spares nothing."""

    def __init__(
        self,
        message: Message,
        change: Change | None,
        is_worth_proving: Callable[[Compared], bool] | None = None,
        *,
        puts_off: bool = False,
    ) -> None:
        self._puts_off = puts_off
        self._message, self._change, self._is_worth_proving = message, change, is_worth_proving
        self._taken: set[Token] = set()
        #: The kinds that ran out of time.
        self.cut_short: list[str] = []
        rules = ((kind, rule) for kind, rule in rules_for(message) if _applies(kind, message, change))
        compared = [each for kind, rule in rules for each in self._by_rule(kind, rule)]
        settled = {token for each in compared if each.found.rule and not each.gap for token in each.claim.tokens}
        self.compared = [each for each in compared if not each.gap or settled.isdisjoint(each.claim.tokens)]

    def _by_rule(self, kind: str, rule: Rule) -> Iterator[Compared]:
        deadline = thread_time() + RULE_SECONDS
        for claim in rule.claims(self._message):
            if thread_time() > deadline:
                self.cut_short.append(kind)
                return
            if not claim.tokens or not self._taken.isdisjoint(claim.tokens):
                continue
            wording = wording_of(features_of(kind, claim, self._message))
            is_worth_it = wording.reliability >= LOOSE or not self._is_worth_proving
            if is_worth_it and (
                compared := self._compare(Compared(kind, claim, wording, FITS, claim.clause.sentence.start), rule)
            ):
                # Beside an unreadable file, a later rule may still find that the words hold.
                is_open = compared.gap and self._change and self._change.unreadable
                if not is_open and (compared.found.rule or not compared.found.is_mismatch):
                    self._taken.update(claim.tokens)
                yield compared

    def _compare(self, compared: Compared, rule: Rule) -> Compared | None:
        change: Any = self._change
        gaps = change.gaps if change else []
        known = len(gaps)
        found = rule.compare(compared.claim, self._message, change)
        while found and found.prove:
            if self._is_worth_proving and not self._is_worth_proving(compared._replace(found=found)):
                return compared._replace(found=found._replace(rule="", prove=None))
            if self._puts_off and found.foresee and not change.unreadable:
                compared = compared._replace(foreseen=found.foresee())
            found = compared.foreseen[0] if compared.foreseen else found.prove()
        gap = gaps[known] if len(gaps) > known else ""
        if change and _needs_every_line(compared.kind, found) and change.unreadable:
            gap = f"{change.unreadable.path} is too large to read, or is not in this clone"
        if gap and not (found and found.outcome == "holds"):
            return compared._replace(found=found or FITS, gap=gap)
        return found and compared._replace(found=found)
