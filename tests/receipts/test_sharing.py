"""Receipts that travel, and their signatures."""

import base64
import json

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from tests.receipts.project import BROKEN, UNITTEST, Project
from tests.sandbox import Sandbox
from truth_git.git.repo import Repo
from truth_git.ledger import append, lookup
from truth_git.receipts.store import check_signatures


@pytest.fixture
def clone(project, tmp_path):
    """Makes another clone of the project's remote."""
    remote = Sandbox.init(tmp_path / "remote", "--bare")
    project.git("remote", "add", "origin", str(remote.path))
    project.git("push", "-qu", "origin", "main")

    def make(name="other"):
        project.git("clone", "-q", str(remote.path), str(tmp_path / name))
        return Project(tmp_path / name)

    return make


def new_key(path):
    key = Ed25519PrivateKey.generate()
    path.write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, NoEncryption()))
    return key, key.public_key().public_bytes(Encoding.OpenSSH, PublicFormat.OpenSSH).decode()


def carry(project, command):
    done = project.truth(command)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


def envelopes(project, commit="HEAD"):
    note = project.git("show", f"refs/truth/receipts:{project.git('rev-parse', commit)}")
    return [json.loads(line) for line in note.splitlines()]


def test_receipts_of_two_clones_merge_and_count_in_a_third(project, clone):
    other, third = clone(), clone("third")
    assert "no receipt" in carry(project, "push") and "no new" in carry(third, "fetch")
    project.write({"NOTES.md": "untracked"})
    project.test()
    other.test("ruff", "check", "app.py")
    assert carry(project, "push") == carry(other, "push") == carry(project, "push") == "pushed 1 receipt for 1 commit\n"
    assert third.rule(commit="HEAD") == "receipt-missing"
    assert carry(third, "fetch") == "fetched 2 receipts for 1 commit\n"
    assert third.rule("All 3 tests pass", commit="HEAD") == third.rule("ruff is clean", commit="HEAD") == "run-agrees"
    assert len(third.receipts()) == 2
    third.stage(BROKEN)
    assert third.rule() == "receipt-stale"


def test_only_pushed_commits_and_public_names_travel(project, clone, tmp_path):
    project.write({"layoffs.md": "untracked", ".git/info/exclude": "private\n", "private/settings": ""})
    project.shell(
        f"cat layoffs.md; HOME={tmp_path} pytest --basetemp private/t --junitxml={tmp_path}/r.xml {project.path}"
    )
    project.commit("Not pushed", {"app.py": "LIMIT = 22\n", "layoffs.md": None})
    project.test()
    assert carry(project, "push") == "pushed 1 receipt for 1 commit\n"
    [envelope] = envelopes(project, "HEAD~")
    statement = base64.b64decode(envelope["payload"]).decode()
    assert "pytest" in statement and not any(name in statement for name in ("layoffs", "private", str(tmp_path)))


def test_only_a_trusted_signature_counts(project, clone, tmp_path):
    (key, public), (_, strangers) = new_key(tmp_path / "key"), new_key(tmp_path / "stranger")
    project.git("config", "truth.signing-key", str(tmp_path / "key"))
    project.test()
    carry(project, "push")
    [envelope] = envelopes(project)
    payload, kind = base64.b64decode(envelope["payload"]), envelope["payloadType"].encode()
    signature = base64.b64decode(envelope["signatures"][0]["sig"])
    key.public_key().verify(signature, b"DSSEv1 %d %b %d %b" % (len(kind), kind, len(payload), payload))
    assert json.loads(payload)["subject"][0]["digest"] == {"gitTree": project.git("rev-parse", "HEAD^{tree}")}

    other = clone()
    other.git("config", "truth.trusted-key", strangers)
    assert "not trusted" in carry(other, "fetch")
    other.test()
    assert other.rule(commit="HEAD") == "receipt-missing"
    (tmp_path / "keys").write_text(f"\ufeff# the team\r\n{strangers}\r\nme@example.test {public} laptop\r\n")
    other.git("config", "truth.trusted-key", str(tmp_path / "keys"))
    assert other.rule(commit="HEAD") == "run-agrees"


def test_bad_receipts_are_ignored_with_a_warning(project, clone, tmp_path):
    new_key(tmp_path / "key")
    project.git("config", "truth.signing-key", str(tmp_path / "key"))
    project.test()
    carry(project, "push")
    [envelope] = envelopes(project)
    payload = base64.b64decode(envelope["payload"])

    def altered(old, new):
        assert old in payload
        return json.dumps(envelope | {"payload": base64.b64encode(payload.replace(old, new)).decode()})

    lines = [altered(b'"passed":3', b'"passed":47'), altered(b'"passed":3', b'"passed":"3"'), "[" * 9999, "x" * 300_000]
    other = clone()
    other.git("notes", "--ref", "truth", "add", "-F", "-", stdin="\n".join(lines))
    report = other.report("All 47 tests pass", commit="HEAD")
    assert other.rule("All 47 tests pass", commit="HEAD") == "receipt-missing"
    causes = {notice.reason.partition("ignored: ")[2] for notice in report.notices}
    assert causes == {"its signature does not fit it", "it is malformed", "it is larger than 256 KB"}


def test_stored_signatures_can_be_checked(project, tmp_path):
    project.git("config", "truth.signing-key", str(tmp_path / "key"))
    done = project.test(*UNITTEST)
    assert done.returncode == 0 and "not signed" in done.stderr
    new_key(tmp_path / "key")
    project.test()
    repo = Repo.discover(project.path)
    assert check_signatures(repo) == (1, [])
    entry = lookup(repo, "receipt")[0]
    forged = append(repo, "receipt", entry.payload | {"command": "pytest"}, subject=entry.subject)
    assert check_signatures(repo) == (2, [f"receipt {forged}: its signature does not fit it"])


def test_an_unknown_remote(project):
    done = project.truth("push", "nowhere")
    assert done.returncode == 2 and len(done.stderr.splitlines()) == 1


def test_a_file_of_the_project_never_stands_in_for_a_key(project, tmp_path, monkeypatch):
    (_, public), (_, strangers) = new_key(tmp_path / "key"), new_key(tmp_path / "stranger")
    project.git("config", "truth.signing-key", str(tmp_path / "stranger"))
    project.commit("Plant", {public: strangers, "keys.pub": strangers, "key": (tmp_path / "key").read_bytes()})
    project.test()
    monkeypatch.chdir(project.path)
    for setting, rule in [(public, "receipt-missing"), ("keys.pub", "receipt-missing"), (strangers, "run-agrees")]:
        project.git("config", "truth.trusted-key", setting)
        assert project.rule(commit="HEAD") == rule
    project.git("config", "truth.signing-key", "key")
    assert "must be absolute" in project.test().stderr
