"""Each reader of outside input, with what must hold whatever it is given. The fuzzer and the tests share them."""

import contextlib
import json
import re

from truth_git.agents.dialects import READERS, session_of
from truth_git.agents.events import table_of
from truth_git.agents.reply import judge_reply
from truth_git.agents.work import Work
from truth_git.evidence.facts import Facts
from truth_git.git.pairs import staged_pair
from truth_git.git.repo import Repo
from truth_git.history.notes import judge_note
from truth_git.pipeline import judge
from truth_git.receipts.envelope import opened, sealed
from truth_git.receipts.receipt import Receipt
from truth_git.receipts.steps import Ending, plan_for, steps_of
from truth_git.redaction import redact
from truth_git.render.terminal import render_report
from truth_git.settings import Settings

PIECES = (
    *"Add Remove Rename Move Set Bump Raise Replace Delete Revert Fix only from to in with and not no all of".split(),
    *"app.py src/old.py src/ docs/guide.md MAX_RETRIES refund() settle --dry-run /v1/refund httpx POST".split(),
    *"1 3 5 47 1.2.0 v2 50% 3x 30s 1,000 1e999 ² ٣ 0 tests files lines pass faster unchanged abc1234".split(),
    *"` ``` \" ' ( ) [ ] : , . -> = / * # > | — “ ” 添加 删除 测试通过 ，".split(),
    *("\n", "\n\n", "\r\n", "\n- ", "\n* ", "\n1. ", "\t", "\xa0", "\ufeff", "\x1b[2J", "\0", "\udce9", "İ", "ß", "🙂"),
    *("Set MAX_RETRIES to ", "All 47 tests pass", "Bump httpx from 1.2.0 to ", "Add 3 tests", "from 10 ms to 5 ms"),
)
COMMANDS = (
    *("pytest -q", "python -m unittest", "go test ./...", "go test -json ./...", "cargo test", "cargo nextest run"),
    *("jest", "vitest run", "mocha", "node --test", "mvn test", "gradle test", "rspec", "tox", "ruff check", "mypy ."),
)


@contextlib.contextmanager
def staged_example(sandbox):
    """Facts about a change that gives most kinds of claim something to look at."""
    app = 'MAX_RETRIES = {}\n@app.post("/v1/{}")\ndef {}(): ...\n'
    before = {"app.py": app.format(1, "pay", "settle"), "src/old.py": "x = 1\n", "requirements.txt": "httpx==1.2.0\n"}
    sandbox.commit("Start", before | {"docs/guide.md": "A guide.\n"})
    after = {"app.py": app.format(5, "refund", "refund"), "src/old.py": None, "requirements.txt": "httpx==2.0.0\n"}
    sandbox.stage(after | {"tests/test_app.py": "def test_refund(): ...\n"})
    with Repo.discover(sandbox.path) as repo:
        yield Facts(repo, staged_pair(repo), Settings())


def check_text(text, facts):
    """As a commit message, a note and an agent's reply."""
    note = Facts(facts.repo, facts.pair, facts.settings, "note")
    note.change = facts.change
    reply = judge_reply(text, facts.repo, Work(facts.pair, is_past=True), facts.settings)
    for report in (judge(text, facts), judge_note(text, note), reply):
        for result in report.results:
            assert 0 <= result.start < result.end <= len(text), result
            assert result.text == text[result.start : result.end], result
            assert result.evidence or result.verdict in ("doubted", "refused"), result
        assert not re.search("[\0-\x08\x0b-\x1f]", render_report(report, text))
        json.dumps(redact(report.to_json()))


def check_output(output, command):
    plan = plan_for(["sh", "-c", command], "/no/project", "/no/project", (), {})
    receipt = Receipt("0" * 40, command, "", steps=steps_of(plan, Ending(0, output), []))
    assert Receipt.from_json(json.loads(json.dumps(receipt.to_json()))) == receipt
    return receipt.steps


def check_payload(text):
    """As any agent's payload, and as a shared receipt."""
    payload = table_of(text)
    for agent, readers in READERS.items():
        session_of(agent, payload)
        for read in readers.values():
            read(payload)
    try:
        receipt = opened(text.encode(errors="replace"))
    except ValueError:
        return
    assert opened(sealed(receipt))._replace(id="") == receipt._replace(id="")
