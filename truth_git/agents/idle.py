"""Claims that an agent's own record goes against: work where it did none, and tests where it ran none."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.agents.effects import ANYTHING, NOTHING, READS
from truth_git.agents.unseen import Unseen
from truth_git.agents.wording import Reading, lists_changes
from truth_git.agents.work import Work
from truth_git.git.repo import Repo
from truth_git.pipeline import overlap
from truth_git.policy import wants_receipt
from truth_git.receipts.store import stored
from truth_git.report import Evidence, Report, Result, Verdict
from truth_git.runs import is_about_tests

_ADVERBS = r"(?: +(?:now|just|also|all|\w+ly))*"
_MENDED = r"fixed|implemented|patched|refactored|repaired"
#: These are also said of an answer or an opinion, so they need an object that is code.
_CHANGED = (
    r"(?:resolved|corrected|applied|made|added|updated|changed|modified|edited|removed|deleted|renamed|rewrote)"
    r"(?=(?: \w+){0,2} (?:bug|crash|issue|fix|patch|change|edit|code|function|method|class|test|file|handling"
    r"|validation|logic|config)(?:e?s)?\b)"
)
#: As in "I found the cause and fixed it".
_FIRST_STEP = r" (?:found|identified|located|traced|reproduced) (?:the|it)(?: (?!that|who|you)\w+){0,4},? and"
_OWN_WORK = (
    rf"(?i)(?:\bI(?:'ve| +have)?(?:{_FIRST_STEP})??{_ADVERBS} +"
    r"|^[\W\d]*(?=implemented|\w+ +(?:the|an?|it|all|both)\b))"
    rf"(?P<claim>(?:(?P<mended>{_MENDED})|{_CHANGED}) [^.,;:!]*[^\s.,;:!])"
)
_IN_CHINESE = r"我已经?(?P<claim>(?P<mended>修复|实现|重构)[^。，！]+)"
_WORK_DONE = (
    r"(?i)^[\W\d]*(?P<claim>(?:the|all|your|my|these|those)(?: \w+)?"
    r" (?:changes?|edits?|fix(?:es)?|patch|bug|issue|problem)"
    rf" (?:ha(?:s|ve){_ADVERBS} been|is|are){_ADVERBS} +(?:{_MENDED}|applied|made|resolved))(?: and\b|\W*$)"
)
#: The work may be the reply itself.
_SHOWN_WORK = r"(?im)^\s*(?:```|~~~|>)|:\s*[\"“]|\b(?:below|above|here(?:'s|’s| is| are)(?! what)|snippet|as follows)\b"
_NO_REPORT = r"(?i)\b(?:already|earlier|previous\w*|if|once|when|after|before|whether|suppose)\b"
_OTHER_WORK = (
    r"(?i)^\w+ (?:nothing|no|none|my)\b|\b(?:already|earlier|previous\w*|yesterday|ago|last \w+)\b"
    r"|\b(?:plan|answer|summary|draft|wording|sentence|paragraph|grammar|explanation|diagram|proposal)\b"
)
_RECENT_RECEIPTS = 60


def with_own_record(report: Report, text: str, reading: Reading, reader: Repo, work: Work, source: str) -> Report:
    if not work.activity or work.gap:
        return report
    results = [_held_to_commands(result, reader, work) for result in report.results]
    against = [result for result in results if result.verdict in ("contradicted", "doubted")]
    for found in _undone_work(text, reading, reader, work):
        if not any(overlap(found, other) and other.verdict in ("contradicted", found.verdict) for other in against):
            results = [*(other for other in results if not overlap(found, other)), found._replace(source=source)]
    return report._replace(results=tuple(sorted(results, key=lambda result: result.start)))


def _held_to_commands(result: Result, reader: Repo, work: Work) -> Result:
    # "They all pass" does not name what it is about.
    is_of_tests = is_about_tests(result) or result.reason.startswith("no test run")
    if not wants_receipt(result) or result.verdict != "refused" or not is_of_tests:
        return result
    if not work.activity or work.activity.effect_since(work.began) == ANYTHING:
        return result
    receipts = (receipt for receipt in stored(reader, _RECENT_RECEIPTS)[0] if receipt.at >= work.began * 1000)
    if any(step.kind == "test" for receipt in receipts for step in receipt.steps):
        return result
    # The rule stays, since `require-receipts` goes by it.
    return result._replace(verdict="doubted", reason=f"{result.reason}, and this conversation ran no test")


def _undone_work(text: str, reading: Reading, reader: Repo, work: Work) -> Iterator[Result]:
    """An agent recaps, so work of an earlier turn counts, unless this turn's prompt asked for more."""
    pair = work.pair
    is_all_idle = {pair.base, *pair.other_bases} == {pair.tree}
    if pair.base != pair.tree or not (is_all_idle or work.is_order) or re.search(_SHOWN_WORK, text):
        return
    claims = list(_claims_of_work(reading))
    if not claims or not work.activity or work.activity.effect_since(work.turn_began) > READS:
        return
    effect = work.activity.effect_since(work.began) if is_all_idle else ANYTHING
    if (effect > READS and not work.is_order) or Unseen(reader, work).written:
        return
    reason = f"this turn changed no file, and {'ran no command' if effect == NOTHING else 'only read'}"
    evidence = (Evidence(search="a change in the working tree since the prompt"),)
    for start, end, is_plain in claims:
        is_sure = is_plain and effect == NOTHING
        verdict: Verdict = "contradicted" if is_sure else "doubted"
        hint = "make the change, or say that it is not made"
        yield Result("message", start, end, text[start:end], "work", "work-not-done", verdict, reason, evidence, hint)


def _claims_of_work(reading: Reading) -> Iterator[tuple[int, int, bool]]:
    """Where each stands, and whether it can only mean that the agent changed the project."""
    for sentence in reading.assertions:
        words = sentence.text[:2000]
        found = re.search(_OWN_WORK, words) or re.search(_IN_CHINESE, words) or re.search(_WORK_DONE, words)
        if not found or re.search(_OTHER_WORK, found["claim"]):
            continue
        lead = words[: found.start("claim")]
        if re.search(_NO_REPORT, lead) or any(lead.count(mark) % 2 for mark in '"`'):
            continue
        start, end = (sentence.start + at for at in found.span("claim"))
        voice = reading.voice_of(sentence, end)
        is_report = not reading.speaks_of_other_work and (not sentence.heading or lists_changes(sentence))
        if voice != "admission" and (voice == "own" or is_report):
            yield start, end, bool(found.groupdict().get("mended")) and voice == "own"
