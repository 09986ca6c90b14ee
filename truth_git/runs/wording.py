"""Finding claims about runs in a message."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.message.reader import Message
from truth_git.message.sentence import Sentence
from truth_git.runs import terse
from truth_git.runs import vocabulary as words
from truth_git.runs.claim import EARLIER, NO_SUBJECT, RunClaim
from truth_git.runs.failures import failures_in
from truth_git.runs.passages import is_ticked, passages_in, setting_at, within_row
from truth_git.runs.subjects import Word, command_ending_at, is_test_name, subject_ending_at, words_of

_LONGEST_SENTENCE = 2000
_MOST_CLAIMS = 100
_MOST_REREAD = 10
_OTHER_COUNTS = {
    "failed": "failed",
    "failing": "failed",
    "failures": "failed",
    "skipped": "skipped",
    "ignored": "skipped",
}


def claims_in(message: Message) -> list[RunClaim]:
    claims: dict[int, RunClaim] = {}
    rereads = iter(range(_MOST_REREAD))
    for sentence in passages_in(message):
        if len(sentence.text) > _LONGEST_SENTENCE or len(claims) > _MOST_CLAIMS:
            continue
        ticked = is_ticked(message, sentence)
        found = _reports(sentence, ticked)
        if sentence.stance in ("background", "planned"):
            # "All tests pass, and none was skipped" reads as the past only for what follows its claim.
            found = [claim for claim in found if _stands_alone(claim, sentence)]
            setting = setting_at(message, found[0].start) if found and next(rereads, None) is not None else sentence
            if setting.stance in ("asserted", "step"):
                sentence = sentence._replace(stance=setting.stance)
            else:
                found = []
        found += _proofs(sentence) if sentence.stance != "planned" else ()
        found = [_hedged(claim, sentence, ticked) for claim in found] + list(failures_in(sentence))
        if found and not (sentence.heading and re.search(words.GOAL_HEADING, sentence.heading)):
            for claim in found:
                claims.setdefault(claim.start, within_row(message, claim))
    return list(claims.values())


def _reports(sentence: Sentence, ticked: bool) -> list[RunClaim]:
    """A terse form counts only where the sentence does not go on to say how the run ended."""
    line = words_of(sentence.text, sentence.start)
    found = list(_english(line, sentence))
    if not sentence.text.isascii():
        from truth_git.runs.chinese import chinese_claims

        found += chinese_claims(sentence)
    if not found and (ticked or _low(line, 0) in words.TICKS):
        found += terse.ticked(line, sentence)
    for at, word in enumerate(line[:8]):
        if not found and (word.low in words.RAN or word.low in words.VERIFIED or (ticked and word.low == "run")):
            found += terse.were_run(line, at)
    may_sweep = not found and any(word.low in words.SWEEPING for word in line)
    sweeping = list(terse.sweeping(sentence)) if may_sweep else []
    names_a_check = sweeping and any(subject_ending_at(line, at) for at in range(len(line[:100])))
    return found + ([] if names_a_check else sweeping)


def _stands_alone(claim: RunClaim, sentence: Sentence) -> bool:
    said, rest = (
        part.lower()
        for part in (sentence.text[: claim.end - sentence.start], sentence.text[claim.end - sentence.start :])
    )
    is_past = said.endswith("passed") and claim.passed is None and not said.endswith(("have passed", "has passed"))
    is_vague = said.endswith(("builds", "compiles")) or (claim.topics and said.endswith("passes"))
    return (
        not is_past and not is_vague and words.CONTRASTS.isdisjoint(re.findall(r"\w+", rest)[:2]) and "todo" not in rest
    )


def _hedged(claim: RunClaim, sentence: Sentence, ticked: bool) -> RunClaim:
    may_deny_skips = claim.kind == "test" and claim.skipped is None and "skip" in sentence.text
    if may_deny_skips and re.search(words.NONE_SKIPPED, sentence.text):
        claim = claim._replace(skipped=0)
    if sentence.stance != "asserted":
        return claim._replace(hedge=EARLIER)
    if sentence.heading and re.search(words.PLAN_HEADING, sentence.heading) and not ticked:
        return claim._replace(hedge="it may be only a plan")
    return claim


def admits_failures(message: Message) -> bool:
    return bool(re.search(words.ADMISSION, re.sub(r"\n(?=[ a-z])", " ", message.text[:50_000]).lower()))


def _proofs(sentence: Sentence) -> Iterator[RunClaim]:
    found = re.search(words.PROOF, sentence.text) if "fail" in sentence.text else None
    before = words_of(sentence.text[: found.start()], sentence.start) if found else []
    names = tuple(name for word in before[-12:] if is_test_name(name := word.text.strip("`")))
    is_about_tests = names or any(word.low in words.TEST_NOUNS for word in before[-12:])
    if found and is_about_tests and words.DENIALS.isdisjoint(word.low for word in before[-3:]):
        yield RunClaim(sentence.start + found.start(), sentence.start + found.end(), "proof", topics=names)


def _english(line: list[Word], sentence: Sentence) -> Iterator[RunClaim]:
    for at, word in enumerate(line):
        if word.low in words.BUILD_VERBS:
            yield from _builds(line, at)
        if word.low in words.FAULTS:
            yield from _no_faults(line, at)
        elif word.low in words.RESULTS:
            yield from (
                _narrowed(claim, line, sentence) for claim in _results(line, at, sentence) or _passes_it(line, at)
            )


def _narrowed(claim: RunClaim, line: list[Word], sentence: Sentence) -> RunClaim:
    """In "`pytest -k parser`: all tests pass", the rest of the sentence says which tests."""
    if claim.kind != "test" or claim.topics:
        return claim
    others = [at for at, word in enumerate(line[:100]) if not claim.start <= word.start < claim.end]
    commands = [found[0].command for at in others if (found := command_ending_at(line, at))]
    names_tests = any(is_test_name(line[at].text.strip("`")) for at in others)
    names_tests = names_tests or bool(sentence.heading and re.search(words.TESTS_HEADING, sentence.heading))
    if names_tests and not claim.says_all and not claim.hedge:
        claim = claim._replace(hedge="it may be about only some of the tests")
    return claim._replace(beside=tuple(commands))


def _low(line: list[Word], at: int) -> str:
    return line[at].low if 0 <= at < len(line) else ""


def _results(line: list[Word], at: int, sentence: Sentence) -> list[RunClaim]:
    result, left = line[at], at - 1
    count = None
    is_tick = result.low in words.TICKS
    takes_count = result.low.startswith(("pass", "green", "ok")) or is_tick
    links = words.LINKS | words.ENDED if result.low.startswith("success") else words.LINKS
    while left >= 0 and at - left < 8:
        if line[left].number and not count and not subject_ending_at(line, left) and takes_count:
            count = line[left]
        elif line[left].low not in links and line[left].low not in words.SEPARATORS:
            break
        left -= 1
    between = {word.low for word in line[left + 1 : at]}
    if "to" in between and not between & {"continue", "continues"}:
        return []
    claims, first = _subjects(line, left)
    if is_tick and claims and not (count or claims[-1].command or claims[-1].tool or ":" in between):
        claims = [claims[-1]._replace(force="implies", hedge="it may only have been written")]
    if not claims:
        claims, first = _unnamed(line, at, left, count, sentence)
    if result.low == "passes" or "is" in between:
        first = first if len(claims) < 2 else next(i for i, word in enumerate(line) if word.start == claims[-1].start)
        claims = claims[-1:]
    if not claims or not _agrees(line, claims, left, result, between):
        return []
    last = claims[-1]._replace(end=result.end, says_all=claims[-1].says_all or "all" in between)
    if count and count.number:
        last = last._replace(passed=count.number[0], out_of=count.number[1] or last.passed)
    claims = [claim._replace(says_clean=result.low.startswith("clean")) for claim in (*claims[:-1], last)]
    claims[-1] = _with_counts(claims[-1], line, at + 1)
    after = next((later for later in range(at + 1, len(line)) if line[later].end > claims[-1].end), len(line))
    return _in_context(claims, line, first, after if is_tick else at + 1)


def _unnamed(
    line: list[Word], at: int, left: int, count: Word | None, sentence: Sentence
) -> tuple[list[RunClaim], int]:
    """ "12 passed", "they pass" and "all passing". `left` is the word before the result's links."""
    if count and line[at].low in ("passed", "passing"):
        about_tests = "test" in sentence.text.lower() or "test" in sentence.heading
        hedge = "" if about_tests and _low(line, left) in ("", *words.JOINS) else NO_SUBJECT
        return [RunClaim(count.start, count.end, "test", hedge=hedge)], line.index(count)
    pronouns = [left] if _low(line, left) == "they" else [i for i in range(left + 1, at) if line[i].low == "all"]
    if not pronouns or not line[at].low.startswith(("pass", "green")):
        return [], at
    if pronouns == [0] and re.fullmatch(words.ONLY_TESTS, sentence.heading):
        return [RunClaim(line[0].start, line[at].end, "test")], 0
    return [claim._replace(start=line[pronouns[0]].start) for claim in _mentioned_tests(line, pronouns[0])], pronouns[0]


def _subjects(line: list[Word], at: int) -> tuple[list[RunClaim], int]:
    """A list such as "ruff, mypy and the tests", and the index of its first word."""
    claims: list[RunClaim] = []
    first = at + 1
    while len(claims) < 10 and (found := subject_ending_at(line, at)):
        claim, start = found
        # In "Fix the build, tests pass", the build is not a subject.
        if claims and (not _opens_clause(line, start) or (_low(line, at + 1), _low(line, start - 1)) == (",", "and")):
            break
        claims.insert(0, claim)
        first = start
        at = first - 1
        while _low(line, at) in words.JOINS:
            at -= 1
        if at == first - 1 or (len(claims) == 1 and _low(line, first - 1) == ","):
            break
    return claims, first


def _mentioned_tests(line: list[Word], pronoun: int) -> list[RunClaim]:
    """What "they" are in "I ran the tests and they pass", and "all" in "Add 3 tests, all passing"."""
    for at in range(pronoun - 1, max(-1, pronoun - 10), -1):
        if line[at].low in ("tests", "suite") and (found := subject_ending_at(line, at)):
            claim, first = found
            were_run = _low(line, first - 1) in ("ran", "reran", "re-ran") and pronoun - at <= 2
            return [RunClaim(0, 0, "test", claim.tool, topics=claim.topics if were_run else (*claim.topics, "those"))]
    return []


def _opens_clause(line: list[Word], first: int) -> bool:
    before = _low(line, first - 1)
    if before == "that":
        return _low(line, first - 2) in words.OPENERS
    return not before or before in words.OPENERS or (line[first - 1].is_mark and before not in ('"', "'"))


def _agrees(line: list[Word], claims: list[RunClaim], head: int, result: Word, between: set[str]) -> bool:
    """ "A lint pass" and "keep the tests clean" are no reports."""
    claim = claims[-1]
    if result.low in ("success", "successfully"):
        return ":" in between if result.low == "success" else bool(between & {"ran", "runs", "run", *words.ENDED})
    if result.low == "successful" and between:
        return True
    if result.low in ("clean", "cleanly", "ok", "happy", "successful") and claim.kind == "test":
        return not claim.topics and (result.low != "clean" or bool(between) or "suite" in _low(line, head))
    if result.low != "pass" or between or len(claims) > 1 or result.text.isupper():
        return True
    is_plural = _low(line, head).endswith(("s", "they"))
    return claim.kind == "command" or (is_plural or _low(line, head - 1) in ("in", "for", "under"))


def _with_counts(claim: RunClaim, line: list[Word], at: int) -> RunClaim:
    """Takes in "(47 tests)", "(47/47)" and ", 2 skipped"."""
    opened = False
    at -= _low(line, at - 1) in words.TICKS and at < len(line) and bool(line[at].number)
    while (
        _low(line, at) in ("(", ",", ":", "—", *words.TICKS) and at + 1 < len(line) and (count := line[at + 1].number)
    ):
        noun, opened = _low(line, at + 2), opened or line[at].low == "("
        is_total = noun in ("tests", "passed", "passing", "total") and _low(line, at + 3) in ("", ")", ",", ";", "in")
        if claim.kind not in ("test", "command"):
            break
        if noun in _OTHER_COUNTS and _low(line, at + 3) in ("", ")", ",", ";", "in", "("):
            field = _OTHER_COUNTS[noun]
            claim = claim._replace(failed=count[0]) if field == "failed" else claim._replace(skipped=count[0])
        elif claim.passed is None and (is_total or (count[1] and noun in ("", ")", "(", ",", "in"))):
            claim = claim._replace(passed=count[0], out_of=count[1], says_all=claim.says_all or not count[1])
        else:
            break
        at += 2 + (is_total or noun in _OTHER_COUNTS)
        closes = opened and _low(line, at) == ")"
        claim = claim._replace(end=line[at - 1 + closes].end)
    return claim


def _in_context(claims: list[RunClaim], line: list[Word], first: int, after: int) -> list[RunClaim]:
    """The claims, as the words before and after them leave them."""
    if not _opens_clause(line, first):
        return []
    before = [word.low for word in line[max(0, first - 40) : first]]
    before = before[max((at + 1 for at, word in enumerate(before) if word in (";", "—", "·")), default=0) :]
    clause = before[max((at + 1 for at, word in enumerate(before) if word in (",", "(", ":")), default=0) :]
    if not words.UNREAL.isdisjoint(clause) or before.count('"') % 2:
        return []
    if before[-1:] in (["and"], [":"]) and not words.UNREAL.isdisjoint(before):
        claims = [claim._replace(hedge="it may be an aim or a condition") for claim in claims]
    while _low(line, after) in ("locally", "now", "again", "still", "cleanly", "successfully", "fine"):
        after += 1
    following = _low(line, after)
    if following == "(" and _low(line, after + 1) in ("on", "in", "under", "with"):
        after, following = after + 1, line[after + 1].low
    rest = []
    for word in line[after : after + 8]:
        if word.is_mark:
            break
        rest.append(word)
    phrase = " ".join(word.low for word in rest)
    if following in words.PREPOSITIONS and not re.match(words.HARMLESS_PHRASE, phrase + " "):
        if following in ("in", "for") and len(rest) == 2 and is_test_name(path := rest[1].text.strip("`")):
            return [claim._replace(topics=(*claim.topics, path), end=rest[1].end) for claim in claims[-1:]]
        is_place = following != "without" and re.search(words.PLACES, phrase)
        return [claim._replace(elsewhere=" ".join(word.text for word in rest)) for claim in claims] if is_place else []
    is_claim = not rest or following in words.TRAILERS or following in words.PREPOSITIONS
    return claims if is_claim and following not in ('"', "/", "=") else []


def _passes_it(line: list[Word], at: int) -> list[RunClaim]:
    """ "Passes all 47 tests", "passes ruff and mypy"."""
    start = at - (_low(line, at - 1) in ("it", "this", "code", "everything", "still", "now"))
    if line[at].low != "passes" or not _opens_clause(line, start):
        return []
    for last in range(min(at + 8, len(line) - 1), at, -1):
        claims, first = _subjects(line[at + 1 : last + 1], last - at - 1)
        if claims and first == 0 and all(claim.kind != "command" and not claim.topics for claim in claims):
            return _in_context([claims[0]._replace(start=line[at].start), *claims[1:]], line, start, last + 1)
    return []


def _builds(line: list[Word], at: int) -> list[RunClaim]:
    first = at
    while _low(line, first - 1) in words.BUILT_THINGS:
        first -= 1
    has_manner = _low(line, at + 1) in words.BUILD_MANNERS
    is_bare = _low(line, at + 1) in ("", ",", ";", "and", "without") and (first < at or line[at].low == "compiles")
    if not has_manner and not is_bare:
        return []
    claim = RunClaim(
        line[at].start, line[at + has_manner].end, "build", says_clean=_low(line, at + 1).startswith("clean")
    )
    # "The test builds and runs", "which parses and compiles"
    if _low(line, first - 1) == "and" and first == at and not has_manner:
        return []
    return _in_context([claim], line, first, at + 1 + has_manner)


def _no_faults(line: list[Word], at: int) -> list[RunClaim]:
    """ "No lint errors", "clippy reports no warnings"."""
    none = ("no", "0", "zero")
    is_failure = line[at].low.startswith("fail")
    if line[at].low in ("failing", "failed") and _low(line, at - 1) in none and _low(line, at + 1) == "tests":
        return _in_context([RunClaim(line[at - 1].start, line[at + 1].end, "test")], line, at - 1, at + 2)
    if _low(line, at - 2) in none:
        name, first = line[at - 1].low, at - 2
        name = "test" if name == "tests" and is_failure else name
        tool, kind = words.TOOL_NAMES.get(name) or ("", words.FAULT_KINDS.get(name) or words.NOUNS.get(name, ""))
        claims = [RunClaim(line[first].start, line[at].end, kind, tool)] if kind else []
    elif _low(line, at - 1) in (*none, "without"):
        subject = at - 2
        while at - subject < 5 and (_low(line, subject) in words.FINDS or _low(line, subject) in words.ENDED):
            subject -= 1
        claims, first = _subjects(line, subject)
        claims = [claim._replace(end=line[at].end) for claim in claims[-1:] if claim.kind != "test" or is_failure]
    else:
        return []
    return _in_context([claim._replace(says_clean=line[at].low == "warnings") for claim in claims], line, first, at + 1)
