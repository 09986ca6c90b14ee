"""What a sentence states: clauses, the things that they mention, and the part that each plays."""

from __future__ import annotations

from typing import Literal, NamedTuple

from truth_git.message.sentence import Sentence
from truth_git.message.tokens import Token
from truth_git.message.vocabulary import Verb

Role = Literal[
    # What is added, removed or edited.
    "object",
    # What the clause is about: "X now retries".
    "subject",
    # What a list item or subject line starts with: "X: ...".
    "label",
    # After "in", "to", "from" and "with".
    "in",
    "to",
    "from",
    "with",
    # One end of a shift.
    "shifted",
    "cited",
]
PLACES: tuple[Role, ...] = ("in", "to", "from")


class Mention:
    __slots__ = ("aside", "clause", "detached", "head", "index", "noun", "role", "token")

    def __init__(self, clause: Clause, index: int, role: Role) -> None:
        self.clause = clause
        #: Its place among the tokens of the clause.
        self.index = index
        self.token = clause.tokens[index]
        self.role = role
        #: Whether it is the thing itself, and not a modifier as in "X tests".
        self.head = True
        #: The sort of thing that the sentence calls it: "function", "file", "flag"...
        self.noun: str | None = None
        #: Whether it stands in brackets.
        self.aside = False
        #: Whether another phrase comes between it and the verb, to which it may belong instead.
        self.detached = False

    @property
    def text(self) -> str:
        return self.token.text

    def __repr__(self) -> str:
        return f"{self.role}{'' if self.head else '?'}({self.token!r}{f' {self.noun}' if self.noun else ''})"


class Shift(NamedTuple):
    """ "From A to B", in any of its wordings. Each end is a run of tokens, and the old one may be left unsaid."""

    clause: Clause
    old: tuple[Token, ...]
    new: tuple[Token, ...]
    #: The tokens of the clause that come before it, which say what shifts.
    topic: tuple[Token, ...]
    #: Whether it is worded as "B instead of A".
    is_contrast: bool = False


class Clause:
    __slots__ = (
        "firm",
        "labels",
        "lead",
        "mentions",
        "op",
        "previous",
        "sentence",
        "shifts",
        "siblings",
        "tokens",
        "verb",
        "word",
    )

    def __init__(self, sentence: Sentence, *, firm: bool) -> None:
        self.sentence = sentence
        self.tokens: list[Token] = []
        #: What is done: a key of the verb table, "now" for "X now does", or "" where the clause does not say.
        self.op = ""
        self.verb: Verb | None = None
        #: The verb's token, unless the verb is in a lead-in.
        self.word: Token | None = None
        #: Whether the grammar makes it a plain report of the change. Others can be supported but never accused.
        self.firm = firm
        self.mentions: list[Mention] = []
        self.shifts: list[Shift] = []
        #: The files or names that its line, or the item above it, is labelled with.
        self.labels: list[Mention] = []
        #: The clause before it in its sentence.
        self.previous: Clause | None = None
        #: The last clause of the lead-in or item that it is listed under.
        self.lead: Clause | None = None
        #: The first clauses of all items of its list, if it is one of them.
        self.siblings: list[Clause] = []

    @property
    def words(self) -> list[str]:
        return [token.low for token in self.tokens]

    @property
    def object_phrase(self) -> list[Token]:
        """The words right after the verb, up to the next preposition or mark, without determiners."""
        phrase = []
        for token in self.tokens[self.tokens.index(self.word) + 1 :] if self.word else ():
            if token.kind == "mark" or token.grammar not in (None, "determiner"):
                break
            if not token.grammar:
                phrase.append(token)
        return phrase

    def having(self, *roles: Role) -> list[Mention]:
        return [mention for mention in self.mentions if mention.role in roles]

    def __repr__(self) -> str:
        shifts = [(shift.old, shift.new) for shift in self.shifts]
        return f"<{self.sentence.stance} {self.op}{'' if self.firm else '?'} {self.mentions} {shifts or ''}>"
