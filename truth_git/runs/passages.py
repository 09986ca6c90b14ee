"""The sentences in which a run may be reported, with the labels, ticks and table rows that the reader leaves out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from truth_git.message.reader import Message, read
from truth_git.message.sentence import Sentence
from truth_git.runs import vocabulary as words
from truth_git.runs.claim import RunClaim

#: In characters: how far back a heading or a lead-in is looked for.
_CONTEXT = 2000
_MOST_TABLES = 10
_TABLE = r"(?ms)^ *(?:```.*?(?:```|\Z)|<!--.*?(?:-->|\Z))|^((?: {0,3}\|[^\n]*(?:\n|\Z))+)"
_RULER = r"[\s|:-]*"


def passages_in(message: Message) -> list[Sentence]:
    """With the label of "Tests: all pass", and unbroken at the dots of "go vet ./... passes"."""
    sentences: list[Sentence] = []
    for sentence in message.sentences:
        last = sentences[-1] if sentences else None
        if last and last.text.endswith("/") and message.text[last.end : sentence.start] in ("... ", "...\n"):
            sentences[-1] = last._replace(text=f"{last.text}... {sentence.text}")
        elif "[ ]" not in lead_of(message, sentence):
            found = re.search(words.LABEL, lead_of(message, sentence))
            label = found[0].replace("*", " ") if found else ""
            sentences.append(sentence._replace(start=sentence.start - len(label), text=label + sentence.text))
    tables = [found for found in re.finditer(_TABLE, message.text) if found[1]] if "|" in message.text else []
    sentences += [row for table in tables[:_MOST_TABLES] for row in _rows(message, table.start(), table[1])]
    return [sentence._replace(text=_plain(sentence.text)) for sentence in sentences]


def _plain(text: str) -> str:
    """At the same length."""
    text = text.replace("\ufe0f", " ")
    for pattern, plain in words.PARAPHRASES if re.search(words.MAY_PARAPHRASE, text, re.IGNORECASE) else ():
        text = re.sub(pattern, partial(_padded, plain), text, flags=re.IGNORECASE)
    return text


def _padded(plain: str, found: re.Match[str]) -> str:
    """It ends where the original does, and begins there too unless it is one word."""
    first, space, rest = found.expand(plain).partition(" ")
    return first + (space + rest).rjust(len(found[0]) - len(first)) if space else first.rjust(len(found[0]))


def lead_of(message: Message, sentence: Sentence) -> str:
    """What stands before it on its line, such as a bullet or a box."""
    return message.text[max(0, sentence.start - 40) : sentence.start].rpartition("\n")[2]


def is_ticked(message: Message, sentence: Sentence) -> bool:
    lead = lead_of(message, sentence).lower()
    return "[x]" in lead or not words.TICKS.isdisjoint(lead)


def within_row(message: Message, claim: RunClaim) -> RunClaim:
    """A table's row may have been read with more words than it has."""
    start = message.text.rfind("\n", 0, claim.start) + 1
    row = message.text[start : start + _CONTEXT].partition("\n")[0]
    if not row.lstrip().startswith("|"):
        return claim
    return claim._replace(start=min(claim.start, start + len(row) - 1), end=min(claim.end, start + len(row)))


def setting_at(message: Message, start: int) -> Sentence:
    """The stance and heading that only the words before a place give it."""
    begin = message.text.rfind("\n\n", 0, max(0, start - _CONTEXT)) + 1
    text = message.text[max(begin, start - 2 * _CONTEXT) : start] + "it"
    found = read(text, "commit" if message.subject and not begin else "reply").sentences[-1:]
    return found[0] if found and found[0].end == len(text) else Sentence(start, "", "background")


def _rows(message: Message, start: int, table: str) -> Iterator[Sentence]:
    """Each as "Tests : 3 passed". Of columns that compare, only the one that tells of now is kept.

    A number under "Passed" is given that word, so a row may come out longer than it was written.
    """
    rows = table.rstrip("\n").split("\n")
    has_header = len(rows) > 1 and re.fullmatch(_RULER, rows[1])
    header = rows[0].lower().split("|") if has_header else []
    hidden = {at for at, title in enumerate(header) if at > 1 and re.search(words.NOT_NOW, title)}
    setting = setting_at(message, start)
    for number, row in enumerate(rows[:100]):
        cells = [" " * len(cell) if at in hidden else cell for at, cell in enumerate(row.split("|"))]
        for at, title in enumerate(header[: len(cells)]):
            if title.strip() in ("passed", "failed", "skipped") and cells[at].strip().isdecimal():
                cells[at] = f" {cells[at].strip()} {title.strip()} "
        if not (has_header and number < 2):
            text = "".join((":" if at > 1 and cell.strip() else " ") + cell for at, cell in enumerate(cells))[1:]
            yield Sentence(start, text.replace("**", "  ").replace("\r", " ").rstrip(), setting.stance, setting.heading)
        start += len(row) + 1
