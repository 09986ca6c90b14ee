"""The one pipeline behind every door: a text and facts in, a report out."""

from __future__ import annotations

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.message.reader import LONGEST_SENTENCE, MOST_MENTIONS, Message, read
from truth_git.registry import kinds_for
from truth_git.report import TOO_MANY, TOO_SLOW, Notice, Report, Result
from truth_git.rules import cued_by

#: In characters. A longer text is refused whole.
LONGEST_TEXT = 400_000

_GRAVITY = {"refused": 0, "supported": 1, "doubted": 2, "contradicted": 3}


def judge(text: str, facts: Facts, *, source: str = "message", visible: str | None = None) -> Report:
    """Judge every claim in `text`. `visible` is `text` with what git will strip blanked out, at the same length."""
    if "\x1b" not in text and "\r" not in text:
        return _judge_clean(text, facts, source, visible)
    from truth_git.text.controls import Escapes

    escapes = Escapes(text)
    report = _judge_clean(escapes.cut_from(text), facts, source, visible and escapes.cut_from(visible))
    placed = ((result, *escapes.in_original(result.start, result.end)) for result in report.results)
    return report._replace(
        results=tuple(result._replace(start=start, end=end, text=text[start:end]) for result, start, end in placed),
        statements=tuple(escapes.in_original(*span) for span in report.statements),
    )


def _judge_clean(text: str, facts: Facts, source: str, visible: str | None) -> Report:
    pair = facts.pair
    report = Report(pair.base, pair.tree, commit=pair.commit) if pair else Report(None, None)
    shown = (text if visible is None else visible).rstrip()
    if len(shown) > LONGEST_TEXT:
        reason = f"the text is longer than {LONGEST_TEXT:,} characters"
        return report._replace(results=(Result(source, 0, 1, text[:1], "text", "text-too-long", "refused", reason),))
    message = read(shown, facts.genre)
    results, notices = _findings(text, message, facts, source)
    if message.unread:
        reason = f"not read: past {LONGEST_SENTENCE} words and marks a sentence, or {MOST_MENTIONS:,} names and numbers"
        unread = Result(
            source, *message.unread, text[slice(*message.unread)], "text", "text-too-long", "refused", reason
        )
        results = sorted([*results, unread], key=lambda result: result.start)
    for base in pair.other_bases if pair else ():
        if pair and any(_is_against(result) for result in results):
            other = pair._replace(base=base, other_bases=())
            seen_from = Facts(facts.repo, other, facts.settings, facts.genre, facts.outside)
            results = _reconciled(results, _findings(text, message, seen_from, source)[0])
    return report._replace(
        results=tuple(results),
        notices=tuple(notices),
        cut_short=any(result.reason.startswith((TOO_SLOW, TOO_MANY)) for result in results),
        statements=message.statements if source == "message" else (),
    )


def _findings(text: str, message: Message, facts: Facts, source: str) -> tuple[list[Result], list[Notice]]:
    findings: list[Finding] = []
    notices: list[Notice] = []
    for name, kind in kinds_for(message, facts):
        for found in kind.judge(message, facts):
            if isinstance(found, Notice):
                notices.append(found)
            elif found:
                findings.append(found._replace(kind=name))
    if any(cued_by(message)):
        from truth_git.verdict.findings import findings_on

        weighed = findings_on(message, facts.change if facts.pair else None)
        findings = [*(each for each in weighed if not _is_about_something_else(each, findings)), *findings]
    return [each.as_result(source, text) for each in _without_overlaps(findings)], notices


def _is_about_something_else(weighed: Finding, exact: list[Finding]) -> bool:
    """Words in a claim about a run or the world tell of no change, though a test that passes has to exist."""
    if not _is_against(weighed):
        return False
    around = {each.kind for each in exact if overlap(each, weighed)}
    is_only_unchanged = weighed.kind == "work" or weighed.rule in ("file-untouched", "symbol-untouched")
    return not around.isdisjoint(("log", "live", "online")) or ("runs" in around and is_only_unchanged)


def _is_against(result: Finding | Result) -> bool:
    return result.verdict in ("contradicted", "doubted")


def overlap(first: Finding | Result, second: Finding | Result) -> bool:
    return first.start < second.end and second.start < first.end


def _without_overlaps(results: list[Finding]) -> list[Finding]:
    """Where two kinds judge the same words, what is against them stands alone, and of two alike the wider."""
    results.sort(key=lambda result: (-_GRAVITY[result.verdict], result.start - result.end))
    taken: dict[int, Finding] = {}
    kept = []
    for result in results:
        rivals = [taken.get(at) for at in range(result.start, result.end)]
        # A policy may require a receipt, which a doubt about the same words must not hide.
        is_outranked = not result.rule.startswith("receipt-") and any(rival and _is_against(rival) for rival in rivals)
        if not is_outranked and not all(rival and rival.verdict == result.verdict for rival in rivals):
            kept.append(result)
            taken.update(dict.fromkeys(range(result.start, result.end), result))
    return sorted(kept, key=lambda result: (result.start, result.end))


def _reconciled(results: list[Result], others: list[Result]) -> list[Result]:
    """What stands against a claim counts only if it stands from the other base too."""
    kept = []
    for result in results:
        rivals = [other for other in others if overlap(result, other)] if _is_against(result) else [result]
        gravest = max(rivals, key=lambda rival: _GRAVITY[rival.verdict], default=None)
        if gravest is None:
            reason = f"{result.reason}, but the text may describe the change from another starting point"
            kept.append(
                result._replace(rule="base-uncertain", verdict="refused", reason=reason, evidence=(), hint=None)
            )
        else:
            kept.append(min(result, gravest, key=lambda each: _GRAVITY[each.verdict]))
    return list(dict.fromkeys(kept))
