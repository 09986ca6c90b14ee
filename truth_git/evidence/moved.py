"""Lines that leave one part of a change and arrive in another."""

from __future__ import annotations

from truth_git.evidence.files import FileChange, Line

#: Shorter lines stand in any file.
_SHORTEST = 20


def lines_moved(source: list[FileChange], target: list[FileChange]) -> list[Line]:
    """The lines that the target gains and the source loses."""
    lost = {line.text.strip() for file in source for line in file.removed}
    lost -= {line.text.strip() for file in source for line in file.added}
    gained = (line for file in target if file not in source for line in file.added)
    return [line for line in gained if len(line.text.strip()) >= _SHORTEST and line.text.strip() in lost]
