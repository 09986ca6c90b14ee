"""Vocabulary, one table for each human language, and the moods that make a sentence no report of fact in any."""

from truth_git.text.languages import chinese, english

#: What follows one of these is supposed, wished for or required, whatever it is about.
SUPPOSED = "condition supposition wish aim example"


def mood_pattern(moods: str, *others: str) -> str:
    """For the words of these moods, and for other English words."""
    foreign = [chinese.MOODS[name] for name in moods.split() if name in chinese.MOODS]
    return "|".join([rf"\b(?:{'|'.join((english.in_moods(moods), *others))})\b", *foreign])


def mood_words(moods: str) -> frozenset[str]:
    """In English, and without the phrases."""
    return frozenset(word for word in english.in_moods(moods).split("|") if " " not in word)
