"""What the product says of real commits in repositories that nothing was fitted on, beside what readers said."""

import re
from collections import Counter
from functools import partial
from multiprocessing import get_context

from tests.fitting.corpus import BEST_FIRST, Readings
from truth_git.evidence.facts import Facts
from truth_git.git.pairs import pair_of
from truth_git.pipeline import judge
from truth_git.settings import load_settings

VERDICTS = ("contradicted", "doubted")
AGENT = re.compile(r"co-authored-by: *(claude|copilot|cursor|codex|amp|aider|gemini)|generated with", re.I)


def judged(source, clones, count):
    with source.open(clones) as repo:
        settings, commits = load_settings(repo, source.tip), source.commits(repo, count)
        return [
            (source.name, each, judge(each.message, Facts(repo, pair_of(repo, each), settings))) for each in commits
        ]


def examine(sources, clones, count):
    # A new process for each, which reads the tables that were just written.
    with get_context("spawn").Pool(maxtasksperchild=1) as pool:
        reports = [
            each for found in pool.map(partial(judged, clones=clones, count=count), sources, 1) for each in found
        ]
    readings = Readings()
    for name, commit, report in reports:
        verdict, reading = _outcome(commit, report, readings)
        if verdict and not reading:
            first = report.having(verdict)[0]
            print(f"unread: {name} {commit.id[:12]} {first.start} {first.end} {verdict} {first.rule}")
    _summary("commits", reports, readings)
    _summary("with an agent's trailer", [each for each in reports if AGENT.search(each[1].message)], readings)
    return reports


def _outcome(commit, report, readings):
    """The gravest verdict, and the best reading of the words that have it."""
    verdict = next((each for each in VERDICTS if report.having(each)), None)
    read = (readings.of(commit.id, (each.start, each.end)) for each in report.having(verdict))
    return verdict, min(read, key=BEST_FIRST.index, default=None)


def _summary(title, reports, readings):
    outcomes = Counter(_outcome(commit, report, readings) for _, commit, report in reports)
    print(f"{len(reports)} {title}: {sum(bool(report.notices) for *_, report in reports)} with a notice")
    for verdict in VERDICTS:
        counts = ", ".join(f"{outcomes[verdict, each]} {each or 'unread'}" for each in BEST_FIRST)
        print(f"  {verdict} {sum(outcomes[verdict, each] for each in BEST_FIRST)}: {counts}")
