import random
import sqlite3
import time
from pathlib import Path

import pytest

from tests.sandbox import Sandbox
from truth_git.audit import kinds
from truth_git.audit.page import Page
from truth_git.audit.project import Project
from truth_git.audit.risks import promises_in
from truth_git.audit.run import audit_tree, pinned
from truth_git.audit.selection import is_user_doc
from truth_git.git.repo import Repo
from truth_git.render.terminal import result_line

CODE = 'import os\nPORT = os.getenv("APP_PORT", "8080")\n'
TRUE, FALSE = (f"# App\n\n`APP_PORT` defaults to {port}.\n" for port in (8080, 9000))


def test_it_reads_the_working_tree_cites_both_lines_and_keeps_a_record(repo):
    repo.commit("Start", {"src/app.py": CODE, "README.md": TRUE})
    repo.write({"README.md": FALSE})
    done = repo.truth("audit", "--fail-on", "doubted", cwd="src")
    assert done.returncode == 1
    assert "src/app.py:2" in done.stdout and "README.md:3" in done.stdout
    assert repo.truth("audit", "--commit", "HEAD").returncode == 0
    assert repo.git("status", "--short") == "M README.md"
    rows = sqlite3.connect(repo.path / ".git/truth/ledger.db").execute("SELECT payload FROM entries ORDER BY seq")
    assert ["doc-default-differs" in payload for (payload,) in rows] == [True, False]


def test_only_what_needs_no_reading_of_code_fails_an_audit(repo):
    repo.write({"app.py": CODE, "README.md": FALSE})
    assert repo.truth("audit").returncode == 0
    repo.write({"README.md": TRUE + "See [the guide](guide.md).\n"})
    assert repo.truth("audit").returncode == 1


def test_a_bare_repository_is_audited_at_head(repo, tmp_path):
    repo.commit("Start", {"app.py": CODE, "README.md": FALSE})
    repo.git("clone", "-q", "--bare", ".", str(tmp_path / "bare"))
    assert Sandbox(tmp_path / "bare").truth("audit", "--fail-on", "doubted").returncode == 1


def test_no_docs(repo):
    repo.write({"app.py": CODE, "CHANGELOG.md": FALSE})
    done = repo.truth("audit")
    assert (done.returncode, done.stdout) == (0, "no user docs to audit\n")
    assert repo.truth("audit", "--fail-on", "doubted", "CHANGELOG.md").returncode == 1


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["gone.md"], "not in the tree"),
        (["app.py"], "only Markdown"),
        ([".."], "outside"),
        (["--commit", "x"], "unknown"),
    ],
)
def test_wrong_usage(repo, args, cause):
    repo.write({"app.py": CODE})
    done = repo.truth("audit", *args)
    assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1


def test_what_cannot_be_read_is_listed_and_earns_no_badge(repo, tmp_path):
    (tmp_path / "outside.md").write_text(FALSE)
    repo.write(
        {"app.py": CODE, "README.md": TRUE, "docs/big.md": "x" * 600_000, "docs/wide.md": FALSE.encode("utf-16")}
    )
    (repo.path / "docs/link.md").symlink_to(tmp_path / "outside.md")
    [report] = repo.reports("audit")
    assert [notice["evidence"][0]["path"] for notice in report["notices"]] == [
        "docs/big.md",
        "docs/link.md",
        "docs/wide.md",
    ]
    assert {result["verdict"] for result in report["results"]} == {"supported"} and not report["badge"]


def test_a_bom_and_crlf_change_nothing_but_offsets(repo):
    text = "\ufeff# Ünï\r\n\r\n| Variable | Default |\r\n|---|---|\r\n| `APP_PORT` | 9000 |\r\n"
    repo.write({"app.py": CODE.replace("\n", "\r\n"), "README.md": text})
    [report] = repo.reports("audit")
    [result] = [each for each in report["results"] if each["verdict"] == "doubted"]
    assert text[result["start"] : result["end"]] == "9000" and result["evidence"][-1]["line"] == 5


def test_staged_warns_and_blocks_only_when_asked(repo):
    repo.commit("Start", {"app.py": CODE, "README.md": TRUE})
    repo.stage({"app.py": CODE.replace("8080", "9000")})
    repo.write({"README.md": FALSE})
    assert repo.truth("audit", "--staged", "--fail-on", "contradicted").returncode == 1
    repo.write({".git/hooks/pre-commit": "#!/bin/sh\nexec git-truth audit --staged\n"})
    (repo.path / ".git/hooks/pre-commit").chmod(0o755)
    done = repo.run("git", "commit", "-qm", "Move the port")
    assert done.returncode == 0 and "APP_PORT defaults to" in done.stderr
    done = repo.run("git", "commit", "-qam", "Say so")
    assert (done.returncode, done.stderr) == (0, "")


def test_formats_and_the_badge(repo, tmp_path):
    badge, page = tmp_path / "badge.svg", tmp_path / "audit.html"
    repo.write({"app.py": CODE, "README.md": TRUE})
    assert "docs audit: 2 supported" in repo.truth("audit", "--format", "markdown", "--badge", str(badge)).stdout
    repo.truth("audit", "-o", str(page))
    assert badge.read_text().strip() in page.read_text()

    repo.write({"README.md": FALSE.replace("9000.", "9000 <script>alert(1)</script>.")})
    assert repo.truth("audit", "-o", str(page), "--badge", str(badge)).returncode == 0
    assert not badge.exists() and "docs audit:" not in page.read_text()
    assert ">9000</mark> &lt;script&gt;" in page.read_text()

    repo.write({"README.md": "Nothing to check.\n"})
    assert repo.truth("audit", "--badge", str(badge)).returncode == 0 and not badge.exists()


def test_no_format_shows_a_secret_that_the_code_holds(repo):
    secret = "ghp_" + "aB3dE5fG7hJ9kL1mN2pQ4rS6tU8vW0xY1zA3"
    repo.write({"app.py": f'KEY = os.getenv("APP_KEY", "{secret}")\n', "README.md": "`APP_KEY` defaults to `abc`.\n"})
    for form in ("text", "json", "markdown", "html"):
        shown = repo.truth("audit", "--format", form).stdout
        assert "app.py" in shown and secret[4:] not in shown


@pytest.mark.parametrize("path", "README.md pkg/README.rst INSTALL.md docs/agents.md website/docs/a.mdx".split())
def test_user_docs(path):
    assert is_user_doc(path)


@pytest.mark.parametrize(
    "path",
    "NEWS.md ROADMAP.md CONTRIBUTING.md AGENTS.md docs/adr/1.md docs/v1/a.md test/README.md vendor/README.md".split(),
)
def test_other_pages(path):
    assert not is_user_doc(path)


def test_odd_pages_are_read_quickly_and_keep_their_spans(repo):
    repo.commit("Start", {"bin/app": "", "app.py": CODE})
    pieces = [
        "`",
        "``",
        "```",
        "\n",
        "\n\n",
        "| ",
        "|---|",
        "- ",
        "# ",
        "[",
        "](",
        ")",
        "--a-b ",
        "A_B",
        " default ",
        "5",
    ]
    pieces += [
        "app ",
        '"',
        "::",
        ".. option:: ",
        "=== ===",
        "    ",
        "<!--",
        "\\",
        "$ ",
        "\r",
        "İ",
        "**",
        "curl ",
        "import ",
    ]
    choose = random.Random(1)
    texts = ["".join(choose.choices(pieces, k=60)) for _ in range(150)]
    texts += [piece * (20_000 // len(piece)) for piece in pieces] + ["- " + "**`a`**" * 3000, "```\n" + "--ab\n" * 4000]
    with Repo.discover(repo.path) as opened, pinned(opened, "HEAD") as tree:
        for text in texts:
            for page in (Page("README.md", text), Page("README.rst", text)):
                project, started = Project(tree), time.process_time()
                list(promises_in(page))
                for claim in kinds.claims_in(project, page):
                    assert 0 <= claim.start < claim.end <= len(text)
                    kinds.judge(project, page, claim)
                assert time.process_time() - started < 2, repr(text[:30])


def test_this_projects_own_docs_hold(tmp_path):
    own = Sandbox.init(tmp_path / "own")
    own.git(f"--work-tree={Path(__file__).parents[2]}", "add", "-A", ".")
    own.git("commit", "-qm", "Copy")
    with Repo.discover(own.path) as repo, pinned(repo, "HEAD") as tree:
        report = audit_tree(tree).report
    against = [
        each for each in report.results if each.verdict in ("contradicted", "doubted") and each.kind != "promise"
    ]
    assert [f"{each.source}: {result_line(each)}" for each in against] == []
    assert len(report.having("supported")) > 100
