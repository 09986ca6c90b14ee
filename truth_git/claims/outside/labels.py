"""The words around a figure as terms that compare equal across spellings, synonyms and languages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from truth_git.claims.outside import vocabulary
from truth_git.evidence.outside.stamps import MONTHS
from truth_git.evidence.spelling import parts_of, stem
from truth_git.message.languages import english
from truth_git.message.vocabulary import GRAMMAR

Terms = frozenset[str]

_CONCEPTS = {word: concept for concept, words in vocabulary.CONCEPTS.items() for word in words.split()}
_CONCEPTS |= {name: month for month in MONTHS for name in (month, month[:3]) if month != "may"}
_STEMMED = {"_".join(map(stem, word.split("_"))): concept for word, concept in _CONCEPTS.items()}
_TRENDS = {
    word: trend for table in (english.TRENDS, vocabulary.TRENDS) for trend in table for word in table[trend].split()
}
_FILLERS = frozenset(vocabulary.FILLERS.split())
_CHINESE = sorted((word for word in (*_CONCEPTS, *_TRENDS, *_FILLERS) if word[0] >= "一"), key=len, reverse=True)
_KNOWN_CHINESE = re.compile(f"({'|'.join(_CHINESE)})")
GROUPS = {group: frozenset(concepts.split()) for group, concepts in vocabulary.GROUPS.items()}
CONCEPTS = frozenset(vocabulary.CONCEPTS)
VAGUE = frozenset(vocabulary.VAGUE.split())
PERIODS: Terms = frozenset().union(*(GROUPS[group] for group in vocabulary.PERIODS))


def words_of(text: str) -> Iterator[str]:
    """Chinese that the vocabulary lacks comes in overlapping pairs of characters, as it has no spaces."""
    for found in re.finditer(r"(\d{4})-(\d\d)(-\d\d)?|(\d\d?) ?月|[一-鿿]+|R&D|[^\W一-鿿]+", text):
        run = found[0]
        if month := found[2] or found[4]:
            yield from filter(None, (found[1], MONTHS[(int(month) - 1) % 12], found[3] and run))
        elif run[0] < "一":
            yield from [run.lower()] if run == "R&D" else parts_of(re.sub(r"^FY(?=\d{4})", "", run))
            # "SQLite" is also written "sqlite".
            yield from [run.lower()] if run.isalpha() and len(parts_of(run)) > 1 else []
        else:
            for at, piece in enumerate(_KNOWN_CHINESE.split(run)):
                yield from (
                    [piece]
                    if at % 2
                    else (piece[first : first + 2] for first in range(max(len(piece) - 1, bool(piece))))
                )


def is_filler(word: str) -> bool:
    return word not in _CONCEPTS and (word in _FILLERS or word in GRAMMAR or word in _TRENDS)


@lru_cache(maxsize=4096)
def terms_of(text: str) -> Terms:
    words = list(words_of(text))
    terms, at = set(), 0
    while at < len(words):
        word = words[at]
        phrase = _STEMMED.get("_".join(map(stem, words[at : at + 2]))) if at + 1 < len(words) else None
        if phrase or not is_filler(word):
            terms.add(phrase or _CONCEPTS.get(word) or _STEMMED.get(stem(word)) or stem(word))
        at += 2 if phrase else 1
    return frozenset(terms)


def trend_of(text: str) -> str:
    """ "rise", "fall", "faster", "slower", "either", or nothing."""
    words = list(words_of(text))
    # One character, such as 高, is a trend only in a comparison or at the end of a phrase.
    compares = "比" in words or "较" in words
    said = [_TRENDS[word] for word in words if word in _TRENDS and (len(word) > 1 or compares or word in words[-2:])]
    return next((trend for trend in reversed(said) if trend != "either"), "either" if said else "")


def overlaid(under: Terms, over: Terms) -> Terms:
    """Both, but where they name concepts of one group, only those of `over`."""
    return over | under.difference(*(group for group in GROUPS.values() if group & over))


def clash(first: Terms, second: Terms, *, counting: bool = False) -> list[str]:
    """The groups in which two labels name different concepts. What is counted matters only to a count."""
    return [
        name
        for name, group in GROUPS.items()
        if (ours := first & group) and (theirs := second & group) and not ours & theirs
        if counting or name != "counted"
    ]
