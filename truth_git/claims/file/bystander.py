"""A file that does not change, named where the text leaves out just one that does."""

from __future__ import annotations

from posixpath import basename, dirname, join

from truth_git.claims.claim import did_you_mean
from truth_git.claims.file.claim import FileClaim
from truth_git.claims.finding import Finding
from truth_git.message.languages import english

_AS_IT_STANDS = frozenset(english.AS_IT_STANDS.split())


def judge_bystander(claim: FileClaim) -> Finding | None:
    place, change, mention, clause = claim.place, claim.change, claim.mention, claim.clause
    if not place.is_file or not claim.stand_in or claim.sentence.stance != "asserted":
        return None
    if (
        claim.is_tested_or_documented
        or not _AS_IT_STANDS.isdisjoint((*clause.words, *(clause.previous or clause).words))
        or ":" in mention.text
    ):
        return None
    twin, hint = claim.stand_in, did_you_mean(claim.stand_in)
    is_beside_it = change.exists("new", path := join(dirname(twin), place.name)) and place.names(path)
    is_sole = sum(basename(file.path) not in claim.message.text for file in change.text_files) == 1
    comes_or_goes = not (change.exists("old", twin) and change.exists("new", twin))
    if (
        not ((is_beside_it and is_sole) or comes_or_goes)
        or place.written_on
        or place.handled_by_code
        or place.lookalike
    ):
        return None
    if is_beside_it and is_sole:
        reason = f"{path} does not change, but {twin} does"
        return claim.suspected("file-untouched", reason, place.cite_absence(), hint=hint)
    if place.in_tree != [] or change.search(place.name) != []:
        return None
    return claim.suspected("file-absent", f"{place.path} is in neither tree", place.cite_absence(), hint=hint)
