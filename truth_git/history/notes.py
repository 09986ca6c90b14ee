"""Git notes: finding them, and telling prose from attribution, transcripts and machine data."""

from __future__ import annotations

import re
from typing import NamedTuple

from truth_git.errors import TruthError
from truth_git.evidence.facts import Facts
from truth_git.git import receipt_notes
from truth_git.git.repo import GitError, Repo
from truth_git.git.walk import notes_in, notes_refs
from truth_git.report import Report

LARGEST_NOTE = 16 * 1024 * 1024

_RECEIPTS_REF = r"refs/notes/truth(?:$|[/-])"
_SPEAKER = r"(?im)^[#*>\[< ]{0,8}?(?:%s)(?:[*\]>]{0,2}:|[*\]>]{0,2} *\r?$|[\]>])"
_PERSON = _SPEAKER % "user|human|you"
_AGENT = _SPEAKER % "assistant|ai|agent|model|claude(?: code)?|codex|copilot|cursor|gemini|chatgpt"
_DATA = r"""\s*(?:\{\s*["}]|\[\s*[\[{"]|<\?xml|-----BEGIN |<!-- git-memento|# Git Memento)"""
# "Reviewed-by: A Name" or "duration=3s", but not "Tests: all of them pass".
_FIELD = r"\w+(?:-\w+)+: .*|[\w.]+ ?[:=] ?\S*"


class Note(NamedTuple):
    ref: str
    blob: str

    @property
    def source(self) -> str:
        return f"note:{self.ref}"


class Notes:
    """Every note in the repository, by the commit that it is about."""

    def __init__(self, repo: Repo) -> None:
        self._by_commit: dict[str, list[Note]] = {}
        #: Refs that could not be listed, each with the cause.
        self.unreadable: list[str] = []
        refs = notes_refs(repo)
        self.receipt_tips = list(receipt_notes.tips(repo).values())
        for ref, tip in refs.items():
            try:
                for commit, blob in () if re.match(_RECEIPTS_REF, ref) else notes_in(repo, tip):
                    notes = self._by_commit.setdefault(commit, [])
                    # A fetched copy of a notes ref says nothing new.
                    if all(note.blob != blob for note in notes):
                        notes.append(Note(ref, blob))
            except GitError as error:
                self.unreadable.append(f"{ref} cannot be read: {error}")

    def on(self, commit: str) -> tuple[Note, ...]:
        return tuple(self._by_commit.get(commit, ()))


def note_text(repo: Repo, note: Note) -> str:
    info = repo.objects.info(note.blob)
    if info and info[2] > LARGEST_NOTE:
        raise TruthError(f"it is larger than {LARGEST_NOTE >> 20} MB")
    found = repo.objects.read(note.blob)
    if found is None:
        raise TruthError("its content is not in this clone")
    return found.data.decode(errors="replace")


def judge_note(text: str, facts: Facts, *, source: str = "message") -> Report:
    """Like `pipeline.judge`, for a text that may not be prose. `facts.genre` is "note"."""
    from truth_git.claims import attribution
    from truth_git.pipeline import judge

    if attribution.is_attribution(text):
        return judge("", facts)._replace(results=tuple(attribution.judge(text, facts, source)))
    return judge(text if is_prose(text) else "", facts, source=source)


def is_prose(text: str) -> bool:
    text = text.removeprefix("\ufeff")
    if "\0" in text or re.match(_DATA, text):
        return False
    if re.search(_PERSON, text) and re.search(_AGENT, text):
        return False
    return not all(re.fullmatch(_FIELD, line.strip()) for line in text.splitlines() if line.strip())
