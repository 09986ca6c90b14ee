"""A newcomer's first command."""

from tests.history.stories import FALSE, FILES, start


def test_it_shows_what_would_have_been_stopped_and_how_to_start(repo):
    start(repo)
    wrong = repo.commit(FALSE, FILES)
    repo.commit("Tests pass", {"app.py": "x = 2\n"})
    repo.commit("Delete app.py\n\nTruth-Override: it goes tomorrow", {"app.py": "x = 3\n"})
    done = repo.truth("log", "--preview")
    assert done.returncode == 0
    assert f"Would have been stopped:\n\n{wrong[:10]} {FALSE}\n  contradicted:" in done.stdout
    for line in ("1 would have been stopped", "2 would have passed\n", "1 overridden", "In 1 commit, a claim"):
        assert line in done.stdout
    assert "git truth install" in done.stdout
    assert not (repo.path / ".git/hooks/commit-msg").exists()
    repo.truth("install")
    again = repo.truth("log", "--preview", "-n", "2").stdout
    assert "0 would have been stopped" in again and "git truth install" not in again


def test_a_new_repository_is_told_how_to_start(repo):
    done = repo.truth("log", "--preview")
    assert done.returncode == 0 and "no commits" in done.stdout and "git truth install" in done.stdout


def test_what_a_shallow_clone_lacks_is_not_counted_as_passed(repo, tmp_path):
    start(repo)
    repo.commit(FALSE, FILES)
    repo.git("clone", "-q", "--depth=1", f"file://{repo.path}", str(tmp_path / "shallow"))
    shown = repo.truth("log", "--preview", cwd=tmp_path / "shallow").stdout
    assert "1 could not be checked" in shown and "0 would have passed\n" in shown
