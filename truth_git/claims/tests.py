"""Claims that tests are added or removed, and how many."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, against, supported
from truth_git.evidence.change import Change
from truth_git.evidence.facts import Facts
from truth_git.evidence.paths import is_test
from truth_git.evidence.places import Place
from truth_git.evidence.testcases import Tally, holds_tests, tallies
from truth_git.message.counts import Count, counts_in
from truth_git.message.reader import Message
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token, count_of
from truth_git.report import Evidence


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for clause in message.clauses:
        counts = [
            count
            for count in counts_in(clause, ("test", "case", "scenario", "function"))
            if count.noun == "test" or "test" in count.modifiers
        ]
        for count in counts:
            yield _judge_count(message, count, facts.change)
        if not counts and clause.op in ("add", "remove") and (noun := _tests_as_object(clause)):
            yield _judge_some(message, clause, noun, facts.change)


def _tests_as_object(clause: Clause) -> Token | None:
    """The last word of "add regression tests" or "add test cases", but not of "add test helpers"."""
    if not clause.word:
        return None
    phrase: list[Token] = []
    for token in clause.tokens[clause.tokens.index(clause.word) + 1 :]:
        if token.grammar not in (None, "determiner") or token.kind == "mark":
            break
        phrase.append(token)
    words = [token.low for token in phrase]
    is_tests = words[-1:] in (["test"], ["tests"]) or words[-2:] in (
        ["test", "case"],
        ["test", "cases"],
        ["test", "coverage"],
    )
    return phrase[-1] if is_tests and not any(count_of(token) for token in phrase) else None


def _cite(tally: Tally, *, added: bool) -> Evidence:
    return tally.file.line("new" if added else "old", (tally.added if added else tally.removed)[0].line).cite()


def _judge_some(message: Message, clause: Clause, noun: Token, change: Change) -> Finding | None:
    assert clause.word
    span, adds = (clause.word.start, noun.end), clause.op == "add"
    files = [file for file in change.files if holds_tests(file)]
    if not files:
        mentions_tests = any(
            "test" in file.folded_patch + file.path.lower() or "assert" in file.folded_patch
            for file in change.code_files
        )
        is_ci = any(
            not file.is_prose
            and not file.is_data
            and file.suffix in ("yml", "yaml", "sh", "ac", "m4", "cmake", "txt", "")
            for file in change.files
        )
        if (
            mentions_tests
            or is_ci
            or change.unreadable
            or (clause.verb and clause.verb.lemma == "new")
            or any(file.is_prose and "test" in file.folded_patch for file in change.files)
        ):
            return None
        evidence = Evidence(search=f"a test among the {len(change.files)} changed files")
        proof: Proof = "witness" if noun.low != "test" else "doubt"
        return against(message, clause, proof, span, "tests-untouched", "no test changes", evidence)
    counted = tallies(change) or []
    same = [tally for tally in counted if (tally.added if adds else tally.removed)]
    if same:
        done = "added" if adds else "removed"
        is_plain = all(token.kind == "word" for token in clause.tokens if span[0] <= token.start < span[1])
        return supported(
            span if is_plain else (noun.start, noun.end),
            f"tests-{done}",
            f"tests are {done}",
            _cite(same[0], added=adds),
        )
    opposite = [tally for tally in counted if (tally.removed if adds else tally.added)]
    lines = [line for file in files for line in file.changed("new" if adds else "old") if line.code.strip()]
    if opposite and not any(is_test(line.file.path) or re.search(r"(?i)test|assert", line.text) for line in lines):
        reason = f"tests are {'removed, and none is added' if adds else 'added, and none is removed'}"
        return against(message, clause, "witness", span, "tests-opposite", reason, _cite(opposite[0], added=not adds))
    return None


def _sums(numbers: list[int]) -> set[int]:
    reached = {0}
    for number in numbers:
        reached |= {total + number for total in reached}
    return reached


def _judge_count(message: Message, count: Count, change: Change) -> Finding | None:
    clause, number = count.clause, count.number
    follows_verb = clause.word and (
        count.word_before == clause.word.low or clause.word.start > count.span[0] or count.word_before in ("with", "(")
    )
    includes = follows_verb and clause.verb is not None and clause.verb.lemma == "include"
    op = "add" if "new" in count.modifiers or includes else clause.op if follows_verb else ""
    if (
        count.quantity.rough
        or op not in ("add", "remove", "")
        or (not op and {"pass", "passed", "passing", "fail", "failing", "failed", "existing"} & set(clause.words))
    ):
        return None
    counted = tallies(change) if any(holds_tests(file) for file in change.files) else None
    if not counted:
        return None
    named = [
        Place(change, mention.text) for mention in (*clause.mentions, *clause.labels) if mention.token.kind == "path"
    ]
    in_named = [tally for tally in counted if any(tally.file in place.changed for place in named if place.is_file)]
    adds = op != "remove"
    scope = [tally for tally in in_named or counted if (tally.added if adds else tally.removed)]
    if not scope:
        return None
    sizes = [(tally.added if adds else tally.removed) for tally in scope]
    ways = [
        [len(tests) for tests in sizes],
        [sum(each.kind != "case" for each in tests) for tests in sizes],
        [sum(each.kind == "case" for each in tests) for tests in sizes],
    ]
    ways.append([max(0, (tally.after - tally.before) * (1 if adds else -1)) for tally in scope])
    evidence, total = _cite(scope[0], added=adds), sum(ways[0])
    if any(sum(way) == number or number in way for way in ways):
        return supported(count.span, "tests-counted", f"{number} tests are {'added' if adds else 'removed'}", evidence)
    others = _sums([tally.after for tally in counted]) | {each for way in ways for each in _sums(way)}
    if not op or number in others or any(tally.may_be_more for tally in counted):
        return None
    reason, hint = f"{total} tests are {'added' if adds else 'removed'}", f"write {total}"
    if number < total:
        is_whole = len(scope) == 1 and in_named and scope[0].file.status == "added"
        return (
            against(message, clause, "doubt", count.span, "tests-miscounted", reason, evidence, hint=hint)
            if is_whole
            else None
        )
    checks = sum(("assert" in line.text or "expect" in line.text) for tally in scope for line in tally.file.added)
    other_files = any(
        is_test(file.path) and file.added and not any(tally.file is file for tally in counted) for file in change.files
    )
    everywhere = sum(len(tally.added if adds else tally.removed) for tally in counted)
    proof: Proof = (
        "doubt" if (count.noun != "test" and number <= checks) or other_files or number <= everywhere else "witness"
    )
    return against(message, clause, proof, count.span, "tests-miscounted", reason, evidence, hint=hint)
