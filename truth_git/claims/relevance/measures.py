"""The numbers that the two fitted scores are made of. Changing one calls for a new fit."""

from __future__ import annotations

from math import log1p
from posixpath import dirname

from truth_git.claims.relevance.overlap import Overlap, Part
from truth_git.claims.relevance.table import weight_of


def _concreteness(overlap: Overlap) -> float:
    """Words such as "lint" and "typo" are seldom in their own diff, and excuse the rest of the subject."""
    return 10 * min((overlap.weights[word].lacking or 1 for word in overlap.said.subject), default=0)


def _shared_folders(one: str, other: str) -> int:
    ours, theirs = dirname(one).split("/"), dirname(other).split("/")
    return sum(ours[:depth] == theirs[:depth] for depth in range(1, len(ours) + 1))


def of_message(overlap: Overlap, nearby: set[str]) -> list[float]:
    """What tells another commit's message from this one's."""
    said, found, parts = overlap.said, overlap.found, overlap.parts
    subject, lacking = said.subject, said.all - found
    every_path = " ".join(part.path for part in parts)
    in_paths = {word for word in found if word in every_path}
    amounts = (
        *map(overlap.worth, (found, found & subject, in_paths, in_paths & subject, nearby, nearby & subject)),
        *map(overlap.loss, (lacking, lacking & subject, lacking - nearby, lacking & subject - nearby)),
        *map(len, (found, lacking, subject & found, subject - found, parts)),
        max((overlap.worth({word}) for word in found), default=0),
        sum(not overlap.weights[word].found for word in lacking - nearby),
        len(set().union(*(part.pairs for part in parts))),
        _concreteness(overlap),
        overlap.main[0].novelty,
        sum(part.size for part in parts) / 100,
        sum(part.sort in said.sorts for part in parts) / len(parts),
        any(part.sort == "program" for part in parts),
        all(part.sort in ("packages", "output") for part in parts),
        not said.sorts.isdisjoint(("packages", "output")),
    )
    return [*map(log1p, amounts)]


def of_file(overlap: Overlap, part: Part) -> list[float]:
    """What tells a file of other work from one that follows from what is told."""
    central, path, strengths, words = overlap.central, part.file.path, overlap.strengths, part.words
    best, told = strengths[central[0]], set().union(*(each.words for each in central))
    # For each central file, how rare each name is that it shares with this one.
    shared = [[1 - weight_of(name).usual for name in sorted(part.names & each.names)] for each in central]
    likeness = (
        len(names) / (1 + min(len(part.names), len(to.names))) for names, to in zip(shared, central, strict=True)
    )
    near = max(_shared_folders(path, each.file.path) for each in central)
    in_path = {word for word in words if word in part.path}
    amounts = (
        strengths[part],
        best,
        *map(overlap.worth, (words, words & overlap.said.subject, words - told, in_path)),
        *map(len, (part.pairs, overlap.said.all, overlap.parts, part.names, central[0].names)),
        sum(shared[0]),
        max(map(sum, shared)),
        max(sum(rarity > 0.95 for rarity in each) for each in shared),
        20 * max(likeness),
        sum(strength < 0.3 * best for strength in strengths.values()) / len(strengths),
        _concreteness(overlap),
        part.lines,
        part.novelty,
        sum(each.lines for each in central),
        near,
        max(0, path.count("/") - near),
        any(part.name in each.text or each.name in part.text for each in central),
        any(each.sort == "program" for each in central),
        part.file.status == "added",
    )
    return [*map(log1p, amounts)]
