"""A file that is said to be edited, or to be where something happens."""

from __future__ import annotations

from truth_git.claims.claim import Proof, did_you_mean, proof_if
from truth_git.claims.file.claim import FileClaim
from truth_git.claims.file.unchanged import judge_misnamed, judge_unchanged
from truth_git.claims.finding import Finding
from truth_git.evidence.files import FileChange
from truth_git.evidence.names import Trace
from truth_git.evidence.orphans import MOST_FILES
from truth_git.evidence.paths import is_changelog, is_prose, is_source, is_test
from truth_git.evidence.places import Place
from truth_git.evidence.spelling import fold, stems_of
from truth_git.message.languages import english
from truth_git.message.statement import PLACES
from truth_git.message.tokens import span_over
from truth_git.message.vocabulary import noun_of, singular

_CHANGES = ("add", "remove", "shed", "edit", "rename", "move", "replace", "set", "raise", "lower")
_LEAVES_AS_IT_IS = frozenset(english.LEAVES_AS_IT_IS.split())
_SYMPTOMS = frozenset(english.SYMPTOMS.split())
_ON_THE_PAGE = frozenset(english.ON_THE_PAGE.split())


def judge_place(claim: FileClaim) -> Finding | None:
    mention, place = claim.mention, claim.place
    is_cited = mention.role in ("cited", "with") or (mention.role == "subject" and claim.clause.op != "now")
    if place.changed:
        is_new = place.is_file and place.changed[0].status == "added"
        return _changed(claim) if is_new or not is_cited else None
    proof = _proof_if_unchanged(claim) if place.is_file and not is_cited else None
    if (
        proof != "witness"
        and place.is_file
        and not is_cited
        and (_is_odd_place_out(claim) or _is_put_in_another(claim))
    ):
        proof = "witness"
    if not proof and _is_where_the_deed_is_done(claim):
        proof = "doubt"
    found = judge_unchanged(claim, proof) if proof else None
    return found if found and found.verdict == "contradicted" else judge_misnamed(claim) or found


def _changed(claim: FileClaim) -> Finding | None:
    mention, clause, file = claim.mention, claim.clause, claim.place.changed[0]
    reason = f"{file.path} is {file.status}"
    if other := _better_described(claim):
        reason = f"these words fit the change to {other.path}, not to {file.path}"
        return claim.against("doubt", "file-elsewhere", reason, other.cite(), hint=did_you_mean(other.path))
    if clause.words[0] in ("no", "not", "without") or _is_put_elsewhere(claim):
        return None
    adds, removes = (clause.op, mention.role) == ("add", "to"), (clause.op, mention.role) == ("remove", "from")
    if clause.op == "move" and file.patch and mention.role in ("from", "to") and file.status == "edited":
        gains = len(file.added) - len(file.removed)
        return claim.supported("file-edited", reason, file.cite()) if (gains > 0) == (mention.role == "to") else None
    if not (adds or removes) or not clause.word or mention.detached or len(claim.place.changed) > 1:
        return claim.supported("file-edited", reason, file.cite())
    with_verb = claim.at(span_over(clause.word, mention.token))
    if file.patch and not file.is_data and not file.changed("new" if adds else "old"):
        # Code can take a thing away by gaining a filter, and offer one by losing a guard. A plain list cannot.
        is_code = is_source(file.path) or file.suffix in ("yml", "yaml", "toml", "json")
        proof = proof_if(not is_code and not clause.having("object"))
        return with_verb.against(
            proof, "file-opposite", f"{file.path} only {'loses' if adds else 'gains'} lines", file.cite()
        )
    return (claim if clause.object_phrase else with_verb).supported("file-edited", reason, file.cite())


def _better_described(claim: FileClaim) -> FileChange | None:
    """Another changed file whose lines hold the words of the clause, where those of the named one hold none."""
    mention, place = claim.mention, claim.place
    deed = claim.clause.following if mention.role == "label" and not claim.clause.op else claim.clause
    if not (deed and deed.firm and place.is_file and len(place.changed) == 1 and place.changed[0].patch):
        return None
    if len(claim.change.files) > MOST_FILES or sum(each.token.kind == "path" for each in claim.clause.mentions) > 1:
        return None
    said = (token for token in deed.tokens if token.kind in ("word", "name", "quote") and token is not deed.word)
    stems = {each for token in said if not (token.grammar or noun_of(token.low)) for each in stems_of(token.text)}
    stems = {each for each in stems if len(each) > 3} - stems_of(place.changed[0].path)
    held = {file: sum(each in file.folded_patch for each in stems) for file in claim.change.text_files}
    rivals = (file for file in held if not is_changelog(file.path) and is_test(file.path) <= is_test(place.path))
    best = max(rivals, key=held.__getitem__, default=None)
    is_better = best and not held.get(place.changed[0], 1) and held[best] >= max(2, 0.7 * len(stems))
    return best if is_better else None


def _is_put_elsewhere(claim: FileClaim) -> bool:
    """That the file changes does not bear out "a.py: use X", if it is only another file that gets X."""
    clause = claim.clause.following if claim.mention.role == "label" and not claim.clause.op else claim.clause
    is_placed = clause and claim.mention.role in ("label", *PLACES) and len(claim.place.changed) == 1
    tokens = clause.tokens if clause and is_placed and claim.place.is_file else []
    names = [token.text for token in tokens if token.kind == "name" or (token.text.isupper() and len(token.text) > 4)]
    file, traces = claim.place.changed[0], [Trace(claim.change, name) for name in names[:3]]
    if not traces or not traces[0].lines or any(line.file is file for trace in traces for line in trace.nearby):
        return False
    line = traces[0].edit_inside if file in traces[0].files else None
    return line is None or line.file is not file


def _proof_if_unchanged(claim: FileClaim) -> Proof | None:
    """What it proves if a file in this role does not change."""
    mention, clause, name = claim.mention, claim.clause, claim.place.name
    if mention.role == "label":
        return _proof_of_label(claim)
    if clause.op not in ("", "now", "bring") and mention.head and _is_listed_with_changed_files(claim):
        return "witness"
    if mention.is_object and clause.op in ("edit", "rename", "move", "replace"):
        return "witness"
    if claim.is_tested_or_documented:
        return None
    if not clause.op:
        return "doubt" if mention.role == "in" and mention.head and (clause.siblings or clause.is_in_subject) else None
    if mention.role == "object":
        # "Update README.md headings" is about the file, but "update setup.cfg example" may be about anyone's.
        is_owner = mention.index == 1 and (is_prose(name) or is_source(name))
        is_suspect = clause.op == "fix" or (is_owner and clause.op in ("add", "other"))
        return "witness" if clause.op == "edit" and is_owner else "doubt" if is_suspect else None
    if not mention.head:
        return None
    if mention.role == "subject":
        # A script does something new when what it calls changes. A document does not.
        return proof_if(is_prose(name) and "now" not in clause.words[: mention.index])
    return _proof_of_in(claim) if mention.role == "in" else _proof_of_to_or_from(claim)


def _is_where_the_deed_is_done(claim: FileClaim) -> bool:
    """Whatever the verb, a file that the opening words act on, or in, is expected to change."""
    mention, clause = claim.mention, claim.clause
    if not (claim.place.is_file and claim.leads and claim.sentence.stance == "asserted") or mention.aside:
        return False
    if clause.op == "keep" or clause.lemma in _LEAVES_AS_IT_IS or claim.is_tested_or_documented:
        return False
    if mention.role == "label":
        return clause.is_in_subject or claim.is_listed_with_changed_files
    is_owner = mention.role == "cited" and clause.op == "fix" and clause.words[mention.index - 1] in ("of", "for")
    is_acted_on = mention.role in ("object", "in", "to") or is_owner
    return is_acted_on and bool(clause.opens_with_verb or clause.is_in_subject) and bool(claim.place.in_tree)


def _is_put_in_another(claim: FileClaim) -> bool:
    """ "Check `limit` in a.py", where a.py has no `limit` and another file gets one."""
    mention, clause, place = claim.mention, claim.clause, claim.place
    is_placed = mention.role in ("in", "to") and mention.head and clause.firm and clause.opens_with_verb
    names = [each.text for each in clause.having("object") if each.token.kind in ("name", "flag")]
    if not (is_placed and names and is_source(place.name) and claim.stand_in) or claim.is_tested_or_documented:
        return False
    if not place.in_tree or len(place.in_tree) > 1 or not _SYMPTOMS.isdisjoint(map(singular, clause.words)):
        return False
    text, traces = (
        claim.change.unchanged_file(place.in_tree[0]).folded_text,
        [Trace(claim.change, each) for each in names],
    )
    return all(each.growth("new") and fold(each.name) not in text for each in traces)


def _is_odd_place_out(claim: FileClaim) -> bool:
    """Whether it is the odd one out in a list of places that do change."""
    mention, change = claim.mention, claim.change
    deed = claim.clause.following if mention.role == "label" and not claim.clause.op else claim.clause
    is_placed = mention.role in ("label", "in") or (mention.role == "to" and deed and deed.op in ("add", "other"))
    if not (deed and deed.firm and deed.opens_with_verb and is_placed and mention.head):
        return False
    if claim.is_tested_or_documented or not _SYMPTOMS.isdisjoint(map(singular, deed.words)):
        return False
    paths = [each for each in claim.clause.having(mention.role) if each.token.kind == "path"]
    if len(paths) > 1:
        is_a_list = all(claim.clause.tokens[each.index - 1].grammar == "and" for each in paths[1:])
        return is_a_list and all(Place(change, each.text).changed for each in paths if each is not mention)
    siblings = _labels_of_siblings(claim) if mention.role == "label" else []
    return bool(siblings) and all(siblings)


def _labels_of_siblings(claim: FileClaim) -> list[bool]:
    """For each other entry of its list that is labelled with a file, whether that file changes."""
    siblings = (sibling for sibling in claim.clause.siblings[:40] if sibling is not claim.clause)
    labels = (label for sibling in siblings for label in sibling.having("label")[:1])
    return [bool(Place(claim.change, label.text).changed) for label in labels if label.token.kind == "path"]


def _proof_of_in(claim: FileClaim) -> Proof | None:
    """A fault shows in one file and is often mended in another. A typo, and all of a document, is where it shows."""
    clause = claim.clause
    words = clause.words[: claim.mention.index]
    is_on_the_page = not _ON_THE_PAGE.isdisjoint(words[1:]) or is_prose(claim.place.name)
    if clause.op in _CHANGES:
        return proof_if(is_on_the_page or not claim.mention.detached)
    if clause.op == "fix":
        return proof_if(is_on_the_page)
    is_order = clause.form != "ing" and clause.opens_with_verb and not claim.mention.detached
    return proof_if(is_on_the_page) if is_order and clause.lemma not in ("follow", "mirror", "match") else None


def _proof_of_to_or_from(claim: FileClaim) -> Proof | None:
    clause = claim.clause
    if claim.mention.detached:
        return None
    if claim.mention.role == "to":
        # What moves to a file that has it already leaves no trace there.
        arrives = any(len(file.added) > len(file.removed) or file.status == "moved" for file in claim.change.files)
        return proof_if(clause.op != "move" or arrives) if clause.op in ("add", "move", "edit") else None
    if clause.op == "move":
        # What is extracted may for now be only copied.
        return proof_if(any(len(file.removed) > 3 and is_source(file.path) for file in claim.change.files))
    return "witness" if clause.op in ("remove", "shed") or clause.lemma == "trim" else None


def _proof_of_label(claim: FileClaim) -> Proof | None:
    """A list whose other entries are changed files is a list of changes."""
    clause = claim.clause
    others = _labels_of_siblings(claim)
    if len(others) >= 2 and sum(others) < 0.6 * len(others):
        return None
    # In a list of failing tests, each label says what was mended, and not where.
    if is_test(claim.place.path) and "fail" in claim.message.subject:
        return "doubt"
    if not claim.mention.noun or clause.op or not claim.is_tested_or_documented:
        says_so = clause.op or (clause.following and clause.following.op in _CHANGES)
        is_area = clause.is_in_subject and clause.tokens[-1].low == ":"
        # "build.sh: fix the output" names where the fault shows. A document is its own place.
        if is_area and not says_so:
            return proof_if(is_prose(claim.place.name))
        return proof_if(says_so or 2 <= sum(others) >= 0.75 * len(others)) if says_so or clause.following else None
    return None


def _is_listed_with_changed_files(claim: FileClaim) -> bool:
    """ "Fix a.py, b.py and c.py", where the others all change."""
    mention = claim.mention
    listed = [each for each in claim.clause.having(mention.role) if each.token.kind == "path"]
    return len(listed) > 2 and claim.is_listed_with_changed_files
