"""The optional model, against a server on loopback."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.agents.project import WORK, Claude, checks, rules
from truth_git.model import client

pytest.importorskip("openai")

UNREAD = "I settled on 3 goes for the whole of that sorry business (`MAX_RETRIES`)."


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        model = self.server
        model.asked.append((self.headers, self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if model.stalls:
            model.ended.wait(10)
        content = model.answer if isinstance(model.answer, str) else json.dumps(model.answer)
        body = json.dumps({"choices": [{"message": {"role": "assistant", "content": content}}]}).encode()
        with contextlib.suppress(OSError):
            self.send_response(400 if model.is_plain and "json_object" in model.asked[-1][1] else model.status)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def model(project):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.answer, server.status, server.stalls = [], {}, 200, False
        server.is_plain = False
        server.ended = threading.Event()
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        project.git("config", "truth.model-url", f"http://127.0.0.1:{server.server_port}/v1")
        project.git("config", "truth.model", "any")
        yield server
        server.ended.set()
        server.shutdown()


def claim(**fields):
    return {"claims": [{"sentence": 0, "action": "set", "name": "MAX_RETRIES", **fields}]}


def test_a_claim_that_a_model_read_is_at_most_doubted(project, model):
    claude = Claude(project).turn(WORK)
    model.answer = claim(value=3)
    assert "doubted:" in claude.stop(UNREAD)["reason"]
    [result] = checks(project)[0]["report"]["results"]
    assert (result["rule"], result["verdict"], result["text"]) == ("model-read-differs", "doubted", "3")
    assert (result["evidence"][0]["path"], result["evidence"][0]["line"]) == ("app/config.py", 1)
    model.answer = f"```json\n{json.dumps(claim(value='5'))}\n```"
    claude.stop(UNREAD.replace("3", "5"))
    [result] = checks(project)[0]["report"]["results"]
    assert (result["verdict"], result["text"]) == ("supported", "5")


def test_a_server_that_rejects_the_json_format_is_asked_without_it(project, model):
    claude = Claude(project).turn(WORK)
    model.answer, model.is_plain = claim(value=3), True
    claude.stop(UNREAD)
    assert checks(project)[0]["report"]["results"][0]["rule"] == "model-read-differs"


def test_names_and_numbers_must_stand_in_the_sentence(project, model):
    claude = Claude(project).turn(WORK)
    for fields in ({"value": 5}, {"value": 3, "name": "RETRIES"}, {"value": 3, "sentence": 4}, {"action": ["set"]}):
        model.answer = claim(**fields)
        claude.stop(UNREAD.replace("3 goes", "3 goes, 15 at 5.5 s"))
    assert (len(model.asked), checks(project)) == (4, [])


def test_only_unread_sentences_are_sent_and_no_secret(project, model, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-another-server")
    model.answer = {"claims": []}
    secret = "ghp_" + "a1B2" * 9
    claude = Claude(project).turn(WORK)
    claude.stop("I created `app/backoff.py`.")
    assert model.asked == []
    claude.stop(f"I created `app/backoff.py`. {UNREAD} The crawler logs in with `{secret}`.")
    [(headers, body)] = model.asked
    assert "settled" in body
    assert not any(word in body + str(headers) for word in ("backoff", secret, "meant-for-another-server"))


@pytest.mark.parametrize("fault", ["prose", "shape", "status", "stall"])
def test_the_rules_result_stands_when_the_model_fails(project, model, fault, monkeypatch):
    model.answer = {"prose": "Sure!", "shape": {"claims": 7}}.get(fault, claim(value=3))
    model.status, model.stalls = 500 if fault == "status" else 200, fault == "stall"
    if model.stalls:
        monkeypatch.setattr(client, "DEADLINE_SECONDS", 0.3)
    assert Claude(project).turn(WORK).stop(f"I updated `app/parser.py`. {UNREAD}")["decision"] == "block"
    report = checks(project)[0]["report"]
    assert rules(report) == [("file-untouched", "contradicted")]
    assert [notice["rule"] for notice in report["notices"]] == ["model-unavailable"]


def test_findings_on_meaning_are_notices(project, model):
    project.write({"survey.txt": "Survey\r\nSome pilot users liked the new search.\r\n"})
    finding = {"quote": "Our users love", "problem": "overstates", "source_quote": "Some pilot users"}
    model.answer = {"findings": [finding, finding | {"quote": "not in the text"}, {"quote": "search", "problem": "?"}]}
    [report] = project.reports("check", "--source", "survey.txt", "-m", "Our users love the new search.")
    [notice] = report["notices"]
    assert (report["results"], notice["rule"]) == ([], "model-meaning")
    assert notice["evidence"][1] == {"path": "survey.txt", "line": 2, "quote": "Some pilot users"}


def test_the_commit_hook_never_asks(project, model):
    project.truth("install")
    project.stage(WORK)
    project.git("commit", "-m", UNREAD)
    assert model.asked == []
