"""The part that each mention plays in its clause."""

from __future__ import annotations

import re

from truth_git.message.languages import english
from truth_git.message.statement import PLACES, Clause, Mention, Role
from truth_git.message.tokens import MENTIONS, Token
from truth_git.message.vocabulary import noun_of, singular, verb_of

_ROLE_AFTER: dict[str, Role] = {
    **dict.fromkeys(("in", "inside", "within", "across", "throughout"), "in"),
    **dict.fromkeys(("to", "into", "onto"), "to"),
    "from": "from",
    "with": "with",
}
_NAMED_PLAINLY = ("function", "type", "member", "setting", "flag", "command")
_COMPARING = frozenset(english.COMPARING.split())
_FOUND = frozenset(english.FOUND.split())
_BESIDE = frozenset(english.BESIDE.split())
_MANNER = frozenset(english.MANNER.split())
_PARTS = frozenset(english.PARTS_OF_A_PLACE.split())
_LITERALS = ("number", "version", "hash")


def assign_roles(clause: Clause) -> None:
    _Phrases(clause).read()
    clause.mentions.sort(key=lambda mention: mention.index)


class _Phrases:
    """Walks a clause, one phrase at a time: a run of words with no grammar between them."""

    def __init__(self, clause: Clause) -> None:
        self.clause = clause
        self.tokens = clause.tokens
        self.verb_at = self.tokens.index(clause.word) if clause.word else -1
        self.is_passive = any(
            token.kind in MENTIONS or noun_of(token.low) for token in self.tokens[: max(self.verb_at, 0)]
        )
        self.role: Role = "object" if self.is_passive else "subject"
        self.prepositions = 0
        #: Mentions joined by "and" share whatever follows the last: "A and B helpers", "A and B tests".
        self.joined: list[Mention] = []

    def read(self) -> None:
        phrase: list[int] = []
        depth = 0
        for at, token in enumerate(self.tokens):
            depth += token.low in ("(", "[")
            if depth:
                depth -= token.low in (")", "]")
                if token.kind in MENTIONS:
                    self.clause.mentions.append(Mention(self.clause, at, "cited"))
                    self.clause.mentions[-1].aside = True
            elif at != self.verb_at and token.grammar is None and token.kind not in ("mark", "arrow", "link"):
                phrase.append(at)
            else:
                self._close(phrase)
                self._turn_at(at)
                phrase = []
        self._close(phrase)

    def _turn_at(self, at: int) -> None:
        token = self.tokens[at]
        if at == self.verb_at:
            self.joined.clear()
            self.role = "cited" if self.is_passive else "object"
        elif token.grammar == "preposition" and self.tokens[at - 1].low != "rid":
            self.joined.clear()
            self.prepositions += 1
            self.role = self._role_after(at)
        elif self.verb_at < 0 and (token.grammar == "auxiliary" or token.low in ("now", "no")):
            self.role = "cited"

    def _role_after(self, at: int) -> Role:
        word, before = self.tokens[at].low, self.tokens[at - 1].low if at - 1 > self.verb_at else ""
        if word == "on" and self.clause.lemma in ("run", "format"):
            return "in"
        if word == "of" and before in _PARTS:
            # It is a place, though less surely than after "in".
            self.prepositions += 1
            return "in"
        is_participle = before.endswith("ed") and len(before) > 5 and self.tokens[at - 2].low != "as"
        tells_where_it_is = word == "in" and self.verb_at >= 0 and (before in _FOUND or is_participle)
        is_landmark = before in _COMPARING and (word in ("to", "from", "with") or before in ("like", "as"))
        return "cited" if is_landmark or tells_where_it_is else _ROLE_AFTER.get(word, "cited")

    def _is_not_the_verbs(self, phrase: list[int]) -> bool:
        """ "Remove the guard and then populate `x`", "add a check to complement `x`"."""
        first, before = self.tokens[phrase[0]], self.tokens[phrase[0] - 1]
        # "Delete the guard surrounding a `LIMIT` check".
        if self.role == "object" and before.grammar == "determiner" and phrase[0] - 2 > self.verb_at >= 0:
            earlier = self.tokens[phrase[0] - 2]
            if earlier.kind == "word" and not earlier.grammar:
                return True
        # "Removed, now `y`".
        if before.low == "now" and phrase[0] > 1 and first.kind in MENTIONS:
            return True
        if len(phrase) == 1 or first.kind != "word" or noun_of(first.low):
            return False
        if self.role == "to":
            return (
                before.low == "to"
                and first.text.islower()
                and not (first.low in ("new", "root", "main", "top-level") or first.low.endswith("ed"))
            )
        verb = verb_of(first.low)
        follows_and = self.role == "object" and phrase[0] > self.verb_at + 1 > 0 and before.grammar != "determiner"
        return follows_and and verb is not None and verb.form != "past"

    def _close(self, phrase: list[int]) -> None:
        if not phrase:
            return
        found = _read_phrase(self.clause, phrase, "cited" if self._is_not_the_verbs(phrase) else self.role)
        self.clause.mentions += found
        for mention in found:
            mention.detached = self.prepositions > 1
        if found:
            self._share(found, phrase)
        if found and found[-1].index == phrase[-1] and not found[-1].noun:
            found[-1].noun = self.joined[-1].noun if self.joined else None
            self.joined.append(found[-1])
        else:
            self.joined.clear()

    def _share(self, found: list[Mention], phrase: list[int]) -> None:
        first, last_word = found[0], self.tokens[phrase[-1]].low
        # One name before a plural is a modifier: "`Parser` methods".
        if len(found) == 1 and not self.joined and first.noun and singular(last_word) != last_word:
            first.head, first.noun = first.token.kind == "path", None
        if first.index == phrase[0] and (first.noun or not any(each.token.called for each in self.joined)):
            for earlier in self.joined:
                earlier.head, earlier.noun = first.head or bool(first.noun), earlier.noun or first.noun


def _read_phrase(clause: Clause, phrase: list[int], role: Role) -> list[Mention]:
    """The mentions in a run of words with no grammar between them, such as "unused `retry` helper"."""
    tokens = clause.tokens
    mentions = [Mention(clause, at, role) for at in phrase if tokens[at].kind in MENTIONS]
    named = [mention for mention in mentions if mention.token.kind not in _LITERALS]
    if not named:
        return mentions or _plain_name(clause, phrase, role)
    for mention in named:
        mention.head = False
    last = tokens[phrase[-1]]
    if last is named[-1].token:
        # In "began editing a.py", a verb that the vocabulary lacks has the object.
        before = tokens[phrase[-2]].low if len(phrase) > 2 else ""
        named[-1].head = not (before.endswith("ing") and verb_of(before))
        named[-1].noun = _noun_before(tokens, named[-1].index, phrase)
        # So has an unknown word between two names: "`fetch` shadowing `load`".
        if len(named) > 1 and tokens[phrase[-2]].kind == "word" and not named[-1].noun:
            named[-1].role = "cited"
        return mentions
    # In "X env var" and "X assertion helper method", all that follows X says what X is.
    following = [tokens[at] for at in phrase if at > named[0].index]
    noun = noun_of(last.low)
    plain_words = [token for token in following if token.kind == "word" and not noun_of(token.low)]
    if (
        noun
        and _can_be(named[0].token, noun, last.low, len(plain_words))
        and all(token.low != "'s" for token in following)
    ):
        is_variable = any(token.low in ("env", "environment") for token in following)
        named[0].head, named[0].noun = True, "setting" if is_variable else noun
    elif role in PLACES and named[0].token.kind == "path" and named[0].index == phrase[0]:
        # The "README.md inputs table" is in that file, but the "api.py tests" are not.
        named[0].head = _BESIDE.isdisjoint(singular(token.low) for token in following)
    elif role == "object" and clause.lemma == "make" and named[0].index == phrase[0] and following[0].low != "'s":
        # What follows in "make X static" and "make X return Y" is said of X.
        named[0].head, named[0].noun = True, noun_of(following[0].low)
    elif role == "object" and len(named) == 1 and all(token.low in _MANNER for token in following):
        named[0].head = True
    return mentions


def _can_be(token: Token, noun: str, word: str, words_between: int) -> bool:
    """`parse` tests and a setup.cfg example are other things than `parse` and setup.cfg."""
    if token.kind == "path":
        is_about_it = word.startswith(("example", "template", "header")) or (
            word == "docs" and token.text[-3:] != ".md"
        )
        is_about_it &= not token.text.endswith((".example", ".html", ".h", ".tmpl", ".j2"))
        is_a_file = noun in ("file", "folder", "module") or word in ("wrapper", "helper", "hook", "fixture")
        return is_a_file and words_between <= (word in ("script", "file", "module")) and not is_about_it
    if token.called and noun not in ("function", "test", "type"):
        return False
    if noun == "test":
        return bool(re.search("(?i)test|^bench", token.text)) and word in ("test", "case", "benchmark")
    return noun not in ("file", "folder") and words_between <= 1


def _plain_name(clause: Clause, phrase: list[int], role: Role) -> list[Mention]:
    """In "the Session type" and "a timeout field", an ordinary word is a name."""
    tokens = clause.tokens
    is_called_so = len(phrase) > 2 and tokens[phrase[-2]].low in ("called", "named")
    noun = noun_of(tokens[phrase[-3 if is_called_so else -1]].low)
    plain = phrase[-1:] if is_called_so else [at for at in phrase if not noun_of(tokens[at].low)]
    if role != "object" or clause.op not in ("add", "remove") or noun not in _NAMED_PLAINLY or not 0 < len(plain) < 3:
        return []
    mention = Mention(clause, next((at for at in plain if "-" in tokens[at].text), plain[-1]), role)
    mention.noun = noun
    return [mention] if len(mention.text) > 2 else []


def _noun_before(tokens: list[Token], at: int, phrase: list[int]) -> str | None:
    is_linked = at >= 2 and tokens[at - 1].low in (":", "called", "named")
    before = at - 2 if is_linked else at - 1 if at - 1 in phrase else None
    return None if before is None else noun_of(tokens[before].low)
