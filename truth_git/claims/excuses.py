"""What only the whole message, or the commits before it, can show: that some words tell of other work."""

from __future__ import annotations

import re

from truth_git.evidence.facts import Facts
from truth_git.evidence.paths import is_ci, is_for_agents, is_makefile
from truth_git.evidence.places import Place
from truth_git.message.reader import Message
from truth_git.report import Result

#: Rules that are explained if a program does the deed when it runs.
_LEFT_AS_IT_WAS = ("file-untouched", "symbol-existed", "symbol-remains", "moved-elsewhere")


def excused(results: list[Result], message: Message, facts: Facts) -> list[Result]:
    """The same results, but doubted where a contradiction has an excuse."""
    excuses = {each: _excuse(each, results, message, facts) for each in results if each.verdict == "contradicted"}
    return [
        each._replace(verdict="doubted", reason=f"{each.reason}; {excuses[each]}") if excuses.get(each) else each
        for each in results
    ]


def _excuse(result: Result, results: list[Result], message: Message, facts: Facts) -> str | None:
    if _only_keeps_records(message, facts):
        return "the text may tell of planned work"
    if _is_in_a_foreign_list(result, results, message):
        return "its list may tell of other work"
    if result.rule in _LEFT_AS_IT_WAS and _may_tell_of_a_run(result, message, facts):
        return "the text may tell what the new files do when they run"
    return "an earlier commit has the same subject" if _repeats_a_subject(result, message, facts) else None


def _only_keeps_records(message: Message, facts: Facts) -> bool:
    """A chore that only touches an issue tracker's data tells what the issues ask for."""
    is_chore = message.type in ("doc", "docs", "chore")
    says_so = is_chore or re.search(r"(?i)issue|track|ticket|epic|task", message.subject)
    return bool(says_so and facts.change.files) and not facts.change.text_files


def _is_in_a_foreign_list(result: Result, results: list[Result], message: Message) -> bool:
    """A lead-in can disown a list in endless ways: "Phase 3:", "Differences in v2:".

    What gives it away is that two of its items go against the change and none fits it, while the rest of the text does.
    """
    borne_out = [each.start for each in results if each.verdict == "supported"]
    against = [each.start for each in results if each.verdict in ("contradicted", "doubted")]
    lists = (clause.siblings for clause in message.clauses if clause.lead and len(clause.siblings) > 1)
    spans = {range(items[0].sentence.start, items[-1].sentence.end) for items in lists}
    return bool(borne_out) and any(
        not any(start in span for start in borne_out) and sum(start in span for start in against) > 1
        for span in spans
        if result.start in span
    )


def _is_in_subject(result: Result, message: Message) -> bool:
    return any(clause.is_in_subject and result.end <= clause.sentence.end for clause in message.clauses)


def _may_tell_of_a_run(result: Result, message: Message, facts: Facts) -> bool:
    """Under "add a release script", "update CHANGELOG.md" is a step of the script, unless that edit is unstaged."""
    files = facts.change.files
    is_about_a_job = ".yml" in result.text or ".yaml" in result.text
    runners = [file for file in files if (is_ci(file.path) and not is_about_a_job) or is_makefile(file.path)]
    is_all_new = all(file.status == "added" or file in runners for file in files)
    has_a_program = any(not file.is_prose or is_for_agents(file.path) for file in files)
    is_in_body = bool(message.subject) and not _is_in_subject(result, message)
    return is_all_new and has_a_program and is_in_body and "git add" not in (result.hint or "")


def _repeats_a_subject(result: Result, message: Message, facts: Facts) -> bool:
    """A commit that carries on from an earlier one often keeps its subject: a ticket's title, or `git commit -c`."""
    if result.rule not in ("symbol-existed", "file-untouched") or not _is_in_subject(result, message):
        return False
    paths = [each.path for each in result.evidence if each.path] or Place(facts.change, result.text.strip("`")).in_tree
    return any(facts.was_edited_under(message.subject, path) for path in (paths or [])[:3])
