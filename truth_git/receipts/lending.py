"""Making a copy of a tree work as the project does, with no sandbox to mount it in the project's place."""

from __future__ import annotations

import os
import re
import shutil
import subprocess

from truth_git.receipts.content import is_artifact, is_cache

_STARTUP = os.path.join(os.path.dirname(__file__), "startup")
#: Made from other content, or another checkout altogether.
_BUILT = frozenset("build dist target out".split())
_MARKS = (".git", "CACHEDIR.TAG", "CMakeCache.txt")
#: These lead to what is lent, and must not seem to have moved.
_OF_TOOLS = ("PATH", "VIRTUAL_ENV", "CONDA_PREFIX", "HOME")
_DEPENDENCY_FOLDERS = ("node_modules", "vendor", ".bundle", ".yarn", "__pypackages__")
_ASKS_FOR_ENVIRONMENT = {"poetry": ("env", "info", "--path"), "pipenv": ("--venv",)}
_LARGEST_COPY = 10 << 20


def is_dependency(folder: str) -> bool:
    """What is installed inside the project, unlike build output, which was made from other content."""
    is_named = os.path.basename(folder) in _DEPENDENCY_FOLDERS or folder.endswith(".egg-info")
    is_environment = any(os.path.exists(os.path.join(folder, mark)) for mark in ("pyvenv.cfg", "conda-meta"))
    return is_environment or (is_named and os.path.isdir(folder))


def link_dependencies(top: str, copy: str, paths: list[str]) -> None:
    for path in paths:
        link = os.path.join(copy, path)
        if os.path.isdir(link) and not os.listdir(link):
            os.rmdir(link)
        if not os.path.lexists(link):
            os.makedirs(os.path.dirname(link), exist_ok=True)
            _link(os.path.join(top, path), link, is_list=os.path.basename(path) == "node_modules")


def _link(real: str, link: str, *, is_list: bool) -> None:
    """Packages are linked one by one, so that a workspace's relative link leads to the copy's own package."""
    if not is_list or os.path.islink(real):
        os.symlink(real, link)
        return
    os.mkdir(link)
    for entry in os.scandir(real):
        if entry.is_symlink():
            os.symlink(os.readlink(entry), os.path.join(link, entry.name))
        elif entry.name not in (".cache", ".vite"):
            _link(entry.path, os.path.join(link, entry.name), is_list=entry.name.startswith(("@", ".bin")))


def copy_ignored(top: str, copy: str, paths: list[str]) -> None:
    """Local settings and generated sources, which a run in the working tree would have had too."""
    for path in (each.rstrip("/") for each in paths):
        source, target = os.path.join(top, path), os.path.join(copy, path)
        if os.path.lexists(target) or not os.path.isdir(os.path.dirname(target)):
            continue
        if is_dependency(source):
            link_dependencies(top, copy, [path])
        elif is_artifact(path) or is_cache(path + "/") or os.path.basename(path) in _BUILT:
            continue
        elif os.path.isdir(source) and not os.path.islink(source):
            if not any(os.path.lexists(os.path.join(source, mark)) for mark in _MARKS):
                os.mkdir(target)
                copy_ignored(top, copy, [f"{path}/{name}" for name in os.listdir(source)])
        elif os.path.isfile(source) and os.path.getsize(source) <= _LARGEST_COPY and os.access(source, os.R_OK):
            shutil.copy2(source, target, follow_symlinks=False)
        else:
            os.symlink(source, target)


def managed_environment(program: str, cwd: str, env: dict[str, str]) -> dict[str, str]:
    """Poetry and Pipenv find a project's environment by its path, and would make a new one for the copy."""
    question = _ASKS_FOR_ENVIRONMENT.get(os.path.basename(program))
    if not question:
        return {}
    answer = subprocess.run([program, *question], cwd=cwd, env=env, stdin=subprocess.DEVNULL, capture_output=True)
    path = os.fsdecode(answer.stdout).strip()
    return {"VIRTUAL_ENV": path, "PIPENV_VERBOSITY": "-1"} if os.path.isdir(path) else {}


def redirected(env: dict[str, str], top: str, copy: str) -> dict[str, str]:
    """An environment in which the project's paths, and its editable installs, lead to the copy."""
    ours = re.compile(rf"(?<![\w/.-]){re.escape(top)}(?![\w.-])")
    env = {name: ours.sub(lambda _: copy, value) if name not in _OF_TOOLS else value for name, value in env.items()}
    imports = os.pathsep.join(filter(None, [_STARTUP, env.get("PYTHONPATH")]))
    return env | {"PYTHONPATH": imports, "TRUTH_COPY_OF": top, "TRUTH_COPY": copy}
