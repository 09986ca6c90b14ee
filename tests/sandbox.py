"""A real repository in a temporary folder."""

import json
import os
import subprocess
from pathlib import Path


class Sandbox:
    def __init__(self, path):
        self.path = Path(path)

    @classmethod
    def init(cls, path, *options):
        Path(path).mkdir(parents=True, exist_ok=True)
        sandbox = cls(path)
        sandbox.git("init", "-q", *options)
        return sandbox

    def run(self, *command, stdin="", env=None, cwd="."):
        return subprocess.run(
            command,
            cwd=self.path / cwd,
            input=stdin,
            env={**os.environ, **(env or {})},
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
        )

    def git(self, *args, **options):
        """The output of a git command that must succeed."""
        done = self.run("git", *args, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def truth(self, *args, **options):
        return self.run("git", "truth", *args, **options)

    def reports(self, command, *args, **options):
        """What `git truth COMMAND --json` prints, one report a line."""
        done = self.truth(command, "--json", *args, **options)
        assert done.returncode in (0, 1), done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    def write(self, files):
        """Write text or bytes to each path, or delete it for None."""
        for name, content in files.items():
            path = self.path / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content.encode() if isinstance(content, str) else content)

    def stage(self, files):
        self.write(files)
        self.git("add", "-A")

    def commit(self, message, files=None):
        """Commit without running hooks, and return the id."""
        self.stage(files or {})
        self.git("commit", "-q", "--no-verify", "--allow-empty", "--cleanup=verbatim", "-F", "-", stdin=message)
        return self.git("rev-parse", "HEAD")
