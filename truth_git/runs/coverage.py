"""Whether a run took in the tests that a claim speaks of."""

from __future__ import annotations

import re
from functools import cached_property

from truth_git.evidence.facts import Facts
from truth_git.evidence.paths import is_source, is_test, suffix_of
from truth_git.evidence.suites import may_gate_tests
from truth_git.receipts.content import covers, is_test_file
from truth_git.receipts.receipt import Step, total
from truth_git.receipts.tools import BY_NAME
from truth_git.runs import vocabulary
from truth_git.runs.claim import RunClaim
from truth_git.runs.subjects import is_test_name
from truth_git.text.spelling import parts_of

_FILLERS = frozenset(("test", "tests", "spec", "specs", "py", "k", "m", "t", "p", "run", "dtest", "package", ""))
_VAGUE = vocabulary.GENERIC | {"that", "those"}
_DEFINITION = r"\s*(?:(?:async )?def test|func Test|#\[(?:\w+::)?test|@Test|(?:it|test)[ (.])"
_MANIFESTS = {"rs": "Cargo.toml", "go": "go.mod", "js": "package.json"}


def _words_in(text: str) -> set[str]:
    """The words of a name or a path, in the singular."""
    words = re.findall(r"[^\W_]+", text)
    parts = (
        part for word in words for part in ([word.lower()] if word.islower() or word.isupper() else parts_of(word))
    )
    return {part.removesuffix("s") for part in parts if part not in _FILLERS}


def specific_topics(claim: RunClaim) -> list[str]:
    return [topic for topic in claim.topics if topic.lower() not in _VAGUE]


def _is_written_alike(claim: RunClaim, step: Step) -> bool:
    """`pytest tests` reads as a subset, though its run may have turned out to be the whole suite."""
    from truth_git.receipts.steps import named_step

    written = named_step(step.line, ()) if not step.is_subset else None
    return written is not None and set(claim.topics) == {*written.paths, *written.filters}


class Suite:
    """The tests of the tree, read only when a claim needs them."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts

    @cached_property
    def _paths(self) -> list[str]:
        return self._facts.change.tree_paths or []

    @cached_property
    def files(self) -> list[str]:
        return [path for path in self._paths if is_source(path) and is_test_file(path)]

    @cached_property
    def changed(self) -> list[str]:
        paths = [entry.new_path for entry in self._facts.change.entries if entry.new_path]
        return [path for path in paths if is_source(path) and is_test_file(path)]

    @cached_property
    def added(self) -> int:
        """How many tests the change seems to define."""
        lines = (line.text for file in self._facts.change.files if is_source(file.path) for line in file.added)
        return sum(bool(re.match(_DEFINITION, line)) for line in lines)

    @cached_property
    def is_gated(self) -> bool:
        return may_gate_tests(self._facts.change)

    def has_another(self, steps: list[Step]) -> bool:
        """Whether the tree holds tests that none of these whole runs would have reached."""
        known = [BY_NAME[step.tool].suffixes.split() for step in steps if step.tool in BY_NAME]
        suffixes = {suffix for listed in known for suffix in listed}
        # Rust keeps tests beside the code, where no file name shows them.
        others = {suffix_of(path) for path in self.files} | {"rs" for path in self._paths if path.endswith(".rs")}
        if len(others - suffixes) > len(steps) - len(known):
            return True
        names = [path.rpartition("/")[2] for path in self._paths]
        return any(names.count(manifest) > 1 for suffix, manifest in _MANIFESTS.items() if suffix in suffixes)

    def is_exactly(self, claim: RunClaim, step: Step) -> bool:
        """Whether the run chose the tests that the claim names, and no others."""
        if claim.command:
            return set(claim.topics) == {*step.paths, *step.filters} or _is_written_alike(claim, step)
        if not step.is_subset or not claim.topics:
            return not step.is_subset and not claim.topics
        wanted = _words_in(" ".join(specific_topics(claim) or claim.topics))
        chosen = [_words_in(word.replace("--lib", "unit lib")) for word in step.filters or step.paths]
        return all(wanted <= parts for parts in chosen) and self.takes_in(claim, step)

    def takes_in(self, claim: RunClaim, step: Step) -> bool:
        """Whether every test that the claim speaks of ran."""
        if not claim.topics:
            return not step.is_subset
        if claim.command and _is_written_alike(claim, step):
            return True
        if claim.command and step.is_subset:
            return set(step.filters) <= set(claim.topics) and all(
                topic in step.filters or any(covers(path, topic) for path in step.paths) for topic in claim.topics
            )
        topics = specific_topics(claim)
        if not step.is_subset:
            return claim.kind != "test" or all(self._is_in_whole_run(topic, step) for topic in topics)
        if not topics and {"new", "added", "updated"} & set(map(str.lower, claim.topics)):
            return bool(self.changed) and not step.filters and self._has_all(step, self.changed)
        wanted = _words_in(" ".join(topics or claim.topics))
        if step.filters:
            asked = _words_in(" ".join(word.rpartition("::")[2].replace("--lib", "unit") for word in step.filters))
            return bool(asked) and asked <= wanted <= asked | _words_in(" ".join(step.paths)) | {"lib"}
        files = self.files_about(topics or list(claim.topics))
        return bool(files) and self._has_all(step, files)

    def _has_all(self, step: Step, files: list[str]) -> bool:
        return all(any(covers(path, file) or file == path + ".py" for path in step.paths) for file in files)

    def files_about(self, topics: list[str]) -> list[str]:
        if len(topics) == 1 and is_test_name(topics[0]) and not {"/", "."} & set(topics[0]):
            found = [match.path for match in self._facts.change.search(topics[0]) or () if is_source(match.path)]
            if found:
                return found
        wanted = _words_in(" ".join(topic.partition("::")[0] for topic in topics))
        return [path for path in self.files if wanted <= _words_in(path)]

    def _is_in_whole_run(self, topic: str, step: Step) -> bool:
        counts = total(step.counts)
        if counts.skipped or counts.others:
            return False
        if topic.lower() in vocabulary.SET_APART and step.tool not in ("pytest", "cargo test", "nextest"):
            return False
        suffixes = BY_NAME[step.tool].suffixes.split() if step.tool in BY_NAME else None
        files = self.files_about([topic])
        return any(suffixes is None or suffix_of(path) in suffixes for path in files)

    def holds_failure(self, claim: RunClaim, step: Step) -> bool:
        """Whether a test that failed is surely one that the claim speaks of."""
        if not claim.topics or self.is_exactly(claim, step):
            return True
        topics = {topic.lower() for topic in claim.topics}
        if topics == {"existing"}:
            return not self.added and not any(is_test(file.path) for file in self._facts.change.files)
        if topics == {"unit"}:
            others = _words_in(" ".join([*self.files, *step.failing]))
            return bool(self.files) and not step.is_subset and others.isdisjoint(vocabulary.SET_APART)
        names = specific_topics(claim)
        return len(names) == 1 and is_test_name(names[0]) and self.may_hold_failure(claim, step, exactly=True)

    def may_hold_failure(self, claim: RunClaim, step: Step, *, exactly: bool = False) -> bool:
        topics = specific_topics(claim)
        if exactly:
            return any(re.search(rf"(?<!\w){re.escape(topics[0])}(?!\w)", name) for name in step.failing)
        if not topics:
            return True
        return any(_words_in(" ".join(topics)) <= _words_in(name) for name in step.failing)
