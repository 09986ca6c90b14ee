"""From a statement about a log to the searches that settle it."""

from __future__ import annotations

import re
import time
from typing import NamedTuple

from truth_git.claims.statements import Statement
from truth_git.errors import Unanswered
from truth_git.logs.events import Search
from truth_git.logs.wordings import FAILURE, NARROWED, SUCCESS
from truth_git.text.dates import DATE, Window, stated_window, window_of_date
from truth_git.text.numerals import Numeral

_PATH_CHARACTER = r"[\w./~-]"


class Question(NamedTuple):
    said: Statement
    #: What is sought, for people.
    subject: str
    exact: Search
    #: A wider search. What only it finds may or may not be what the claim means.
    loose: Search
    #: The day or minute on which a job is said to have last succeeded.
    date: Window | None = None
    is_narrowed: bool = False
    #: Whether the text only describes what to look for, and does not quote it.
    is_vague: bool = False
    #: How often it is said to have happened.
    times: Numeral | None = None


def question_of(said: Statement, earlier_text: str, now: float) -> Question:
    if said.name == "job":
        return _job(said, earlier_text, now)
    text = said.sentence.text
    clause = re.split(r"[;；]", text[: said.found.start()])[-1] + said.found[0]
    clause += re.split(r"[;；，]|,? (?:so|and so|which|because)\b|,? and (?![\dA-Z])", text[said.found.end() :])[0]
    for name in ("route", "error"):
        clause = clause.replace(said.get(name) or "\0", " ")
    window, rest = stated_window(clause, now)
    if window and now < time.time() - 3600:
        window = window._replace(is_open=False)
    is_narrowed = bool(re.search(NARROWED, rest))
    if route := said.get("route"):
        exact, loose = _route(route, said.get("method"))
        subject = f"{said.get('method')} {route}".strip()
    else:
        subject = said.get("error") or said.get("words") or _last_named(earlier_text, "error")
        whole = r"\b" if re.search(r"\w$", subject, re.ASCII) else ""
        exact = Search(subject, whole, r"[\w]" if re.match(r"\w", subject, re.ASCII) else "", ignore_case=True)
        loose = Search(re.sub(r"^[\w.]+\.(?=[A-Z]\w+$)", "", subject), ignore_case=True)
    exact = exact._replace(window=window)
    loose = loose._replace(window=window, widens=exact)
    times = said.amount("count") if said.name in ("calls", "errors") else None
    return Question(said, subject, exact, loose, None, is_narrowed, bool(said.get("words")), times)


def _route(route: str, method: str) -> tuple[Search, Search]:
    literal, *rest = re.split(r"(\{\w*\}|<[\w:]*>|(?<=/):\w+|\*)", route.rstrip("/"))
    wild = {"*": r'[^\s?"]*'}
    then = "".join(
        wild.get(part, r'[^/\s?"]+') if at % 2 == 0 else part.replace(".", r"\.") for at, part in enumerate(rest)
    )
    also = rf"{method}\b" if method else ""
    exact = Search(literal, then + r"""/?(?:[\s?"'#,;]|$)""", _PATH_CHARACTER, also)
    # In an access log, a path after the request is only the page that linked to it.
    elsewhere = r' HTTP/[\d.]+" \d.*' + literal.replace(".", r"\.")
    return exact, Search(literal, then + r"(?:[^\w-]|$)", also=also, unless=elsewhere)


def _job(said: Statement, earlier_text: str, now: float) -> Question:
    written = re.match(DATE, said.get("date"), re.IGNORECASE)
    date = written and window_of_date(written[0], now)
    if not date:
        raise Unanswered("its date cannot be read: write it as 2026-03-04")
    job = said.get("job") or _last_named(earlier_text, "job")
    exact = Search(
        job, r"(?:[^\w-]|$)" if job.isascii() else "", r"[\w-]" if job.isascii() else "", SUCCESS, FAILURE, True
    )
    return Question(said, job, exact, Search(job, also=SUCCESS, unless=FAILURE, ignore_case=True), date)


def _last_named(text: str, sort: str) -> str:
    """What "that error" or "the job" refers to."""
    patterns = {
        "error": r'\b([A-Z]\w*(?:Error|Exception))\b|[`"]([^`"\n]{3,200})[`"] (?:error|exception)|'
        r'(?:error|exception):? [`"]([^`"\n]{3,200})[`"]',
        "job": r"`([^`\n]{2,80})` (?:job|task)|\b(?:job|task) `([^`\n]{2,80})`|\b[Tt]he ([\w-]{2,60}) job",
    }
    names = {"".join(groups) for groups in re.findall(patterns[sort], text[-2000:])}
    if len(names) != 1:
        raise Unanswered(f"it does not say which {sort}: name it as the log does")
    return names.pop()
