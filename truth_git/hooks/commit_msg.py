"""The commit-msg hook: finding the message and the change that git is about to commit."""

from __future__ import annotations

import os
from importlib import import_module

from truth_git.errors import TruthError
from truth_git.git.committing import begin_questions, comment_string, committing_pair
from truth_git.git.invocation import Invocation, find_invocation, running_hook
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
        with open(_message_file(repo, args, invocation), "rb") as file:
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


def _message_file(repo: Repo, args: list[str], invocation: Invocation | None) -> str:
    """At another stage, a hook manager passes the project's files or none, and git's file holds an earlier message."""
    usual = "MERGE_MSG" if invocation and invocation.subcommand == "merge" else "COMMIT_EDITMSG"
    # pre-commit passes no file name when the project's `files:` filter leaves the message out.
    path = args[0] if args else os.path.join(repo.git_dir, usual)
    if args and os.path.basename(path) == usual:
        return path
    if running_hook() not in (None, "commit-msg", "prepare-commit-msg", "applypatch-msg") or _is_tracked(repo, path):
        raise TruthError("it was not given a commit message; run it at the commit-msg stage")
    return path


def _is_tracked(repo: Repo, path: str) -> bool:
    return repo.run("--literal-pathspecs", "ls-files", "--error-unmatch", "--", os.path.abspath(path)).returncode == 0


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
