"""The structure of a text: its subject, paragraphs, list items and headings, without what it merely quotes."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

from truth_git.message.vocabulary import verb_of

BlockKind = Literal["subject", "paragraph", "item", "heading"]

_BULLET = re.compile(r"(?:\+(?= \S)|[-*•‣◦▪–✓✔✅]\ufe0f?|\(?\d{1,3}[.)])[ \t]+(?:\[([ xX])\][ \t]+)?")
_TRAILER = re.compile(
    r"(?ai:[a-z]+(?:-[a-z]+)*-(?:by|id|to|on|in|with|needed|override|session|url)|cc|refs?|link|bug|see-also): "
)
#: A blank that stands for a mark of emphasis, so that a bold heading is not taken to be indented.
NO_INDENT = "\f"
_BARE_SUBJECT = re.compile(r"(?!http)[a-z][^\n#]{0,70}[^\n.:;,]")
_SQUASH_HEADS = ("Squashed commit of the following", "This is a combination of")
_PLAIN = str.maketrans("\r\t\xa0\u202f\ufeff\u200b“”‘’−‑", "      \"\"''--")
_HIDDEN_UNTIL = {"```": "```", "~~~": "~~~", "<details": "</details>", "<!--": "-->", "updated-dependencies:": "..."}


class Block:
    __slots__ = ("above", "end", "indent", "kind", "start", "step")

    def __init__(self, kind: BlockKind, start: int, end: int, indent: int, step: int) -> None:
        self.kind = kind
        self.start = start
        self.end = end
        self.indent = indent
        #: Which commit of a squash it belongs to, from 1. Otherwise 0.
        self.step = step
        #: The heading, lead-in and outer items that it stands under, outermost first.
        self.above: tuple[Block, ...] = ()


def plain(text: str) -> str:
    """The same length, with ordinary spaces and quotes, and Markdown emphasis and link targets blanked."""
    text = text.translate(_PLAIN)
    if "**" in text:
        text = re.sub(r"(?<![\w*/])\*\*(?=[^\s*/])([^*\n]{1,200})\*\*", rf"{NO_INDENT * 2}\1  ", text)
    # Only a phrase with a capital counts, since "_old to old_" names two things.
    if "_" in text:
        text = re.sub(r"(?<!\S)_([A-Z][a-z]* [^_`\n]{1,200})_(?!\w)", rf"{NO_INDENT}\1 ", text)
    if "](" in text:
        text = re.sub(r"\[([^\[\]\n]{1,200})\]\([^()\s]*\)", lambda link: f" {link[1]}".ljust(len(link[0])), text)
    return text


def blocks_of(text: str, *, has_subject: bool) -> list[Block]:
    blocks = list(_split(text, has_subject))
    _mark_bare_steps(blocks, text)
    steps = max((block.step for block in blocks), default=0)
    if steps < 2 and not any(head in text for head in _SQUASH_HEADS):
        for block in blocks:
            block.step = 0
    elif steps < 2:
        for block in blocks:
            block.step = 1
    _nest(blocks, text)
    return blocks


def _mark_bare_steps(blocks: list[Block], text: str) -> None:
    """A rebase that squashes leaves each subject as a paragraph: one line, often in lower case, with no full stop."""
    paragraphs = ((block, text[block.start : block.end]) for block in blocks if block.kind == "paragraph")
    subjects = [block for block, row in paragraphs if _BARE_SUBJECT.fullmatch(row) and not block.indent]
    if len(subjects) >= 2 and not any(block.step for block in blocks):
        step = 1
        for block in blocks:
            step += block in subjects
            block.step = step


def _rows(text: str) -> Iterator[tuple[int, str]]:
    """Each line and its offset. Lines that are quoted or are not prose come as blank."""
    offset = 0
    hidden_until = ""
    in_code = False
    for row in text.split("\n"):
        bare = row.strip()
        shown = False
        # A snippet without a fence runs from its imports to the next blank line.
        in_code = bool(bare) and (in_code or (offset > 0 and _opens_a_snippet(bare)))
        if hidden_until or in_code:
            hidden_until = "" if hidden_until in bare else hidden_until
        elif bare.startswith(("diff --git ", "--- a/", "@@ -", "<<<<<<< ", "USER: ", "--HG--")):
            # A pasted patch or chat has no sure end.
            hidden_until = "\n"
        elif opener := next((opener for opener in _HIDDEN_UNTIL if bare.startswith(opener)), ""):
            closer = _HIDDEN_UNTIL[opener]
            hidden_until = "" if closer in bare[len(opener) :] else closer
        else:
            shown = not (bare.startswith((">", "$ ", "|", "🤖")) or _TRAILER.match(bare) or not bare.strip("-=_*"))
        yield offset, row.rstrip() if shown else ""
        offset += len(row) + 1


def _opens_a_snippet(row: str) -> bool:
    words = row.split()
    return (
        (words[0] == "import" and len(words) == 2)
        or (words[0] == "from" and words[2:3] == ["import"])
        or words[0] == "#include"
    )


def _split(text: str, has_subject: bool) -> Iterator[Block]:
    current: Block | None = None
    skipping = in_list = False
    after_blank = first = True
    step = 0
    rows = list(_rows(text))
    for index, (offset, row) in enumerate(rows):
        bare = row.lstrip()
        if not bare:
            current, skipping, after_blank = None, False, True
            continue
        indent = len(row) - len(row.lstrip(" "))
        start, end = offset + len(row) - len(bare), offset + len(row)
        bullet = _BULLET.match(bare)
        kind: BlockKind | None = "paragraph"
        if first and has_subject:
            kind, start = "subject", start + (bullet.end() if bullet else 0)
        elif bullet:
            # A forge writes each squashed subject as a lone "* " line.
            alone = after_blank and not any(later.startswith("* ") for _, later in rows[index + 1 : index + 2])
            step += row.startswith("* ") and alone
            skipping, in_list = bullet[1] == " ", True
            kind, start = "item", start + bullet.end()
        elif bare.startswith("#") and bare.lstrip("#").startswith(" "):
            kind, start, skipping = "heading", end - len(bare.lstrip("# ")), False
        elif current and current.kind != "heading" and not _starts_afresh(bare, text[current.end - 2 : current.end]):
            current.end, kind = end, None
        elif after_blank:
            skipping = indent >= 4 and not in_list
            in_list = in_list and indent > 0
        first = after_blank = False
        if skipping:
            current = None
        elif kind:
            current = Block(kind, start, end, indent, step)
            yield current


def _starts_afresh(row: str, ending_before: str) -> bool:
    """Whether a line is an entry of a list without bullets, and not the rest of a wrapped sentence."""
    word = row.partition(" ")[0]
    if word.endswith(":") and word[:-1] and (word[0].isupper() or "." in word or "/" in word):
        return True
    if ending_before.endswith(":"):
        return ending_before != "::"
    return word.istitle() and not ending_before.endswith(",") and verb_of(word.lower()) is not None


def _nest(blocks: list[Block], text: str) -> None:
    heading: tuple[Block, ...] = ()
    lead: tuple[Block, ...] = ()
    items: list[Block] = []
    previous: Block | None = None
    for block in blocks:
        new_step = previous is not None and block.step != previous.step
        if new_step or block.kind == "heading":
            heading, lead, items = (), (), []
        if block.kind == "heading":
            heading = (block,)
        elif block.kind == "item":
            items = [item for item in items if item.indent < block.indent]
            # A short line right above a list is its heading, with or without a colon.
            if previous and previous.kind == "paragraph" and previous.end - previous.start <= 40 and not items:
                lead = (previous,)
            block.above = (*heading, *lead, *items)
            if not new_step:
                items.append(block)
        elif block.kind == "paragraph":
            runs_on = previous is not None and text.count("\n", previous.end, block.start) < 2
            follows_lead = previous in lead or (runs_on and not items)
            block.above = (*heading, *(lead if follows_lead or block.indent else ()), *(items if block.indent else ()))
            if text[block.end - 1] in ":：":
                lead, items = (block,), []
            elif not (follows_lead or block.indent):
                lead, items = (), []
        previous = block
