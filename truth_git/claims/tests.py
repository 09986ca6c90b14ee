"""Claims that tests are added or removed, and how many."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.claim import Claim, proof_if
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import Side
from truth_git.evidence.orphans import MOST_FILES
from truth_git.evidence.paths import is_test
from truth_git.evidence.places import Place
from truth_git.evidence.testcases import Tally, holds_tests, tallies
from truth_git.message.counts import Count, counts_in
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token, count_of, span_over
from truth_git.report import Evidence

_ABOUT_A_RUN = frozenset("pass passed passing fail failing failed existing".split())
_MOST_BARE = 60
#: Where a test may be a line of a job or a script.
_RUNS_TESTS = ("yml", "yaml", "sh", "ac", "m4", "cmake", "txt", "")


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        counts = counts_in(clause, ("test", "case", "scenario", "function"))
        counted = [count for count in counts if count.noun == "test" or "test" in count.modifiers]
        for count in counted:
            yield _judge_count(Claim(message, clause, count.span), count, facts.change)
        if not counted and clause.op in ("add", "remove") and (phrase := _tests_as_object(clause)):
            yield _judge_some(Claim(message, clause, span_over(*phrase)), clause, phrase, facts.change)


def _tests_as_object(clause: Clause) -> list[Token]:
    """The words of "add regression tests" or "add test cases", but not of "add test helpers"."""
    phrase = clause.object_phrase
    words = [token.low for token in phrase]
    is_tests = words[-1:] in (["test"], ["tests"]) or (
        words[-2:-1] == ["test"] and words[-1] in ("case", "cases", "coverage", "functions")
    )
    return [clause.word, *phrase] if clause.word and is_tests and not any(map(count_of, phrase)) else []


def _first(counted: list[Tally], side: Side) -> Evidence | None:
    for tally in counted:
        if tests := tally.only_on(side):
            return tally.file.line(side, tests[0].line).cite()
    return None


def _judge_some(claim: Claim, clause: Clause, phrase: list[Token], change: Change) -> Finding | None:
    adds = clause.op == "add"
    files = [file for file in change.files if holds_tests(file)]
    if not files:
        return _untouched(claim, clause, phrase, change)
    counted = tallies(change)
    if found := _first(counted, "new" if adds else "old"):
        done = "added" if adds else "removed"
        is_plain = all(token.kind == "word" for token in phrase)
        return (claim if is_plain else claim.at(phrase[-1].span)).supported(f"tests-{done}", f"tests are {done}", found)
    # An assertion or a row of a table is a test too.
    lines = (line for file in files for line in file.changed("new" if adds else "old") if line.code.strip())
    if any(re.search(r"(?i)test|assert|expect|^\s*[{(\[\"]", line.text) for line in lines) or not (
        found := _first(counted, "old" if adds else "new")
    ):
        return None
    reason = f"tests are {'removed, and none is added' if adds else 'added, and none is removed'}"
    # Beside a claim to add tests, those that are removed may have stood in a draft.
    is_draft = not adds and any(
        each.op == "add" and any(word.startswith("test") for word in each.words) for each in claim.message.clauses
    )
    return claim.against(proof_if(not is_draft), "tests-opposite", reason, found)


def _untouched(claim: Claim, clause: Clause, phrase: list[Token], change: Change) -> Finding | None:
    may_hold_one = any(
        "test" in file.folded_patch + file.path.lower()
        or "assert" in file.folded_patch
        or (file.is_code and file.suffix in _RUNS_TESTS)
        for file in change.text_files
    )
    if may_hold_one or change.unreadable or phrase[0].low == "new":
        return None
    evidence = Evidence(search=f"a test among the {len(change.files)} changed files")
    # Tests are also added to a list of those that run.
    # So are conditions to a function.
    places = clause.having("to", "from", "in")
    is_listed = any(each.token.kind == "name" or Place(change, each.text).changed for each in places)
    # Tests are taken out of a package by its manifest, and a new file of data may be a case.
    is_listed |= "from" in clause.words or (
        phrase[-1].low == "case" and any(each.status == "added" for each in change.files)
    )
    proof = proof_if((phrase[-1].low != "test" or not change.code_files) and not is_listed)
    return claim.against(proof, "tests-untouched", "no test changes", evidence)


def _sums(numbers: list[int]) -> set[int]:
    reached = {0}
    for number in numbers:
        reached |= {total + number for total in reached}
    return reached


def _what_is_done(count: Count) -> str | None:
    """ "add", "remove", or "" where the tests are only counted. None for a rough figure or the result of a run."""
    clause, word = count.clause, count.clause.word
    follows_verb = word is not None and (count.word_before in (word.low, "with", "(") or word.start > count.span[0])
    includes = follows_verb and clause.lemma == "include"
    op = "add" if "new" in count.modifiers or includes else clause.op if follows_verb else ""
    op = "" if count.word_after in ("total", "overall") else op
    is_about_a_run = not op and not _ABOUT_A_RUN.isdisjoint(clause.sentence.text.lower().replace(")", " ").split())
    return None if count.quantity.rough or is_about_a_run or op not in ("add", "remove", "") else op


def _judge_count(claim: Claim, count: Count, change: Change) -> Finding | None:
    clause, number, op = count.clause, count.number, _what_is_done(count)
    # A bare count can only be confirmed, and a large one is the size of the suite. Neither is worth many parses.
    if op is None or (not op and (number > _MOST_BARE or len(change.code_files) > MOST_FILES)):
        return None
    side: Side = "old" if op == "remove" else "new"
    done = "removed" if op == "remove" else "added"
    places = [Place(change, each.text) for each in (*clause.mentions, *clause.labels) if each.token.kind == "path"]
    counted = tallies(change)
    named = [tally for tally in counted if any(tally.file in place.changed for place in places if place.is_file)]
    found = [tests for tally in named or counted if (tests := tally.only_on(side))]
    evidence = _first(named or counted, side)
    if not evidence:
        return None
    cases = [sum(each.kind == "case" for each in tests) for tests in found]
    ways = [
        [len(tests) for tests in found],
        cases,
        [len(tests) - some for tests, some in zip(found, cases, strict=True)],
    ]
    if any(sum(way) == number or number in way for way in ways):
        return claim.supported("tests-counted", f"{number} tests are {done}", evidence)
    # "Six tests pin the parser", in a change whose test files hold fewer.
    is_beside_the_rest = number > sum(tally.total for tally in named or counted)
    is_announced = (
        is_beside_the_rest and (count.at == 0 or count.word_before in ("with", "(")) and "total" not in clause.words
    )
    if not (op or is_announced) or number in _sums([tally.total for tally in counted]).union(*map(_sums, ways)):
        return None
    total = sum(ways[0])
    if any(tally.may_be_more for tally in counted):
        # Tables are seldom counted by the row, unless the text says "cases".
        is_suspect = count.noun == "test" and total > 1 and total < number <= 2 * total
        return claim.against("doubt", "tests-miscounted", f"{total} tests are {done}", evidence) if is_suspect else None
    is_whole_file = len(named) == 1 and named[0].file.status in ("added", "deleted")
    if number < total and not is_whole_file:
        return None
    checks = sum("assert" in line.text or "expect" in line.text for tally in counted for line in tally.file.added)
    has_data_tests = any(
        is_test(file.path) and file.added and all(tally.file is not file for tally in counted) for file in change.files
    )
    may_count_others = number <= sum(len(tally.only_on(side)) for tally in counted) or has_data_tests
    proof = proof_if(op and not may_count_others and (count.noun == "test" or number > checks))
    reason = f"{total} tests are {done}"
    return claim.against(proof, "tests-miscounted", reason, evidence, hint=f"write {total}")
