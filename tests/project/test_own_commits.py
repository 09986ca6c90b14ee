from pathlib import Path

import pytest

from tests.sandbox import Sandbox

SCRIPT = str(Path(__file__).parents[2] / ".ci" / "check-commits")
TRUE, FALSE = "Set MAX_RETRIES to 5", "Set MAX_RETRIES to 3"


@pytest.mark.parametrize(("message", "status"), [(TRUE, 0), (FALSE, 1)])
def test_a_repository_of_one_commit(repo, message, status):
    repo.commit(message, {"app.py": "MAX_RETRIES = 5\n"})
    assert repo.run("bash", SCRIPT).returncode == status


@pytest.mark.parametrize(
    ("depth", "message", "status", "checked"),
    [(9, FALSE, 1, "3 commits"), (2, FALSE, 1, "1 commit"), (2, TRUE, 0, "1 commit"), (1, TRUE, 0, "0 commits")],
)
def test_a_clone_of_any_depth(repo, tmp_path, depth, message, status, checked):
    for number, text in ((1, "Start"), (2, "Try again"), (5, message)):
        repo.commit(text, {"app.py": f"MAX_RETRIES = {number}\n"})
    repo.git("clone", "-q", f"--depth={depth}", repo.path.as_uri(), str(tmp_path / "clone"))
    done = Sandbox(tmp_path / "clone").run("bash", SCRIPT)
    assert done.returncode == status, done.stderr
    assert f"\n{checked}, " in done.stdout
