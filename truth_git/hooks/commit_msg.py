"""The commit-msg hook: finding the message and the change that git is about to commit."""

from __future__ import annotations

import os
from importlib import import_module

from truth_git.git.committing import begin_questions, comment_string, committing_pair
from truth_git.git.invocation import Invocation, find_invocation
from truth_git.git.repo import Repo
from truth_git.message.cleanup import Cleanup, clean
from truth_git.settings import load_settings

_STRAY_BYTES_AS_LATIN_1 = {0xDC00 + byte: byte for byte in range(0x80, 0x100)}


def run(args: list[str]) -> int:
    invocation = find_invocation()
    with Repo.discover() as repo:
        # Loading modules takes longer than git does, so each round of questions overlaps with a part of it.
        begin_questions(repo)
        import_module("truth_git.message.reader")
        # pre-commit passes no file name when the project's `files:` filter leaves the message out.
        usual = "MERGE_MSG" if invocation and invocation.subcommand == "merge" else "COMMIT_EDITMSG"
        with open(args[0] if args else os.path.join(repo.git_dir, usual), "rb") as file:
            draft = clean(file.read().decode(errors="surrogateescape"), _cleanup(repo, invocation))
        if not draft.strip():
            return 0
        text = _as_stored(repo, draft)
        settings = load_settings(repo)
        pair = committing_pair(repo, invocation)
        # Nearly every real message needs the diff.
        repo.diffs.begin(pair.base, pair.tree)
        from truth_git.hooks.gate import admits

        return int(not admits(repo, pair, settings, text, draft, invocation))


def _cleanup(repo: Repo, invocation: Invocation | None) -> Cleanup:
    # Git sets GIT_EDITOR to ":" for the hook when it opened no editor, but a user may have set that too.
    edited = repo.env.get("GIT_EDITOR") != ":"
    mode = repo.config.get("commit.cleanup", ["default"])[-1]
    if invocation is None:
        return Cleanup(mode, comment_string(repo), edited, verbose=edited)
    verbose = invocation.get("verbose")
    if verbose is None:
        verbose = repo.config.get("commit.verbose", ["0"])[-1].lower() not in ("0", "false", "no", "off", "")
    return Cleanup(
        str(invocation.get("cleanup") or mode),
        comment_string(repo),
        edited or invocation.opens_editor,
        bool(verbose) and invocation.subcommand == "commit",
    )


def _as_stored(repo: Repo, draft: str) -> str:
    """The text that `log` will read back. Git repairs a message that should be UTF-8 and is not."""
    if draft.isascii():
        return draft
    if repo.config.get("i18n.commitencoding", ["utf8"])[-1].lower() in ("utf8", "utf-8"):
        return draft.translate(_STRAY_BYTES_AS_LATIN_1)
    return draft.encode(errors="surrogateescape").decode(errors="replace")
