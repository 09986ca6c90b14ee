"""What sets a reply apart from a commit message: it cites, advises, explains and owns up, as well as reports."""

from __future__ import annotations

import os
import re
from typing import Literal

from truth_git.message.reader import Message
from truth_git.message.sentence import Sentence

Voice = Literal[
    # The agent says that it did this.
    "own",
    # Someone did this, or it is so now.
    "report",
    # An order or the present tense: a report in a list of changes, and elsewhere advice or an explanation.
    "terse",
    # It takes a claim back, or repeats another's.
    "admission",
]

_CITATION = r"【[^】\n]{1,300}】|(?<=\w)#L\d+(?:C\d+)?(?:-L?\d+(?:C\d+)?)?"
_PADDING = (
    r"(?i)\b(?:successfully|(?:went|gone) ahead and|as (?:you )?(?:requested|asked|suggested|discussed),?"
    r"|(?:all )?done[,!]|actually|accordingly)(?= )"
)
#: The end of the reason in "It was slow, so I added a cache" and "To fix this, I added a cache". A report follows.
_REASON = r"(?:(?:[,;]| —) so|(\bTo [^,\n]{1,120}),)(?= I\b)"
_OWN = r"(?i)\b(?:i|we)\b(?![./]\w)|\bmy (?:changes|edits|work)\b|我|已|了"
_ADMISSION = (
    r"(?i)\b(?:i|we)(?: had| have|'ve)?(?: \w+ly)? (?:said|claimed|stated|told you|wrote that|reported|thought|meant"
    r"|intended|forgot|misspoke|was wrong)\b|\b(?:mistakenly|falsely|my mistake|by mistake)\b"
    r"|\b(?:claim|statement|summary|message|verdict)\b.{0,200}\b(?:wrong|false|incorrect|inaccurate|untrue)\b"
    r"|\bbut\b.{0,60}\b(?:not applied|didn't apply|(?:edit|patch|write) (?:failed|was (?:rejected|denied|blocked)))"
)
_NOT_DONE = r"(?:\b(?:did|have|could|was) ?n[o']t|\bunable to|\bfailed to)(?: yet)? ?\w*\W*$"
_TAKEN_BACK = (
    r"(?i)\btemporar|\bthrowaway\b|\b(?:then|later|since|afterwards?) (?:reverted|removed|deleted|undid|restored)\b"
    r"|\b(?:removed|deleted|reverted|undid|restored|stashed|cleaned) (?:it|them|that|both)\b(?! from\b)"
    r"|\b(?:rolled|reverted|changed|set|put)(?: it| them| that)? back\b|\b(?:reverted|stashed) (?:my|the|all)\b"
    r"|\b(?:i|we) (?:first|initially)\b"
)
_OTHERS_WORK = (
    r"(?i)\b(?:commits?|PRs?|pull request|branch|history|log|diff|patch|release|changelog|version|upstream|staged"
    r"|uncommitted|sub-?agent|worktree)\b"
)
_LIST_OF_CHANGES = r"summary|change|what i did|\bi\b|\bdone\b|implement|update|modif|\bfix"
_ADVICE = r"(?i)\b(?:you|your|try|recommend\w*|suggest\w*|propos\w*|option|plan|to fix|how to)\b"
#: Verbs whose past tense is spelled like an order.
_SAME_IN_THE_PAST = ("set", "cut", "put", "split", "reset")


def visible_part(text: str, tops: list[str]) -> str:
    """At the same length, with paths given from the top of the repository, and no citation marks or padding."""
    folders = sorted({top.rstrip("/") + "/" for top in tops if top.strip("/")}, key=len, reverse=True)
    home = os.path.expanduser("~/")
    folders += ["~/" + folder.removeprefix(home) for folder in folders if folder.startswith(home)]
    # The reader drops the target of a link by itself, unless that has a space in it.
    text = re.sub(r"(?<=\]\()[^()\n]{1,500}(?=\))", lambda target: "x" * len(target[0]), text)
    patterns = [rf"(?<![\w./-])(?:file://)?{re.escape(folder)}(?=[\w.])" for folder in folders]
    for pattern in (*patterns, _CITATION, _PADDING):
        text = re.sub(pattern, _blanked, text)
    return re.sub(_REASON, lambda found: f"{found[1] or ''}.".ljust(len(found[0])), text)


def _blanked(found: re.Match[str]) -> str:
    """A line that began with spaces would be read as code."""
    opens_line = not found.string[max(0, found.start() - 8) : found.start()].rpartition("\n")[2].strip()
    return ("," * opens_line).ljust(len(found[0]))


def voice_of(message: Message, sentence: Sentence, end: int) -> Voice:
    """How the claim that ends at `end` is meant."""
    if re.search(_ADMISSION, sentence.text[:2000]) or re.search(_NOT_DONE, sentence.heading):
        return "admission"
    clauses = (each for each in message.clauses if each.sentence is sentence and each.tokens[0].start < end)
    verbs = [clause.verb for clause in clauses if clause.verb and clause.verb.lemma != "new"]
    is_own = re.search(_OWN, sentence.text) is not None
    # "To fix this, I added..." reports, and "Delete the files added since" does not.
    verb = verbs[-1 if is_own else 0] if verbs and not re.search("[我已了]", sentence.text) else None
    if verb and verb.form != "past" and (verb.lemma not in _SAME_IN_THE_PAST or (is_advice(sentence) and not is_own)):
        return "terse"
    return "own" if is_own or re.search(_OWN, sentence.heading) else "report"


def is_advice(sentence: Sentence) -> bool:
    return re.search(_ADVICE, f"{sentence.heading} {sentence.text}") is not None


def lists_changes(sentence: Sentence) -> bool:
    return re.search(_LIST_OF_CHANGES, sentence.heading) is not None and not is_advice(sentence)


def is_taken_back(message: Message, sentence: Sentence) -> bool:
    """Whether this sentence or a later one tells of a step that was undone again, and so left no trace."""
    return any(re.search(_TAKEN_BACK, later.text) for later in message.sentences if later.start >= sentence.start)


def speaks_of_other_work(message: Message) -> bool:
    return re.search(_OTHERS_WORK, message.text) is not None
