"""How much it takes to block where the evidence is only that something is missing, or is left as it was.

Such evidence shows that the words are false as they were read, but not that they were read as they were meant. On
histories that the rules had not met, most false blocks were of this sort. So it takes a second sign, or words that
leave no room for another reading.
"""

from __future__ import annotations

from bisect import bisect_right

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.evidence.habits import is_jargon, is_named_without_changing, was_named_lately
from truth_git.evidence.paths import is_prose, is_test
from truth_git.evidence.places import Place
from truth_git.message.reader import Message
from truth_git.message.statement import Clause, Mention

#: The thing exists, so honest words about its use, its tests or its effects name it too.
_LEFT_AS_IT_WAS = ("symbol-existed", "symbol-untouched", "symbol-remains", "file-remains", "route-unchanged")
_IN_NEITHER_TREE = ("symbol-absent", "symbol-misnamed", "rename-absent", "file-absent", "route-absent")
_ABSENCES = (*_LEFT_AS_IT_WAS, *_IN_NEITHER_TREE, "file-untouched", "tests-untouched")
_OTHER_READING = "the words may be meant another way"


def corroborated(findings: list[Finding], message: Message, facts: Facts) -> list[Finding]:
    """The same findings, but doubted where an absence stands alone."""
    if _fails_twice(findings, message) or not facts.change.files:
        return findings
    return [
        _weighed(each, message, facts) if each.verdict == "contradicted" and each.rule in _ABSENCES else each
        for each in findings
    ]


def _fails_twice(findings: list[Finding], message: Message) -> bool:
    """In two sentences and of two things, since one misreading takes a whole list of names with it."""
    failing = [each for each in findings if each.verdict in ("contradicted", "doubted") and not each.is_weak]
    starts = [sentence.start for sentence in message.sentences]
    things = {message.text[each.start : each.end] for each in failing}
    return len(things) > 1 and len({bisect_right(starts, each.start) for each in failing}) > 1


def _weighed(finding: Finding, message: Message, facts: Facts) -> Finding:
    clause = next((each for each in message.clauses if each.tokens[-1].end >= finding.end), None)
    if clause is None or finding.witness == "unstaged":
        return finding
    if hint := _staging_hint(finding, facts):
        return finding._replace(hint=hint, witness="unstaged")
    named = [each for each in clause.mentions if each.token.start < finding.end and finding.start < each.token.end]
    if finding.rule == "tests-untouched" or not named:
        return finding
    if finding.rule in _LEFT_AS_IT_WAS:
        excuse = None if finding.witness else _excuse_for_what_exists(named[-1], facts)
    elif finding.rule == "file-untouched":
        excuse = _excuse_for_a_file(named[-1], facts)
    else:
        excuse = _excuse_for_what_is_missing(named[-1], finding, facts)
    return finding.only_doubted(excuse) if excuse else finding


def _staging_hint(finding: Finding, facts: Facts) -> str | None:
    change = facts.change
    paths = [each.path for each in finding.evidence if each.path and finding.rule in _LEFT_AS_IT_WAS]
    if finding.rule == "tests-untouched":
        paths = list(filter(is_test, change.unstaged_paths))
    return Place(change, paths[0]).staging_hint() if paths else None


def _is_all_that_is_said(clause: Clause) -> bool:
    return not clause.loose_words and not clause.has_condition


def _excuse_for_what_exists(mention: Mention, facts: Facts) -> str | None:
    clause = mention.clause
    is_beside_others = any(each.token.kind != "path" and each.role != "object" for each in clause.mentions)
    if not _is_all_that_is_said(clause) or (clause.op == "add" and is_beside_others):
        return _OTHER_READING
    # A commit that finishes a feature takes the feature's name.
    is_continued = clause.op == "add" and was_named_lately(facts, mention.text)
    return "this may carry on from a recent commit that names it" if is_continued else None


def _excuse_for_a_file(mention: Mention, facts: Facts) -> str | None:
    """An item of a list reports the change. Prose also cites files, and a subject line names them loosely."""
    clause = mention.clause
    if is_named_without_changing(facts, mention.text):
        return "earlier commits also name it without changing it"
    is_an_item = clause.siblings or (clause.previous and clause.previous.siblings)
    if is_an_item or len(clause.having(mention.role)) > 1:
        return None
    # A label may only be the topic: the tool whose behaviour changes.
    if mention.role == "label":
        deed = clause if clause.op else clause.following
        return None if deed and (deed.is_a_change or is_prose(mention.text)) else _OTHER_READING
    return None if clause.is_a_change or not clause.loose_words else _OTHER_READING


def _excuse_for_what_is_missing(mention: Mention, finding: Finding, facts: Facts) -> str | None:
    clause, token = mention.clause, mention.token
    if token.kind != "path" and is_jargon(facts, mention.text):
        return "earlier commits use the name too"
    if _is_all_that_is_said(clause) or (finding.witness and not clause.is_in_subject):
        return None
    is_direct = all(word.start > token.start for word in clause.loose_words)
    is_listed = len(clause.having(mention.role)) > 1
    is_marked_as_code = bool(token.marked or token.called or mention.noun or token.kind != "name" or is_listed)
    if clause.is_in_subject:
        is_brought_in = clause.op in ("add", "rename", "move")
        is_plain = is_brought_in and is_direct + is_marked_as_code + bool(finding.witness) > 1
    else:
        is_plain = is_direct or is_marked_as_code
    return None if is_plain else _OTHER_READING
