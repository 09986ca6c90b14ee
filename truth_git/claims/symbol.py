"""Claims about a name: a function, type, field, flag, variable or key that is added, removed, edited or used."""

from __future__ import annotations

import re
from collections.abc import Iterator

from truth_git.claims.finding import Finding
from truth_git.claims.verdicts import Proof, against, refused, span_of, span_with_verb, supported
from truth_git.evidence.facts import Facts
from truth_git.evidence.files import Line
from truth_git.evidence.names import Trace
from truth_git.evidence.namesakes import is_shorthand, namesake_of
from truth_git.evidence.spelling import fold, parts_of
from truth_git.message.reader import Message
from truth_git.message.statement import Mention, Role
from truth_git.message.tokens import Token

_DECLARED = ("function", "type", "member", "test")
_PLACES: tuple[Role, ...] = ("in", "to", "from")
#: Code that takes something away at run time has to name it.
_UNDOES = re.compile(
    r"(?i)remov|unset|delete|\bdel\b|\bpop\b|drop|strip|skip|filter|exclu|ignor|deny|block|clear|disable|deprecat|"
    r"legacy|\bnot\b|!|false|none|null|\bno[-_ ]|undef|obsolete|\brm\b"
)


def judge(message: Message, facts: Facts) -> Iterator[Finding | None]:
    for mention in message.mentions:
        name = name_in(mention.token)
        if name and mention.role != "shifted":
            yield _judge_mention(message, mention, Trace(facts.change, name))


def name_in(token: Token) -> str | None:
    name = re.split(r"[=: <>~]", token.text)[0] if token.kind in ("flag", "assignment") else token.text
    return name if token.kind in ("name", "flag", "assignment") and len(fold(name)) > 2 else None


def looks_like_code(token: Token, noun: str | None = None) -> bool:
    """Brands are spelled like classes, so `GitHub` alone is not taken for an identifier."""
    text = token.text
    if token.marked or token.called or token.kind in ("flag", "assignment") or "_" in text or "::" in text:
        return True
    humps = len(re.findall(r"[A-Z][a-z]{2}", text))
    return "." not in text and (
        bool(re.match(r"[a-z]{2,}[A-Z][a-z]", text)) or humps > 2 or (humps > 1 and noun in _DECLARED)
    )


def _judge_mention(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    op = mention.clause.op
    if mention.role == "object" and mention.head and op == "add":
        return _added(message, mention, trace)
    if mention.role == "object" and mention.head and op in ("remove", "shed"):
        return _removed(message, mention, trace)
    if _is_said_to_change(mention):
        return _edited(message, mention, trace)
    return _cited(message, mention, trace)


def _is_said_to_change(mention: Mention) -> bool:
    op, role = mention.clause.op, mention.role
    if role == "object":
        return mention.head and op in ("edit", "fix", "move", "rename")
    return role == "label" or (role == "subject" and op == "now") or (role in _PLACES and mention.head and bool(op))


def _is_about_docs(message: Message, mention: Mention, trace: Trace) -> bool:
    """Adding `x` to the manual is told in the same words as adding it to the program."""
    return any(line.file.is_prose for line in trace.nearby) and not trace.in_code("new") and not trace.in_code("old")


def _added(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    span, name, clause = span_with_verb(mention), trace.written, mention.clause
    has_place = bool(clause.having(*_PLACES))
    is_declared = mention.noun in ("function", "type", "test") and mention.token.kind == "name"
    if mention.token.kind == "assignment":
        span = (span[0], mention.token.start + len(name)) if span[0] < mention.token.start else span_of(mention)
    if (found := trace.definition_only_on("new")) and _fits_owner(trace, found.definition.parents, found.file.path):
        return supported(span, "symbol-added", f"{name} is newly defined", found.cite())
    if is_declared and trace.definitions and not has_place and not trace.definition_only_on("new"):
        old = trace.definitions[0]
        if old.file.definitions("old", trace.name) and old.definition.kind in ("function", "method", "class", "type"):
            proof: Proof = "doubt" if trace.edit_inside and not mention.token.called else "witness"
            return against(message, clause, proof, span, "symbol-existed", f"{name} was already defined", old.cite())
    if line := trace.growth("new"):
        if is_declared and line.file.outline("new") and not has_place:
            return supported(span_of(mention), "symbol-used", f"{name} is newly used", line.cite())
        return supported(span, "symbol-added", f"{name} stands on a new line of code", line.cite())
    if trace.on("new"):
        return _only_in_words(message, mention, trace)
    if (line := trace.growth("old")) and not any(line.side == "new" for line in trace.nearby):
        proof = "doubt" if _UNDOES.search(line.text) and not trace.definition_only_on("old") else "witness"
        return against(message, clause, proof, span, "symbol-opposite", f"{name} is removed, not added", line.cite())
    if not looks_like_code(mention.token, mention.noun):
        return _cited(message, mention, trace)
    if trace.is_absent:
        return _absent(message, mention, trace, "outcome")
    if clause.firm and (found := trace.untouched_definition):
        reason = f"{name} was already defined, and is on no changed line"
        return against(message, clause, "witness", span, "symbol-existed", reason, found.cite())
    return _cited(message, mention, trace)


def _fits_owner(trace: Trace, parents: tuple[str, ...], path: str) -> bool:
    return not trace.owners or fold(trace.owners[-1]) in fold(" ".join((*parents, path)))


def _only_in_words(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    """The name is on added lines, but none of them adds it to the code."""
    span, name, line = span_with_verb(mention), trace.written, trace.on("new")[0]
    if trace.in_code("old") and trace.in_code("new"):
        return None
    if not trace.change.code_files or message.type in ("doc", "docs"):
        if len(trace.on("new")) > len(trace.on("old")) and not mention.noun:
            return supported(span_of(mention), "symbol-documented", f"{name} is written about", line.cite())
        return None
    is_declared = mention.token.called or mention.noun in ("function", "type")
    if is_declared and not trace.on("old") and all(each.file.is_code for each in trace.on("new")):
        matches = trace.change.search(trace.name)
        shown = {(each.file.path, each.number) for each in trace.on("new")}
        if matches and all(match[:2] in shown for match in matches) and trace.all_parsed:
            reason = f"{name} stands only in a comment"
            return against(message, mention.clause, "outcome", span, "symbol-absent", reason, line.cite())
    return None


def _removed(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    span, name, clause = span_with_verb(mention), trace.written, mention.clause
    if mention.token.kind == "assignment":
        span = (span[0], mention.token.start + len(name)) if span[0] < mention.token.start else span_of(mention)
    if found := trace.definition_only_on("old"):
        return supported(span, "symbol-removed", f"the definition of {name} is removed", found.cite())
    is_declared = mention.noun in ("function", "type") and not clause.having(*_PLACES) and clause.op == "remove"
    if line := trace.growth("old"):
        if is_declared and trace.definitions:
            kept = trace.definitions[0].cite()
            return against(message, clause, "doubt", span, "symbol-remains", f"{name} is still defined", kept)
        return supported(span, "symbol-removed", f"{name} stands on a removed line of code", line.cite())
    if clause.op != "remove" or any(line.side == "old" for line in trace.nearby):
        return _cited(message, mention, trace)
    if line := trace.growth("new"):
        return _removed_but_added(message, mention, trace, line)
    if not looks_like_code(mention.token, mention.noun) or not clause.firm:
        return None
    if found := trace.untouched_definition:
        reason = f"{name} is still defined, and is on no changed line"
        return against(message, clause, "witness", span, "symbol-remains", reason, found.cite())
    return _absent(message, mention, trace, "doubt") if trace.is_absent else None


def _removed_but_added(message: Message, mention: Mention, trace: Trace, line: Line) -> Finding | None:
    found = trace.definition_only_on("new")
    is_new = found and found.definition.kind not in ("key", "variable", "parameter")
    near = [each for each in line.file.hunks[line.hunk].added if abs(each.number - line.number) <= 3]
    if not is_new and any(_UNDOES.search(each.text) for each in (*near, *trace.on("new"))):
        return None
    reason = f"{trace.written} is added, not removed"
    evidence = (found or line).cite()
    return against(message, mention.clause, "witness", span_with_verb(mention), "symbol-opposite", reason, evidence)


def _edited(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    span, name, clause = span_of(mention), trace.written, mention.clause
    if not looks_like_code(mention.token, mention.noun) and not trace.lines and not trace.files:
        return None
    if elsewhere := _in_another_file(message, mention, trace):
        return elsewhere
    if line := next(iter(trace.in_code("new") or trace.in_code("old")), None):
        if mention.token.kind == "assignment":
            return None
        return supported(span, "symbol-edited", f"{name} stands on a changed line", line.cite())
    if line := trace.edit_inside:
        return supported(span, "symbol-edited", f"a line within {name} changes", line.cite())
    if not looks_like_code(mention.token, mention.noun) or not clause.firm or trace.nearby:
        return None
    if trace.is_absent:
        return _absent(message, mention, trace, "doubt")
    if clause.op in ("add", "remove", "edit", "move", "rename") and not mention.detached and trace.change.code_files:
        found = trace.untouched_definition
        if found and found.definition.kind in ("function", "method") and mention.role != "label":
            reason = f"no line of {name} changes"
            return against(message, clause, "doubt", span, "symbol-untouched", reason, found.cite())
    return None


def _in_another_file(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    return None


def _cited(message: Message, mention: Mention, trace: Trace) -> Finding | None:
    if mention.token.kind == "assignment" or mention.clause.op == "keep":
        return None
    if trace.in_code("new") and not trace.in_code("old") and mention.clause.op not in ("remove", "shed", "revert"):
        line = trace.in_code("new")[0]
        if looks_like_code(mention.token, mention.noun) and trace.is_surely_code(line):
            return supported(span_of(mention), "symbol-used", f"{trace.written} stands on a new line", line.cite())
    if mention.clause.firm and not trace.nearby and looks_like_code(mention.token, mention.noun):
        return _absent(message, mention, trace, None)
    return None


def _absent(message: Message, mention: Mention, trace: Trace, alone: Proof | None) -> Finding | None:
    """A name in neither tree. `alone` is what that proves when nothing in the change stands in for it."""
    span, name = span_of(mention), trace.written
    twin = namesake_of(trace.change, trace.name, message.text) if len(parts_of(trace.name)) > 1 else None
    if twin and twin.likeness < 0.5:
        twin = None
    if not (twin or alone) or not trace.is_absent:
        return None
    if twin and is_shorthand(trace.name, twin.name):
        return refused(span, "symbol-shorthand", f"{name} is in neither tree, but may be short for {twin.name}")
    if twin:
        reason, hint = f"{name} is in neither tree; the change has {twin.name}", f"did you mean {twin.name}?"
        evidence = (twin.line.cite(), trace.cite_absence())
        return against(message, mention.clause, "outcome", span, "symbol-misnamed", reason, *evidence, hint=hint)
    assert alone
    return against(
        message, mention.clause, alone, span, "symbol-absent", f"{name} is in neither tree", trace.cite_absence()
    )
