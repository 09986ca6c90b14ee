"""The signs that no rule sees: those of the sentence, of the other claims, and of the change as a whole."""

from __future__ import annotations

import re

from truth_git.evidence.change import Change
from truth_git.evidence.paths import is_docs, is_test
from truth_git.message.reader import Message
from truth_git.verdict.comparing import Compared
from truth_git.verdict.features import loose_words
from truth_git.verdict.outright import is_bare

#: Another claim that fails counts only if words like its own hold this often.
_SURE = 0.93
_MOST_COUNTED = 50
#: In bytes of the patch.
_FEW_LINES = 600
#: An empty commit is made on purpose to start a job, or to leave a line for the changelog.
_ANNOUNCES_NOTHING = r"(?i)\bempty (?:commit|pr|change)|trigger|re-?run|release-as|\bno-?op\b"
_MEANS = frozenset(("via", "through", "by"))
_CHANGES = ("add", "remove", "edit", "rename", "move", "replace", "set", "raise", "lower", "enable", "disable")


def with_context(
    compared: list[Compared], message: Message, change: Change | None, *, is_whole: bool = True
) -> list[Compared]:
    """The mismatches among these, each with all its signs. `is_whole` is false if some claims were never compared."""
    failing = [each for each in compared if each.fails]
    shared = _signs_of_change(change, message) if failing and change else {}
    holding = [each.claim.clause for each in compared if each.found.outcome == "holds"]
    lists, sentences = {id(each.siblings) for each in holding}, {each.sentence.start for each in holding}
    # What could not be checked may hold.
    may_hold = holding or not is_whole or any(each.gap for each in compared)
    weighed = []
    for each in failing:
        clause = each.claim.clause
        is_listed = len(clause.siblings) > 1
        found = with_sentence(each, message).found.with_signs(
            **shared,
            neighbours_hold=each.sentence in sentences or (is_listed and id(clause.siblings) in lists),
            little_holds=not may_hold,
            list_fails=is_listed and clause.lead and id(clause.siblings) not in lists,
        )
        weighed.append(each._replace(found=found))
    return with_company(weighed)


def with_company(failing: list[Compared]) -> list[Compared]:
    """Other claims that fail count if they are in other sentences, since one misreading takes a whole list with it."""
    reports = (each for each in failing if each.found.signs.isdisjoint(("not_a_report", "aside", "cited", "step")))
    sure = [each for each in reports if each.wording.reliability >= _SURE][:_MOST_COUNTED]
    weighed = []
    for each in failing:
        others = {other.sentence for other in sure if other.found.reason != each.found.reason} - {each.sentence}
        weighed.append(each._replace(found=each.found.with_signs(another_fails=others, others_fail=len(others) > 1)))
    return weighed


def with_sentence(compared: Compared, message: Message) -> Compared:
    """With the signs that its own sentence gives."""
    claim = compared.claim
    clause, token, sentence = claim.clause, claim.tokens[0], claim.clause.sentence
    # "Docs only" and "no new dependencies" are whole reports, though they have no verb.
    is_scope = compared.kind == "scope"
    is_a_line = clause.line in ("subject", "item") or message.genre == "reply"
    # A name alone in the body, with no verb over it, says nothing of itself.
    is_stray = compared.kind == "symbol" and len(clause.passage) == 1 and not (is_a_line or clause.op)
    is_main = (clause.is_main and not is_stray) or is_scope
    mention = next((each for each in clause.mentions if each.token is token and not token.text[0].isdigit()), None)
    is_cited = mention and not is_scope and (mention.role in ("cited", "with") or mention.aside or not mention.head)
    is_a_report = is_main and sentence.stance in ("asserted", "step") and not is_cited
    is_done = is_scope or (clause.op in _CHANGES and clause.form != "ing" and not (mention and mention.detached))
    is_in_a_step = message.is_squash and clause.line != "subject"
    is_code = token.marked or token.called or re.search(r"_|/|^-|^[a-z]\w*[A-Z.]|\.", token.text)
    is_a_product = re.fullmatch(r"[A-Z]\w*\.js", token.text)
    # A name that is nowhere is in no place either, though some other means may bring it about.
    placing = _MEANS if (compared.kind, compared.found.outcome) == ("symbol", "absent") else _MEANS | {"from", "to"}
    signs = {
        "plain": is_a_report and is_a_line and is_done,
        "report": is_a_report and (is_done or (mention and mention.role == "label")),
        "terse": is_a_report and loose_words(claim, clause.passage) <= 1,
        "bare": is_a_report and is_done and is_bare(compared, mention, message),
        "pull_request": message.genre == "pull-request" or (message.is_merged and not message.is_squash),
        "subject": clause.line == "subject",
        "repeated": mention and len(token.text) > 4 and message.text.count(token.text) > 1,
        "placed": claim.form in ("add", "remove") and not placing.isdisjoint(clause.words),
        "prose": not is_a_line,
        "cited": is_cited,
        "aside": not is_main,
        "not_a_report": sentence.stance in ("background", "planned"),
        "negated": clause.is_negated and not is_scope,
        "unmarked": mention
        and not (is_scope or (is_code and not is_a_product) or (token.kind == "name" and mention.noun)),
        "series": message.series == "correction" or (message.series and clause.line != "subject"),
        "squash": is_in_a_step,
        "step": is_in_a_step and sentence.start < message.last_step_start,
    }
    return compared._replace(found=compared.found.with_signs(**signs))


def _signs_of_change(change: Change, message: Message) -> dict[str, object]:
    files = change.files
    return {
        "empty": not files,
        "announced": not files and re.search(_ANNOUNCES_NOTHING, message.text),
        "only_data": files and not change.text_files,
        "only_tests_or_docs": change.text_files and all(is_test(each.path) or is_docs(each.path) for each in files),
        "few_lines": files and sum(len(each.patch or "") for each in change.entries) < _FEW_LINES,
        "large": not change.is_small,
        "release": change.has_word("version") and any(each.is_own for each in change.version_steps),
    }
