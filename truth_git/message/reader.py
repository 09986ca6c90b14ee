"""A text, read."""

from __future__ import annotations

import re

from truth_git.message.sentence import Sentence


class Message:
    def __init__(self, text: str, sentences: list[Sentence]) -> None:
        self.text = text
        self.sentences = sentences


def read(text: str, genre: str) -> Message:
    return Message(text, [Sentence(line.start(), line[0], "asserted") for line in re.finditer(r"[^\s>].*", text)])
