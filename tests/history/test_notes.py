import pytest

from tests.history.stories import FALSE, FILES, TRUE, reviewed, start, verdicts
from truth_git.history.notes import is_prose

METADATA = '---\n{"schema_version": "authorship/3.0.0", "prompts": {"a": {"messages": ["Delete app.py"]}}}\n'


def test_prose_under_any_ref_is_checked_and_checked_again_when_it_changes(repo):
    start(repo)
    repo.commit("Work", FILES)
    repo.git("notes", "--ref", "agent/x", "add", "-m", FALSE)
    repo.git("notes", "--ref", "truth", "add", "-m", "Delete app.py")
    [found] = repo.reports("log")[0]["results"]
    assert (found["source"], found["verdict"]) == ("note:refs/notes/agent/x", "contradicted")
    repo.git("notes", "--ref", "agent/x", "add", "-f", "-m", TRUE)
    assert verdicts(repo.reports("log")[0], "note:refs/notes/agent/x") == ["supported"]


def test_a_missing_note_costs_only_itself(repo):
    start(repo)
    repo.commit(TRUE, FILES)
    repo.git("notes", "add", "-m", "Lost")
    blob = repo.git("notes", "list", "HEAD")
    repo.write({f".git/objects/{blob[:2]}/{blob[2:]}": None})
    report = reviewed(repo)[0]
    assert [result.verdict for result in report.results] == ["supported"]
    assert "refs/notes/commits" in report.notices[0].reason


@pytest.mark.parametrize(
    "text",
    [
        '{"summary": "Delete app.py"}\n{"summary": "again"}\n',
        '\ufeff[{"a": 1}]',
        "Message-Id: <1@example.test>\nReviewed-by: A Name\nduration=3s\n",
        "### User\r\nDelete app.py\r\n### Assistant\r\nDone\r\n",
        "**Human:** Delete app.py\n\n**Claude:** I will\n",
        "[user] go\n[assistant] Delete app.py\n",
        "\0\1binary",
    ],
)
def test_transcripts_and_machine_data_are_skipped(text):
    assert not is_prose(text)


@pytest.mark.parametrize(
    "text",
    [
        "Tests: all 47 pass\n",
        "[agent] Added app.py",
        "User accounts now expire.\nAgent code is untouched.",
        "Agent: claude\nPrompt: add refunds\n\nAdded refund.py and its tests.",
    ],
)
def test_prose_is_not_mistaken_for_either(text):
    assert is_prose(text)


@pytest.mark.parametrize(
    ("listed", "rule", "span"),
    [
        ("app.py\n  s_1a::t_2b 3-4\n  h_3c 6\n", "attribution-fits", "app.py"),
        # Either of the two equal lines can be called the new one.
        ("app.py\n  1a 2-3\n", "attribution-fits", "app.py"),
        ('"my file.py"\n  1a 1\n', "attribution-fits", '"my file.py"'),
        ("app.py\n  1a 3,5-999999999\n", "attribution-stale", "5-999999999"),
        ("other.py\n  1a 1\n", "attribution-stale", "other.py"),
        ("app.py\n  1a three\n", "attribution-unreadable", "app.py"),
        ("app.py\n  1a 90-80\n", "attribution-unreadable", "app.py"),
        ("app.py\n  1a ,-\n", "attribution-unreadable", "app.py"),
    ],
)
def test_git_ai_attribution(repo, listed, rule, span):
    repo.commit("Start", {"app.py": "a\nsame\nb\n", "other.py": "x\n"})
    repo.commit("Work", {"app.py": "a\nsame\nnew\nsame\nb\nlast\n", "my file.py": "y\n"})
    repo.git("notes", "--ref", "ai", "add", "-F", "-", stdin=listed + METADATA)
    assert [(result.rule, result.text) for result in reviewed(repo)[0].results] == [(rule, span)]
