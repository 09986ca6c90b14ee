"""The command that would give a claim its receipt. It is printed to be run as it stands."""

from __future__ import annotations

import os
import shlex

from truth_git.evidence.facts import Facts
from truth_git.runs.claim import RunClaim

#: How the help under a failed run starts.
OWN_UP = "say what fails, or "

_PYTHON = {"test": "pytest", "lint": "ruff check .", "types": "mypy .", "format": "ruff format --check"}
#: By a file at the top of the tree, the first that fits.
_USUAL = {
    "uv.lock": {kind: f"uv run {line}" for kind, line in _PYTHON.items()},
    "pyproject.toml": _PYTHON,
    "Cargo.toml": {"test": "cargo test", "lint": "cargo clippy", "build": "cargo build", "format": "cargo fmt --check"},
    "go.mod": {"test": "go test ./...", "lint": "go vet ./...", "build": "go build ./..."},
    "package.json": {"test": "npm test", "lint": "npm run lint", "build": "npm run build", "types": "npx tsc --noEmit"},
    "pom.xml": {"test": "mvn test", "build": "mvn package"},
    "gradlew": {"test": "./gradlew test", "build": "./gradlew build"},
    "Gemfile": {"test": "bundle exec rspec", "lint": "bundle exec rubocop"},
    **dict.fromkeys(("pytest.ini", "tox.ini", "setup.py", "setup.cfg", "conftest.py", "requirements.txt"), _PYTHON),
    "test.sh": {"test": "./test.sh"},
    "build.sh": {"build": "./build.sh"},
    "Makefile": {"test": "make test", "lint": "make lint", "build": "make -B"},
    "tests/__init__.py": {"test": "python -m unittest"},
}
_STARTED_BY = {
    "clippy": "cargo clippy",
    "rustfmt": "cargo fmt --check",
    "go vet": "go vet ./...",
    "ruff": "ruff check",
    "mypy": "mypy .",
    "unittest": "python -m unittest",
    "nextest": "cargo nextest run",
    "pre-commit": "pre-commit run --all-files",
    **{name: f"npx {name}" for name in ("jest", "mocha", "eslint")},
    "vitest": "npx vitest run",
    "tsc": "npx tsc --noEmit",
}


def usual_command(claim: RunClaim, facts: Facts) -> str:
    assert facts.repo and facts.pair
    kind = "test" if claim.kind == "proof" else claim.kind
    command = claim.command or _STARTED_BY.get(claim.tool, claim.tool)
    command = command or next((line for own, line in facts.settings.commands if own == kind), "")
    for manifest, usual in _USUAL.items():
        if not command and kind in usual and facts.repo.objects.info(f"{facts.pair.tree}:{manifest}"):
            command = usual[kind]
    if any(mark in command for mark in "&|;") or "=" in command.partition(" ")[0]:
        return f"sh -c {shlex.quote(command)}"
    return command or f"<your {kind} command>"


def run_line(command: str, facts: Facts, folder: str = "", option: str = "") -> str:
    """Runs a command on exactly the content under check. `folder` is from the top of the tree."""
    assert facts.repo and facts.pair
    repo, pair = facts.repo, facts.pair
    if not option and (pair.commit or pair.staged) and facts.genre != "reply":
        option = "--staged" if _is_staged(facts) else f"--on {(pair.commit or pair.tree)[:12]}"
    is_at_top = os.path.realpath(repo.cwd) == repo.top and not repo.env.get("GIT_PREFIX")
    place = '"$(git rev-parse --show-toplevel)"' + f"/{shlex.quote(folder)}" * bool(folder)
    return " ".join(
        filter(None, ["git", f"-C {place}" * (bool(folder) or not is_at_top), "truth run", option, "--", command])
    )


def after_a_fix(facts: Facts) -> tuple[str, str]:
    """What to do about a failure, and the option for a run on the content that this will give."""
    assert facts.pair
    if facts.genre == "reply" or not (facts.pair.commit or facts.pair.staged):
        return "fix it", ""
    if facts.pair.commit:
        return "commit a fix" if facts.genre == "pull-request" else "amend the commit with a fix", "--on HEAD"
    # The second names the tracked files as they stand, and stashes nothing.
    return ("stage a fix", "--staged") if _is_staged(facts) else ("fix it", '--on "$(git stash create)"')


def _is_staged(facts: Facts) -> bool:
    """`git commit -a` and `git commit PATH` build their tree in an index of their own."""
    assert facts.repo and facts.pair
    return facts.pair.staged and facts.repo.index_file == os.path.join(facts.repo.git_dir, "index")
