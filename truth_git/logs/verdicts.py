"""Verdicts from what a log holds. Silence supports a claim only for a stated window that the log covers."""

from __future__ import annotations

import time
from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.statements import Statement
from truth_git.errors import Unanswered
from truth_git.evidence.facts import Facts
from truth_git.logs.events import Answer, Tally
from truth_git.logs.logfiles import search_files
from truth_git.logs.questions import Question, question_of
from truth_git.message.reader import Message
from truth_git.report import Evidence, Verdict
from truth_git.text.numerals import Numeral

_MOST_QUESTIONS = 20
_LONG_AGO = 7 * 86400


def judge_by_logs(statements: list[Statement], message: Message, facts: Facts) -> Iterator[Finding]:
    now = _now(facts)
    questions: list[Question] = []
    for said in statements:
        try:
            if len(questions) == _MOST_QUESTIONS:
                raise Unanswered(f"one check puts at most {_MOST_QUESTIONS} questions to a log")
            questions.append(question_of(said, message.text[: said.sentence.start + said.found.start()], now))
        except Unanswered as error:
            yield said.finding("log-unanswered", "refused", str(error))
    if facts.outside.logs and questions:
        answer = search_files(facts.outside.logs, [each for one in questions for each in (one.exact, one.loose)])
        yield from (_verdict(question, answer, facts) for question in questions)
    elif questions:
        yield from _by_loki(questions, facts, now)


def _by_loki(questions: list[Question], facts: Facts, now: float) -> Iterator[Finding]:
    """After one failure, the server is not asked again."""
    from truth_git.logs.loki import Loki

    for at, question in enumerate(questions):
        try:
            loki = Loki(facts.settings.loki_url or "", facts.settings.loki_selector, facts.settings.loki_tenant)
            answer = loki.search([question.exact, question.loose], now)
        except Unanswered as error:
            yield from (each.said.finding("log-unanswered", "refused", str(error)) for each in questions[at:])
            return
        yield _verdict(question, answer, facts, is_excerpt=True)


def _now(facts: Facts) -> float:
    """For a commit that exists, "the last 7 days" ended when it was made."""
    if facts.repo and facts.pair and facts.pair.commit and facts.genre == "commit":
        from truth_git.receipts.freshness import commit_time

        if commit := facts.repo.objects.commit(facts.pair.commit):
            return commit_time(commit.committer) / 1000
    return time.time()


def _verdict(question: Question, answer: Answer, facts: Facts, *, is_excerpt: bool = False) -> Finding:
    if answer.is_empty:
        return question.said.finding(
            "log-unanswered", "refused", "the log has no line in that window" if is_excerpt else "the log is empty"
        )
    if question.date:
        return _last_success(question, answer)
    if question.times:
        if is_excerpt and not question.exact.window:
            return question.said.finding(
                "log-window-missing", "refused", "a count needs a window, such as the last 7 days"
            )
        return _count(question, question.times, answer)
    return _silence(question, answer, awaits_release=facts.genre in ("commit", "pull-request"))


def _silence(question: Question, answer: Answer, *, awaits_release: bool) -> Finding:
    said, window = question.said, question.exact.window
    exact, loose = answer.tallies[question.exact], answer.tallies[question.loose]
    no_window = "silence proves nothing without a window: say since when, as in the last 30 days or since 2026-03-04"
    if exact.hits:
        is_sure = not (question.is_narrowed or question.is_vague)
        if not window:
            first, end = (min(answer.spans)[0].instant, _end(answer)) if answer.spans else (0, 0)
            quiet = end - exact.last.instant if exact.last else 0
            if said.name == "gone" and (awaits_release or not exact.last or quiet > (end - first) / 20):
                # It did occur once, and a fix that is still under review cannot have stopped it yet.
                return said.finding("log-window-missing", "refused", f"{_seen(question, exact)}; {no_window}")
            is_sure &= quiet < _LONG_AGO
        return _against(question, "log-shows-it", _seen(question, exact), answer, exact, is_sure=is_sure)
    if loose.hits:
        reason = f"the log has {_lines(loose.hits)} with something like {question.subject}"
        return _against(question, "log-shows-it", reason, answer, loose, is_sure=False)
    if not window:
        return said.finding("log-window-missing", "refused", no_window)
    if refusal := _cannot_vouch(question, answer):
        return refusal
    return said.finding("log-silent", "supported", f"no line in that window has {question.subject}", _searched(answer))


def _cannot_vouch(question: Question, answer: Answer) -> Finding | None:
    said, window, tally = question.said, question.exact.window, answer.tallies[question.exact]
    if window and (tally.undated or not window.is_covered(answer.spans)):
        reach = "has lines with no time" if tally.undated or not answer.spans else f"covers only {_reach(answer)}"
        return said.finding("log-window-uncovered", "refused", f"the log {reach}, so it cannot speak for that window")
    is_unknown = not (tally.hits or tally.outside)
    if is_unknown and (question.is_vague or (said.get("route") and not answer.has_requests)):
        return said.finding("log-unanswered", "refused", f"nothing shows that this log would record {question.subject}")
    return None


def _count(question: Question, amount: Numeral, answer: Answer) -> Finding:
    said, tally = question.said, answer.tallies[question.exact]
    fits = amount.is_amount(tally.hits)
    is_exceeded = not fits and tally.hits > amount.value
    if not is_exceeded and (refusal := _cannot_vouch(question, answer)):
        return refusal
    if question.is_narrowed:
        reason = f"{_seen(question, tally)}, but the claim counts only some of them, or over a time that is not stated"
        return said.finding("log-unanswered", "refused", reason)
    if fits:
        return said.finding("log-count-holds", "supported", _seen(question, tally), *_cited(answer, tally))
    is_sure = not question.is_vague and not amount.is_amount(answer.tallies[question.loose].hits)
    return _against(question, "log-count-differs", _seen(question, tally), answer, tally, is_sure=is_sure)


def _last_success(question: Question, answer: Answer) -> Finding:
    said, date = question.said, question.date
    exact, loose = answer.tallies[question.exact], answer.tallies[question.loose]
    tally = exact if exact.hits else loose
    if not (date and tally.last):
        return said.finding(
            "log-unanswered", "refused", f"no dated line of the log shows {question.subject} succeeding"
        )
    reason = f"the last success of {question.subject} in the log is at {tally.last}"
    if date.holds(tally.last):
        return said.finding("log-date-holds", "supported", reason, *_cited(answer, tally))
    if date.place(tally.last) < date.start and not date.is_covered(answer.spans):
        return said.finding("log-window-uncovered", "refused", f"the log covers only {_reach(answer)}")
    # Within half a day, the writer may be in another time zone than the log.
    is_far = not date.start - 43200 < date.place(tally.last) < date.end + 43200 or not date.on_wall
    is_sure = tally is exact and not (loose.last and date.holds(loose.last)) and (is_far or date.end - date.start > 60)
    return _against(question, "log-date-differs", reason, answer, tally, is_sure=is_sure)


def _against(question: Question, rule: str, reason: str, answer: Answer, tally: Tally, *, is_sure: bool) -> Finding:
    verdict: Verdict = "contradicted" if is_sure else "doubted"
    return question.said.finding(rule, verdict, reason, *_cited(answer, tally))


def _seen(question: Question, tally: Tally) -> str:
    where = "that window" if question.exact.window else "the log"
    return f"{where} has {_lines(tally.hits)} with {question.subject}" + (
        f", the last at {tally.last}" if tally.last else ""
    )


def _lines(count: int) -> str:
    return f"{count:,} line{'s' * (count != 1)}"


def _end(answer: Answer) -> float:
    return max(last.instant for _, last in answer.spans)


def _reach(answer: Answer) -> str:
    return ", ".join(f"{first} to {last}" for first, last in sorted(answer.spans)[:4])


def _searched(answer: Answer) -> Evidence:
    return Evidence(search=f"{answer.searched} ({_reach(answer)})" if answer.spans else answer.searched)


def _cited(answer: Answer, tally: Tally) -> list[Evidence]:
    return [*([Evidence(tally.path or None, tally.line, tally.sample)] if tally.hits else []), _searched(answer)]
