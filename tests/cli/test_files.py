"""A user's file is replaced whole or not at all."""

import os
import stat

import pytest

from truth_git.errors import TruthError
from truth_git.files import replace_file

OLD = "# Ours\n" * 300


def test_a_link_and_the_permissions_stay(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text(OLD)
    real.chmod(0o640)
    link.symlink_to("real")
    replace_file(link, b"new")
    assert (link.is_symlink(), real.read_text(), stat.S_IMODE(real.stat().st_mode)) == (True, "new", 0o640)
    assert sorted(os.listdir(tmp_path)) == ["link", "real"]


def test_a_pipe_is_written_to(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with open(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        replace_file(tmp_path / "pipe", b"new")
        assert reader.read() == b"new"


def test_the_error_names_the_file(tmp_path):
    with pytest.raises(TruthError, match="gone/file was not written: No such file"):
        replace_file(tmp_path / "gone/file", b"new")


@pytest.mark.parametrize(
    ("name", "command"),
    [
        ("truth.toml", "config --team require-receipts true"),
        ("page.html", "audit --commit HEAD -o page.html"),
        (".git/hooks/commit-msg", "install"),
    ],
)
def test_a_write_that_fails_changes_nothing(repo, name, command):
    repo.commit("Start", {"README.md": "See [the code](app.py).\n", "app.py": ""})
    repo.write({name: OLD})
    before = sorted(os.listdir((repo.path / name).parent))
    # Python would cut its own compiled files short too.
    done = repo.run("sh", "-c", f"ulimit -f 1; git truth {command}", env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert done.returncode and "was not written: File too large" in done.stderr + done.stdout
    assert (repo.path / name).read_text() == OLD
    assert sorted(os.listdir((repo.path / name).parent)) == before
