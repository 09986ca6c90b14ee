"""Lookup tables, built from the word lists of each language."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from truth_git.text.languages import chinese, english

GLOSSED_LANGUAGES = (chinese,)


class Verb(NamedTuple):
    #: A key of `english.VERBS`.
    op: str
    lemma: str
    #: "base", "s", "past" or "ing".
    form: str


def _forms(lemma: str) -> Iterator[tuple[str, str]]:
    ends_in_y = lemma[-1] == "y" and lemma[-2] not in "aeiou"
    root = lemma.removesuffix("e")
    for past in (root + "ed", lemma + lemma[-1] + "ed", *english.IRREGULAR_PASTS.get(lemma, "").split()):
        yield past, "past"
    if ends_in_y:
        yield lemma[:-1] + "ied", "past"
    yield root + "ing", "ing"
    yield lemma + lemma[-1] + "ing", "ing"
    yield lemma[:-1] + "ies" if ends_in_y else lemma + ("es" if lemma.endswith(("s", "x", "ch", "sh")) else "s"), "s"
    yield lemma, "base"


def _by_word(table: dict[str, str]) -> dict[str, str]:
    return {word: group for group, words in table.items() for word in words.split()}


_OPS = _by_word(dict(reversed(english.VERBS.items())))
_IRREGULAR = _by_word(english.IRREGULAR_PASTS)
GRAMMAR = _by_word(english.GRAMMAR)
GLOSSES = {word: gloss for language in GLOSSED_LANGUAGES for word, gloss in _by_word(language.GLOSSES).items()}
ROUGHLY = frozenset(english.ROUGHLY.split())
_NOUNS = _by_word(english.NOUNS)


@lru_cache(maxsize=8192)
def verb_of(word: str) -> Verb | None:
    found = _inflected(word)
    if found is None and word.startswith(("re-", "auto-")):
        found = _inflected(word.partition("-")[2])
        return found and found._replace(op="other")
    return found


def _inflected(word: str) -> Verb | None:
    guesses = [word[: len(word) - cut] + ending for cut in range(5) for ending in ("", "e", "y")]
    for lemma in filter(_OPS.__contains__, (_IRREGULAR.get(word, ""), *guesses)):
        if form := dict(_forms(lemma)).get(word):
            return Verb(_OPS[lemma], lemma, form)
    return None


def singular(word: str) -> str:
    if word.endswith("ies"):
        return word[:-3] + "y"
    if word.endswith(("sses", "ches", "shes", "xes", "iases")):
        return word[:-2]
    return word if word.endswith(("ss", "ias")) else word.removesuffix("s")


@lru_cache(maxsize=8192)
def noun_of(word: str) -> str | None:
    """The sort of thing that a noun such as "helpers" names."""
    return _NOUNS.get(singular(word))


class Phrases:
    """A set of short phrases, written with bars between them."""

    def __init__(self, listed: str) -> None:
        self._by_first_word: dict[str, list[list[str]]] = {}
        for phrase in listed.split("|"):
            words = phrase.split()
            self._by_first_word.setdefault(words[0], []).append(words)

    def spans(self, words: Sequence[str]) -> Iterator[tuple[int, int]]:
        for at, word in enumerate(words):
            for phrase in self._by_first_word.get(word, ()):
                if list(words[at : at + len(phrase)]) == phrase:
                    yield at, at + len(phrase)

    def occur_in(self, words: Sequence[str]) -> bool:
        return not self._by_first_word.keys().isdisjoint(words) and any(self.spans(words))
