"""Cutting a sentence into clauses, each with one verb."""

from __future__ import annotations

from truth_git.message.sentence import Sentence
from truth_git.message.statement import Clause
from truth_git.message.tokens import MENTIONS, Token
from truth_git.message.vocabulary import Verb, noun_of, verb_of
from truth_git.text.languages import english

_NEW = Verb("add", "new", "base")
_GONE = Verb("remove", "gone", "past")
_THE_CHANGE = frozenset(english.THE_CHANGE.split())
_NOUNS_IN_ING = frozenset(english.NOUNS_IN_ING.split())
_LONGEST_LABEL = 7


def clauses_of(sentence: Sentence, tokens: list[Token]) -> list[Clause]:
    """The first is a label, with no verb, where the sentence starts like "parser.py: ..."."""
    cutter, depth = _Cutter(sentence, tokens), 0
    for at, token in enumerate(tokens):
        depth += token.low in ("(", "[")
        if depth:
            depth -= token.low in (")", "]")
            cutter.clause.tokens.append(token)
            cutter.is_opening = False
        elif token.grammar == "stop":
            cutter.stop_at(at)
        else:
            cutter.read(at)
    return [clause for clause in cutter.clauses if clause.tokens]


class _Cutter:
    def __init__(self, sentence: Sentence, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.clause = Clause(sentence, tokens, is_main=True)
        self.clauses = [self.clause]
        self.first_verb: Verb | None = None
        #: Whether a verb here would open a clause: at the start, or after "and".
        self.is_opening = True

    def _begin(self, *, is_main: bool) -> None:
        if self.clause.tokens:
            self.clause = Clause(self.clause.sentence, self.tokens, is_main=is_main)
            self.clauses.append(self.clause)
        self.clause.is_main = is_main

    def _take_verb(self, verb: Verb, at: int) -> None:
        self.clause.verb, self.clause.word, self.clause.op = verb, self.tokens[at], verb.op

    def _low(self, at: int) -> str:
        return self.tokens[at].low if 0 <= at < len(self.tokens) else ""

    def stop_at(self, at: int) -> None:
        """After "Remove dead helpers:" the list goes on. After any other colon or dash comes an explanation."""
        clause, mark = self.clause, self.tokens[at]
        goes_on = mark.low == ":" and _announces_list(clause, self.tokens[at + 1 : at + 2])
        clause.tokens.append(mark)
        self.is_opening = not goes_on
        if not goes_on:
            is_label = clause.verb is None and len(clause.tokens) <= _LONGEST_LABEL + 1
            self._begin(is_main=clause.is_main if is_label else mark.low == ";" or self.first_verb is None)
            self.first_verb = None

    def read(self, at: int) -> None:
        token, verb = self.tokens[at], self._verb_at(at)
        if verb and self.is_opening and self._low(at - 1) != "the" and self._fits(verb):
            if self.clause.verb or any(each.kind in MENTIONS or each.low == "," for each in self.clause.tokens):
                self._begin(is_main=self.clause.is_main)
            self._take_verb(verb, at)
            self.first_verb = self.first_verb or verb
        elif (verb and at and self._opens_phrase(verb, at)) or self._is_participle(at):
            self._begin(is_main=False)
            self._take_verb(verb or Verb("other", token.low, "ing"), at)
        else:
            self._read_other(at)
        self.clause.tokens.append(token)
        is_padding = token.grammar == "filler" or token.kind in ("mark", "link") or token.low == "only"
        is_its_subject = token.low in _THE_CHANGE and token is not self.clause.word
        self.is_opening = token.grammar == "and" or (self.is_opening and (is_padding or is_its_subject))

    def _read_other(self, at: int) -> None:
        token, clause = self.tokens[at], self.clause
        is_no_longer = (token.low, self._low(at + 1)) == ("no", "longer")
        if not clause.verb and (token.low == "now" or is_no_longer):
            clause.op = "now"
        elif token.grammar == "subordinator" and token.low != "only" and (token.low != "it" or at):
            self._begin(is_main=False)
        elif token.grammar == "auxiliary":
            # "Deleted rows are kept": the first word was no verb, or a new clause began unseen.
            clause.is_main &= not clause.verb
        elif not clause.verb and token.low in ("gains", "loses") and clause.tokens:
            self._begin(is_main=clause.is_main)
            self._take_verb(Verb("remove" if token.low == "loses" else "add", "gain", "s"), at)
        elif not clause.verb and clause.tokens and (verb := self._passive_at(at)):
            self._take_verb(verb, at)

    def _verb_at(self, at: int) -> Verb | None:
        token, before, following = self.tokens[at], self._low(at - 1), self._low(at + 1)
        if token.kind != "word":
            return None
        verb = _NEW if token.low == "new" else _GONE._replace(form="base") if following == "rid" else verb_of(token.low)
        if not verb:
            is_unknown = before in ("", ":") and at <= _LONGEST_LABEL and following in ("the", "a", "an", "all")
            is_unknown &= not token.grammar and (at == 0 or before == ":")
            return Verb("other", token.low, "s" if token.low.endswith("s") else "base") if is_unknown else None
        # "Rename Enabled to Visible", "this change", "use of".
        is_a_noun = (at == 1 and token.text.istitle() and verb_of(before)) or (
            before in ("the", "this") and token.low in _THE_CHANGE
        )
        is_a_subject = verb.form in ("base", "s") and following in ("of", "is", "are", "was", "were", "has", "have")
        return None if is_a_noun or is_a_subject else verb

    def _fits(self, verb: Verb) -> bool:
        """After "and", a word starts a clause only in the form of the first verb."""
        if self.first_verb is None:
            return self.clause.verb is None or verb.form != "ing"
        return {verb.form, self.first_verb.form} in ({verb.form}, {"base", "past"}) or _NEW in (verb, self.first_verb)

    def _opens_phrase(self, verb: Verb, at: int) -> bool:
        """ "to reflect", "by adding", ", keeping", "a helper using": a purpose or a means."""
        before, following = self._low(at - 1), self._low(at + 1)
        if verb.form == "past" and before not in (",", "and"):
            # "the pattern used in a.py": the place belongs to the participle.
            is_placed = following in ("in", "by", "from", "to")
            return is_placed and self.tokens[at - 1].grammar is None and self.clause.verb is not None
        if verb.form == "base":
            return before == "to" and at + 1 < len(self.tokens) and verb is not _NEW and not noun_of(following)
        if verb.form == "ing":
            return before in ("by", ",", "for", "and") or verb.lemma in ("use", "keep", "leave", "replace", "include")
        return before in (",", "and") and verb.op not in ("other", "bring")

    def _is_participle(self, at: int) -> bool:
        """In "a test covering retries" and "notes.md describing the plan", the thing ends before the -ing."""
        token = self.tokens[at]
        if not token.low.endswith("ing") or token.low in _NOUNS_IN_ING or token.grammar or not self.clause.verb:
            return False
        before, after = self.tokens[at - 1], self.tokens[at + 1 : at + 2]
        ends_a_thing = before.kind in MENTIONS or noun_of(before.low) is not None or before.low == ")"
        goes_on = any(each.kind != "mark" and each.grammar not in ("preposition", "and") for each in after)
        return ends_a_thing and goes_on and before is not self.clause.word

    def _passive_at(self, at: int) -> Verb | None:
        """ "X is removed", "X renamed to Y", "Files changed"."""
        verb = _GONE if self._low(at) == "gone" else verb_of(self._low(at))
        if verb is None or (verb.form != "past" and verb.lemma != "set") or verb.op in ("other", "bring"):
            return None
        following = self.tokens[at + 1 : at + 2]
        takes_object = any(each.kind != "mark" and each.grammar in (None, "determiner") for each in following)
        has_auxiliary = any(token.grammar == "auxiliary" for token in self.clause.tokens)
        return verb if has_auxiliary or not takes_object else None


def _announces_list(clause: Clause, following: list[Token]) -> bool:
    if not clause.verb or not following or following[0].kind not in MENTIONS:
        return False
    last = clause.tokens[-1]
    # In "add a `pool` helper: `get` and `put` use it", the one helper is named already.
    is_named = any(token.kind == "name" for token in clause.tokens[-2:-1]) and not last.low.endswith("s")
    return last is clause.word or (noun_of(last.low) is not None and not is_named)
