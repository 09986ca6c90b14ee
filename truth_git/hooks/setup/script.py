"""The script that git runs, and the earlier hook that it keeps running."""

from __future__ import annotations

import contextlib
import os
import shlex
import sys
from pathlib import Path

from truth_git.errors import TruthError
from truth_git.files import replace_file
from truth_git.hooks import PROBE_VARIABLE, REJECTED_VARIABLE

HOOKS = ("commit-msg", "pre-push")
_MARK = "# Written by `git truth install`. `git truth uninstall` removes it and puts back the hook that was here."
_SCRIPT = """\
#!/bin/sh
{mark}
python={python}
earlier="${{0%/*}}"/../{earlier}
{read_input}
if [ -x "$earlier" ] && [ -z "${probe}" ]; then
    {feed}"$earlier" "$@" || exit
fi

# -P keeps the project's own files off Python's path.
if [ -x "$python" ]; then
    set -- "$python" -P -c 'from truth_git.entry import main; main()' hook {name} "$@"
else
    set -- git-truth hook {name} "$@"
fi
{feed}{rejected}=75 "$@"
case $? in
    0) ;;
    75 | 130) exit 1 ;;
    *) echo "git truth: the {name} hook could not run, so nothing was checked; run git truth install again" >&2 ;;
esac
"""
# Both hooks need the list of refs. The dot keeps the last newline.
_READ_REFS = "refs=$(cat; echo .)\n"
_FEED_REFS = 'printf %s "${refs%.}" | '


def content_of(path: Path) -> str:
    return path.read_bytes().decode(errors="replace") if path.is_file() else ""


def is_ours(path: Path) -> bool:
    return _MARK in content_of(path)


def earlier_hook(script: Path) -> Path:
    """Where the hook that was at `script` is kept: under the same name, at the same depth, as it may use its path."""
    return script.parent.with_name(script.parent.name + ".before-truth") / script.stem


def write_script(path: Path, name: str) -> None:
    earlier = earlier_hook(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    is_taken = os.path.lexists(path) and not is_ours(path)
    if is_taken:
        if os.path.lexists(earlier) and content_of(earlier) != content_of(path):
            raise TruthError(f"{path} has replaced the hook that is kept as {earlier}: remove one of the two")
        earlier.parent.mkdir(exist_ok=True)
        path.replace(earlier)
    try:
        replace_file(path, _script(name, earlier), mode=0o755)
    except TruthError:
        if is_taken:
            remove_script(path)
        raise
    if os.path.lexists(earlier):
        _link_neighbours(path.parent, earlier.parent)


def _script(name: str, earlier: Path) -> bytes:
    pushes = name == "pre-push"
    script = _SCRIPT.format(
        mark=_MARK,
        python=shlex.quote(Path(sys.executable).as_posix()),
        earlier=shlex.quote(f"{earlier.parent.name}/{earlier.name}"),
        name=name,
        read_input=_READ_REFS if pushes else "",
        feed=_FEED_REFS if pushes else "",
        probe=PROBE_VARIABLE,
        rejected=REJECTED_VARIABLE,
    )
    return os.fsencode(script)


def remove_script(path: Path) -> None:
    earlier = earlier_hook(path)
    if os.path.lexists(earlier):
        earlier.replace(path)
    else:
        path.unlink()
    if earlier.parent.is_dir() and not any(os.path.lexists(earlier.with_name(name)) for name in HOOKS):
        for entry in earlier.parent.iterdir():
            if entry.is_symlink():
                entry.unlink()
        with contextlib.suppress(OSError):
            earlier.parent.rmdir()


def _link_neighbours(folder: Path, kept: Path) -> None:
    """So that a moved hook still finds the files that stood beside it."""
    for entry in folder.iterdir():
        if entry.name not in HOOKS and entry.suffix not in (".sample", ".legacy"):
            with contextlib.suppress(OSError):
                (kept / entry.name).symlink_to(Path("..", folder.name, entry.name))
