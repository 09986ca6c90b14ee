"""How many files change."""

from __future__ import annotations

from truth_git.claims.claim import Claim, proof_if
from truth_git.claims.finding import Finding
from truth_git.evidence.change import Change
from truth_git.evidence.paths import is_makefile, is_snapshot
from truth_git.evidence.totals import cite_size, file_totals
from truth_git.message.counts import Count


def judge_count(claim: Claim, count: Count, change: Change) -> Finding | None:
    clause, number = count.clause, count.number
    is_passive = count.word_after in ("are", "were") and clause.op == "edit"
    is_summary = is_passive or count.word_after in ("changed", "modified", "touched", "updated")
    is_spread = count.word_before in ("across", "in", "from") and (clause.is_a_change or "lines" in clause.words)
    is_a_year = count.word_before != clause.lemma and 1990 <= number <= 2040
    if is_a_year or not (is_summary or is_spread or (count.is_object and clause.is_a_change)) or count.is_shifted:
        return None
    files = [file for file in change.files if count.noun != "snapshot" or is_snapshot(file.path)]
    totals = file_totals(files)
    status = {"add": "added", "remove": "deleted", "move": "moved"}.get(clause.op) if count.is_object else None
    whole = sum(file.status in (status, "moved") for file in files)
    if status and 1 < whole < number and count.word_after not in ("to", "from"):
        reason = f"{whole} files are {status}"
        return claim.against("witness", "files-miscounted", reason, cite_size(change), hint=f"write {whole}")
    if number == len(files) or (number in totals and (count.modifiers or count.is_object)):
        return claim.supported("files-counted", f"{number} files change", cite_size(change))
    if count.noun == "module":
        return None
    # A move may be counted as two files.
    if files and number > len(files) + sum(file.status == "moved" for file in files):
        # "Remove 8 temporary files" may be what the program does.
        is_behaviour = (
            count.is_object and clause.op not in ("add", "edit") and all(file.status == "edited" for file in files)
        )
        # "Add 3 files to the archive" is about the entries of a list.
        has_list = count.word_after in ("to", "from") or all(is_makefile(file.path) for file in files)
        is_listed = count.is_object and has_list and all(file.status == "edited" for file in files)
        # One setting or script can act on many files.
        is_behaviour |= len(files) == 1 and not clause.is_in_subject and (is_spread or clause.form == "s")
        proof = proof_if(not is_behaviour and not is_listed)
    elif number < len(files) and number not in totals and _is_the_total(count, is_summary=is_summary):
        proof = "doubt"
    else:
        return None
    reason = f"{len(files)} {count.noun}{' changes' if len(files) == 1 else 's change'}"
    return claim.against(proof, "files-miscounted", reason, cite_size(change), hint=f"write {len(files)}")


def _is_the_total(count: Count, *, is_summary: bool) -> bool:
    is_net = "lines" in count.clause.words and "net" in count.clause.sentence.text.lower()
    return is_net or (is_summary and not count.modifiers and count.at == 0)
