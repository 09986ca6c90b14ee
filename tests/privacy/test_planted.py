"""Secrets of many shapes are planted in many syntaxes, and no byte that is stored or sent may hold one."""

import json
import random
import shlex
import string
from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest

import truth_git
from tests.privacy.traces import in_files, in_receipts
from tests.receipts.project import FILES, Project
from tests.sandbox import Sandbox
from truth_git.disclosure import known_words
from truth_git.git.repo import Repo
from truth_git.receipts.record import record

NAMES = ["DB_PASSWORD", "STRIPE_KEY", "API_TOKEN_PROD", "SMTP_LOGIN", "UPSTREAM_CONN"]
SOURCES = [
    ("py", '{name} = "{value}"'),
    ("py", '{name}: bytes = b"{value}"'),
    ("py", 'import os\n{name} = os.environ.get("{name}", "{value}")'),
    ("py", '{name} = (\n    "{value}"\n)'),
    ("py", '{name} = {{"{value}": 1}}  # {value}'),
    ("js", 'export const {name} = process.env.{name} || "{value}";'),
    ("ts", "const {name}: string = `{value}`;"),
    ("rs", 'const {name}: &str = "{value}";'),
    ("go", 'package a\n\nconst {name} string = "{value}"'),
    ("java", 'class A {{ static final String {name} = "{value}"; }}'),
    ("rb", "{name} = ENV.fetch('{name}', '{value}')"),
    ("sh", "export {name}='{value}'"),
    ("yml", "{name}: {value} # live"),
    ("yml", "{name}: >\n  {value}"),
    ("toml", '{name} = "{value}"'),
    ("json", '{{"{name}": "{value}"}}'),
    ("xml", "<{name}>{value}</{name}>"),
    ("properties", "{name}={value}"),
    ("Dockerfile", "ENV {name} {value}"),
]
MESSAGES = ["Add `{name}`", "Set {name} to 5", "Remove `{name}`", "Rename `{name}` to `OTHER_NAME`", "Add `{name}S`"]
COMMANDS = [
    "pytest --password={quoted}",
    "pytest --db-url {quoted} tests",
    "pytest --api-keys first {quoted}",
    "pytest -p{quoted}",
    "jest --sites first {quoted}",
    "PYTEST_ADDOPTS={options} pytest",
    "pytest -x -o login={quoted}",
    "{name}={quoted} pytest",
    "env {name}={quoted} python -m unittest",
    "export {name}={quoted}; pytest",
    "sh -c {nested}",
    "echo {quoted} | docker login --password-stdin && pytest",
    "mysql -uroot -p{quoted} < schema.sql && pytest",
    "./seed {quoted} && pytest # {value}",
    "cat > .netrc <<EOF\n{value}\nEOF\npytest",
    "uv run --index-url https://me:{quoted}@host.test/simple pytest",
    "npx --otp {quoted} jest",
    "make test {name}={quoted}",
    "just test {quoted}",
    "npm test -- --login {quoted}",
    "cargo test -- --login {quoted}",
    "go test ./... -args {quoted}",
    "go test -ldflags=-X=main.login={quoted} ./...",
    "mvn test -Ddb.login={quoted}",
    "gradle test -Plogin={quoted}",
    "tox -- --login {quoted}",
    "pytest {padding} --login={quoted}",
]
TEST_IDS = [
    "test_small[{value}]",
    "test_small[user-{value}-3]",
    "logs in as {value}",
    "TestLogin/{value}",
    "login(String)[1] {value}",
    "test_small_1_{value}",
]


class Planter:
    """Each secret has a core, which survives any escaping and is what is searched for."""

    def __init__(self, seed):
        self.random, self.places = random.Random(seed), {}

    def fill(self, template):
        alphabet = self.random.choice([string.ascii_lowercase, string.ascii_letters + string.digits])
        core = "".join(self.random.choices(alphabet, k=12))
        shape = self.random.choice(["{}", "{}", "two {}", "ä{}", "x/{}+==", "{}" + "aB3" * 90, "a://u:x/{}@h/db"])
        name, value = self.random.choice(NAMES), shape.format(core)
        self.places[core] = (template, name, shape[:20])
        quoted = shlex.quote(self.random.choice(["", "it's-"]) + value)
        nested = shlex.quote(f"{name}={quoted} pytest --login {quoted}")
        return name, template.format(
            name=name,
            value=value,
            quoted=quoted,
            nested=nested,
            options=shlex.quote(f"--site {value}"),
            padding="-v " * 160,
        )

    def found_in(self, text):
        return [place for core, place in self.places.items() if core in text]


@pytest.fixture
def project(tmp_path):
    made = Project.init(tmp_path / "project")
    made.commit("Start", FILES)
    return made


def stored_by(project):
    return in_files(project.path / ".git/truth", Path.home())


@pytest.mark.parametrize("seed", range(2))
def test_values_in_files(project, seed):
    planter, shown = Planter(seed), ""
    for number, (suffix, template) in enumerate(SOURCES):
        name, source = planter.fill(template)
        project.stage({f"{number}/{suffix if suffix.istitle() else 'settings.' + suffix}": source + "\n"})
        messages = [message.format(name=name) for message in planter.random.sample(MESSAGES, 3)]
        shown += "".join(json.dumps(truth_git.check(message, project.path).to_json()) for message in messages)
        project.commit(messages[0])
    assert len(planter.found_in(shown)) > len(SOURCES) / 2, "the user is shown them, so they had a way in"
    fresh = project.reports("log")
    assert project.reports("log") == fresh
    assert project.reports("index")[0]["parsed"]
    forms = [("--json",), ("--format", "markdown"), ("--format", "html")]
    reports = "".join(project.truth("report", *form).stdout for form in forms)
    assert "/settings." in reports and "/settings." in stored_by(project)
    assert planter.found_in(reports + stored_by(project)) == []


@pytest.mark.parametrize("seed", range(2))
def test_values_in_commands_and_the_names_of_tests(project, tmp_path, seed):
    planter, remote = Planter(seed), Sandbox.init(tmp_path / "remote", "--bare")
    commands = [planter.fill(template)[1] for template in COMMANDS]
    cases = [f"<testcase name={quoteattr(planter.fill(each)[1])}><failure/></testcase>" for each in TEST_IDS]
    (tmp_path / "junit.xml").write_text(f"<testsuite>{''.join(cases)}</testsuite>", encoding="utf-8")
    # A note takes twenty receipts, so they are spread over two commits.
    for half in (commands[::2], commands[1::2]):
        project.commit("Work", {"app.py": f"LIMIT = {len(half)}\n"})
        with Repo.discover(project.path) as repo:
            for command in half:
                record(repo, command, 0, "3 passed in 0.01s\n")
            record(repo, "pytest", 1, junit=[str(tmp_path / "junit.xml")])
        assert project.result().evidence
    project.git("push", "-q", str(remote.path), "main")
    assert project.reports("push", str(remote.path))[0]["receipts"] > len(COMMANDS) * 0.9
    assert "--db-url" in in_receipts(remote) and "test_small[" in in_receipts(remote)
    assert planter.found_in(stored_by(project) + in_receipts(remote)) == []


def test_a_common_word_or_a_number_goes_beside_a_secrets_name(project):
    values = {"DB_PASSWORD": 'b"postgres"', "DOOR_PIN": "4821", "SAFE_PIN": "(\n    7315\n)", "MAX_RETRIES": "9173"}
    project.stage({"settings.py": "".join(f"{name} = {value}\n" for name, value in values.items())})
    truth_git.check(" ".join(f"Set {name} to 5." for name in values), project.path)
    [entry] = project.reports("ledger")
    reasons = " ".join(f"{each['reason']} {each['hint']}" for each in entry["payload"]["report"]["results"])
    assert [value for value in ("postgres", "4821", "7315", "9173") if value in reasons] == ["9173"]


@pytest.mark.parametrize(
    ("reason", "kept"),
    [
        ("LIMIT is 30s in app/config.py:4", "LIMIT is 30s in app/config.py:4"),
        ('LIMIT is "the quux file"; did you mean QUUX?', "LIMIT is [redacted]; did you mean [redacted]?"),
        ("pytest --tb=short --site=quux: 1 failed", "pytest --tb=short --site=[redacted]: 1 failed"),
        ("1 failed (test_limit[quux], quux=1)", "1 failed (test_limit[redacted], [redacted])"),
        ("LIMIT is 'it was cut at quu", "LIMIT is [redacted]"),
    ],
)
def test_a_reason_keeps_its_sense_and_a_second_pass_changes_nothing(reason, kept):
    known = "Set LIMIT for test_limit"
    assert known_words(reason, known) == known_words(kept, known) == kept
