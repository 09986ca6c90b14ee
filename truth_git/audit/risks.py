"""Pairing what the docs promise with code that speaks against it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from truth_git.audit.hazards import HAZARDS, PROMISE_HINT, PROMISES, Hazard
from truth_git.audit.page import Page
from truth_git.audit.selection import is_auxiliary
from truth_git.audit.tree import Line, Tree
from truth_git.evidence.paths import is_source, suffix_of
from truth_git.report import Notice, Result
from truth_git.text.languages import SUPPOSED, mood_pattern

_MOST_PLACES = 3
_HINTED = re.compile(PROMISE_HINT)
#: A promise with one of these in its sentence holds only in some mode, or is advice to the reader.
_CONDITIONAL = re.compile(
    rf"(?i){mood_pattern(SUPPOSED, 'when|except|optional(?:ly)?|consider|can be|by default')}"
    r"|\b(?:not|no) (?:\w+ )?(?:encrypt|sandbox|read-only|rbac|row)|\?|(?<!\w)--\w"
)


class Promise(NamedTuple):
    name: str
    page: Page
    start: int
    end: int


def promises_in(page: Page) -> Iterator[Promise]:
    """The first promise of each sort."""
    left = dict(PROMISES)
    for passage in page.passages:
        block = passage.block
        text = page.of(block).lower().replace("\n", " ") if block.kind != "code" else ""
        if len(text) != block.end - block.start or not _HINTED.search(text):
            continue
        for name, pattern in list(left.items()):
            for found in re.finditer(pattern, text):
                start, end = block.start + found.start(), block.start + found.end()
                sentence = page.text[slice(*page.sentence_at(block, start))]
                if name in left and page.is_current(block, start) and not _CONDITIONAL.search(sentence):
                    del left[name]
                    yield Promise(name, page, start, end)


def places_of(hazard: Hazard, tree: Tree, paths: Sequence[str]) -> Iterator[Line]:
    """The first line of each file that does it."""
    pattern, hints = re.compile(hazard.pattern, re.IGNORECASE), hazard.hints.encode().split()
    for path in paths:
        if is_auxiliary(path) or not (is_source(path) or suffix_of(path) == "html"):
            continue
        words = tree.words(path)
        if not (present := [hint for hint in hints if hint in words]):
            continue
        folded = tree.product(path).lower().translate(None, b"_-").split(b"\n")
        hinted = re.compile(b"|".join(present)).search
        lines = (tree.line(path, number) for number, row in enumerate(folded, 1) if hinted(row))
        yield from islice((line for line in lines if pattern.search(line.text[:400]) and _runs(tree, line)), 1)


def _runs(tree: Tree, line: Line) -> bool:
    """Whether it is code, and not a comment, a docstring, or a pattern that looks for such code."""
    return not (re.search(r"""\\b|\(\?|\br[fb]?["'].*\|\w""", line.text) or tree.in_comment(line))


def scan(tree: Tree, pages: Sequence[Page], every_page: Sequence[Page]) -> tuple[list[Result], list[Notice]]:
    """A result for each promise in `pages`, and a notice for each hazard that none of `every_page` owns up to."""
    promises = [promise for page in pages for promise in promises_in(page)]
    made = {promise.name for promise in promises}
    found = {
        hazard: places
        for hazard in HAZARDS
        if (hazard.disclosed_by or made.intersection(hazard.against))
        and (places := list(islice(places_of(hazard, tree, list(tree.code)), _MOST_PLACES)))
    }
    notices = [
        Notice(
            "risk-undisclosed",
            f"the code {hazard.does}, and the docs never say so",
            tuple(line.evidence for line in places),
        )
        for hazard, places in found.items()
        if hazard.disclosed_by
        and made.isdisjoint(hazard.against)
        and not any(re.search(hazard.disclosed_by, page.text.lower()) for page in every_page)
    ]
    return [judge_promise(promise, found) for promise in promises], notices


def judge_promise(promise: Promise, found: dict[Hazard, list[Line]]) -> Result:
    name, page, start, end = promise
    said = (f"doc:{page.path}", start, end, page.source[start:end], "promise")
    for hazard, places in found.items():
        if name in hazard.against:
            evidence = (*(line.evidence for line in places), page.place(start))
            reason = f'the docs promise "{name}", and the code {hazard.does}'
            return Result(
                *said, "promise-at-risk", "doubted", reason, evidence, "narrow the promise, or change the code"
            )
    reason = f'no code that is known to break "{name}" was found, but only reading can bear it out'
    return Result(*said, "promise-unread", "refused", reason, (page.place(start),))


def may_promise(text: str, names: Collection[str]) -> bool:
    """Told without parsing."""
    lines = (line for line in text.lower().split("\n") if _HINTED.search(line)) if names else ()
    return any(re.search(PROMISES[name], line) for line in lines for name in names)
