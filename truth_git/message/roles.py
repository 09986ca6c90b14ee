"""The part that each mention plays in its clause."""

from __future__ import annotations

from truth_git.message.languages import english
from truth_git.message.statement import Clause, Mention, Role
from truth_git.message.tokens import MENTIONS, Token
from truth_git.message.vocabulary import noun_of, singular, verb_of

_ROLE_AFTER: dict[str, Role] = {
    "in": "in",
    "inside": "in",
    "within": "in",
    "across": "in",
    "throughout": "in",
    "to": "to",
    "into": "to",
    "onto": "to",
    "from": "from",
    "with": "with",
}
_NAMED_PLAINLY = ("function", "type", "member", "setting", "flag", "command")
_COMPARING = frozenset(english.COMPARING.split())
_LITERALS = ("number", "version", "hash")


def assign_roles(clause: Clause) -> None:
    tokens = clause.tokens
    verb_at = tokens.index(clause.word) if clause.word else -1
    is_passive = any(token.kind in MENTIONS or noun_of(token.low) for token in tokens[: max(verb_at, 0)])
    role: Role = "object" if is_passive else "subject"
    phrases = depth = 0
    phrase: list[int] = []
    # Mentions joined by "and" share whatever follows the last: "A and B helpers", "A and B tests".
    joined: list[Mention] = []

    def close_phrase() -> None:
        # In "remove the guard and then populate `x`", a verb of another form has the object.
        follows_and = (
            len(phrase) > 1
            and phrase[0] > verb_at + 1 > 0
            and role == "object"
            and tokens[phrase[0] - 1].grammar != "determiner"
        )
        is_verb = (
            follows_and
            and (verb := verb_of(tokens[phrase[0]].low))
            and verb.form != "past"
            and not noun_of(tokens[phrase[0]].low)
        )
        # So it is in "to complement `x`".
        is_purpose = (
            role == "to"
            and len(phrase) > 1
            and tokens[phrase[0] - 1].low == "to"
            and tokens[phrase[0]].kind == "word"
            and tokens[phrase[0]].text.islower()
            and not noun_of(tokens[phrase[0]].low)
            and tokens[phrase[-1]].kind != "path"
        )
        found = _read_phrase(clause, phrase, "cited" if is_verb or is_purpose else role)
        for mention in found:
            mention.detached = phrases > 1
        # One name before a plural is a modifier: "`Parser` methods".
        if (
            len(found) == 1
            and not joined
            and found[0].noun
            and found[0].index < phrase[-1]
            and singular(tokens[phrase[-1]].low) != tokens[phrase[-1]].low
        ):
            found[0].head, found[0].noun = found[0].token.kind == "path", None
        if found and found[0].index == phrase[0] and (found[0].noun or not any(each.token.called for each in joined)):
            for earlier in joined:
                earlier.head, earlier.noun = found[0].head or bool(found[0].noun), earlier.noun or found[0].noun
        if found and found[-1].index == phrase[-1] and not found[-1].noun:
            found[-1].noun = joined[-1].noun if joined else None
            joined.append(found[-1])
        elif phrase:
            joined.clear()
        clause.mentions += found
        phrase.clear()

    for at, token in enumerate(tokens):
        grammar = token.grammar
        depth += token.low in ("(", "[")
        if depth:
            depth -= token.low in (")", "]")
            if token.kind in MENTIONS:
                clause.mentions.append(Mention(clause, at, "cited"))
                clause.mentions[-1].aside = True
        elif at == verb_at:
            close_phrase()
            joined.clear()
            role = "cited" if is_passive else "object"
        elif grammar is None and token.kind not in ("mark", "arrow", "link"):
            phrase.append(at)
        else:
            close_phrase()
            if grammar == "preposition" and tokens[at - 1].low != "rid":
                joined.clear()
                phrases += 1
                on_a_file = token.low == "on" and clause.verb and clause.verb.lemma in ("run", "format")
                role = (
                    "in"
                    if on_a_file
                    else "cited"
                    if tokens[at - 1].low in _COMPARING
                    else _ROLE_AFTER.get(token.low, "cited")
                )
            elif verb_at < 0 and (grammar == "auxiliary" or token.low in ("now", "no")):
                role = "cited"
    close_phrase()
    clause.mentions.sort(key=lambda mention: mention.index)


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
    return mentions


def _can_be(token: Token, noun: str, word: str, words_between: int) -> bool:
    """`parse` tests and a setup.cfg example are other things than `parse` and setup.cfg."""
    if token.kind == "path":
        return (
            noun in ("file", "folder", "module")
            and not words_between
            and not word.startswith(("example", "template", "header"))
        )
    if noun == "test":
        return "test" in token.text.lower() and word in ("test", "case")
    return noun not in ("file", "folder") and words_between <= 1


def _plain_name(clause: Clause, phrase: list[int], role: Role) -> list[Mention]:
    """In "the Session type" and "a timeout field", an ordinary word is a name."""
    tokens = clause.tokens
    noun = noun_of(tokens[phrase[-1]].low) if phrase else None
    plain = [at for at in phrase if not noun_of(tokens[at].low)]
    if role != "object" or clause.op not in ("add", "remove") or noun not in _NAMED_PLAINLY or not 0 < len(plain) < 3:
        return []
    mention = Mention(clause, next((at for at in plain if "-" in tokens[at].text), plain[-1]), role)
    mention.noun = noun
    return [mention] if len(mention.text) > 2 else []


def _noun_before(tokens: list[Token], at: int, phrase: list[int]) -> str | None:
    before = at - 1 if at - 1 in phrase else at - 2 if at >= 2 and tokens[at - 1].low == ":" else None
    return None if before is None else noun_of(tokens[before].low)
