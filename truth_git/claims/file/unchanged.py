"""A file that should have changed, and did not."""

from __future__ import annotations

import re
from posixpath import basename, dirname

from truth_git.claims.claim import Proof, did_you_mean, proof_if, to_stage
from truth_git.claims.file.claim import FileClaim
from truth_git.claims.finding import Finding
from truth_git.evidence.namesakes import likeness
from truth_git.evidence.paths import is_changelog, is_ci, is_data, is_makefile, is_project_page, is_source, is_test
from truth_git.evidence.slips import is_slip_for
from truth_git.evidence.spelling import fold
from truth_git.report import Evidence


def judge_unchanged(claim: FileClaim, proof: Proof) -> Finding | None:
    place = claim.place
    if not claim.is_firm or _is_done_at_run_time(claim) or place.in_tree is None or _may_mean_another(claim):
        return None
    # A changelog that repeats the claim is no excuse for it, but a link that is put right is.
    is_only_repeated = claim.change.code_files and all(is_changelog(line.file.path) for line in place.written_on)
    # A build file lists a source by its object file, or by a pattern.
    is_listed = (
        claim.clause.op == "add"
        and bool(claim.change.files)
        and all(is_makefile(file.path) for file in claim.change.files)
    )
    if (place.written_on and not is_only_repeated) or is_data(place.name) or (is_listed and not place.staging_hint()):
        proof = "doubt"
    staging_hint = to_stage(place.staging_hint())
    if not (staging_hint or _has_a_witness(claim)):
        proof = "doubt"
    hint = staging_hint or did_you_mean(claim.stand_in)
    if place.in_tree:
        reason = f"{place.in_tree[0] if len(place.in_tree) == 1 else place.path} does not change"
        return claim.against(proof, "file-untouched", reason, place.cite_absence(), hint=hint)
    is_added = claim.clause.op == "add" and claim.mention.role == "object"
    is_in_changed_folder = "/" in place.path and dirname(place.path) in claim.change.folders
    if not (hint or is_in_changed_folder or (is_added and claim.clause.word)):
        return None
    is_slip = claim.stand_in and _is_slip_for(place.name, basename(claim.stand_in))
    # With no new file in its stead, what is moved may have left for another repository.
    has_left = claim.clause.op == "move" and all(
        file.status in ("edited", "deleted") and len(file.added) < 3 for file in claim.change.files
    )
    # What is in neither tree may have been deleted from a draft, or from the disk.
    has_left |= claim.clause.op == "remove" and not (claim.stand_in and not claim.change.exists("new", claim.stand_in))
    if not staging_hint and (is_slip or has_left or claim.change.search(place.name) != []):
        proof = "doubt"
    elif proof == "witness" and claim.clause.op != "remove":
        proof = "outcome"
    return claim.against(proof, "file-absent", f"{place.path} is not in the commit", place.cite_absence(), hint=hint)


def _has_a_witness(claim: FileClaim) -> bool:
    """Programs read and write settings and documents of any name, and people misremember what a file is called."""
    place, change = claim.place, claim.change
    has_program = any(is_source(file.path) and not is_test(file.path) for file in change.files)
    # In a list of new tests, each label says what they cover.
    if claim.is_tested_or_documented and claim.clause.lead and "test" in claim.clause.lead.sentence.text.lower():
        return False
    if place.in_tree:
        is_ours = is_source(place.name) or is_project_page(place.in_tree[0])
        return is_ours or not has_program or bool(claim.stand_in) or claim.is_listed_with_changed_files
    if claim.stand_in:
        return not (change.exists("old", claim.stand_in) and change.exists("new", claim.stand_in))
    return claim.clause.op == "add" and (is_source(place.name) or not change.code_files)


def _is_a_name_in_code(claim: FileClaim) -> bool:
    """`response.json` is a method, and `log.level.sql` a key."""
    if claim.place.in_tree or not re.fullmatch(r"[\w-]+(?:[./][\w-]+)+", claim.place.path):
        return False
    *_, owner, member = re.split("[./]", claim.place.path)
    added = [line.code for file in claim.change.code_files if fold(owner) in file.folded_text for line in file.added]
    declared = re.compile(rf"(?<![\w./-]){re.escape(member)}\??[(:]")
    return any(map(declared.search, added))


def _is_done_at_run_time(claim: FileClaim) -> bool:
    """A tool edits files of its users, and its own repository has some of the same names."""
    clause = claim.clause
    is_the_users = not {"'s", "target", "their"}.isdisjoint(clause.words)
    is_guarded = clause.has_condition and not is_source(claim.place.name) and bool(claim.change.code_files)
    return clause.is_recurring or (is_the_users and not is_source(claim.place.name)) or is_guarded


def _is_slip_for(name: str, meant: str) -> bool:
    """Mistyped, in another case, or cut short."""
    stem = name.rpartition(".")[0].lower()
    return is_slip_for(name.lower(), meant.lower()) or (len(stem) > 3 and meant.lower().startswith(stem))


def _may_mean_another(claim: FileClaim) -> bool:
    """Whether the name may be that of a changed file spelled otherwise, or of a file that the program handles."""
    place = claim.place
    if place.lookalike or claim.is_said_to_lie_outside or place.points_to_a_change or _is_a_name_in_code(claim):
        return True
    # "Three.js" is a package, and the "Button.tsx styles" are in Button.module.css.
    stem = fold(place.name.partition(".")[0])
    if place.name.endswith(".js") and any(stem in file.folded_patch for file in claim.change.manifests):
        return True
    # An attribute on `mod cli;` acts on all of cli.rs.
    holders = (file for file in claim.change.code_files if file.suffix == "rs" and place.name.endswith(".rs"))
    below = (file.line("new", line.number + 1) for file in holders for line in file.added if "#[" in line.text)
    if any(f"mod {place.name[:-3]};" in line.text for line in below):
        return True
    # What is tidied or regenerated shows in go.sum, or in user.pb.go.
    shows_beside_it = (
        not claim.mention.head or place.name == "go.mod" or claim.clause.lemma in ("regenerate", "rebuild")
    )
    if shows_beside_it and any(fold(basename(file.path)).startswith(f"{stem}.") for file in claim.change.files):
        return True
    if (not place.in_tree and place.fits_a_new_pattern) or _is_left_to_a_job(claim):
        return True
    # A file that is deleted for having been moved leaves no trace at the other end.
    if claim.clause.op == "move" and any(place.resembles(file.path) for file in claim.change.files):
        return True
    # A program does not write its own source, though a script may.
    is_own_source = bool(place.in_tree) and is_source(place.name)
    if place.handled_by_code and not (is_own_source and (claim.mention.is_object or claim.stand_in)):
        return True
    is_a_place = claim.mention.role in ("to", "in", "label") and bool(place.in_tree)
    return bool(place.written_on) and (not is_a_place or any(line.file.is_code for line in place.written_on))


def _is_left_to_a_job(claim: FileClaim) -> bool:
    """ "Update CHANGELOG.md on release", in a change to nothing but workflows."""
    is_timed = claim.clause.is_conditional or not {"on", "automatically"}.isdisjoint(claim.clause.words)
    return is_timed and bool(claim.change.files) and all(is_ci(file.path) for file in claim.change.files)


def judge_misnamed(claim: FileClaim) -> Finding | None:
    """In any role: no such file anywhere, while a new one of nearly that name goes unmentioned."""
    place = claim.place
    twin = claim.stand_in if place.is_file else None
    if not twin or claim.change.exists("old", twin):
        return None
    alike = likeness(place.name.rpartition(".")[0], basename(twin).rpartition(".")[0])
    is_beside_it = dirname(twin) == dirname(place.path) != "" and (alike or claim.clause.firm)
    if not (alike >= 0.5 or is_beside_it or _is_said_to_be_created(claim)):
        return None
    # "A ci.yml example" is an example-ci.yml.
    if basename(twin).endswith(place.name.lstrip(".")):
        return None
    if place.in_tree != [] or place.lookalike or place.written_on or claim.change.search(place.name) != []:
        return None
    reason, evidence = f"{place.path} is not in the commit, which adds {twin}", (Evidence(twin), place.cite_absence())
    proof = proof_if(not any(_is_slip_for(place.name, basename(file.path)) for file in claim.change.files), "outcome")
    return claim.in_any_clause().against(proof, "file-absent", reason, *evidence, hint=did_you_mean(twin))


def _is_said_to_be_created(claim: FileClaim) -> bool:
    mention, clause = claim.mention, claim.clause
    if clause.previous and not clause.word and mention.index == 0:
        clause = clause.previous
    is_added = clause.op == "add" and mention.role in ("object", "cited", "subject") and not mention.detached
    return clause.firm and (mention.role == "label" or (is_added and clause.form != "s"))
