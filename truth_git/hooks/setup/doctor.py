"""Finding out whether commits here are really checked."""

from __future__ import annotations

import os
import subprocess
import tempfile
from pathlib import Path

from truth_git.errors import TruthError
from truth_git.git.hooks import fire_hook, git_version
from truth_git.git.repo import Repo
from truth_git.hooks import PROBE_VARIABLE
from truth_git.hooks.setup.installer import Status, active_script
from truth_git.hooks.setup.site import Site, survey
from truth_git.ledger.database import ledger_path, reading
from truth_git.policy import unknown_rules
from truth_git.settings import load_settings

_OLDEST_GIT = (2, 39)


def examine(repo: Repo) -> list[Status]:
    commits, pushes = survey(repo, "commit-msg"), survey(repo, "pre-push")
    push = _hook(repo, pushes)
    if commits.wired and not (pushes.wired or active_script(repo, pushes)):
        # Whoever wires up the hooks by hand may want only the first.
        push = push._replace(state="warning")
    return [_git(repo), _hook(repo, commits), push, _settings(repo), _ledger(repo)]


def _git(repo: Repo) -> Status:
    version = git_version(repo)
    shown = ".".join(map(str, version))
    if version < _OLDEST_GIT:
        return Status("git", "fault", f"{shown} is too old: install {'.'.join(map(str, _OLDEST_GIT))} or later")
    return Status("git", "ok", shown)


def _hook(repo: Repo, site: Site) -> Status:
    script = active_script(repo, site)
    if not script and not site.wired:
        return Status(site.name, "fault", "not installed: run git truth install")
    through_folder = script is None or script.parent == site.path.parent
    if through_folder and not site.path.exists():
        return Status(site.name, "fault", f"{site.path} is missing: run the install command of {site.manager} here")
    for needed in (site.path if through_folder else None, script):
        if needed and not os.access(needed, os.X_OK):
            return Status(site.name, "fault", f"git ignores {needed}, as it is not executable: run chmod +x on it")
    if site.name == "pre-push" and script is None:
        # Firing it would start whatever else the project runs before a push.
        return Status(site.name, "ok", f"called by {site.manager or site.path} (read, not run)")
    with tempfile.TemporaryDirectory() as folder:
        reached, message = Path(folder, "reached"), Path(folder, "COMMIT_EDITMSG")
        probe = {PROBE_VARIABLE: str(reached)}
        if script and site.name == "pre-push":
            done = subprocess.run(["sh", script], cwd=repo.top, env=repo.env | probe, input=b"", capture_output=True)
            said = done.stderr.decode(errors="replace")
        else:
            message.write_text("chore: see whether the hook fires\n")
            said = fire_hook(repo, site.name, [str(message)], probe)
        if reached.exists():
            return Status(
                site.name, "ok", "fires" + (f", through {site.manager}" if site.wired and site.manager else "")
            )
    remedy = "run git truth install again" if script else "see that git-truth is on PATH and the hook is not skipped"
    last_words = "".join(f"\n  {line}" for line in said.strip().splitlines()[-4:])
    return Status(site.name, "fault", f"is set up, but does not reach git truth: {remedy}{last_words}")


def _settings(repo: Repo) -> Status:
    try:
        settings = load_settings(repo)
    except TruthError as error:
        return Status("settings", "fault", f"{error}; nothing is checked until this is mended")
    if unknown := unknown_rules(rule for rule, _ in settings.rules):
        return Status("settings", "fault", unknown[0])
    if settings.mode == "observe":
        return Status("settings", "warning", "mode is observe, so nothing is rejected")
    return Status("settings", "ok", f"mode is {settings.mode}")


def _ledger(repo: Repo) -> Status:
    path = Path(ledger_path(repo))
    try:
        with reading(str(path)) as db:
            started = db is not None
    except TruthError as error:
        return Status("ledger", "fault", str(error))
    if not os.access(next(place for place in (path, *path.parents) if place.exists()), os.W_OK):
        return Status("ledger", "fault", f"{path} is read-only, so checks are not recorded")
    return Status("ledger", "ok", str(path) if started else "empty; the first check starts it")
