"""The repository as it was at each turn: the commit that HEAD was on, with the transcript's own edits laid over it."""

from __future__ import annotations

import os
import re
from typing import NamedTuple

from truth_git.agents.effects import EDIT_TOOLS, NOTHING, READS, effect_of_program, effect_of_tool, programs_in
from truth_git.agents.events import text_of
from truth_git.agents.replay.edits import after_edit
from truth_git.agents.transcripts.conversation import Turn, Use
from truth_git.agents.work import Work, from_bases
from truth_git.git.moves import head_moves, tip_at
from truth_git.git.pairs import Pair
from truth_git.git.rebuild import tree_with
from truth_git.git.repo import Repo
from truth_git.receipts.commands import is_check
from truth_git.text import shell

UNSETTLED = "history-unsettled"
_HARMLESS_GIT = frozenset(
    "status diff log show blame grep ls-files rev-parse branch add commit push fetch truth".split()
)
_REWRITES = r"format|fmt|fix|--write|black|isort|pre-commit|prek|update|-u\b|build"
_RECENT_STARTS = 5


class _File(NamedTuple):
    #: None once it is deleted.
    content: bytes | None
    #: Its blob in HEAD when it was edited. Once that changes, a commit has taken the edit in, or passed over it.
    committed: str | None


class RebuiltHistory:
    """Give it each turn of one conversation, in order."""

    def __init__(self, repo: Repo) -> None:
        self._repo = repo
        self._moves = head_moves(repo, 100_000)
        self._files: dict[str, _File] = {}
        self._starts: list[str] = []
        self._gap = ""

    def work_of(self, turn: Turn) -> Work:
        first, last = (self._head_at(turn, moment) for moment in (turn.began, turn.ended))
        if not first or not last:
            self._gap = "no commit of that time is known"
            empty = self._repo.empty_tree
            return Work(Pair(empty, empty), (UNSETTLED, self._gap), is_past=True)
        before = self._uncommitted(first)
        originals: dict[str, bytes | None] = {}
        for call in turn.calls:
            self._follow(turn, call, originals)
        # Edits that were there before the agent's are not its own.
        before |= {path: content for path, content in originals.items() if content is not None and first == last}
        base, tree = self._tree(first, before), self._tree(last, self._uncommitted(last))
        self._starts = [*self._starts[:1], *self._starts[1:][-_RECENT_STARTS:], base]
        commit = last if tree == self._tree(last, {}) else None
        pair = from_bases(Pair(base, tree, commit, (last,)), self._starts[::-1])
        gap = self._gap or "the transcript begins in the middle of the work" * turn.follows_summary
        if set(self._starts) == {tree}:
            gap = gap or "neither the transcript nor history shows a change"
        return Work(pair, (UNSETTLED, gap) if gap else None, is_past=True)

    def _head_at(self, turn: Turn, moment: float) -> str | None:
        if not moment:
            return None
        commit = next((move.commit for move in self._moves if move.at <= moment), None)
        if commit is None:
            self._gap = "the reflog does not reach back that far"
            commit = tip_at(self._repo, turn.branch or "HEAD", moment) or tip_at(self._repo, "HEAD", moment)
        return commit if commit and self._repo.objects.info(commit) else None

    def _tree(self, commit: str, files: dict[str, bytes | None]) -> str:
        found = self._repo.objects.info(f"{commit}^{{tree}}")
        return tree_with(self._repo, found[0] if found else self._repo.empty_tree, files)

    def _blob(self, commit: str | None, path: str) -> str | None:
        found = self._repo.objects.info(f"{commit}:{path}") if commit else None
        return found[0] if found else None

    def _uncommitted(self, commit: str | None) -> dict[str, bytes | None]:
        self._files = {path: file for path, file in self._files.items() if self._blob(commit, path) == file.committed}
        return {path: file.content for path, file in self._files.items()}

    def _follow(self, turn: Turn, call: Use, originals: dict[str, bytes | None]) -> None:
        if call.tool == "Bash":
            self._follow_command(turn, call)
        elif call.tool in EDIT_TOOLS:
            if not call.failed and not self._apply(turn, call, originals):
                self._gap = "an edit could not be followed, or lies outside what git tracks"
        elif effect_of_tool(call.tool) > NOTHING:
            self._gap = f"{call.tool} may have changed files unseen"

    def _follow_command(self, turn: Turn, call: Use) -> None:
        programs = programs_in(text_of(call.given.get("command")))
        if not programs or not all(map(_changes_nothing, programs)):
            self._gap = "a shell command may have changed files unseen"
        gits = [each.words[1:] for each in programs if each.words[:1] == ["git"]]
        if call.failed or not any(words[:1] == ["commit"] for words in gits):
            return
        if self._head_at(turn, turn.began) == self._head_at(turn, turn.ended):
            self._gap = "a commit of this turn is not in the reflog"
        elif self._gap.endswith("unseen") and any(
            not {"-A", "--all", "."}.isdisjoint(words) for words in gits if words[:1] == ["add"]
        ):
            self._gap = ""

    def _apply(self, turn: Turn, call: Use, originals: dict[str, bytes | None]) -> bool:
        written = text_of(call.given.get("file_path"))
        if "/.claude/plans/" in written or "/.claude/projects/" in written:
            return True
        path, target = (self._path(turn, each) for each in (written, text_of(call.given.get("move_path")) or written))
        if call.result is None or not path or not target:
            return False
        # Times in the reflog are whole seconds, and an edit often shares its second with the commit that follows.
        head = self._head_at(turn, max(turn.began, call.at - 1))
        original = call.result.get("originalFile")
        content = self._uncommitted(head).get(path, self._repo.objects.blob(f"{head}:{path}"))
        if isinstance(original, str) and original and b"\r\n" not in (content or b""):
            content = original.encode(errors="replace")
        originals.setdefault(path, content)
        edited = after_edit(call, content)
        if edited is None and call.tool != "Delete":
            return False
        for each, now in {path: None, target: edited}.items():
            self._files[each] = _File(now, self._blob(head, each))
        return True

    def _path(self, turn: Turn, written: str) -> str | None:
        """From the top of the tree, if it lies in it."""
        if "\0" in turn.folder + written:
            return None
        real = os.path.realpath(os.path.join(turn.folder, written))
        path = os.path.relpath(real, self._repo.top).replace(os.sep, "/")
        return None if path.startswith("..") or path == "." or ".git" in path.lower().split("/") else path


def _changes_nothing(program: shell.Simple) -> bool:
    words, line = program.words, " ".join(program.words)
    if any(path != "/dev/null" for path in program.writes) or "$(" in line:
        return False
    if words[:1] == ["git"]:
        return bool(words[1:]) and words[1] in _HARMLESS_GIT
    return effect_of_program(program) == READS or (is_check(line) and not re.search(_REWRITES, line))
