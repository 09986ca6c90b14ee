"""What the product says of real commits in repositories that nothing was fitted on, beside what readers said."""

from collections import Counter
from functools import partial
from multiprocessing import get_context

from tests.fitting.corpus import BEST_FIRST, Readings
from truth_git.evidence.facts import Facts
from truth_git.git.pairs import pair_of
from truth_git.pipeline import judge
from truth_git.settings import load_settings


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
    readings, outcomes = Readings(), {"contradicted": Counter(), "doubted": Counter()}
    for name, commit, report in reports:
        verdict = next((each for each in outcomes if report.having(each)), None)
        results = report.having(verdict)
        if results:
            reading = min((readings.of(commit.id, (each.start, each.end)) for each in results), key=BEST_FIRST.index)
            outcomes[verdict][reading] += 1
            if reading is None:
                print(
                    f"unread: {name} {commit.id[:12]} {results[0].start} {results[0].end} {verdict} {results[0].rule}"
                )
    print(f"{len(reports)} commits, {sum(bool(report.notices) for *_, report in reports)} with a notice")
    for verdict, read in outcomes.items():
        counts = ", ".join(f"{read[each]} {each or 'unread'}" for each in BEST_FIRST)
        print(f"{verdict}: {read.total()} ({read.total() / len(reports):.2%}): {counts}")
    return reports
