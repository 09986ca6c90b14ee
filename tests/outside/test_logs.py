import gzip
import json
import re
import time
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

import truth_git
from truth_git.errors import TruthError
from truth_git.logs import logfiles

NOW = datetime.now(UTC)
FORMATS = {
    "combined": lambda at, path: (
        f'192.0.2.1 - - [{at:%d/%b/%Y:%H:%M:%S %z}] "GET {path} HTTP/1.1" 200 5 "http://a.test/v1/old" "x"'
    ),
    "json": lambda at, path: json.dumps(
        {"born": "1999-01-01T00:00:00Z", "time": at.isoformat(), "method": "GET", "path": path}
    ),
    "escaped": lambda at, path: json.dumps({"ts": at.timestamp(), "request": f"GET {path}"}).replace("/", "\\/"),
    "plain": lambda at, path: f"{at.astimezone():%Y-%m-%d %H:%M:%S},123 INFO GET {path} 200",
    "syslog": lambda at, path: f"{at.astimezone():%b %d %H:%M:%S} web app[7]: GET {path}",
    "iis": lambda at, path: f"{at:%Y-%m-%d %H:%M:%S}Z 192.0.2.1 GET {path} - 80",
}
EXPECTED = {
    "Nobody has called /v1/old in the last 7 days.": "supported log-silent",
    "Nobody has called /v1/old in the last 9 days.": "contradicted log-shows-it",
    "Nobody has called /v1/none in the last 30 days.": "refused log-window-uncovered",
    "Nobody calls /v1/none.": "refused log-window-missing",
    "Nobody calls /v1/users/{id}.": "contradicted log-shows-it",
    "Nobody calls /v1/users.": "doubted log-shows-it",
    "Nobody calls /v1/items except the monitor.": "doubted log-shows-it",
    "There were no requests to POST /v1/items in the past week.": "supported log-silent",
    "/v1/items was called 24 times in the last day.": "supported log-count-holds",
    "/v1/items was called 25 times in the last day.": "contradicted log-count-differs",
    "/v1/items received about 170 requests in the last 7 days.": "supported log-count-holds",
    "过去7天没有人调用 /v1/old。": "supported log-silent",
}


def events():
    """Ten days up to now."""
    for hours in range(239, -1, -1):
        at = NOW - timedelta(hours=hours, minutes=20)
        yield from ((at, path) for path in ("/v1/items?page=2", "/v1/users/7", "/v1/old-style"))
        if hours == 200:
            yield at, "/v1/old"


def text_of(style):
    return "".join(FORMATS[style](*event) + "\n" for event in events())


@pytest.mark.parametrize("style", FORMATS)
def test_each_format_gives_the_same_verdicts(style, tmp_path, verdicts):
    (tmp_path / "app.log").write_text(text_of(style))
    assert verdicts("\n\n".join(EXPECTED), logs="app.log") == list(EXPECTED.values())


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: ("Export of app.log\n\n" + text).replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: "\n".join(reversed(text.splitlines())).encode(),
        lambda text: b"\0" * 500 + text.encode() + b"\xff\xfe broken",
    ],
)
@pytest.mark.parametrize("block", [1 << 20, 1500])
def test_files_as_people_save_them(saved, block, tmp_path, verdicts, monkeypatch):
    monkeypatch.setattr(logfiles, "_BLOCK", block)
    (tmp_path / "app.log").write_bytes(saved(text_of("combined")))
    assert verdicts("\n\n".join(EXPECTED), logs=["app.log", "./app.log"]) == list(EXPECTED.values())


@pytest.mark.parametrize("content", ["GET /v1/x\n".encode("utf-16"), gzip.compress(b"GET /v1/x\n" * 99)[:-12]])
def test_an_unreadable_log_is_named(content, tmp_path, verdicts):
    (tmp_path / "app.log").write_bytes(content)
    with pytest.raises(TruthError, match=r"app\.log"):
        verdicts("Nobody calls /v1/x", logs="app.log")


def test_rotated_files_cover_a_window_only_without_a_gap(tmp_path, verdicts):
    lines = text_of("plain").splitlines(keepends=True)
    for part in range(3):
        (tmp_path / f"{part}.log").write_text("".join(lines[part * 241 : part * 241 + 241]))
    text = "Nobody has called /v1/none in the last 9 days."
    assert verdicts(text, logs=["2.log", "0.log", "1.log"]) == ["supported log-silent"]
    assert verdicts(text, logs=["2.log", "0.log"]) == ["refused log-window-uncovered"]


def test_only_a_redacted_sample_is_shown_and_none_is_stored(repo):
    private = [
        "user@example.test",
        "192.0.2.44",
        "2001:db8::7",
        "0b9a3c1e-5f6d-4e7a-8b9c-0d1e2f3a4b5c",
        "hunter2",
        "kimlee",
    ]
    private.append("Zx81kQp0Lm3nB7vC4dF6gH9j")
    line = '{1} - {5} [04/Mar/2026:10:00:00 +0000] "GET /v1/x?pin={4} HTTP/1.1" 200 {0} {2} {3} {6}\n'.format(*private)
    repo.write({".git/app.log": line})
    [report] = repo.reports("check", "--log", ".git/app.log", "-m", "Nobody calls /v1/x")
    assert "GET /v1/x" in report["results"][0]["evidence"][0]["quote"]
    stored = json.dumps([report, *repo.reports("ledger")])
    assert stored.count("GET /v1/x") == 1
    assert not [value for value in private if value in stored]


def loki_pages(earlier=()):
    """As much of Loki as the templates use: line filters, a range of lines, and a count."""
    lines = [(int(at.timestamp()) * 10**9, FORMATS["combined"](at, path)) for at, path in [*earlier, *events()]]

    def answer(request):
        asked = {name: values[0] for name, values in parse_qs(urlsplit(request.path).query).items()}
        query = re.fullmatch(
            r'(sum\(count_over_time\()?\{job="api"\}((?: [|!]~ "(?:[^"\\]|\\.)*")*)(?: \[(\d+)s\]\)\))?', asked["query"]
        )
        if not query:
            return 400, "parse error"
        end = int(asked.get("end") or asked["time"])
        start = int(asked.get("start") or end - int(query[3]) * 10**9)
        if end - start > 721 * 3600 * 10**9:
            return 400, "the query time range exceeds the limit"
        if not request.headers["X-Scope-OrgID"]:
            return 401, "no org id"
        found = [(at, line) for at, line in lines if start <= at < end]
        for sign, pattern in re.findall(r' ([|!])~ ("(?:[^"\\]|\\.)*")', query[2]):
            found = [each for each in found if bool(re.search(json.loads(pattern), each[1])) == (sign == "|")]
        if query[1]:
            return 200, {"data": {"result": [{"value": [0, str(len(found))]}] if found else []}}
        found = sorted(found, reverse=asked["direction"] == "backward")[: int(asked["limit"])]
        return 200, {"data": {"result": [{"values": [[str(at), line] for at, line in found]}]}}

    return dict.fromkeys(("/loki/api/v1/query", "/loki/api/v1/query_range"), answer)


def test_loki(serve, repo, verdicts):
    loki = serve(loki_pages())
    repo.git("config", "truth.loki-url", loki.url)
    text = "Nobody calls /v1/items"
    assert "loki-selector" in truth_git.check(text, repo.path).results[0].reason
    repo.git("config", "truth.loki-selector", '{job="api"}')
    assert verdicts("\n\n".join(EXPECTED), repo.path, ["log"]) == list(EXPECTED.values())
    odd = 'The error `a"} |~ "(.*` has not occurred in the last 2 days.'
    assert verdicts(odd, repo.path, ["log"]) == ["supported log-silent"]
    loki.pages = dict.fromkeys(loki.pages, (429, ""))
    assert verdicts(text, repo.path, ["log"]) == ["refused log-unanswered"]
    loki.requests.clear()
    repo.commit(text)
    assert [result["rule"] for result in repo.reports("log")[0]["results"]] == ["log-needed"]
    assert not loki.requests


def test_loki_is_asked_about_a_long_window_in_parts(serve, repo, verdicts):
    loki = serve(loki_pages([(NOW - timedelta(days=days, hours=1), "/v1/rare") for days in (89, 59, 31, 29)]))
    for key, value in (("url", loki.url), ("selector", '{job="api"}'), ("tenant", "shop")):
        repo.git("config", f"truth.loki-{key}", value)
    expected = {
        "/v1/rare was called 4 times in the last 90 days.": "supported log-count-holds",
        "Nobody has called /v1/rare in the last 90 days.": "contradicted log-shows-it",
        "Nobody has called /v1/none in the last 90 days.": "supported log-silent",
        "Nobody has called /v1/none since 2001-01-01.": "refused log-unanswered",
    }
    assert [verdicts(text, repo.path, ["log"])[0] for text in expected] == list(expected.values())
    assert {request.headers["X-Scope-OrgID"] for request in loki.requests} == {"shop"}


def test_a_window_ends_when_its_commit_was_made(repo, tmp_path, verdicts):
    (tmp_path / "app.log").write_text(text_of("plain"))
    text = "Nobody has called /v1/old in the last 2 days"
    repo.stage({"a.py": ""})
    repo.git("commit", "-m", text, env={"GIT_COMMITTER_DATE": f"{int(time.time()) - 9 * 86400} +0000"})
    assert verdicts(text, repo.path, commit="HEAD", logs="app.log") == ["refused log-window-uncovered"]


@pytest.mark.parametrize("straggler", [False, True])
def test_busy_days_are_counted_exactly(straggler, tmp_path, verdicts, monkeypatch):
    monkeypatch.setattr(logfiles, "_BLOCK", 8000)
    start = datetime(2026, 3, 1, tzinfo=UTC)
    times = [start + timedelta(minutes=minutes) for minutes in range(0, 9 * 1440, 2)]
    if straggler:
        times.insert(3000, times.pop(100))
    (tmp_path / "app.log").write_text("".join(f"{at:%Y-%m-%dT%H:%M:%SZ} GET /v1/x\n" for at in times))
    text = "/v1/x was called 3600 times between 2026-03-03 and 2026-03-07. /v1/x was called 720 times on 2026-03-01."
    assert verdicts(text, logs="app.log") == ["supported log-count-holds"] * 2


@pytest.mark.parametrize("content", [b"", b"\n \n", b"\xef\xbb\xbf", gzip.compress(b"", mtime=0)])
def test_an_empty_log_settles_nothing(content, tmp_path, verdicts):
    (tmp_path / "app.log").write_bytes(content)
    text = "/v1/items was called 3 times.\n\nValueError occurred 0 times."
    assert verdicts(text, logs="app.log") == ["refused log-unanswered"] * 2
