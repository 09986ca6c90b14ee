"""What a sentence states: clauses, the things that they mention, and the part that each plays."""

from functools import cached_property
from typing import Generic, Literal, NamedTuple, TypeVar

from truth_git.message.sentence import Sentence
from truth_git.message.tokens import MENTIONS, Span, Token, count_of, span_over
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
    # The two ends of a shift.
    "old",
    "new",
    "cited",
]
PLACES: tuple[Role, ...] = ("in", "to", "from")
T = TypeVar("T")


class Mention:
    """A name, path, number or quotation in a clause."""

    __slots__ = ("aside", "clause", "detached", "head", "index", "noun", "role", "token")

    def __init__(self, clause: "Clause", index: int, role: Role) -> None:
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

    @property
    def action(self) -> str:
        """ "add" or "remove" where the thing itself is said to come or go. Otherwise empty."""
        clause = self.clause
        if self.role != "old" and not {"longer", "stop", "stops"}.isdisjoint(clause.words[: self.index]):
            return "remove"
        return clause.op if self.role == "object" and self.head and clause.op in ("add", "remove") else ""

    @property
    def span_with_verb(self) -> Span:
        """With the verb that adds or removes it, where nothing between them is a claim of its own."""
        clause, word = self.clause, self.clause.word
        if word is None or not self.action:
            return self.token.span
        first, last = sorted((clause.tokens.index(word), self.index))
        between = clause.tokens[first + 1 : last]
        is_apart = any(token.kind in MENTIONS or token.grammar == "and" or count_of(token) for token in between)
        return self.token.span if is_apart or len(between) > 3 else span_over(word, self.token)


class Clause:
    """A part of a sentence with one verb at most."""

    def __init__(self, sentence: Sentence, passage: list[Token], *, is_main: bool) -> None:
        self.sentence = sentence
        #: The tokens of the whole sentence, and those of this clause.
        self.passage = passage
        self.tokens: list[Token] = []
        #: What is done: a key of the verb table, "now" for "X now does", or "" where the clause does not say.
        self.op = ""
        self.verb: Verb | None = None
        #: The verb's token, unless the verb is in a lead-in.
        self.word: Token | None = None
        #: False for a reason, a purpose, a condition or an explanation.
        self.is_main = is_main
        #: Where its sentence stands: "subject", "heading", "item", "paragraph", or "more" after an item's first.
        self.line = "paragraph"
        self.mentions: list[Mention] = []
        self.shifts: list[Shift] = []
        #: The files or names that its line, or the item above it, is labelled with.
        self.labels: list[Mention] = []
        #: The clauses before and after it in its sentence.
        self.previous: Clause | None = None
        self.following: Clause | None = None
        #: The last clause of the lead-in or item that it is listed under.
        self.lead: Clause | None = None
        #: The first clauses of all items of its list, if it is in one of them.
        self.siblings: list[Clause] = []

    @cached_property
    def words(self) -> list[str]:
        return [token.low for token in self.tokens]

    @property
    def lemma(self) -> str:
        return self.verb.lemma if self.verb else ""

    @property
    def form(self) -> str:
        return self.verb.form if self.verb else ""

    @property
    def is_negated(self) -> bool:
        return self.words[0] in ("not", "no", "never", "without", "instead", "rather") or self.op == "keep"

    @property
    def shifted(self) -> set[Token]:
        return {token for shift in self.shifts for token in (*shift.old, *shift.new)}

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


class Shift(NamedTuple):
    """ "From A to B", in any of its wordings. Each end is a run of tokens, and the old one may be left unsaid."""

    clause: Clause
    old: tuple[Token, ...]
    new: tuple[Token, ...]
    #: The tokens of the clause that come before it, which say what shifts.
    topic: tuple[Token, ...]
    #: Whether it is worded as "B instead of A".
    is_contrast: bool = False


class Claim(NamedTuple, Generic[T]):
    """Words that may say something about the change. Whether they were meant so is weighed later."""

    clause: Clause
    #: The tokens that it is about, in their order. No two rules judge the same ones.
    tokens: tuple[Token, ...]
    #: Which variety of its kind it is, such as "add" or "lines".
    form: str
    #: What its rule needs to know.
    detail: T
    #: The words that a verdict covers.
    span: Span


def claim_over(clause: Clause, span: Span, form: str, detail: T) -> Claim[T]:
    tokens = tuple(token for token in clause.passage if token.start < span[1] and span[0] < token.end)
    return Claim(clause, tokens, form, detail, span)


def claim_of(mention: Mention) -> Claim[Mention]:
    return Claim(mention.clause, (mention.token,), mention.action, mention, mention.span_with_verb)
