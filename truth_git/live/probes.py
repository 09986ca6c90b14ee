"""Holding each statement about this machine against one probe."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterator
from functools import partial

import psutil

from truth_git.claims.finding import Finding
from truth_git.claims.statements import Statement
from truth_git.errors import Unanswered
from truth_git.evidence.deadline import within
from truth_git.evidence.facts import Facts
from truth_git.live import file_probes, machine, wordings
from truth_git.live.observation import Observation, observed
from truth_git.text.dates import DATE, window_of_date

_SECONDS_IN_ALL = 15
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()


def judge_by_probes(statements: list[Statement], facts: Facts) -> Iterator[Finding]:
    return observed(statements, "live", partial(_look, facts, time.monotonic() + _SECONDS_IN_ALL))


def _look(facts: Facts, deadline: float, said: Statement) -> Observation | None:
    around = re.sub(r"`[^`]*`|\S*/\S*", "", said.sentence.text.replace(said.found[0], " "))
    if re.search(wordings.ELSEWHERE, around):
        raise Unanswered("it may be about another machine or a container")
    if time.monotonic() > deadline:
        raise Unanswered(f"the probes of one check take at most {_SECONDS_IN_ALL} s")
    try:
        return within(machine.SECONDS, partial(_PROBES[said.name], said, facts))
    except (OSError, psutil.Error, NotImplementedError, ValueError) as error:
        raise Unanswered("this user may not look" if isinstance(error, psutil.AccessDenied) else str(error)) from error


def _port(said: Statement, facts: Facts) -> Observation:
    port = int(said.get("port"))
    listens, has_udp = machine.is_bound(port)
    reason = f"{'a' if listens else 'no'} TCP socket listens on port {port}"
    return Observation(listens, reason, "this machine's sockets", is_sure=listens or not has_udp)


def _pid(said: Statement, facts: Facts) -> Observation:
    is_alive = machine.is_alive(int(said.get("pid")))
    return Observation(is_alive, f"process {said.get('pid')} is {'' if is_alive else 'not '}alive", "the process table")


def _process(said: Statement, facts: Facts) -> Observation | None:
    name = said.get("name")
    if pids := machine.pids_of(name):
        # Another copy may be running, beside the one that was stopped.
        return Observation(True, f"{name} runs as process {pids[0]}", "the process table", is_sure=False)
    is_marked = said.found["name"].startswith("`")
    if said.name == "program" and not is_marked:
        return None
    if said.is_denied and not is_marked:
        raise Unanswered(f"no process is called {name}, but it may run under another name")
    return Observation(
        False, f"no process is called {name}", "the process table", is_sure=is_marked and said.name == "process"
    )


def _service(said: Statement, facts: Facts) -> Observation | None:
    name = said.get("name")
    try:
        state = machine.service_state(name)
        if state["LoadState"] == "not-found":
            raise Unanswered(f"the service manager knows no {name}, which may run in another way")
    except Unanswered:
        if not said.get("boot") and machine.pids_of(name):
            return _process(said, facts)
        raise
    if boot := said.get("boot").lower():
        actual = state.get("UnitFileState", "")
        return Observation(
            actual.startswith(boot), f"{name} is {actual}", "the service manager", actual in ("enabled", "disabled")
        )
    actual = state.get("ActiveState", "")
    return Observation(actual == "active", f"{name} is {actual}", "the service manager", not actual.endswith("ing"))


def _schedule(said: Statement, facts: Facts) -> Observation:
    name, schedules = said.get("name"), machine.schedules()
    pattern = re.compile(rf"(?i)(?<![a-z]){re.escape(name)}(?![a-z])")
    holder = next((place for place, entries in schedules.items() if any(map(pattern.search, entries))), None)
    reason = f"{holder} has an entry for {name}" if holder else f"no entry names {name}"
    names_cron = "cron" in said.found[0].lower() and "crontab" in schedules
    return Observation(
        bool(holder), reason, ", ".join(schedules), is_sure=bool(holder) or (names_cron and "`" in said.found[0])
    )


def _free(said: Statement, facts: Facts) -> Observation:
    amount = said.amount("size")
    is_memory = bool(said.get("memory"))
    free, total = machine.free_memory() if is_memory else machine.free_disk(said.get("path") or file_probes.home(facts))
    sizes = [100 - 100 * free[0] / total] if said.name == "full" else [float(each) for each in free]
    # Both change by the second.
    holds = any(amount.is_amount(size) or (amount.bound in ("", "~") and amount.is_near(size, 0.05)) for size in sizes)
    is_impossible = said.name == "free" and amount.bound != "<" and amount.value * amount.unit.sizes[0] > total
    is_sure = is_impossible if is_memory else bool(said.get("path")) and not amount.is_near(sizes[0], 0.25)
    reason = f"{free[0] / 2**30:,.1f} GiB of {total / 2**30:,.1f} GiB are free"
    return Observation(holds, reason, "this machine's memory" if is_memory else "the file system", is_sure)


def _today(said: Statement, facts: Facts) -> Observation | None:
    now = time.time()
    written = re.match(DATE, said.get("date"), re.IGNORECASE)
    if not written and not said.get("weekday"):
        return None

    def fits(at: float) -> bool:
        day, today = (window_of_date(text, at) for text in (written[0] if written else "today", "today"))
        weekday = said.get("weekday").lower() in ("", _WEEKDAYS[time.localtime(at).tm_wday])
        return weekday and bool(day and today and today.start <= day.start < today.end)

    reason = time.strftime("today is %A, %Y-%m-%d", time.localtime(now))
    # The writer may be in another time zone.
    return Observation(fits(now), reason, "this machine's clock", not (fits(now - 43200) or fits(now + 43200)))


_PROBES: dict[str, Callable[[Statement, Facts], Observation | None]] = {
    "port": _port,
    "pid": _pid,
    "process": _process,
    "program": _process,
    "service": _service,
    "schedule": _schedule,
    "free": _free,
    "full": _free,
    "today": _today,
    **file_probes.PROBES,
}
