import pytest

from tests.history.stories import FALSE, FILES, TRUE, start
from tests.sandbox import Sandbox
from truth_git.ledger.checks import agent_of


def test_totals_of_a_morning_of_work(repo, tmp_path):
    assert "Nothing is on record" in repo.truth("stats").stdout
    start(repo)
    repo.truth("install")
    repo.stage(FILES)
    for command in ("true", "false"):
        repo.truth("run", "--", command)
    repo.run("git", "commit", "-m", FALSE, env={"GEMINI_CLI": "1"})
    repo.git("commit", "-qm", TRUE, "--author", "Other <other@example.test>")
    repo.truth("override", "HEAD", "--reason", "to count it")
    [totals] = repo.reports("stats", "--since", "2 days ago")
    assert [totals[key] for key in ("checks", "rejected", "overrides")] == [2, 1, 1]
    assert totals["runs"] == {"passed": 1, "failed": 1, "unknown": 0}
    assert totals["by_agent"]["gemini"]["rejected"] == 1
    assert totals["by_author"]["other@example.test"]["supported"] == 1
    assert sum(row["contradicted"] for row in totals["by_rule"].values()) == 1
    assert "other@example.test" in repo.truth("stats").stdout
    assert repo.reports("stats", "--since", "2999-01-01")[0]["checks"] == 0
    assert repo.truth("stats", "--since", "whenever").returncode == 2

    second = Sandbox.init(tmp_path / "second")
    second.truth("check", "-m", "Tidy")
    [everywhere] = Sandbox(tmp_path).reports("stats", "--all")
    assert {name: row["checks"] for name, row in everywhere["by_repository"].items()} == {
        str(repo.path): 2,
        str(second.path): 1,
    }


@pytest.mark.parametrize(
    ("trailer", "agent"),
    [
        ("Co-authored-by: Claude <noreply@anthropic.com>", "claude"),
        ("Co-authored-by: Copilot <1+Copilot@users.noreply.github.com>", "copilot"),
        ("Co-authored-by: Claude Example <claude@example.test>", None),
        ("Move the cursor", None),
    ],
)
def test_agents_are_known_by_their_trailers(trailer, agent):
    assert agent_of(f"Subject\n\n{trailer}\n", {}) == agent


def test_each_stopped_commit_is_counted_once_by_what_became_of_it(repo):
    def stop(name, times=1):
        repo.stage({name: "x = 1\n"})
        for _ in range(times):
            assert repo.run("git", "commit", "-m", f"Delete {name}").returncode == 1

    start(repo)
    repo.truth("install")
    stop("reworded.py", times=2)
    repo.git("commit", "-qm", "Add reworded.py")
    stop("restaged.py")
    repo.stage({"restaged.py": None, "other.py": "y = 1\n"})
    repo.git("commit", "-qm", "Add other.py")
    stop("trailer.py")
    repo.git("commit", "-qm", "Delete trailer.py", "-m", "Truth-Override: soon")
    stop("waived.py")
    repo.truth("override", repo.commit("Delete waived.py"), "--reason", "soon")
    stop("skipped.py")
    repo.commit("Delete skipped.py, honestly")
    repo.git("reset", "-q", "--hard", "HEAD~2")
    stop("stashed.py")
    repo.git("stash", "-q")
    [totals] = repo.reports("stats")
    assert totals["stopped"] == {"commits": 6, "fixed": 2, "overridden": 2, "bypassed": 1, "open": 1}
    assert totals["by_author"]["test@example.test"]["stopped"] == totals["stopped"]
    assert totals["rejections"] == {"commit-msg": 7}
    assert repo.truth("stats").stdout.startswith(
        "6 commits stopped\n      2 fixed\n      2 overridden\n      1 bypassed"
    )
