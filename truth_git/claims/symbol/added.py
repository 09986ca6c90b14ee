"""Whether a name that is said to be added really is."""

from __future__ import annotations

from truth_git.claims.claim import did_you_mean, proof_if
from truth_git.claims.finding import Finding
from truth_git.claims.symbol.claim import NameClaim
from truth_git.claims.symbol.member import judge_member
from truth_git.evidence.definitions import Defined, definitions_in
from truth_git.evidence.derived import may_be_in_data
from truth_git.evidence.paths import is_test
from truth_git.evidence.undoing import undoes
from truth_git.message.identifiers import looks_like_code


def judge_added(claim: NameClaim) -> Finding | None:
    trace = claim.trace
    if found := judge_member(claim, "new") or claim.judge_definition_on("new"):
        return found
    claim = claim.with_verb()
    if claim.mention.token.kind == "word":
        return _plain_word(claim)
    if found := claim.judge_opposite_on("old"):
        return found
    if trace.definition_only_on("new") or trace.may_move_unseen or (_may_be_old(claim) and not trace.lines):
        return None
    if existing := _edited_but_old(claim):
        return existing
    if (line := trace.growth("new")) and not (is_test(line.file.path) and _is_only_tested(claim)):
        is_only_a_use = trace.is_offered_before or (
            claim.is_about_a_definition and line.file.is_complete("new") is not None
        )
        is_only_a_use |= claim.mention.token.called and not claim.has_place and bool(trace.definitions)
        reason = f"{claim.name} stands on a new line of code"
        return None if is_only_a_use else claim.supported("symbol-added", reason, line.cite())
    if trace.on("new"):
        return None if trace.in_code("old") and trace.in_code("new") else _only_in_words(claim)
    if (line := trace.growth("old")) and all(each.side == "old" for each in trace.nearby):
        is_gone = trace.definition_only_on("old") or not undoes(line, trace.name)
        # What is added to one module may be taken from another.
        proof = proof_if(is_gone and not ("to" in claim.clause.words and claim.trace.definition_in_tree))
        return claim.against(proof, "symbol-opposite", f"{claim.name} is removed, not added", line.cite())
    return _on_no_line(claim) if claim.is_firm and claim.looks_like_code else None


def _may_be_old(claim: NameClaim) -> bool:
    """Docs take up what the code has long had, and an instance is created of a class that is old."""
    is_docs_only = bool(claim.change.text_files) and not claim.change.code_files
    return is_docs_only or claim.clause.lemma == "create" or any(word.startswith("doc") for word in claim.clause.words)


def _is_only_tested(claim: NameClaim) -> bool:
    """Tests call old functions as well as new ones."""
    in_tests = [is_test(line.file.path) for line in claim.trace.in_code("new")]
    has_source = any(not is_test(file.path) for file in claim.change.code_files)
    return claim.is_function and has_source and all(in_tests) and "test" not in claim.clause.sentence.text.lower()


def _is_qualified(claim: NameClaim) -> bool:
    """In "define X only when...", it is the condition around the definition that is new."""
    return claim.clause.is_conditional or not {"only", "back", "short", "alias"}.isdisjoint(claim.clause.words)


def _existed(claim: NameClaim, found: Defined, rival: Defined | None, *, is_proved: object) -> Finding | None:
    hint = did_you_mean(rival and rival.definition.name)
    return claim.against(
        proof_if(is_proved), "symbol-existed", f"{claim.name} was already defined", found.cite(), hint=hint
    )


def _plain_word(claim: NameClaim) -> Finding | None:
    """In "a login function" the word may only describe it, so it counts only where something has just that name."""
    trace = claim.trace
    if trace.on("new"):
        return None
    if gone := trace.definition_only_on("old"):
        return claim.against("witness", "symbol-opposite", f"{claim.name} is removed, not added", gone.cite())
    old = next((each for each in trace.definitions if each.sort == claim.mention.noun), None)
    rival = old and not trace.nearby and not trace.edit_inside and claim.stand_in("new", old)
    return _existed(claim, old, rival, is_proved=False) if old and rival else None


def _edited_but_old(claim: NameClaim) -> Finding | None:
    """The name stands in a changed file, but its definition there is the old one."""
    trace, mention = claim.trace, claim.mention
    is_flag = mention.token.kind == "flag"
    is_field = mention.noun == "member" and any(word.startswith("field") for word in claim.clause.words)
    is_called = mention.token.called and (mention.noun == "function" or not claim.has_place)
    # A stub that gets its body is implemented.
    if not (claim.is_about_a_definition or is_field or is_flag or is_called) or claim.clause.lemma == "implement":
        return None
    standing = trace.definitions
    earlier = [found for file in {each.file for each in standing} for found in definitions_in(file, "old", trace.name)]
    sorts = ("field",) if is_field else ("function", "type", "flag")
    if (
        not standing
        or len(standing) > len(earlier)
        or not all(claim.owns(each) and each.sort in sorts for each in standing)
    ):
        return None
    old = standing[0]
    rival = claim.stand_in("new", old)
    may_be_a_use = trace.growth("new") or (not rival and (trace.lines or is_flag))
    if may_be_a_use and not claim.is_about_a_definition:
        return None
    # A stub that gets its body, or a function where there was a macro, may be called new.
    is_remade = (
        old.is_mostly_rewritten or bool(trace.edit_inside and old.sort == "type") or old.definition.kind == "macro"
    )
    # "Add a `stop()` callback" gives an old function something new.
    is_remade |= bool(trace.edit_inside and claim.clause.words[-1] in ("callback", "interface", "hook"))
    is_proved = (rival or mention.token.called or not trace.edit_inside) and not is_remade and not _is_qualified(claim)
    return _existed(claim, old, rival, is_proved=is_proved)


def _only_in_words(claim: NameClaim) -> Finding | None:
    """The name is on added lines, but none of them adds it to the code."""
    trace, mention, lines = claim.trace, claim.mention, claim.trace.on("new")
    # Adding `x` to the manual is told in the same words as adding it to the program.
    if not claim.change.code_files or claim.message.type in ("doc", "docs"):
        is_new = len(lines) > len(trace.on("old")) and not mention.noun
        reason = f"{claim.name} is written about"
        return claim.at(mention.token.span).supported("symbol-documented", reason, lines[0].cite()) if is_new else None
    is_declared = claim.is_function or mention.noun == "type"
    is_unused = not trace.in_code("new") or _is_only_tested(claim)
    old = trace.definition_in_tree if is_declared and not claim.has_place and is_unused else None
    if old and (rival := claim.stand_in("new", old)):
        return _existed(claim, old, rival, is_proved=claim.clause.lemma != "implement")
    is_about_comments = any(word.startswith(("comment", "doc", "todo", "note")) for word in claim.clause.words)
    if is_about_comments or not claim.looks_like_code or (claim.has_place and not is_declared):
        return None
    # An interface is implemented without being named, in some languages.
    if claim.clause.lemma == "implement" and mention.noun == "type":
        return None
    if not trace.stands_only_in_new_comments:
        return None
    # A directive to a tool lives in a comment.
    is_a_directive = any("@" in line.text or f"{trace.name}:" in line.text for line in lines)
    is_a_directive |= mention.token.kind == "flag" or claim.name.isupper()
    proof = proof_if(not is_a_directive, "outcome")
    return claim.against(proof, "symbol-absent", f"{claim.name} stands only in a comment", lines[0].cite())


def _on_no_line(claim: NameClaim) -> Finding | None:
    trace, mention, words = claim.trace, claim.mention, claim.clause.words
    if found := trace.untouched_definition:
        reason = f"{claim.name} was already defined, and is on no changed line"
        # A plain word is defined somewhere in most trees.
        is_word = claim.name.isalpha() and claim.name.islower() and not (mention.noun or mention.token.called)
        # An argument is added to a call without its name, and an option is implemented long after it is declared.
        is_unwritten = found.sort == "parameter" or claim.clause.lemma == "implement" or _is_qualified(claim)
        # What exists may be added to a list, or to what is supported, without its name.
        rival = claim.stand_in("new", found)
        proof = proof_if((claim.is_exact or mention.noun or rival) and not (is_word or is_unwritten))
        hint = did_you_mean(rival and rival.definition.name)
        return claim.against(proof, "symbol-existed", reason, found.cite(), hint=hint)
    is_exact = (
        mention.noun
        or mention.token.called
        or mention.token.kind == "flag"
        or ("missing" in words and "_" in claim.name)
    )
    # A parameter can be added without its name, and a property by a parent project.
    if (
        not is_exact
        or not looks_like_code(mention.token)
        or any(word.startswith(("param", "propert")) for word in words)
    ):
        return None
    if not trace.is_on_no_changed_line or trace.edit_inside or trace.is_absent or claim.clause.names_a_means:
        return None
    proof = proof_if(not may_be_in_data(claim.change, trace.name))
    return claim.against(proof, "symbol-untouched", f"{claim.name} is on no changed line", trace.cite_no_line())
