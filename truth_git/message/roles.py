"""The part that each mention plays in its clause."""

from __future__ import annotations

from truth_git.message.statement import PLACES, Clause, Mention, Role
from truth_git.message.tokens import MENTIONS, Token
from truth_git.message.vocabulary import noun_of, singular

_ROLE_AFTER: dict[str, Role] = {
    **dict.fromkeys(("in", "inside", "within", "across", "throughout"), "in"),
    **dict.fromkeys(("to", "into", "onto"), "to"),
    "from": "from",
    "with": "with",
}
_NAMED_PLAINLY = ("function", "type", "member", "setting", "flag", "command")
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
            self.role = _ROLE_AFTER.get(token.low, "cited")
        elif self.verb_at < 0 and (token.grammar == "auxiliary" or token.low in ("now", "no")):
            self.role = "cited"

    def _close(self, phrase: list[int]) -> None:
        if not phrase:
            return
        found = _read_phrase(self.clause, phrase, self.role)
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
        named[-1].head = True
        named[-1].noun = _noun_before(tokens, named[-1].index, phrase)
        # So has an unknown word between two names: "`fetch` shadowing `load`".
        if len(named) > 1 and tokens[phrase[-2]].kind == "word" and not named[-1].noun:
            named[-1].role = "cited"
        return mentions
    # In "X env var" and "X assertion helper method", all that follows X says what X is.
    following = [tokens[at] for at in phrase if at > named[0].index]
    noun = noun_of(last.low)
    plain_words = [token for token in following if token.kind == "word" and not noun_of(token.low)]
    if noun and len(plain_words) <= 1 and _can_be(named[0].token, noun):
        named[0].head, named[0].noun = True, noun
    elif role in PLACES and named[0].token.kind == "path":
        # The "README.md inputs table" is in that file.
        named[0].head = named[0].index == phrase[0]
    return mentions


def _can_be(token: Token, noun: str) -> bool:
    """`parse` tests and a setup.cfg option are other things than `parse` and setup.cfg."""
    if token.kind == "path":
        return noun in ("file", "folder", "module")
    if noun == "test":
        return "test" in token.text.lower()
    return noun in ("function", "type") if token.called else noun not in ("file", "folder")


def _plain_name(clause: Clause, phrase: list[int], role: Role) -> list[Mention]:
    """In "the Session type" and "a timeout field", an ordinary word is a name."""
    tokens = clause.tokens
    is_called_so = len(phrase) > 2 and tokens[phrase[-2]].low in ("called", "named")
    noun = noun_of(tokens[phrase[-3 if is_called_so else -1]].low)
    plain = phrase[-1:] if is_called_so else [at for at in phrase if not noun_of(tokens[at].low)]
    dashed = [at for at in plain if "-" in tokens[at].text]
    comes_or_goes = role == "object" and clause.op in ("add", "remove")
    if not (comes_or_goes or dashed) or noun not in _NAMED_PLAINLY or not 0 < len(plain) < 3:
        return []
    mention = Mention(clause, dashed[0] if dashed else plain[-1], role)
    mention.noun = noun
    return [mention] if len(mention.text) > 2 else []


def _noun_before(tokens: list[Token], at: int, phrase: list[int]) -> str | None:
    is_linked = at >= 2 and tokens[at - 1].low in (":", "called", "named")
    before = at - 2 if is_linked else at - 1 if at - 1 in phrase else None
    return None if before is None else noun_of(tokens[before].low)
