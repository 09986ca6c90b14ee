"""Whether a name that is said to be added, or removed, really is."""

from __future__ import annotations

import re

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, Span, against, span_of, span_with_verb, supported
from truth_git.evidence.files import Line, Side
from truth_git.evidence.names import Defined, Trace, definitions_in
from truth_git.evidence.orphans import orphans, sort_of
from truth_git.evidence.places import Place
from truth_git.evidence.spelling import fold
from truth_git.message.identifiers import looks_like_code
from truth_git.message.reader import Message
from truth_git.message.statement import PLACES, Mention
from truth_git.message.vocabulary import noun_of

#: Code that takes something away at run time has to name it.
_UNDOES = re.compile(
    r"(?i)remov|unset|delete|\bdel|\bpop\b|drop|strip|skip|filter|exclu|ignor|deny|block|clear|disable|deprecat|"
    r"legacy|\bnot in\b|!=|\bno[-_ ]|undef|obsolete|\brm\b"
)
#: Taking such a line away is one way to add a thing.
_HOLDS_BACK = re.compile(
    r"(?i)skip|ignor|exclu|deny|block|disable|unsupported|not (?:supported|implemented)|xfail|\bno[-_]"
)
_DECLARATIONS = ("function", "method", "class", "type")
_DEAD = frozenset("dead unused obsolete idle gone deprecated legacy orphaned".split())


def _span(mention: Mention, trace: Trace) -> Span:
    """Of `add KEY=1`, the value is another claim."""
    start, end = span_with_verb(mention)
    has_value = len(trace.written) < len(mention.text)
    return (start, mention.token.start + mention.token.marked + len(trace.written)) if has_value else (start, end)


def _is_declared(mention: Mention) -> bool:
    """Whether the sentence speaks of a definition, and not of a use in some place."""
    is_test = mention.text.lower().startswith("test") and mention.token.called
    return (mention.noun in ("function", "type", "test") or is_test) and not mention.clause.having(*PLACES)


def _is_in_place(mention: Mention, trace: Trace, found: Defined) -> bool:
    """Whether the definition belongs to the type that the sentence gives it to, if it gives it to one."""
    places = [each.text for each in mention.clause.having("to", "from") if each.token.kind == "name" and each.head]
    owners = trace.owners[-1:] or (
        places[:1]
        if (mention.noun in ("member", "function") and found.definition.parents and places and places[0][0].isupper())
        or (mention.noun == "member" and found.definition.parents)
        else []
    )
    around = fold(" ".join((*found.definition.parents, found.file.path)))
    return all(fold(owner.rpartition(".")[2]) in around for owner in owners)


def judge_added(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    span, name, clause = _span(mention, trace), trace.written, mention.clause
    if not (trace.owners or clause.having(*PLACES) or clause.labels) and (line := trace.plain_definition_on("new")):
        return supported(span, "symbol-added", f"{name} is newly defined", line.cite())
    if (found := trace.definition_only_on("new")) and _is_in_place(mention, trace, found):
        return _elsewhere(message, mention, trace, found) or supported(
            span, "symbol-added", f"{name} is newly defined", found.cite()
        )
    if mention.token.kind == "word":
        return _opposite_word(message, mention, trace)
    # Docs take up what the code has long had, and an instance is created of a class that is old.
    is_about_docs = any(word.startswith("doc") for word in clause.words) or (
        not trace.change.code_files and bool(trace.change.text_files)
    )
    if (is_about_docs or (clause.verb and clause.verb.lemma == "create")) and not trace.lines:
        return None
    if not found and (existing := _existed(message, mention, trace)):
        return existing
    if line := trace.growth("new"):
        if found or trace.is_offered_before or (_is_declared(mention) and line.file.outline("new")):
            return None
        return supported(span, "symbol-added", f"{name} stands on a new line of code", line.cite())
    if trace.on("new"):
        return _only_in_words(message, mention, trace)
    if (line := trace.growth("old")) and not any(each.side == "new" for each in trace.nearby):
        proof: Proof = "doubt" if undoes(line, trace.name) and not trace.definition_only_on("old") else "witness"
        return against(message, clause, proof, span, "symbol-opposite", f"{name} is removed, not added", line.cite())
    if clause.firm and looks_like_code(mention.token, mention.noun) and (found := trace.untouched_definition):
        reason = f"{name} was already defined, and is on no changed line"
        return against(message, clause, "witness", span, "symbol-existed", reason, found.cite())
    is_exact = mention.noun or mention.token.called or mention.token.kind == "flag" or "missing" in clause.words
    # A parameter can be added without its name.
    is_exact = is_exact and not any(word.startswith(("param", "propert")) for word in clause.words)
    if (
        is_exact
        and looks_like_code(mention.token, mention.noun)
        and trace.is_on_no_changed_line
        and not trace.edit_inside
        and not trace.is_absent
    ):
        return against(
            message, clause, "witness", span, "symbol-untouched", f"{name} is on no changed line", trace.cite_no_line()
        )
    return None


def _elsewhere(message: Message, mention: Mention, trace: Trace, found: Defined) -> Finding | None:
    """The sentence names the file, and that file has nothing of the name."""
    clause = mention.clause
    named = [each for each in clause.having(*PLACES) if each.token.kind == "path"] or [
        each for each in clause.labels if each.clause.sentence is clause.sentence
    ]
    if len(named) != 1 or named[0].detached or mention.token.kind == "word":
        return None
    # In "add X, a flag and a handler in Y", the place may be that of the last alone.
    between = clause.tokens[mention.index : named[0].index] if named[0].clause is clause else []
    if any(token.grammar == "and" for token in between) and any(
        token.kind == "word" and not token.grammar and not noun_of(token.low) for token in between
    ):
        return None
    place = Place(trace.change, named[0].text)
    if (
        not place.is_file
        or not place.changed
        or not all(file.is_code and file not in trace.files for file in place.changed)
    ):
        return None
    reason, hint = f"{trace.written} is in {found.file.path}, not {place.path}", f"did you mean {found.file.path}?"
    return against(message, clause, "witness", span_of(named[0]), "symbol-elsewhere", reason, found.cite(), hint=hint)


def _stand_in(message: Message, trace: Trace, side: Side, like: Defined) -> Defined | None:
    """A definition of the same sort that really comes, or goes, and that the text never mentions."""
    return next((each for each in orphans(trace.change, side, message.text) if sort_of(each) == sort_of(like)), None)


def _existed(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    """The name is on changed lines, or lines within it change, but its definition is the old one."""
    clause, is_flag = mention.clause, mention.token.kind == "flag"
    is_field = mention.noun == "member" and "field" in " ".join(clause.words)
    is_called = mention.token.called and (mention.noun == "function" or not clause.having(*PLACES))
    if not (_is_declared(mention) or is_field or is_flag or is_called) or not trace.files:
        return None
    old = [
        each
        for each in trace.definitions
        if definitions_in(each.file, "old", trace.name) and _is_in_place(mention, trace, each)
    ]
    if (
        not old
        or len(old) < len(trace.definitions)
        or sort_of(old[0]) not in (("field",) if is_field else ("function", "type", "flag"))
    ):
        return None
    # A stub that gets its body is implemented, and an overload is added.
    is_overloaded = len(old) > sum(len(definitions_in(file, "old", trace.name)) for file in {each.file for each in old})
    if is_overloaded or (clause.verb and clause.verb.lemma == "implement"):
        return None
    rival = _stand_in(message, trace, "new", old[0])
    if not _is_declared(mention) and (trace.growth("new") or (not rival and (trace.lines or is_flag))):
        return None
    # A type that is written anew, or a function of a name that is taken elsewhere, may be called new.
    is_remade = (trace.edit_inside and sort_of(old[0]) == "type") or old[0].definition.kind == "macro"
    proof: Proof = "witness" if (rival or mention.token.called or not trace.edit_inside) and not is_remade else "doubt"
    reason, hint = f"{trace.written} was already defined", f"did you mean {rival.definition.name}?" if rival else None
    return against(message, clause, proof, _span(mention, trace), "symbol-existed", reason, old[0].cite(), hint=hint)


def _only_in_words(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    """The name is on added lines, but none of them adds it to the code."""
    name, lines = trace.written, trace.on("new")
    if trace.in_code("old") and trace.in_code("new"):
        return None
    # Adding `x` to the manual is told in the same words as adding it to the program.
    if not trace.change.code_files or message.type in ("doc", "docs"):
        if len(lines) > len(trace.on("old")) and not mention.noun:
            return supported(span_of(mention), "symbol-documented", f"{name} is written about", lines[0].cite())
        return None
    is_exact = mention.token.called or mention.noun in ("function", "type") or "::" in name
    if (
        is_exact
        and not mention.clause.having(*PLACES)
        and not trace.in_code("new")
        and (found := trace.definition_in_tree)
        and _stand_in(message, trace, "new", found)
    ):
        return against(
            message,
            mention.clause,
            "witness",
            _span(mention, trace),
            "symbol-existed",
            f"{name} was already defined",
            found.cite(),
        )
    is_function = mention.token.called or mention.noun in ("function", "type") or not mention.clause.having(*PLACES)
    if (
        is_function
        and looks_like_code(mention.token, mention.noun)
        and not trace.on("old")
        and all(each.file.is_code for each in lines)
    ):
        matches, shown = trace.change.search(trace.name), {(each.file.path, each.number) for each in lines}
        is_about_comments = any(word.startswith(("comment", "doc", "todo", "note")) for word in mention.clause.words)
        if matches and all(match[:2] in shown for match in matches) and trace.all_parsed and not is_about_comments:
            proof: Proof = "doubt" if mention.token.kind == "flag" or mention.text.isupper() else "outcome"
            reason = f"{name} stands only in a comment"
            return against(
                message, mention.clause, proof, _span(mention, trace), "symbol-absent", reason, lines[0].cite()
            )
    return None


def judge_removed(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    span, name, clause = _span(mention, trace), trace.written, mention.clause
    if not (trace.owners or clause.having(*PLACES) or clause.labels) and (line := trace.plain_definition_on("old")):
        return supported(span, "symbol-removed", f"the definition of {name} is removed", line.cite())
    if (found := trace.definition_only_on("old")) and _is_in_place(mention, trace, found):
        reason = f"the definition of {name} is removed"
        return _elsewhere(message, mention, trace, found) or supported(span, "symbol-removed", reason, found.cite())
    if mention.token.kind == "word":
        return _opposite_word(message, mention, trace)
    if line := trace.growth("old"):
        if _is_declared(mention) and clause.op == "remove" and trace.definitions:
            evidence = trace.definitions[0].cite()
            return against(message, clause, "doubt", span, "symbol-remains", f"{name} is still defined", evidence)
        if found:
            return None
        return supported(span, "symbol-removed", f"{name} stands on a removed line of code", line.cite())
    if clause.op != "remove" or not clause.firm or (not trace.change.code_files and trace.change.text_files):
        return None
    if (line := trace.growth("new")) and not trace.in_code("old"):
        return _removed_but_added(message, mention, trace, line)
    if not looks_like_code(mention.token, mention.noun):
        return None
    # "Delete TEMP_FILES before the fetch" is what the program does, so the sentence must speak of code.
    is_code = bool(mention.noun or mention.token.called or _DEAD & set(clause.words)) or mention.index + 1 == len(
        clause.tokens
    ) == 2 == len(clause.sentence.text.split())
    # In a list of names that really go, the odd one out is meant the same way.
    others = (
        Trace(trace.change, each.text)
        for each in clause.having("object")
        if each is not mention and each.token.kind == "name"
    )
    is_code = is_code or any(other.growth("old") and not other.on("new") for other in others)
    if found := trace.untouched_definition:
        reason = f"{name} is still defined, and is on no changed line"
        return against(
            message,
            clause,
            "witness" if is_code or not trace.files else "doubt",
            span,
            "symbol-remains",
            reason,
            found.cite(),
        )
    if (
        (is_code or mention.token.kind == "flag")
        and trace.is_on_no_changed_line
        and not trace.edit_inside
        and trace.uses_in_tree
    ):
        return against(
            message, clause, "witness", span, "symbol-untouched", f"{name} is on no changed line", trace.cite_no_line()
        )
    kept = [each for each in trace.definitions if each.definition.kind in (*_DECLARATIONS, "field", "constant")]
    has_place = (
        any(token.grammar == "preposition" for token in clause.tokens) or bool(clause.previous) or bool(trace.owners)
    )
    is_code = is_code or bool(kept and not trace.in_code("old") and _stand_in(message, trace, "old", kept[0]))
    if kept and is_code and not has_place and len(trace.in_code("old")) <= len(trace.in_code("new")):
        is_near = any(each.file.is_code and each.code for each in trace.nearby)
        proof: Proof = "doubt" if is_near and not _stand_in(message, trace, "old", kept[0]) else "witness"
        return against(message, clause, proof, span, "symbol-remains", f"{name} is still defined", kept[0].cite())
    return None


def undoes(line: Line, *names: str) -> bool:
    """Whether the line, apart from these names, reads like code that takes something away or holds it back."""
    text = line.text
    for name in names:
        text = re.sub(re.escape(name.lstrip("-").rpartition(".")[2] or name), "", text, flags=re.I)
    return bool((_UNDOES if line.side == "new" else _HOLDS_BACK).search(text))


def _removed_but_added(message: Message, mention: Mention, trace: Trace, line: Line) -> Finding | None:
    found = trace.definition_only_on("new")
    is_new = found and found.definition.kind not in ("key", "variable", "parameter")
    near = [each for each in line.file.hunks[line.hunk].added if abs(each.number - line.number) <= 3]
    if any(
        each.side == "old" and each.file.is_code for each in trace.nearby if fold(trace.name) != trace.name.lstrip("-")
    ):
        return None
    if not is_new and any(undoes(each, trace.name) for each in (*near, *trace.in_code("new")) if each.code):
        return None
    reason, evidence = f"{trace.written} is added, not removed", (found or line).cite()
    return against(message, mention.clause, "witness", _span(mention, trace), "symbol-opposite", reason, evidence)


def _opposite_word(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    """A plain word, as in "the Session type", counts only where a definition of just that name goes the other way."""
    adds = mention.clause.op == "add"
    found = trace.definition_only_on("old" if adds else "new")
    if not found or trace.on("new" if adds else "old") or (not adds and undoes(trace.on("new")[0], trace.name)):
        return None
    reason = f"{trace.written} is {'removed, not added' if adds else 'added, not removed'}"
    return against(message, mention.clause, "witness", _span(mention, trace), "symbol-opposite", reason, found.cite())
