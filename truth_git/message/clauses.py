"""Cutting a sentence into clauses, each with one verb."""

from __future__ import annotations

from truth_git.message.languages import english
from truth_git.message.sentence import Sentence
from truth_git.message.statement import Clause
from truth_git.message.tokens import MENTIONS, Token
from truth_git.message.vocabulary import Verb, noun_of, verb_of

_NEW = Verb("add", "new", "base")
_GONE = Verb("remove", "gone", "past")
_THE_CHANGE = frozenset(english.THE_CHANGE.split())
_PLAIN_AUXILIARIES = frozenset(("is", "are", "has", "have", "been"))
_NOUNS_IN_ING = frozenset(english.NOUNS_IN_ING.split())
_LONGEST_LABEL = 7


def clauses_of(sentence: Sentence, tokens: list[Token]) -> list[Clause]:
    """The first is a label, with no verb, where the sentence starts like "parser.py: ..."."""
    clauses = [Clause(sentence, firm=True)]
    main: Verb | None = None
    opening, subordinate, depth = True, False, 0

    def begin(*, firm: bool) -> Clause:
        if clauses[-1].tokens:
            clauses.append(Clause(sentence, firm=firm))
        clauses[-1].firm = firm
        return clauses[-1]

    for at, token in enumerate(tokens):
        clause, grammar = clauses[-1], token.grammar
        depth += token.low in ("(", "[")
        if depth:
            depth -= token.low in (")", "]")
        elif grammar == "stop":
            is_label = clause.verb is None and len(clause.tokens) <= _LONGEST_LABEL
            # After "Remove dead helpers:" the list goes on. After any other colon or dash comes an explanation.
            if not (token.low == ":" and _announces_list(clause, tokens[at + 1 : at + 2])):
                is_label |= token.low == ":" and _heads_a_report(clause, tokens[at + 1 : at + 2])
                subordinate = subordinate if is_label else token.low != ";" and main is not None
                clause.tokens.append(token)
                begin(firm=not subordinate)
                opening, main = True, None
                continue
        elif (verb := _verb_at(tokens, at)) and opening and _low(tokens, at - 1) != "the" and _fits(verb, main, clause):
            # In "Rails went further and added X", the verb has a subject, whose first verb is unknown.
            has_subject = not clause.op and _low(tokens, at - 1) == "and" and verb.form in ("past", "s")
            subordinate |= has_subject and not tokens[0].low.endswith("ed")
            if clause.verb or any(earlier.kind in MENTIONS or earlier.low == "," for earlier in clause.tokens):
                clause = begin(firm=not subordinate)
            clause.firm &= not subordinate
            clause.verb, clause.word, clause.op = verb, token, verb.op
            # "Adding a cache" is a report, but "removing the lock breaks the tests" is a thought.
            is_finite = (
                each.grammar == "auxiliary"
                or each.low == "also"
                or ((later := verb_of(each.low)) and later.form == "s" and not noun_of(each.low))
                for each in tokens
            )
            clause.firm &= verb.form != "ing" or (at == 0 and not any(is_finite))
            # "Remove X, replaced in a.py" gives a reason.
            clause.firm &= not (main and main.form != verb.form == "past" and _low(tokens, at + 1) in ("in", "by"))
            clause.firm &= not (len(clauses) > 1 and _may_share_a_noun(clauses[-2], tokens[at + 1 : at + 2]))
            subordinate |= not clause.firm
            main = main or verb
        elif verb and at and _opens_phrase(verb, tokens, at, has_verb=clause.verb is not None):
            clause, subordinate = begin(firm=False), True
            clause.verb, clause.word, clause.op = verb, token, verb.op
        elif _is_participle(tokens, at) and clause.verb and clause.word is not tokens[at - 1]:
            clause, subordinate = begin(firm=False), True
            clause.verb, clause.word, clause.op = Verb("other", token.low, "ing"), token, "other"
        elif grammar == "subordinator" and not _is_plain_use(tokens, at, clause):
            clause, subordinate = begin(firm=False), True
        elif grammar == "auxiliary" or token.low == "now" or (token.low, _low(tokens, at + 1)) == ("no", "longer"):
            if clause.verb and token.low != "now" and not (opening and token.low in _THE_CHANGE):
                # "Deleted rows are kept": the first word was no verb, or a new clause began unseen.
                if _is_settled(clause):
                    clause = _split_off_subject(clause, clauses)
                clause.firm, subordinate = False, True
            elif not clause.verb and token.low in ("now", "no"):
                clause.op = "now"
        elif not clause.verb and token.low in ("gains", "loses") and clause.tokens:
            clause = begin(firm=clause.firm)
            clause.verb = main = Verb("remove" if token.low == "loses" else "add", "gain", "s")
            clause.word, clause.op = token, clause.verb.op
        elif not clause.verb and clause.tokens:
            _read_passive(clause, tokens, at)
        clauses[-1].tokens.append(token)
        opening = not depth and (
            grammar == "and"
            or (opening and (grammar == "filler" or token.low == "only"))
            or (opening and token.low in _THE_CHANGE and token is not clauses[-1].word)
            or (opening and token.kind in ("mark", "link") and token.low != ")")
        )
    return [clause for clause in clauses if clause.tokens]


def _heads_a_report(clause: Clause, following: list[Token]) -> bool:
    """ "Fix the sync: add a permission", "Test coverage: added two". After "add a command:" comes what that does."""
    verb = verb_of(following[0].low) if following else None
    is_report = verb is not None and verb.form in ("base", "past") and verb.op not in ("other", "bring", "keep")
    is_heading = clause.op == "fix" or (clause.op in ("other", "bring") and len(clause.tokens) <= 3)
    return is_report and is_heading and clause.form == "base" and len(clause.tokens) <= _LONGEST_LABEL


def _may_share_a_noun(earlier: Clause, following: list[Token]) -> bool:
    """In "add create and delete tests", the word after "and" is no verb."""
    *first, link = earlier.tokens[1:] or earlier.tokens
    is_unfinished = all(token.kind == "word" and not (token.grammar or noun_of(token.low)) for token in first)
    is_bare = all(token.kind == "word" and not token.grammar for token in following)
    ends_in_plural = bool(first) and first[-1].low.endswith("s")
    return (
        earlier.word is not None
        and link.low == "and"
        and bool(first)
        and is_unfinished
        and is_bare
        and not ends_in_plural
    )


def _is_settled(clause: Clause) -> bool:
    """Whether the verb has had its object, so that a later "is" belongs to something else."""
    after = clause.tokens[clause.tokens.index(clause.word) + 2 :] if clause.word else []
    may_be_adjective = clause.verb is None or (clause.verb.form == "past" and clause.op not in ("add", "fix", "edit"))
    return any(token.grammar in ("preposition", "and") for token in after) and not may_be_adjective


def _split_off_subject(clause: Clause, clauses: list[Clause]) -> Clause:
    """Start a clause at the last "and", comma, or capital that opens a line of its own."""
    starts = [
        at
        for at, token in enumerate(clause.tokens)
        if clause.word in clause.tokens[: max(0, at - 1)] and (token.grammar == "and" or token.text in ("The", "This"))
    ]
    at = starts[-1] if starts else len(clause.tokens) - 1
    rest = Clause(clause.sentence, firm=False)
    clause.tokens, rest.tokens = clause.tokens[:at], clause.tokens[at:]
    clauses.append(rest)
    return rest


def _low(tokens: list[Token], at: int) -> str:
    return tokens[at].low if 0 <= at < len(tokens) else ""


def _verb_at(tokens: list[Token], at: int) -> Verb | None:
    word = tokens[at].low
    following = _low(tokens, at + 1)
    verb = _NEW if word == "new" else _GONE._replace(form="base") if following == "rid" else verb_of(word)
    is_first = at == 0 or tokens[at - 1].low == ":"
    # "Rename Enabled to Visible".
    if at == 1 and tokens[at].text.istitle() and verb_of(tokens[0].low):
        return None
    if (
        not verb
        and is_first
        and tokens[at].kind == "word"
        and not tokens[at].grammar
        and following in ("the", "a", "an", "all")
    ):
        return Verb("other", word, "s" if word.endswith("s") else "base")
    if word in ("fix", "change", "patch", "update") and _low(tokens, at - 1) in ("the", "this"):
        return None
    if verb and verb.form in ("base", "s") and following in ("of", "is", "are", "was", "were", "has", "have"):
        return None
    return verb


def _fits(verb: Verb, main: Verb | None, clause: Clause) -> bool:
    """After "and", a word starts a clause only in the form of the first verb, and not in a list of verbs."""
    if main is None:
        return clause.verb is None or verb.form != "ing"
    listed = len(clause.tokens) > 2 and verb_of(clause.tokens[-2].low) and clause.tokens[-2] is not clause.word
    # What follows "remove the touch, add" cannot be taken for removed, whichever way "add" is meant.
    listed = listed and ({verb.lemma, main.lemma} != {"add", "remove"} or clause.tokens[-3].grammar is not None)
    same_form = verb.form == main.form or {verb.form, main.form} == {"base", "past"} or verb is _NEW or main is _NEW
    return same_form and not (listed and not noun_of(clause.tokens[-2].low))


def _opens_phrase(verb: Verb, tokens: list[Token], at: int, *, has_verb: bool) -> bool:
    """ "to reflect", "by adding", ", keeping", "a helper using": a purpose or a means."""
    before = _low(tokens, at - 1)
    if verb.form == "past" and before not in (",", "and"):
        # "the pattern used in a.py": the place belongs to the participle.
        return _low(tokens, at + 1) in ("in", "by", "from", "to") and tokens[at - 1].grammar is None and has_verb
    if verb.form == "base":
        following = tokens[at + 1] if at + 1 < len(tokens) else None
        return before == "to" and following is not None and verb is not _NEW and not noun_of(following.low)
    follows_named_thing = at >= 2 and tokens[at - 2].kind in MENTIONS and noun_of(before)
    if verb.form == "ing":
        return (
            bool(follows_named_thing)
            or before in ("by", ",", "for", "and")
            or verb.lemma in ("use", "keep", "leave", "replace", "include", "match")
        )
    return before in (",", "and") and verb.op not in ("other", "bring")


def _is_participle(tokens: list[Token], at: int) -> bool:
    """In "a test covering retries" and "notes.md describing the plan", the thing ends before the -ing."""
    word = tokens[at].low
    if not word.endswith("ing") or word in _NOUNS_IN_ING or tokens[at].grammar or not 0 < at < len(tokens) - 1:
        return False
    before, after = tokens[at - 1], tokens[at + 1]
    ends_a_thing = before.kind in MENTIONS or noun_of(before.low) is not None or before.low == ")"
    return ends_a_thing and after.kind != "mark" and after.grammar not in ("preposition", "and")


def _is_plain_use(tokens: list[Token], at: int, clause: Clause) -> bool:
    word = tokens[at].low
    return (
        word == "only"
        or (word == "it" and (at == 0 or tokens[at - 1] is clause.word))
        or (word == "no" and _low(tokens, at + 1) == "longer" and not clause.verb)
    )


def _announces_list(clause: Clause, following: list[Token]) -> bool:
    if not clause.verb or not following or following[0].kind not in MENTIONS:
        return False
    # In "add a `pool` helper: `get` and `put` use it", the one helper is named already.
    is_named = any(token.kind == "name" for token in clause.tokens[-2:-1]) and not clause.words[-1].endswith("s")
    return clause.tokens[-1] is clause.word or (noun_of(clause.tokens[-1].low) is not None and not is_named)


def _read_passive(clause: Clause, tokens: list[Token], at: int) -> None:
    """ "X is removed", "X renamed to Y", "Files changed"."""
    verb = _GONE if tokens[at].low == "gone" else verb_of(tokens[at].low)
    if verb is None or (verb.form != "past" and verb.lemma != "set") or verb.op in ("other", "bring"):
        return
    auxiliaries = {token.low for token in clause.tokens if token.grammar == "auxiliary"}
    following = tokens[at + 1] if at + 1 < len(tokens) else None
    takes_object = following and following.kind != "mark" and following.grammar in (None, "determiner")
    if takes_object and not auxiliaries:
        return
    ends_there = following is None or following.kind == "mark" or following.grammar == "filler"
    goes_somewhere = verb.lemma == "introduce" or verb.op in (
        "rename",
        "move",
        "set",
        "raise",
        "lower",
        "edit",
        "replace",
    )
    reports = "been" in auxiliaries or not auxiliaries or ends_there or goes_somewhere
    # "X has been moved, so..." gives the reason for a change, and tells of an earlier one.
    reports &= "been" not in auxiliaries or not any(token.grammar == "subordinator" for token in tokens[at:])
    # In a run-on list, only the last thing before the verb is its subject.
    reports &= not any(
        token.grammar == "preposition" and later.low == ","
        for token in clause.tokens
        for later in clause.tokens[clause.tokens.index(token) :]
    )
    clause.firm &= (
        reports
        and auxiliaries <= _PLAIN_AUXILIARIES
        and _low(tokens, at + 1) not in ("by", "as")
        and verb.lemma != "define"
    )
    clause.verb, clause.word, clause.op = verb, tokens[at], verb.op
