"""The words around a figure as terms that compare equal across spellings, synonyms and languages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

from truth_git.figures import vocabulary
from truth_git.message.vocabulary import GRAMMAR
from truth_git.text.dates import MONTHS
from truth_git.text.languages import english
from truth_git.text.numbers import MAGNITUDES
from truth_git.text.spelling import parts_of, stem
from truth_git.text.units import NO_UNIT, Unit, per, unit_of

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
_LARGE = "|".join(
    word for word in sorted(MAGNITUDES, key=len, reverse=True) if word[0] >= "一" and MAGNITUDES[word] > 1e3
)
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
    compares = any(re.fullmatch(vocabulary.THAN, word) for word in words if len(word) == 1)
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


def unit_in_label(label: str) -> tuple[Unit, float]:
    """The unit and magnitude that a heading gives to its numbers: "Size (MB)", `latency_ms`, "销售额（万元）"."""
    bracketed = re.findall(r"[(\[（]([^()\[\]（）]{1,24})[)\]）]|(?:\bin |单位[:：] ?|/(?=[一-鿿]))(\S{1,12})$", label)
    words = [word for pair in bracketed for word in re.findall(rf"{_LARGE}|[^\W\d]+|[%$€£¥/]", "".join(pair))]
    unit, size = _unit_among(words), next((MAGNITUDES[word] for word in words if word in MAGNITUDES), 1.0)
    for name in reversed(label.split()) if unit is NO_UNIT else ():
        parts = ["/" if part == "per" else part for part in parts_of(name.replace("/", "_per_"))]
        ending = parts[-3:] if parts[-2:-1] == ["/"] else parts[-1:]
        # Alone, "min" and "day" head a column of minima or dates, and `model_b` holds no bytes.
        is_word = ending[-1:] in (["min"], ["m"], ["b"], ["d"], ["h"], ["x"], ["day"], ["week"], ["us"], ["hour"])
        is_word &= len(ending) == 1 and not (ending == ["us"] and len(parts) > 1)
        unit = _unit_among(["%"] if name.endswith("%") else [] if is_word or parts == ["s"] else ending)
        if unit is not NO_UNIT:
            break
    return unit, size


def _unit_among(words: list[str]) -> Unit:
    if len(words) > 1 and words[-2] in ("/", "per") and (period := unit_of(words[-1])) and period.dimension == "time":
        return per(_unit_among(words[:-2]), period)
    units = (unit_of(word) for word in words if word not in MAGNITUDES and word not in ("times", "points"))
    return next(filter(None, units), NO_UNIT)
