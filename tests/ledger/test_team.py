"""Against a real PostgreSQL, which these tests start on a socket of its own."""

import glob
import os
import shutil
import subprocess
import tempfile
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.ledger.released import released_clone
from tests.sandbox import Sandbox
from truth_git import Report, Result, TruthError
from truth_git.git.repo import Repo
from truth_git.ledger import append, schema, team
from truth_git.ledger.checks import record_check
from truth_git.ledger.database import ledger_path
from truth_git.ledger.forget import forget

psycopg = pytest.importorskip("psycopg")


@pytest.fixture(scope="module")
def server():
    places = [os.environ.get("TRUTH_TEST_POSTGRES", ""), os.environ["PATH"], *glob.glob("/usr/lib/postgresql/*/bin")]
    initdb = shutil.which("initdb", path=os.pathsep.join(filter(None, places)))
    if initdb is None:
        pytest.skip("PostgreSQL is not installed, so sync is not tested")
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(program, *args):
            command = [os.path.join(os.path.dirname(initdb), program), "-D", f"{folder}/data", *args]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        run("initdb", "--no-sync", "--auth=trust", "--username=truth", "--encoding=UTF8", "--no-locale")
        run("pg_ctl", "start", "-l", f"{folder}/log", "-o", f"-k {folder} -c listen_addresses= -c fsync=off")
        yield f"postgresql://truth@/{{}}?host={folder}"
        run("pg_ctl", "stop", "-m", "immediate")


@pytest.fixture
def url(server):
    name = "team_" + uuid.uuid4().hex
    query(server.format("postgres"), f"CREATE DATABASE {name}")
    return server.format(name)


def query(url, statement):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def everything(url):
    return str(query(url, "SELECT * FROM truth_entries"))


def sync(opened, url, **options):
    with team.team_database(url) as connection:
        return team.sync(ledger_path(opened), connection, "shop", **options)


def record(opened, text, door="commit-msg", outcome="passed"):
    verdict = "contradicted" if outcome == "rejected" else "supported"
    result = Result("message", 0, len(text), text, "file", "some-rule", verdict, f"because of {text}")
    record_check(opened, Report("base", "tree", (result,)), text, door=door, outcome=outcome)


def test_many_clones_fill_one_database_that_stats_and_report_read(url, tmp_path):
    clones = [Sandbox.init(tmp_path / name) for name in ("one", "two")]
    for clone in clones:
        clone.git("remote", "add", "origin", "https://me:hunter2@example.test/acme/shop.git")
        with Repo.discover(clone.path) as opened:
            record(opened, f"kept {clone.path.name} \0 é'")
            record(opened, "private draft", outcome="rejected")
            record(opened, "private reply", door="agent")
            append(opened, "turn", {"reply": "private turn"}, subject="")
    with ThreadPoolExecutor() as pool:
        synced = [report for [report] in pool.map(lambda clone: clone.reports("sync", url), clones)]
    assert synced == [{"project": "acme/shop", "copied": 4, "withheld": 3}] * 2
    assert "kept two" in everything(url)
    assert "private" not in everything(url)
    outside = Sandbox(tmp_path)
    [totals] = outside.reports("stats", "--from", url)
    assert (totals["checks"], totals["rejected"], totals["verdicts"]["supported"]) == (6, 2, 4)
    report = outside.truth("report", "--from", url, "--project", "acme/shop").stdout
    assert "6 checks, 6 claims: 2 contradicted, 4 supported" in report
    assert "kept one" in report


def test_text_goes_when_asked_and_forget_takes_it_back(opened, url):
    record(opened, "private draft", outcome="rejected")
    assert [sync(opened, url) for _ in range(2)] == [(1, 1), (0, 0)]
    assert [sync(opened, url, with_text=True) for _ in range(2)] == [(1, 0), (0, 0)]
    assert "private" in everything(url)
    forget(opened, "1")
    sync(opened, url)
    assert "private" not in everything(url)


def test_what_the_first_release_failed_to_redact_goes_as_counts_only(url, tmp_path):
    clone = released_clone(tmp_path / "clone")
    clone.stage({"more.py": 'API_LOGIN = "newSecret"\n'})
    clone.truth("check", "-m", "Add `API_LOGIN`")
    clone.truth("run", "--", "env", "LOGIN=newSecret", "python", "-m", "unittest")
    assert clone.reports("sync", "--with-text", url)[0]["copied"] == len(clone.reports("ledger"))
    assert all(text in everything(url) for text in ("Known to fail", "Add `API_LOGIN`", "env LOGIN=", "python -m"))
    assert "Secret" not in everything(url)
    assert query(url, "SELECT count(payload) FROM truth_entries WHERE kind = 'receipt'") == [(2,)]


def test_an_interrupted_sync_resumes(opened, url, monkeypatch):
    monkeypatch.setattr(team, "BATCH", 2)
    assert sync(opened, url) == (0, 0)
    for number in range(7):
        record(opened, f"text {number}")
    query(url, "ALTER TABLE truth_entries ADD CONSTRAINT full_up CHECK (seq < 4)")
    with pytest.raises(TruthError, match="full_up"):
        sync(opened, url)
    query(url, "ALTER TABLE truth_entries DROP CONSTRAINT full_up")
    assert sync(opened, url) == (5, 0)
    assert query(url, "SELECT seq FROM truth_entries ORDER BY seq") == [(seq,) for seq in range(1, 8)]


def test_the_migrations_build_the_schema_and_a_newer_one_is_refused(opened, url):
    sync(opened, url)
    with team.team_database(url) as connection:
        context = MigrationContext.configure(connection, opts={"version_table": "truth_version"})
        assert compare_metadata(context, schema.team) == []
        assert context.get_current_revision() == str(team.TEAM_FORMAT)
    query(url, "UPDATE truth_version SET version_num = '99'")
    with pytest.raises(TruthError, match="newer version"):
        sync(opened, url)


@pytest.mark.parametrize("address", ["postgresql://me:hunter2@/db?host={}", "mysql://me:hunter2@/db", "hunter2"])
def test_a_bad_address_gives_one_line_without_the_password(repo, tmp_path, address):
    done = repo.truth("sync", address.format(tmp_path))
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 1)
    assert "hunter2" not in done.stderr
    assert "internal" not in done.stderr


def test_a_lead_sees_what_became_of_the_commits_that_teammates_had_stopped(url, repo, tmp_path):
    repo.commit("Start", {"app.py": ""})
    repo.git("remote", "add", "origin", "https://example.test/acme/shop.git")
    repo.truth("install")
    for name, retry in (("a.py", ["-m", "Add a.py"]), ("b.py", ["--no-verify", "-m", "Delete b.py"])):
        repo.stage({name: "x = 1\n"})
        assert repo.run("git", "commit", "-m", f"Delete {name}").returncode == 1
        repo.git("commit", "-q", *retry)
    repo.reports("sync", url)
    in_a_clone, elsewhere = (each.reports("stats", "--from", url)[0]["stopped"] for each in (repo, Sandbox(tmp_path)))
    assert in_a_clone == {"commits": 2, "fixed": 1, "overridden": 0, "bypassed": 1, "open": 0}
    assert elsewhere == in_a_clone | {"bypassed": 0, "open": 1}
