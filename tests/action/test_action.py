"""Runs the action's own last step, as the runner would, against a stand-in for GitHub's API."""

import json
import os
import re
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml

from tests.history.stories import FALSE, FILES, TRUE, sign_with_new_key, start
from tests.sandbox import Sandbox
from truth_git.action.github import MARKER, annotate

ROOT = Path(__file__).parents[2]
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
COMMENTS = "/repos/acme/shop/issues/7/comments"
PULL, EVENTS = "/repos/acme/shop/pulls/7", "/repos/acme/shop/issues/7/events"


class Api(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        if url.path in self.server.pages:
            return self.answer(200, self.server.pages[url.path])
        if url.path != COMMENTS:
            return self.answer(403, {})
        page, size = (int(parse_qs(url.query)[name][0]) for name in ("page", "per_page"))
        return self.answer(200, self.server.comments[(page - 1) * size : page * size])

    def do_POST(self):
        comments = self.server.comments
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.headers["Authorization"] != "Bearer may-write":
            return self.answer(403, {})
        if (self.command, self.path) == ("POST", COMMENTS):
            comments.append({"id": len(comments), "user": {"type": "Bot", "login": "github-actions[bot]"}, **sent})
        else:
            comments[int(self.path.removeprefix("/repos/acme/shop/issues/comments/"))].update(sent)
        return self.answer(200, {})

    do_PATCH = do_POST

    def answer(self, status, data):
        self.send_response(status)
        self.end_headers()
        self.wfile.write(json.dumps(data).encode())


@pytest.fixture
def api():
    with HTTPServer(("127.0.0.1", 0), Api) as server:
        server.comments, server.pages = [], {}
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def pull_request(clone, base, body, title="Refunds", labels=()):
    ends = {"base": {"sha": base}, "head": {"sha": clone.git("rev-parse", "HEAD")}}
    return {"number": 7, "title": title, "body": body, "user": {"login": "author"}, "labels": list(labels), **ends}


def queued(clone, base):
    ends = {"base_sha": base, "head_sha": clone.git("rev-parse", "HEAD")}
    return {"merge_group": {"head_ref": f"refs/heads/gh-readonly-queue/main/pr-7-{base}", **ends}}


@pytest.fixture
def run_action(api, tmp_path):
    def run(clone, base, body, event=None, **inputs):
        (tmp_path / "event").write_text(json.dumps(event or {"pull_request": pull_request(clone, base, body)}))
        given = {name: about["default"] for name, about in ACTION["inputs"].items()} | {"token": "may-write"} | inputs
        values = {f"inputs.{name}": value for name, value in given.items()}
        values["steps.install.outputs.python"] = sys.executable
        step = ACTION["runs"]["steps"][-1]
        env = {name: values[expression.strip("${ }")] for name, expression in step["env"].items()}
        env |= {"GITHUB_API_URL": f"http://127.0.0.1:{api.server_port}", "no_proxy": "127.0.0.1"}
        env |= {"GITHUB_REPOSITORY": "acme/shop", "GITHUB_EVENT_PATH": str(tmp_path / "event")}
        env |= {"GITHUB_STEP_SUMMARY": str(tmp_path / "summary"), "GITHUB_OUTPUT": str(tmp_path / "output")}
        return clone.run("bash", "-e", "-c", step["run"], env=env)

    return run


def test_a_false_description_fails_and_one_comment_follows_the_edits(repo, api, run_action, tmp_path):
    base = start(repo)
    repo.commit(TRUE, FILES | {"json.py": "raise SystemExit('the pull request was imported')\n"})
    api.comments += [{"id": n, "user": {"type": "User", "login": "x"}, "body": MARKER * (n == 3)} for n in range(120)]
    done = run_action(repo, base, f"{FALSE}\r\n\r\n$(touch ran)\n::add-mask::x")
    assert done.returncode == 1, done.stderr
    assert re.fullmatch(
        r"::error title=Contradicted in the description .*\nThe description and 1 commit.*\n", done.stdout
    )
    assert "**contradicted**" in (tmp_path / "summary").read_text()
    assert (tmp_path / "output").read_text() == "contradicted=1\n"
    assert "**contradicted**" in api.comments[120]["body"]
    assert run_action(repo, base, TRUE).returncode == 0
    assert (len(api.comments), api.comments[3]["body"]) == (121, MARKER)
    assert "2 supported" in api.comments[120]["body"]
    assert not (repo.path / "ran").exists()


def test_a_false_commit_fails_with_settings_from_the_base_and_no_permission(repo, api, run_action):
    base = start(repo)
    loosened = repo.commit("Observe", {"truth.toml": 'mode = "observe"\n'})
    lie = repo.commit(FALSE, FILES)
    done = run_action(repo, base, None, token="read-only")
    assert done.returncode == 1
    assert f"::error title=Contradicted in commit {lie[:10]}" in done.stdout
    assert "::notice::No comment was posted" in done.stdout
    done = run_action(repo, loosened, None, comment="false")
    assert (done.returncode, done.stdout[:9], api.comments) == (0, "::warning", [])


def test_only_receipts_signed_by_a_key_in_the_inputs_count(repo, run_action, tmp_path):
    base = repo.commit("Start", {"truth.toml": 'require-receipts = true\ncommands.test = "true"\n'})
    stranger = sign_with_new_key(repo, tmp_path / "key")
    signer = sign_with_new_key(repo, tmp_path / "key")
    # A file that is named like a trusted key must not stand in for it.
    repo.commit(TRUE, FILES | {f"{stranger} comment": signer})
    origin = Sandbox.init(tmp_path / "origin", "--bare")
    repo.git("push", "-q", str(origin.path), "main")
    repo.truth("run", "--", "true")
    assert repo.truth("push", str(origin.path)).returncode == 0
    repo.git("clone", "-q", str(origin.path), str(tmp_path / "runner"))
    for keys, status in (("", 1), (f"{stranger} comment", 1), (f"{stranger}\n{signer}\n", 0)):
        done = run_action(Sandbox(tmp_path / "runner"), base, "Tests pass.", **{"trusted-keys": keys})
        assert done.returncode == status, done.stdout


def test_a_job_that_is_run_again_reads_the_title_as_it_is_now(repo, api, run_action):
    base = start(repo)
    repo.commit(TRUE, FILES)
    for title, status in ((f"fix: {FALSE}", 1), (f"feat: {TRUE}", 0)):
        api.pages[PULL] = pull_request(repo, base, None, title)
        assert run_action(repo, base, "As it was.").returncode == status


def test_a_merge_queue_checks_its_own_commits(repo, api, run_action):
    base = repo.commit("Start", {"truth.toml": "require-receipts = true\n"})
    repo.commit(f"{TRUE} (#7)\n\nAll tests pass.", FILES)
    assert run_action(repo, base, None, queued(repo, base)).returncode == 0
    repo.git("commit", "--amend", "-m", f"{FALSE} (#7)")
    done = run_action(repo, base, None, queued(repo, base))
    assert (done.returncode, "Contradicted in commit" in done.stdout, api.comments) == (1, True, [])
    api.pages[PULL] = pull_request(repo, base, "Truth-Override: it is generated")
    assert run_action(repo, base, None, queued(repo, base)).returncode == 0


def test_only_someone_else_can_waive_what_the_author_may_not(repo, api, run_action):
    base = repo.commit("Start", {"truth.toml": "allow-overrides = false\n"})
    waiver = "Truth-Override: trust me"
    repo.commit(f"{FALSE}\n\n{waiver}", FILES | {"truth.toml": "allow-overrides = true\n"})
    assert run_action(repo, base, waiver).returncode == 1
    label = {"name": "truth-override"}
    api.pages[PULL] = pull_request(repo, base, waiver, labels=[label])
    for login, status in (("author", 1), ("maintainer", 0)):
        api.pages[EVENTS] = [{"event": "labeled", "label": label, "actor": {"login": login}}, {"event": "renamed"}]
        assert run_action(repo, base, waiver).returncode == status
        assert run_action(repo, base, waiver, queued(repo, base)).returncode == status
    assert "maintainer added the label" in api.comments[0]["body"]


def test_the_gitlab_job_in_the_docs(repo, api):
    job = yaml.safe_load(re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text(), re.DOTALL)[0])["git-truth"]
    base = repo.commit("Start", {"truth.toml": "allow-overrides = false\n"})
    honest = repo.commit(TRUE, FILES | {"truth.toml": ""})
    lying = repo.commit(f"{FALSE}\n\nTruth-Override: trust me", {"more.py": "M = 1\n"})

    def status(head, title=TRUE, description="", is_cut="false", **more):
        said = {"TITLE": title, "DESCRIPTION": description, "DESCRIPTION_IS_TRUNCATED": is_cut}
        said |= {"DIFF_BASE_SHA": base, "PROJECT_ID": "3", "IID": "7"}
        env = {f"CI_MERGE_REQUEST_{name}": value for name, value in said.items()} | {"CI_COMMIT_SHA": head}
        env |= {"CI_API_V4_URL": f"http://127.0.0.1:{api.server_port}", "no_proxy": "127.0.0.1", "CI_JOB_TOKEN": "x"}
        repo.git("checkout", "-q", "--detach", head)
        return repo.run("bash", "-eo", "pipefail", "-c", "\n".join(job["script"]), env=env | more).returncode

    assert (status(honest, description="$(touch ran) `touch ran`"), (repo.path / "ran").exists()) == (0, False)
    assert (status(honest, FALSE), status(honest, description=FALSE), status(lying)) == (1, 1, 1)
    assert status(lying, GIT_CONFIG_PARAMETERS="'truth.allow-overrides=true'") == 0
    assert status(honest, is_cut="true") != 0
    for description, expected in ((TRUE, 0), (FALSE, 1)):
        api.pages["/projects/3/merge_requests/7"] = {"title": "Refunds", "description": description}
        assert status(honest, is_cut="true") == expected


def test_a_shallow_clone_is_named(repo, run_action, tmp_path):
    base = start(repo)
    repo.commit(TRUE, FILES)
    repo.git("clone", "-q", "--depth=1", repo.path.as_uri(), str(tmp_path / "shallow"))
    done = run_action(Sandbox(tmp_path / "shallow"), base, TRUE)
    assert (done.returncode, "fetch-depth: 0" in done.stdout) == (2, True)


def test_text_cannot_become_a_workflow_command(capsys):
    annotate("error", "a\n::stop-commands::x %0A ##[group]\x1b", file="b,line=9::c", line=None)
    assert capsys.readouterr().out == "::error file=b%2Cline=9%3A%3Ac::a ::stop-commands::x %250A ## [group]\ufffd\n"


def test_actionlint_passes_the_action_its_steps_and_the_workflow_in_the_docs(repo):
    actionlint = shutil.which(os.environ.get("TRUTH_TEST_ACTIONLINT", "actionlint"))
    if actionlint is None:
        pytest.skip("actionlint is not installed")
    documented = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/teams.md").read_text(), re.DOTALL)[1]
    # actionlint reads a composite action's metadata but not its steps, so those are linted as a workflow.
    inputs = {name: {"type": "string"} for name in ACTION["inputs"]}
    job = {"runs-on": "ubuntu-latest", "steps": ACTION["runs"]["steps"]}
    repo.write(
        {
            "action.yml": (ROOT / "action.yml").read_text(),
            ".github/workflows/docs.yml": re.sub(r"uses: OWNER/\S+", "uses: ./", documented),
            ".github/workflows/steps.yml": yaml.dump({"on": {"workflow_call": {"inputs": inputs}}, "jobs": {"a": job}}),
        }
    )
    done = repo.run(actionlint)
    assert done.returncode == 0, done.stdout + done.stderr
