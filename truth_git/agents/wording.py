"""What sets a reply apart from a commit message: it cites, advises, explains and owns up, as well as reports."""

from __future__ import annotations

import os
import re
from bisect import bisect_left
from functools import cached_property
from typing import Literal

from truth_git.message.reader import read
from truth_git.message.sentence import Sentence
from truth_git.message.statement import Clause
from truth_git.message.tokens import Token
from truth_git.text.languages import chinese, english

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
_OWN = rf"(?i)\b(?:i|we)\b(?![./]\w)|\bmy (?:changes|edits|work)\b|{chinese.OWN_WORK}"
_ADMISSION = (
    rf"(?i)\b(?:i|we)(?: had| have|'ve)?(?: \w+ly)? (?:{english.in_moods('hearsay')}|stated|told you|wrote that"
    r"|reported|thought|meant|intended|forgot|misspoke|was wrong)\b|\b(?:mistakenly|falsely|my mistake|by mistake)\b"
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
_BEYOND_FILES = (
    r"(?i)\b(?:in|on|to|from|for|during|against) ((?:(?:the|my|your|a|our) )?(?:[\w-]+ )??(?<!this )(?:shell|terminal"
    r"|environment|virtualenv|venv|database|server|cluster|container|machine|dashboard|console|staging(?: area)?|index"
    r"|production|run|session|stash|issue|PR|pull request|github|git config))"
    r"(?= ?(?:$|[,;:(#])| (?:and|so|to|with|only)\b)"
    r"|\b(?:created|deleted|removed|renamed|added|set)(?: up)? "
    r"((?:(?:a|an|the|new|local|remote|git|github|`[^`]+`) ){0,4}"
    r"(?:branch|tag|worktree|remote|secret|stash|bucket|label))"
    r"(?= ?(?:$|[,;:(`])| (?:and|so|to|for|from|called|named)\b)"
)
_LONGEST_SENTENCE = 2000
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


class Reading:
    def __init__(self, visible: str) -> None:
        self._message = read(visible, "reply")
        self._clauses: dict[int, list[Clause]] = {}
        for clause in self._message.clauses:
            self._clauses.setdefault(clause.sentence.start, []).append(clause)

    @property
    def assertions(self) -> list[Sentence]:
        """The sentences that are no plan, condition or background."""
        return [sentence for sentence in self._message.sentences if sentence.stance == "asserted"]

    def sentence_ending(self, end: int) -> Sentence | None:
        """The one in which a claim ends."""
        sentences = self._message.sentences
        at = bisect_left(sentences, end, key=lambda sentence: sentence.end)
        return sentences[at] if at < len(sentences) and sentences[at].start < end else None

    def voice_of(self, sentence: Sentence, end: int) -> Voice:
        """How the claim that ends at `end` is meant."""
        text = sentence.text[:_LONGEST_SENTENCE]
        if re.search(_ADMISSION, text) or re.search(_NOT_DONE, sentence.heading[-200:]):
            return "admission"
        clauses = (each for each in self._clauses.get(sentence.start, ()) if each.tokens[0].start < end)
        verbs = [clause.verb for clause in clauses if clause.verb and clause.verb.lemma != "new"]
        is_own = re.search(_OWN, text) is not None
        # "To fix this I added..." reports, and "Delete the files added since" does not.
        verb = verbs[-1 if is_own else 0] if verbs and not re.search(chinese.OWN_WORK, text) else None
        if (
            verb
            and verb.form != "past"
            and (verb.lemma not in _SAME_IN_THE_PAST or (is_advice(sentence) and not is_own))
        ):
            return "terse"
        return "own" if is_own or re.search(_OWN, sentence.heading) else "report"

    def paths_in(self, sentence: Sentence) -> list[Token]:
        """With those that its line, or the item above it, is labelled with."""
        clauses = self._clauses.get(sentence.start, ())
        mentions = (mention for clause in clauses for mention in (*clause.mentions, *clause.labels))
        return [mention.token for mention in mentions if mention.token.kind == "path"]

    @cached_property
    def last_undoing(self) -> int:
        """Where the last sentence starts that tells of a step that was undone again, and so left no trace."""
        return max((each.start for each in self._message.sentences if re.search(_TAKEN_BACK, each.text)), default=-1)

    @cached_property
    def speaks_of_other_work(self) -> bool:
        return re.search(_OTHERS_WORK, self._message.text) is not None


def is_advice(sentence: Sentence) -> bool:
    return re.search(_ADVICE, f"{sentence.heading} {sentence.text[:_LONGEST_SENTENCE]}") is not None


def lists_changes(sentence: Sentence) -> bool:
    return re.search(_LIST_OF_CHANGES, sentence.heading) is not None and not is_advice(sentence)


def place_beyond_files(sentence: Sentence) -> str | None:
    """Agents also set variables, make branches and change servers."""
    found = re.search(_BEYOND_FILES, sentence.text[:_LONGEST_SENTENCE])
    return found and found[found.lastindex or 0]
