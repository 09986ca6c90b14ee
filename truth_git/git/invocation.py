"""The git command that started this hook. Only its arguments tell an amend from an ordinary commit."""

import os
from collections.abc import Iterator
from typing import NamedTuple

_GLOBALS_WITH_VALUE = ("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env", "--attr-source")
_SHORT = {"m": "message", "F": "file", "c": "reedit-message", "C": "reuse-message", "t": "template", "U": "unified"}
_SHORT |= {"e": "edit", "v": "verbose"}
_WITH_VALUE = "message file reedit-message reuse-message template fixup squash trailer cleanup".split()
_WITH_VALUE += "author date pathspec-from-file unified inter-hunk-context".split()
_KNOWN = (*_WITH_VALUE, "amend", "edit", "verbose")
_SHAPE_THE_MESSAGE = (*_WITH_VALUE[:8], "edit", "verbose")
_HOOKS = frozenset(
    "applypatch-msg pre-commit pre-merge-commit prepare-commit-msg commit-msg post-commit post-merge post-checkout "
    "post-rewrite pre-rebase pre-push".split()
)


class Option(NamedTuple):
    #: The long name, in full, of an option that matters here. Empty for any other word.
    name: str
    value: str | bool
    #: As typed.
    words: tuple[str, ...]


class Invocation(NamedTuple):
    #: What stands between `git` and the subcommand.
    global_words: tuple[str, ...]
    subcommand: str
    options: tuple[Option, ...]

    def get(self, name: str) -> str | bool | None:
        """The last word on an option: its value, True, False for `--no-NAME`, or None."""
        return next((option.value for option in reversed(self.options) if option.name == name), None)

    @property
    def opens_editor(self) -> bool:
        if (asked := self.get("edit")) is not None or self.subcommand != "commit":
            return bool(asked)
        if fixup := self.get("fixup"):
            return str(fixup).startswith(("amend:", "reword:"))
        return not any(isinstance(self.get(name), str) for name in ("message", "file", "reuse-message"))

    def again_with(self, message_file: str) -> list[str]:
        """The command that makes the same commit, with the message in a file."""
        kept = [word for option in self.options if option.name not in _SHAPE_THE_MESSAGE for word in option.words]
        return ["git", *self.global_words, "commit", "-F", message_file, *(kept if self.subcommand == "commit" else ())]


def find_invocation() -> Invocation | None:
    """The `git commit` or `git merge` above this process. None if there is none, or if it cannot be read."""
    invocation = parse_invocation(git_above())
    return invocation if invocation.subcommand in ("commit", "merge") else None


def git_above() -> list[str]:
    """The arguments of the git command that started this hook. Empty if there is none, or if they cannot be read."""
    for words in _ancestors():
        program = os.path.basename(words[0]).lower().removesuffix(".exe") if words else ""
        if program in ("git", "git-commit", "git-merge", "git-push"):
            arguments = [*program.split("-")[1:], *words[1:]]
            if split_at_subcommand(arguments)[1] not in ("truth", "hook"):
                return arguments
    return []


def running_hook() -> str | None:
    """The name of the git hook that this process serves, if the command of one above it shows it."""
    if stage := os.environ.get("PREK_HOOK_STAGE"):
        return stage
    for words in _ancestors():
        if words and os.path.basename(words[0]) == "git" and split_at_subcommand(words[1:])[1] != "truth":
            break
        # Such as `sh .husky/pre-commit`, `lefthook run pre-commit` or `--hook-type=pre-commit`.
        names = (os.path.basename(word.removeprefix("--hook-type=")) for word in words[1:])
        if "truth" not in words and "hook" not in words and (hooks := [name for name in names if name in _HOOKS]):
            return hooks[-1]
    return None


def split_at_subcommand(words: list[str]) -> tuple[list[str], str, list[str]]:
    at = 0
    while at < len(words) and words[at].startswith("-"):
        at += 2 if words[at] in _GLOBALS_WITH_VALUE else 1
    return words[:at], "".join(words[at : at + 1]), words[at + 1 :]


def parse_invocation(words: list[str]) -> Invocation:
    before, subcommand, after = split_at_subcommand(words)
    return Invocation(tuple(before), subcommand, tuple(_options(iter(after))))


def _options(words: Iterator[str]) -> Iterator[Option]:
    for word in words:
        if word in ("--", "--end-of-options"):
            yield Option("", True, (word, *words))
        elif word.startswith("--"):
            yield _long_option(word, words)
        elif word.startswith("-") and word != "-":
            yield from _short_options(word, words)
        else:
            yield Option("", True, (word,))


def _long_option(word: str, words: Iterator[str]) -> Option:
    typed, has_value, value = word[2:].partition("=")
    # Git takes any prefix that is unambiguous, and has already refused those that are not.
    name = next((name for name in _KNOWN if name.startswith(typed.removeprefix("no-"))), "")
    if typed.startswith("no-") or name not in _WITH_VALUE:
        return Option(name, not typed.startswith("no-"), (word,))
    value = value if has_value else next(words, "")
    return Option(name, value, (f"--{name}={value}",))


def _short_options(word: str, words: Iterator[str]) -> Iterator[Option]:
    for at, letter in enumerate(word[1:], 2):
        name = _SHORT.get(letter, "")
        if name in _WITH_VALUE:
            value = word[at:] or next(words, "")
            yield Option(name, value, (f"-{letter}", value))
            return
        if letter in "Su":
            # The rest of the word is this option's value.
            yield Option("", True, (f"-{word[at - 1 :]}",))
            return
        yield Option(name, True, (f"-{letter}",))


def _ancestors() -> Iterator[list[str]]:
    """The arguments of each process above this one, nearest first."""
    if not os.path.exists("/proc/self/cmdline"):
        yield from _ancestors_from_psutil()
        return
    # psutil can read these too, but importing it would cost the hook a fifth of its time.
    pid = os.getppid()
    try:
        while pid:
            with open(f"/proc/{pid}/cmdline", "rb") as arguments, open(f"/proc/{pid}/stat", "rb") as status:
                yield os.fsdecode(arguments.read()).split("\0")[:-1]
                pid = int(status.read().rpartition(b")")[2].split()[1])
    except OSError:
        return


def _ancestors_from_psutil() -> Iterator[list[str]]:
    import psutil

    try:
        for parent in psutil.Process().parents():
            yield parent.cmdline()
    except psutil.Error:
        return
