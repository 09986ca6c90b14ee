"""Generated changes, with sentences that are true or false of them, and ways to lay those out."""

import textwrap
from typing import NamedTuple

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from truth_git.cases.case import parse_case
from truth_git.cases.runner import run_cases

_WORDS = "order invoice ledger refund parcel ticket route cache token batch queue audit".split()
#: A file's start, a constant, and a function.
_LANGUAGES = {
    "py": ("", "{} = {}\n", "def {}(value):\n    return value\n"),
    "js": ("", "const {} = {};\n", "function {}(value) {{\n  return value;\n}}\n"),
    "go": ("package app\n", "const {} = {}\n", "func {}(value int) int {{\n\treturn value\n}}\n"),
    "rs": ("", "const {}: u32 = {};\n", "fn {}(value: u32) -> u32 {{\n    value\n}}\n"),
}
#: For each edit, true sentences and then false ones.
_SENTENCES = {
    "set": (
        ("Set {key} to {new}", "Change `{key}` from {old} to {new} in {path}", "{key} was {old} before this change"),
        ("Set {key} to {old}", "Change `{key}` from {new} to {old} in {path}"),
    ),
    "add function": (
        ("Add `{second}()`", "Added a {second}() helper to {path}", "Introduce `{second}` beside `{first}`"),
        ("Remove `{second}()`",),
    ),
    "remove function": (
        ("Remove `{first}()`", "Drop the unused {first}() from {path}", "Nothing needs `{first}` any more"),
        ("Add `{first}()` to {path}",),
    ),
    "rename": (
        ("Rename `{first}` to `{second}`", "Replace {first}() with {second}()", "Rename {first} -> {second} in {path}"),
        ("Rename `{second}` to `{first}`",),
    ),
    "add file": (("Add {path}", "Create `{path}` with `{first}()`", "Add {key} = {old}"), ("Delete {path}",)),
    "delete file": (("Delete {path}", "Remove `{path}`, and `{first}()` with it"), ("Create {path}",)),
    "move file": (("Move {path} to {moved}", "Rename `{path}` to `{moved}`"), ("Move {moved} to {path}",)),
}


class Story(NamedTuple):
    before: dict[str, str]
    after: dict[str, str | None]
    sentences: list[str]


def seeded(examples):
    """The same examples on every run."""
    checks = list(HealthCheck)
    return settings(max_examples=examples, derandomize=True, database=None, deadline=None, suppress_health_check=checks)


@st.composite
def stories(draw, *, may_lie=False):
    story = Story({"README.md": "An app.\n"}, {}, [])
    for word in draw(st.lists(st.sampled_from(_WORDS), min_size=1, max_size=4, unique=True)):
        suffix, edit = draw(st.sampled_from(list(_LANGUAGES))), draw(st.sampled_from(list(_SENTENCES)))
        old, new = draw(st.lists(st.integers(0, 5000), min_size=2, max_size=2, unique=True))
        first, second = draw(st.permutations([f"load_{word}", f"check_{word}_state", f"fetch{word.title()}"]))[:2]
        key, path, moved = f"MAX_{word.upper()}S", f"src/{word}.{suffix}", f"lib/{word}_store.{suffix}"
        start = _source(suffix, key, old, first)
        story.before.update({} if edit == "add file" else {path: start})
        story.after.update(
            {
                "set": {path: _source(suffix, key, new, first)},
                "add function": {path: _source(suffix, key, old, first, second)},
                "remove function": {path: _source(suffix, key, old)},
                "rename": {path: _source(suffix, key, old, second)},
                "add file": {path: start},
                "delete file": {path: None},
                "move file": {path: None, moved: start},
            }[edit]
        )
        true, false = _SENTENCES[edit]
        names = {"key": key, "old": old, "new": new, "first": first, "second": second, "path": path, "moved": moved}
        story.sentences.append(draw(st.sampled_from(true + false * may_lie)).format(**names))
    return story


def _source(suffix, key, value, *functions):
    start, constant, function = _LANGUAGES[suffix]
    return "\n".join([start, constant.format(key, value), *map(function.format, functions)])


def laid_out(sentences, bullet="- ", width=500, newline="\n"):
    """A message with one item a sentence, or with no bullet, one paragraph."""
    items = sentences if bullet else [". ".join(sentences) + "."]
    lines = ["Tidy up", ""]
    for number, item in enumerate(items, 1):
        lead = bullet.format(number)
        indents = {"initial_indent": lead, "subsequent_indent": " " * len(lead)}
        lines += textwrap.wrap(item, width, break_long_words=False, break_on_hyphens=False, **indents)
    return newline.join([*lines, ""])


def reports_on(story, *texts):
    shared = {"before": story.before, "after": story.after, "expect": "innocent"}
    return [outcome.report for outcome in run_cases([parse_case({"text": text, **shared}, "") for text in texts])]
