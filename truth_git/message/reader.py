"""A text, read: sentences with their stance, and clauses with their mentions."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property

from truth_git.message import stance
from truth_git.message.clauses import clauses_of
from truth_git.message.layout import NO_INDENT, Block, blocks_of, plain
from truth_git.message.roles import assign_roles
from truth_git.message.sentence import Sentence, Stance
from truth_git.message.shifts import find_shifts
from truth_git.message.statement import Clause, Mention
from truth_git.message.tokens import MENTIONS, Span, Token, tokens_of
from truth_git.message.vocabulary import noun_of, verb_of
from truth_git.text.languages import english

#: In words and marks. Anything longer is pasted data, and the work of reading grows with its square.
LONGEST_SENTENCE = 400
#: Names, paths and numbers in one text.
MOST_MENTIONS = 2500

_TYPE_PREFIX = re.compile(
    r"(?ai)(feat(?:ure)?|fix|docs?|tests?|chore|refactor|perf|style|build|ci|revert|security)(?:\([^()]*\))?!?: +"
)
_LIST_WORDS = frozenset(english.LIST_WORDS.split())


class Message:
    def __init__(self, text: str, genre: str) -> None:
        self.text = text
        self.genre = genre
        self._plain = plain(text)
        self._flat = self._plain.replace("\n", " ").replace(NO_INDENT, " ")
        self._blocks = blocks_of(self._plain, has_subject=genre == "commit")
        first = self._blocks[0] if self._blocks else None
        self.subject = self._flat[first.start : first.end] if first and first.kind == "subject" else ""
        prefix = _TYPE_PREFIX.match(self.subject)
        #: The conventional type of the subject line, such as "docs".
        self.type = prefix[1].lower() if prefix else ""
        #: Whether it speaks of other commits, as a release, a merge or a revert does.
        self.series = stance.series_of(self.subject)
        #: Whether a forge has ended the subject line with the number of a pull request.
        self.is_merged = self.subject.endswith(")") and self.subject.rpartition("(")[2][:1] in ("#", "!")
        last_step = max((block.step for block in self._blocks), default=0)
        self.is_squash = last_step > 0
        #: Where the last commit of a squash begins. No later step can have undone what it says.
        self.last_step_start = next(
            (block.start for block in self._blocks if block.step == last_step > 1), len(text) + 1
        )
        #: Where the first sentence begins that is past a limit, and so is not read.
        self.unread: Span | None = None
        self._mentions_left = MOST_MENTIONS
        self._tokens: dict[Block, list[tuple[Sentence, list[Token]]]] = {}
        for block in self._blocks:
            self._tokens[block] = list(self._sentences_in(block))

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [sentence for sentence, _ in self.passages]

    @cached_property
    def passages(self) -> list[tuple[Sentence, list[Token]]]:
        """Each sentence with its tokens."""
        return [passage for block in self._blocks for passage in self._tokens[block]]

    @cached_property
    def statements(self) -> tuple[Span, ...]:
        """The sentences and items that state something, unlike a heading or a lead-in."""
        passages = (each for block in self._blocks if block.kind != "heading" for each in self._tokens[block])
        return tuple((sentence.start, sentence.end) for sentence, tokens in passages if tokens[-1].low != ":")

    @cached_property
    def words(self) -> frozenset[str]:
        """Every word, and "-only" for any such as "docs-only"."""
        words = (token.low or token.text for _, tokens in self.passages for token in tokens)
        return frozenset("-only" if word.endswith("-only") else word for word in words)

    @cached_property
    def shapes(self) -> frozenset[str]:
        """The kinds of token that occur, and "numbered" for a word such as ubuntu:24.04."""
        tokens = (token for _, tokens in self.passages for token in tokens)
        return frozenset(
            "numbered" if token.kind == "word" and token.text[-1].isdigit() else token.kind for token in tokens
        )

    def has_any(self, shapes: str, words: str) -> bool:
        """Whether it has a token of one of these shapes, or one of these words. True if none is given."""
        is_there = not (self.shapes.isdisjoint(shapes.split()) and self.words.isdisjoint(words.split()))
        return is_there or not (shapes or words)

    @cached_property
    def clauses(self) -> list[Clause]:
        by_block: dict[Block, list[Clause]] = {}
        lists: dict[tuple[Block | None, int], list[Clause]] = {}
        for block in self._blocks:
            parent = block.above[-1] if block.above else None
            lead = by_block[parent][-1] if parent and by_block[parent] else None
            own = by_block[block] = []
            siblings = lists.setdefault((parent, block.step), []) if block.kind == "item" else []
            for sentence, tokens in self._tokens[block]:
                line = "more" if own and block.kind == "item" else block.kind
                for clause in _read_clauses(sentence, tokens, lead, opens_block=not own):
                    clause.line, clause.siblings = line, siblings
                    own.append(clause)
            siblings += own[:1] if block.kind == "item" else []
        return [clause for block in self._blocks for clause in by_block[block]]

    def clause_at(self, offset: int) -> Clause:
        return self.clauses[max(0, bisect_right(self.clauses, offset, key=lambda clause: clause.tokens[0].start) - 1)]

    @cached_property
    def mentions(self) -> list[Mention]:
        return [mention for clause in self.clauses for mention in clause.mentions]

    def _sentences_in(self, block: Block) -> Iterator[tuple[Sentence, list[Token]]]:
        prefix = _TYPE_PREFIX.match(self._flat, block.start, block.end)
        tokens = tokens_of(self._flat, prefix.end() if prefix else block.start, block.end)
        leads = [self._tokens[lead][-1] for lead in block.above if self._tokens[lead]]
        heading = leads[-1][0].text.lower() if leads else ""
        inherited: Stance = "asserted"
        for lead, (sentence, words) in zip([lead for lead in block.above if self._tokens[lead]], leads, strict=True):
            is_heading = lead.kind != "item" or words[-1].low == ":"
            given = stance.stance_under(words) if is_heading and sentence.stance == "asserted" else sentence.stance
            if sentence.stance == "step" and is_heading:
                given = stance.stance_under(words)
            inherited = given if given in ("background", "planned") else inherited
        for words in _split_sentences(tokens):
            self._mentions_left -= sum(token.kind in MENTIONS for token in words[:LONGEST_SENTENCE])
            if len(words) > LONGEST_SENTENCE or self._mentions_left < 0:
                self.unread = self.unread or words[0].span
                continue
            # "Problem: ..." sets the stance for the rest of its paragraph.
            colon = next((at for at, token in enumerate(words[:4]) if token.low == ":"), 0)
            if colon and block.kind != "subject" and all(token.kind == "word" for token in words[:colon]):
                labelled = stance.stance_under(words[:colon])
                inherited = labelled if labelled != "asserted" or not leads else inherited
            own = stance.stance_of_sentence(words) if inherited == "asserted" else inherited
            # A commit's body addresses its reader only to give instructions.
            if self.genre != "reply" and block.kind != "subject" and any(each.low in ("you", "your") for each in words):
                own = "planned"
            text = self._flat[words[0].start : words[-1].end]
            is_step = own == "asserted" and self._is_in_series(block, words)
            yield Sentence(words[0].start, text, "step" if is_step else own, heading), words

    def _is_in_series(self, block: Block, words: list[Token]) -> bool:
        if block.step or self.series == "correction":
            return True
        is_own = block.kind == "subject" or (self.series == "release" and stance.is_release_chore(words))
        return self.series is not None and not is_own


def read(text: str, genre: str) -> Message:
    return Message(text, genre)


def _split_sentences(tokens: list[Token]) -> Iterator[list[Token]]:
    first = depth = 0
    for at, token in enumerate(tokens):
        if token.kind != "mark":
            continue
        depth = max(0, depth + (token.low == "(") - (token.low == ")"))
        if token.low in (".", "!", "?", "...") and not depth and tokens[at - 1].low not in ("etc", "approx"):
            if token.low != "?" and at > first:
                yield tokens[first:at]
            first = at + 1
    if first < len(tokens):
        yield tokens[first:]


def _read_clauses(sentence: Sentence, tokens: list[Token], lead: Clause | None, *, opens_block: bool) -> list[Clause]:
    clauses = clauses_of(sentence, tokens)
    labels = lead.labels or _places_in(lead) if lead else []
    for previous, clause in zip([None, *clauses], clauses, strict=False):
        assign_roles(clause)
        clause.lead, clause.previous = lead, previous
        if previous:
            previous.following = clause
        if clause is clauses[0] and _is_entry(clause, opens_block):
            _read_entry(clause, lead)
            labels = [mention for mention in clause.mentions if mention.token.kind == "path" and mention.head] or labels
        elif not clause.verb and clause.tokens[0].low == "in":
            labels = clause.having("in") or labels
            for mention in clause.having("in") if clause.tokens[-1].low == "," else ():
                mention.role = "label"
        clause.labels = labels
        find_shifts(clause)
    return clauses


def _places_in(lead: Clause) -> list[Mention]:
    return [mention for mention in lead.having("in", "to") if mention.token.kind == "path" and mention.head]


def _is_entry(clause: Clause, opens_block: bool) -> bool:
    """Whether a clause only names things, as a label or a bare list item does."""
    if clause.op or not clause.mentions or not (opens_block or clause.tokens[-1].low == ":"):
        return False
    first = clause.mentions[0]
    starts = all(token.kind == "mark" or token.text.isupper() for token in clause.tokens[: first.index])
    return starts and first.head and first.role == "subject" and all(t.grammar != "auxiliary" for t in clause.tokens)


def _read_entry(clause: Clause, lead: Clause | None) -> None:
    """An entry takes the verb of its lead-in: "Removed:", "New endpoints:", "Add these helpers in api.py:"."""
    op, noun = _announced(lead) if lead else ("", None)
    for mention in clause.having("subject"):
        mention.role = "object" if op in ("add", "remove") else "label"
        mention.noun = mention.noun or noun
    if op not in ("", "other", "bring") and lead:
        clause.op, clause.verb = op, lead.verb


def _announced(lead: Clause) -> tuple[str, str | None]:
    """What a lead-in says was done to each entry under it, and what sort of thing they are."""
    words = [token for token in lead.tokens if token.kind != "mark"]
    nouns = [noun for token in words if (noun := noun_of(token.low))]
    verbs = [verb for token in words if (verb := verb_of(token.low)) and not noun_of(token.low)]
    if all(
        token.low in _LIST_WORDS or token.low == "new" or noun_of(token.low) or verb_of(token.low) for token in words
    ):
        ops = {verb.op for verb in verbs} | ({"add"} if "new" in lead.words else set())
        ops = ops - {"edit"} if len(ops) > 1 and "changes" in lead.words else ops
        op = ops.pop() if len(ops) == 1 else "edit" if ops and ops <= {"add", "edit", "remove", "fix"} else ""
        return op, nouns[-1] if nouns else None
    if lead.word and lead.tokens[-1].low == ":" and not lead.having("object"):
        phrase = lead.tokens[lead.tokens.index(lead.word) + 1 :]
        last = next((at for at, token in enumerate(phrase) if token.grammar in ("preposition", "stop")), 0) - 1
        if last >= 0 and phrase[last].low.endswith("s") and (noun := noun_of(phrase[last].low)) and noun != "test":
            return lead.op, noun
    return "", None
