"""Messages, paths and terminals as people really have them."""

import os
import subprocess

import pytest

from tests.hooks.commits import passes, rejects

C_LOCALE = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0"}


@pytest.fixture
def staged(repo):
    repo.commit("Start", {"app.py": 'MAX_RETRIES = 1\nMODE = "slow"\n'})
    repo.stage({"app.py": 'MAX_RETRIES = 5\nMODE = "fast"\n'})
    repo.truth("install")
    return repo


def verdicts(report):
    return [result["verdict"] for result in report["results"]]


@pytest.mark.parametrize(
    "message",
    [
        b"Set MAX_RETRIES to 3, for Ren\xe9",
        "\ufeffSet MAX_RETRIES to 3",
        "Set\xa0MAX_RETRIES\xa0to\u202f3",
        "Set `MODE` to “slow”",
        "Set `MODE` to ‘slow’",
        "Tidy\r\n\r\nSet MAX_RETRIES\r\nto 3.\r\n",
    ],
)
def test_a_lie_is_caught_however_it_is_typed(staged, message):
    staged.write({".git/MESSAGE": message})
    assert verdicts(staged.reports("check", "-F", ".git/MESSAGE")[0]) == ["contradicted"]
    rejects(staged, "commit", "-F", ".git/MESSAGE", env=C_LOCALE)
    staged.git("commit", "--no-verify", "-F", ".git/MESSAGE")
    [report] = staged.reports("log", "-n1", env=C_LOCALE)
    assert (verdicts(report), report["gate"]) == (["contradicted"], "bypassed")


@pytest.mark.parametrize("env", [{}, C_LOCALE], ids=["UTF-8", "C locale"])
def test_every_sort_of_path(staged, env):
    names = ["my notes.txt", "-rf.py", "café.py", "数据/表.py", "logo.png", "link.py", "vendor/lib.js"]
    staged.write(dict.fromkeys([*names[:4], os.fsdecode(b"caf\xe9.py"), 'a"\n*.py'], "x = 1\n"))
    staged.write({"logo.png": b"\x89PNG\0\0"})
    (staged.path / "link.py").symlink_to("nowhere")
    staged.git("add", "-A")
    staged.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},vendor/lib.js")
    (staged.path / "vendor/lib.js").mkdir(parents=True)
    for verb, verdict in (("Add", "supported"), ("Delete", "contradicted")):
        text = "Tidy\n\n" + "".join(f"- {verb} `{name}`\n" for name in names)
        [report] = staged.reports("check", "-m", text, env=env)
        assert verdicts(report) == [verdict] * len(names)
    passes(staged, "commit", "-m", "Add `café.py`, and set x to 1", env=env)
    for words in ("show", "log", "report", "report --format html", "index", "find x", "run -- true", "receipts"):
        done = staged.truth(*words.split(), env=env)
        assert done.returncode == 0, (words, done.stderr)


@pytest.mark.parametrize("words", ["check -m Delete\tapp.py", "log", "show", "report", "stats", "config", "-h"])
def test_a_closed_pipe_is_quiet_and_no_verdict(staged, words):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(["git-truth", *words.split(" ")], cwd=staged.path, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")
