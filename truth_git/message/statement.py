"""What a sentence states: clauses, the things that they mention, and the part that each plays."""

from __future__ import annotations

from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from truth_git.message.languages import english
from truth_git.message.sentence import Sentence
from truth_git.message.tokens import MENTIONS, Span, Token, count_of, span_over
from truth_git.message.vocabulary import Verb, noun_of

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

#: In words and marks. A longer clause has room for a verb that the vocabulary lacks.
_TERSE = 8
_DENIALS = frozenset(english.DENIALS.split())
_CONDITIONS = frozenset(english.CONDITIONS.split())
_RECURRING = frozenset(english.RECURRING.split())
_STOPGAPS = frozenset(english.STOPGAPS.split())
_THE_CHANGE = frozenset(english.THE_CHANGE.split())
_CHANGE_HEADINGS = frozenset((*english.CHANGE_WORDS.split(), *english.CHANGE_HEADINGS.split()))
_PLAIN_WORDS = _THE_CHANGE.union(english.PLAIN_ADJECTIVES.split())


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

    @property
    def is_object(self) -> bool:
        return self.role == "object" and self.head

    @property
    def word_after(self) -> str:
        return "".join(self.clause.words[self.index + 1 : self.index + 2])

    @property
    def is_set_against(self) -> bool:
        """ "(not X)", "(instead of X)", "(was X)"."""
        return not {"not", "instead", "was", "rather"}.isdisjoint(
            self.clause.words[max(0, self.index - 2) : self.index]
        )

    @property
    def is_denied(self) -> bool:
        """ "Keep X", "X: unchanged", "X stays"."""
        clause = self.clause
        if clause.op == "keep":
            return True
        is_entry = self.role == "object" and clause.word is None
        if (self.role not in ("label", "subject") and not is_entry) or clause.op == "now":
            return False
        said = clause.words[self.index :] + (clause.following.words if clause.following else [])
        return not _DENIALS.isdisjoint(said[:7])

    @property
    def span_with_verb(self) -> Span:
        """With its verb, where nothing between them is a claim of its own."""
        clause, word = self.clause, self.clause.word
        if word is None:
            return self.token.span
        first, last = sorted((clause.tokens.index(word), self.index))
        between = clause.tokens[first + 1 : last]
        is_apart = any(token.kind in MENTIONS or token.grammar == "and" or count_of(token) for token in between)
        return self.token.span if is_apart or len(between) > 3 else span_over(word, self.token)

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

    @property
    def is_derived(self) -> bool:
        """An "effective batch size" or a "total wait" follows from several settings."""
        return any(token.low in ("effective", "total") for token in self.topic)

    @property
    def is_aside(self) -> bool:
        marks = [token.low for token in self.clause.tokens if token.start < self.new[0].start]
        return marks.count("(") > marks.count(")")


class Clause:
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
        #: The clauses before and after it in its sentence.
        self.previous: Clause | None = None
        self.following: Clause | None = None
        self.is_in_subject = False
        #: The last clause of the lead-in or item that it is listed under.
        self.lead: Clause | None = None
        #: The first clauses of all items of its list, if it is one of them.
        self.siblings: list[Clause] = []

    @property
    def words(self) -> list[str]:
        return [token.low for token in self.tokens]

    @property
    def lemma(self) -> str:
        return self.verb.lemma if self.verb else ""

    @property
    def form(self) -> str:
        return self.verb.form if self.verb else ""

    @property
    def is_a_change(self) -> bool:
        return self.op in ("edit", "add", "remove", "fix", "rename", "move", "replace")

    @property
    def opens_with_verb(self) -> bool:
        before = self.tokens[: self.tokens.index(self.word)] if self.word else None
        return before is not None and all(
            token.grammar == "filler" or token.kind in ("mark", "link") or token.low in _THE_CHANGE for token in before
        )

    @property
    def leads(self) -> bool:
        """Whether it opens its sentence, or is joined by "and" to one that does. Later ones are often misread."""
        previous = self.previous
        is_terse = len(self.tokens) <= _TERSE and (
            self.following is None or self.words[-1] in (":", "-", "—") or bool(self.having("label"))
        )
        # "Only update the file if it exists" tells what the program is to do.
        if self.words[0] == "only" and self.form == "base":
            return False
        is_about_a_name = bool(self.mentions) and self.mentions[0].index <= 2 and bool(self.word or self.siblings)
        if not (self.opens_with_verb or is_terse or (is_about_a_name and self.op != "now")):
            return False
        if previous is None or (previous.previous is None and not previous.word and len(previous.tokens) <= _TERSE):
            return True
        is_joined = previous.tokens[-1].grammar in ("and", "filler") or previous.words[-1] == ";"
        is_joined |= previous.words[-1] == ":" and self.firm and len(previous.tokens) <= _TERSE
        return self.opens_with_verb and previous.leads and previous.word is not None and is_joined

    @property
    def loose_words(self) -> list[Token]:
        """Those that are no verb, name, grammar or sort of thing. Each is room for another meaning."""
        depths = accumulate((token.low == "(") - (token.low == ")") for token in self.tokens)
        unbracketed = (token for token, depth in zip(self.tokens, depths, strict=True) if not depth)
        words = (token for token in unbracketed if token.kind == "word" and token is not self.word)
        named = {mention.token for mention in self.mentions}
        return [
            each
            for each in words
            if not (each.grammar or each in named or noun_of(each.low) or each.low in _PLAIN_WORDS)
        ]

    @property
    def heads_changes(self) -> bool:
        """As a lead-in: "Changes:", "Fixed:", "In api.py:", "Rework the parser:"."""
        is_a_place = any(mention.token.kind == "path" for mention in self.mentions)
        words = (word for word in self.sentence.text.lower().replace(":", " ").split())
        return is_a_place or self.is_a_change or not _CHANGE_HEADINGS.isdisjoint(words)

    @property
    def is_negated(self) -> bool:
        openers = (clause.tokens[0].low for clause in (self, self.previous) if clause)
        return any(word in ("not", "no", "never", "without", "instead", "rather") for word in openers)

    @property
    def is_conditional(self) -> bool:
        """Whether it holds at some times only, and so tells what the program or its user does."""
        has_flag = any(mention.token.kind == "flag" for mention in self.having("with"))
        is_timed = "during" in self.words or ("on" in self.words and not self.having("in", "from", "to"))
        return has_flag or is_timed or self.has_condition

    @property
    def has_condition(self) -> bool:
        return self.following is not None and self.following.words[0] in _CONDITIONS

    @property
    def is_recurring(self) -> bool:
        """ "Updates the lock file weekly" tells what a job does."""
        return self.form == "s" and not _RECURRING.isdisjoint(self.words)

    @property
    def may_be_a_filter(self) -> bool:
        """In a body, "drops `id`" or "remove `id` from the reply" may be what the new code does."""
        if self.op != "remove" or self.is_in_subject or not self.word:
            return False
        after = self.tokens[self.tokens.index(self.word) :]
        has_a_setting = any(token.low in ("from", "on", "for", "before", "after") for token in after)
        is_in_code = any(each.token.kind in ("name", "path") for each in self.having(*PLACES))
        return self.has_condition or ((self.form == "s" or has_a_setting) and not is_in_code)

    @property
    def is_about_a_stopgap(self) -> bool:
        """To "remove the hand-rolled `min`" is to start calling the real one."""
        return self.op == "remove" and not _STOPGAPS.isdisjoint(self.words)

    @property
    def is_advice(self) -> bool:
        """ "Set DEBUG=1 to see the queries" tells the reader what to do."""
        following = self.following
        if "locally" in self.words or (following is not None and following.words == ["instead"]):
            return True
        if self.is_in_subject or self.form != "base":
            return False
        opening = self.sentence.text.lower().split()[:2]
        if opening[0] == "to" and opening[-1] in english.READERS_PURPOSES.split():
            return True
        if following is None:
            return False
        has_purpose = self.words[-1] == "to" and following.lemma in english.READERS_PURPOSES.split()
        return has_purpose or following.tokens[0].low in ("if", "when", "unless")

    @property
    def tells_the_new_use(self) -> bool:
        """The second half of "update the image to use Python 3.12" reports the change as much as the first."""
        earlier = self.previous
        is_after_an_edit = earlier is not None and earlier.op in ("edit", "replace") and earlier.words[-1] == "to"
        return bool(earlier and is_after_an_edit and earlier.firm and earlier.leads) and self.lemma in (
            "use",
            "require",
        )

    @property
    def names_a_means(self) -> bool:
        return "via" in self.words or "through" in self.words

    @property
    def own_labels(self) -> list[Mention]:
        """Those of its own line, and not of the item above it."""
        return [label for label in self.labels if label.clause.sentence is self.sentence]

    @property
    def shifted(self) -> set[Token]:
        return {token for shift in self.shifts for token in (*shift.old, *shift.new)}

    def is_one_list(self, first: int, last: int) -> bool:
        """Whether two tokens share a phrase: "add X and Y to a.py", but not "add X and a test in a.py"."""
        between = self.tokens[first:last]
        return not any(
            token.grammar == "and" and after.kind not in MENTIONS and after.grammar != "and"
            for token, after in pairwise(between)
        )

    def is_enumeration(self, one: int, other: int) -> bool:
        """Whether nothing but names, commas and "and" stands between two tokens."""
        between = self.tokens[min(one, other) : max(one, other)]
        return all(token.kind in MENTIONS or token.grammar == "and" for token in between)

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
