import re
import time
from pathlib import Path

import pytest

from truth_git.ledger import append
from truth_git.ledger.database import ledger_path
from truth_git.redaction import redact

NOISE = "q7Zr2LmX9vTb4Kc8Wd1Ns6Hy3Pf5Gj0AeUo2"


@pytest.mark.parametrize(
    ("template", "secret"),
    [
        ("pushed with {}", "ghp_" + NOISE),
        ("use {} for now", "sk-ant-" + NOISE),
        ("id {}", "AKIA" + NOISE[:16].upper()),
        ("{}", f"eyJ{NOISE}.{NOISE}.{NOISE}"),
        ("postgres://app:{}@db/app", "p@ssword"),
        ("DB_PASSWORD={} make test", "swordfish"),
        ("PGPASSWORD='{}' psql", "two words"),
        ('{{"api_key": "{}"}}', "swordfish"),
        ('SECRET_KEY: str = "{}"', "swordfish"),
        ("deploy --token {} --fast", "swordfish"),
        ("Set the admin password to {}.", "hunter2"),
        ("Change API_TOKEN from {} to something else", "hunter2"),
        ("Change API_TOKEN from old to `{}`", "hunter2"),
        ("password: {}", "swordfish"),
        ("DB_PASSWORD = {}", "swordfish"),
        ("Set DB_PASSWORD to {}", "swordfish"),
        ("curl -H 'Authorization: Basic {}'", "dXNlcjpwYXNz"),
        ("curl -u me:{} host", "swordfish"),
        ("-----BEGIN RSA PRIVATE KEY-----\n{}\n-----END RSA PRIVATE KEY-----", NOISE),
    ],
)
def test_secrets_go_and_a_second_pass_changes_nothing(template, secret):
    once = redact(template.format(secret))
    assert secret not in once
    assert "[redacted]" in once
    assert redact(once) == once


@pytest.mark.parametrize(
    "text",
    [
        "Set MAX_RETRIES to 3, tests pass",
        "The token is refreshed when the password is changed",
        "Move the token to auth/oauth2.py",
        "Set MAX_TOKENS to 4096 and max_tokens=512",
        "Use bearer authentication at https://example.test:8080/a@b",
        "Pass CODECOV_TOKEN to the job, with API_KEY=$API_KEY and client_secret=None",
        "secret: rotate it daily",
        "TOKEN=${TOKEN} pytest tests/test_token.py::test_v2",
        "tree 4b825dc642cb6eb9a060e54bf8d69288fbee4904",
    ],
)
def test_ordinary_text_stays(text):
    assert redact(text) == text


def test_a_secret_goes_wherever_the_record_repeats_it():
    record = {"quote": 'PASSWORD = "swordfish"', "reason": "it is swordfish", "argv": ["x", "--token", "marlin"]}
    assert redact(record) == {
        "quote": 'PASSWORD = "[redacted]"',
        "reason": "it is [redacted]",
        "argv": ["x", "--token", "[redacted]"],
    }
    assert redact({"path": "api/.env", "quote": "HOST=inner-host"})["quote"] == "HOST=[redacted]"


def test_values_from_the_environment_and_dotenv_never_reach_the_file(repo, opened, monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", "from-the-shell")
    repo.write({".env": '\ufeffexport UPSTREAM="from the file" # note\r\nMODE=production\r\nOTHER=rejected\r\n'})
    append(opened, "check", {"text": "from-the-shell, from the file, production", "outcome": "rejected"}, subject="")
    stored = Path(ledger_path(opened)).read_bytes()
    assert b'"[redacted], [redacted], production","outcome":"rejected"' in stored


@pytest.mark.parametrize("piece", ["token ", "password=", "eyJ", "://a:", "--a-", "sk-", "bearer ", "secret from "])
def test_repetitive_text_takes_no_long_time(piece):
    began = time.process_time()
    redact(piece * 20_000 + " token @ --")
    assert time.process_time() - began < 2


def test_ordinary_words_compile_no_large_pattern(monkeypatch):
    monkeypatch.setattr(re, "finditer", lambda pattern, _: pytest.fail(pattern))
    assert redact({"rule": "run-passed", "text": "A two-passes tokenizer for secrets, all tests pass"})
