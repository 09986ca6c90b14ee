"""How many call sites, comments, functions or routes change. Each needs a changed line, at the least."""

from __future__ import annotations

from truth_git.claims.claim import Claim, proof_if
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.files import SIDES
from truth_git.evidence.names import Trace
from truth_git.evidence.orphans import touched_definitions
from truth_git.evidence.places import changed_file_named
from truth_git.evidence.routes import Routes
from truth_git.message.counts import Count


def judge_count(claim: Claim, count: Count, change: Change) -> Finding | None:
    clause = count.clause
    file = changed_file_named(change, count.path_before) if count.word_before == "(" else None
    is_reached = count.is_object or (clause.word is not None and count.word_before in ("at", "in", "to", "across"))
    if not (file or is_reached) or not clause.is_a_change or count.is_shifted or change.unreadable:
        return None
    if count.noun in ("route", "endpoint"):
        return _routes(claim, count, change) if count.is_object and clause.op in ("add", "remove") else None
    if count.noun in ("function", "method", "helper", "class"):
        return _definitions(claim, count, change)
    files = [file] if file else change.text_files
    between = clause.tokens[count.at + 1 : count.at + 1 + len(count.modifiers)]
    if count.is_object and (names := [token.text for token in between if token.kind == "name"]):
        return _uses(claim, count, Trace(change, names[-1]))
    hunks = [hunk for each in files for hunk in each.hunks]
    if count.number == len(hunks):
        return claim.supported("sites-counted", f"{len(hunks)} places change", files[0].cite())
    most = sum(max(len(hunk.added), len(hunk.removed)) for hunk in hunks)
    if count.number <= most or not files:
        return None
    # Calls and references are also counted at run time.
    proof = proof_if(file or count.noun in ("site", "comment", "occurrence"))
    return claim.against(proof, "sites-miscounted", f"only {most} lines change", files[0].cite())


def _uses(claim: Claim, count: Count, trace: Trace) -> Finding | None:
    """ "Remove four `unwrap()` calls"."""
    removed, added = (sum(line.text.count(trace.name) for line in trace.in_code(side)) for side in SIDES)
    if count.number in (removed, added) and count.clause.op != ("add" if count.number == removed else "remove"):
        return claim.supported("sites-counted", f"{trace.name} changes in {count.number} places", trace.lines[0].cite())
    if not 0 < max(removed, added) < 0.9 * count.number:
        return None
    reason = f"{trace.name} changes in only {max(removed, added)} places"
    # Calls are also counted at run time.
    return claim.against(proof_if(max(removed, added) > 1), "sites-miscounted", reason, trace.lines[0].cite())


def _definitions(claim: Claim, count: Count, change: Change) -> Finding | None:
    """No more can change than the diff reaches into."""
    op = count.clause.op
    touched = touched_definitions(change, "type" if count.noun == "class" else "function")
    # A diff shows one of two definitions that change places as standing still.
    if not touched or count.clause.lemma in ("sort", "reorder", "move"):
        return None
    is_whole = count.is_object and (op in ("add", "remove") or count.clause.lemma == "extract")
    meant = (
        [each for each in touched if each.found.side == ("old" if op == "remove" else "new") and each.is_whole]
        if is_whole
        else touched
    )
    if count.number == len(meant):
        return claim.supported("sites-counted", f"{len(meant)} definitions change", meant[0].found.cite())
    if is_whole and 1 < len(meant) < count.number and count.noun != "class" and len(touched) <= 2 * len(meant):
        reason = f"{len(meant)} definitions {'go' if op == 'remove' else 'are new'}"
        return claim.against(
            proof_if(count.noun != "method" or op == "remove"), "sites-miscounted", reason, meant[0].found.cite()
        )
    if count.number <= len(touched):
        return None
    # A method is as often a way of doing something, and a fix may reach functions through a helper.
    is_direct = count.is_object and op != "fix" and not (op == "add" and count.noun == "method")
    if not is_direct and count.number <= sum(len(file.hunks) for file in change.code_files):
        return None
    reason = f"the change reaches into only {len(touched)}"
    return claim.against(proof_if(is_direct), "sites-miscounted", reason, touched[0].found.cite())


def _routes(claim: Claim, count: Count, change: Change) -> Finding | None:
    adds = count.clause.op == "add"
    routes = Routes(change, "").only_on("new" if adds else "old")
    if not routes:
        return None
    reason = f"{len(routes)} routes are {'added' if adds else 'removed'}"
    if count.number == len(routes):
        return claim.supported("sites-counted", reason, routes[0].cite())
    # One line can register several: each method, or a whole resource.
    is_more = count.number > sum(max(1, len(route.methods)) for route in routes)
    return claim.against("doubt", "sites-miscounted", reason, routes[0].cite()) if is_more else None
