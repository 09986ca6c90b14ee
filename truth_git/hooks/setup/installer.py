"""Installing and uninstalling."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path
from typing import Literal, NamedTuple

from truth_git.git.config import set_config
from truth_git.git.hooks import git_version
from truth_git.git.repo import Repo
from truth_git.hooks.setup.script import HOOKS, earlier_hook, is_ours, remove_script, write_script
from truth_git.hooks.setup.site import Site, survey

#: From this version on, git also runs the hooks that its config names, whoever owns the hooks folder.
_CONFIG_HOOKS = (2, 54)
# It finds the script anew each time, so that moving the repository neither loses the gate nor stops every commit.
_CONFIG_COMMAND = 'f() { s="$(git rev-parse --git-common-dir)/truth-hooks/%s"; [ ! -x "$s" ] || "$s" "$@"; }; f'


class Status(NamedTuple):
    subject: str
    state: Literal["ok", "warning", "fault"]
    #: May run to several lines.
    detail: str


def install(repo: Repo) -> list[Status]:
    return [_install(repo, survey(repo, name)) for name in HOOKS]


def uninstall(repo: Repo) -> list[Status]:
    return [_uninstall(repo, survey(repo, name)) for name in HOOKS]


def is_installed(repo: Repo) -> bool:
    """Whether this repository is set up to check its commits, by `install` or through a hook manager."""
    site = survey(repo, "commit-msg")
    return site.wired or active_script(repo, site) is not None


def active_script(repo: Repo, site: Site) -> Path | None:
    """Our script, if it stands where git will reach it."""
    if site.slot and is_ours(site.slot):
        return site.slot
    script = _config_script(repo, site.name)
    named = f"{_config_section(site.name)}.command" in repo.config
    return script if named and is_ours(script) and git_version(repo) >= _CONFIG_HOOKS else None


def _install(repo: Repo, site: Site) -> Status:
    if site.wired:
        _remove_scripts(repo, site)
        return Status(site.name, "ok", f"already called by {site.manager or site.path}")
    if site.slot:
        _remove_config_hook(repo, site.name)
        write_script(site.slot, site.name)
        kept = earlier_hook(site.slot)
        after = f"; the hook that was there runs first, from {kept}" if os.path.lexists(kept) else ""
        return Status(site.name, "ok", f"installed as {site.slot}{after}")
    if git_version(repo) < _CONFIG_HOOKS:
        return Status(site.name, "fault", f"not installed, as {site.manager} is in charge of it; {site.advice}")
    write_script(_config_script(repo, site.name), site.name)
    set_config(repo, f"{_config_section(site.name)}.command", [_CONFIG_COMMAND % site.name])
    set_config(repo, f"{_config_section(site.name)}.event", [site.name])
    return Status(site.name, "ok", f"installed in git config, to run beside {site.manager}")


def _uninstall(repo: Repo, site: Site) -> Status:
    removed = _remove_scripts(repo, site)
    if site.wired:
        return Status(site.name, "warning", f"still called by {site.manager or site.path}: remove it there")
    return Status(site.name, "ok", "removed" if removed else "was not installed")


def _remove_scripts(repo: Repo, site: Site) -> bool:
    """Also from where they were before a hook manager, or core.hooksPath, moved in."""
    removed = _remove_config_hook(repo, site.name)
    for folder in (site.path.parent, Path(repo.common_dir, "hooks")):
        for script in (folder / f"{site.name}{suffix}" for suffix in ("", ".legacy", ".old")):
            if is_ours(script):
                remove_script(script)
                removed = True
    return removed


def _remove_config_hook(repo: Repo, name: str) -> bool:
    script = _config_script(repo, name)
    named = f"{_config_section(name)}.command" in repo.config
    for key in ("command", "event") if named else ():
        set_config(repo, f"{_config_section(name)}.{key}", [])
    with contextlib.suppress(OSError):
        script.unlink()
        script.parent.rmdir()
    return named


def _config_script(repo: Repo, name: str) -> Path:
    return Path(repo.common_dir, "truth-hooks", name)


def _config_section(name: str) -> str:
    return f"hook.truth-{name}"
