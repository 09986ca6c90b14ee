"""What only the whole message, or the commits before it, can show: that some words tell of other work."""

from __future__ import annotations

import re
from functools import cached_property

from truth_git.claims.finding import Finding
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import FileChange
from truth_git.evidence.paths import is_ci, is_for_agents, is_makefile
from truth_git.evidence.places import Place
from truth_git.message.reader import Message
from truth_git.message.stance import is_release_chore

#: Rules that are explained if a program does the deed when it runs.
_DONE_AT_RUN_TIME = ("file-untouched", "symbol-existed", "symbol-remains", "moved-elsewhere")
#: Rules that are explained if an earlier commit did the deed.
_DONE_EARLIER = (
    *_DONE_AT_RUN_TIME,
    *"symbol-untouched route-unchanged tests-untouched tests-miscounted files-miscounted lines-miscounted".split(),
)


def excused(findings: list[Finding], message: Message, facts: Facts) -> list[Finding]:
    """The same findings, but doubted where a contradiction has an excuse."""
    excuses = _Excuses(findings, message, facts)
    found = (excuses.of(each) if each.verdict == "contradicted" else None for each in findings)
    return [each.only_doubted(excuse) if excuse else each for each, excuse in zip(findings, found, strict=True)]


class _Excuses:
    """What holds for the whole message is worked out once, however many claims it has."""

    def __init__(self, findings: list[Finding], message: Message, facts: Facts) -> None:
        self.findings = findings
        self.message = message
        self.facts = facts
        self.subject_end = max((each.sentence.end for each in message.clauses if each.is_in_subject), default=0)

    def of(self, finding: Finding) -> str | None:
        # A sum is wrong whatever it is about.
        if finding.kind == "arithmetic":
            return None
        if self._only_keeps_records:
            return "the text may tell of planned work"
        if any(finding.start in span for span in self._foreign_lists):
            return "its list may tell of other work"
        if finding.end <= self.subject_end:
            return "an earlier commit has the same subject" if self._repeats_a_subject(finding) else None
        if finding.rule in _DONE_EARLIER and not finding.witness and self._may_be_released(finding):
            return "the version changes, so the text may sum up earlier commits"
        return "the text may tell what the new files do when they run" if self._may_tell_of_a_run(finding) else None

    @cached_property
    def _only_keeps_records(self) -> bool:
        """A chore that only touches an issue tracker's data tells what the issues ask for."""
        is_chore = self.message.type in ("doc", "docs", "chore")
        says_so = is_chore or re.search(r"(?i)issue|track|ticket|epic|task", self.message.subject)
        return bool(says_so and self.facts.change.files) and not self.facts.change.text_files

    def _may_be_released(self, finding: Finding) -> bool:
        """It is this commit that writes the version and the changelog."""
        tokens = next(tokens for sentence, tokens in self.message.passages if sentence.end >= finding.end)
        return self._is_a_release and not is_release_chore(tokens)

    @cached_property
    def _is_a_release(self) -> bool:
        from truth_git.evidence.versions import version_steps

        return any(step.is_own for step in version_steps(self.facts.change))

    @cached_property
    def _foreign_lists(self) -> list[range]:
        """A lead-in can disown a list in endless ways: "Phase 3:", "Differences in v2:".

        So unless it plainly heads a list of changes, some item has to fit the change.
        """
        borne_out = [each.start for each in self.findings if each.verdict == "supported"]
        against = [each.start for each in self.findings if each.verdict in ("contradicted", "doubted")]
        foreign = []
        for first in (each for each in self.message.clauses if len(each.siblings) > 1 and each is each.siblings[0]):
            span = range(first.sentence.start, first.siblings[-1].sentence.end)
            if first.lead and not any(start in span for start in borne_out):
                fails_twice = borne_out and sum(start in span for start in against) > 1
                foreign += [span] if fails_twice or not first.lead.heads_changes else []
        return foreign

    @cached_property
    def _edited_runners(self) -> list[FileChange] | None:
        """The jobs and makefiles that are edited, if the change holds a program and otherwise only adds files."""
        files = self.facts.change.files
        edited = [file for file in files if file.status != "added"]
        has_a_program = any(not file.is_prose or is_for_agents(file.path) for file in files)
        return edited if has_a_program and all(is_ci(file.path) or is_makefile(file.path) for file in edited) else None

    def _may_tell_of_a_run(self, finding: Finding) -> bool:
        """Under "add a release script", "update CHANGELOG.md" is a step of it, unless that edit is unstaged."""
        if finding.rule not in _DONE_AT_RUN_TIME or not self.message.subject or self._edited_runners is None:
            return False
        is_about_a_job = re.search(r"\.ya?ml", self.message.text[finding.start : finding.end])
        is_another_job_edited = is_about_a_job and not all(is_makefile(file.path) for file in self._edited_runners)
        return not is_another_job_edited and finding.witness != "unstaged"

    def _repeats_a_subject(self, finding: Finding) -> bool:
        """A commit that carries on from an earlier one often keeps its subject: a ticket's title, say."""
        if finding.rule not in ("symbol-existed", "file-untouched"):
            return False
        cited = [each.path for each in finding.evidence if each.path]
        paths = (
            cited or Place(self.facts.change, self.message.text[finding.start : finding.end].strip("`")).in_tree or []
        )
        return any(self.facts.was_edited_under(self.message.subject, path) for path in paths[:3])
