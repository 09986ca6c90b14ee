"""Every request goes to a server that the test starts. Other addresses meet only a stubbed resolver."""

import socket
import ssl
import time
from datetime import UTC, datetime, timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from truth_git.errors import Unanswered
from truth_git.evidence import web

HOLDS, DIFFERS, DOUBTED = "supported online-holds", "contradicted online-differs", "doubted online-differs"
UNANSWERED = "refused online-unanswered"
HTML = {"Content-Type": "text/html; charset=utf-8"}


@pytest.fixture(autouse=True)
def connections(monkeypatch):
    """Names resolve by table, and a connection to anything but loopback is stopped before it is made."""
    made, connect = [], socket.create_connection

    def guarded(address, *args, **options):
        made.append(address[0])
        if address[0] != "127.0.0.1":
            raise OSError("stopped by the test")
        return connect(address, *args, **options)

    monkeypatch.setattr(socket, "create_connection", guarded)
    monkeypatch.setattr(web, "resolve", lambda host, port: ["127.0.0.1"] if host in ("127.0.0.1", "site.test") else [])
    for name in ("GH_TOKEN", "GITHUB_TOKEN", "GITHUB_SERVER_URL"):
        monkeypatch.delenv(name, raising=False)
    return made


@pytest.fixture
def ask(repo, verdicts):
    repo.git("config", "truth.allow-private-addresses", "true")
    repo.git("remote", "add", "origin", "git@github.com:acme/shop.git")
    return lambda text: verdicts(text, repo.path, ["online"], online=True)


@pytest.fixture
def api(serve, monkeypatch):
    def pull(state, sha, merged=False):
        return 200, {"state": state, "merged": merged, "head": {"sha": sha}, "base": {"ref": "main"}}

    pages = {
        "/repos/acme/shop": (200, {"id": 1}),
        "/repos/acme/shop/pulls/1": pull("closed", "aaa", merged=True),
        "/repos/acme/shop/pulls/2": pull("open", "bbb"),
        "/repos/acme/shop/pulls/3": pull("closed", "ccc"),
        "/repos/acme/shop/pulls/4": (403, {"message": "API rate limit exceeded"}),
        "/repos/acme/shop/pulls/5": (200, {"unexpected": 1}),
        "/repos/acme/shop/pulls/6": pull("open", "ddd"),
        "/repos/acme/shop/commits/abc1234": (200, {"sha": "abc1234"}),
        "/repos/acme/shop/commits/def5678": (422, {"message": "No commit found for SHA: def5678"}),
        "/pypi/shop-kit/1.2.0/json": (200, {"info": {}}),
        "/pypi/busy/1.0.0/json": (429, ""),
        "/@acme%2Fui/2.0.1": (200, {"version": "2.0.1"}),
    }
    for sha, results in {
        "aaa": ["success", "skipped"],
        "bbb": ["success", "failure"],
        "ccc": [None],
        "ddd": [],
    }.items():
        runs = [{"name": f"job {at}", "conclusion": result} for at, result in enumerate(results)]
        pages[f"/repos/acme/shop/commits/{sha}/check-runs"] = 200, {"total_count": len(runs), "check_runs": runs}
        pages[f"/repos/acme/shop/commits/{sha}/status"] = 200, {"total_count": 0, "statuses": []}
    server = serve(pages)
    for name in ("GITHUB_API_URL", "TRUTH_PYPI_URL", "TRUTH_NPM_URL"):
        monkeypatch.setenv(name, server.url)
    return server


def test_pull_requests_commits_and_releases(api, ask):
    expected = {
        "PR #1 is merged.": [HOLDS],
        "I merged pull request #2.": [DIFFERS],
        "PR #2 is not merged yet.": [HOLDS],
        "acme/shop#2 is still open.": [HOLDS],
        "https://github.com/acme/shop/pull/1 was merged into main.": [HOLDS],
        "PR #1 was merged into release.": [DOUBTED],
        "PR #3 has been merged.": [DOUBTED],
        "PR #4 is merged.": [UNANSWERED],
        "PR #5 is merged.": [UNANSWERED],
        "PR #99 is merged.": [DIFFERS],
        "acme/secret#1 is merged.": [UNANSWERED],
        "https://forge.test/acme/shop/pull/2 is merged.": [UNANSWERED],
        "PR #2 已合并。": [DIFFERS],
        "Once PR #2 is merged, deploy it.": [],
        "PR #1 is merged and its checks are green.": [HOLDS, HOLDS],
        "CI is green on PR #2.": [DIFFERS],
        "The checks on PR #3 are green.": [DOUBTED],
        "PR #6 is green.": [UNANSWERED],
        "I opened PR #2. All checks pass.": [],
        "Commit abc1234 exists on GitHub.": [HOLDS],
        "Commit def5678 is on GitHub.": [DIFFERS],
        "shop-kit 1.2.0 is on PyPI.": [HOLDS],
        "Version 1.3.0 of `shop-kit` has been published to PyPI.": [DIFFERS],
        "shop-kit 1.3.0 is not on PyPI.": [HOLDS],
        "busy 1.0.0 is available on PyPI.": [UNANSWERED],
        "Published @acme/ui@2.0.1 to npm.": [HOLDS],
        "@acme/ui 2.0.2 is on npm.": [DOUBTED],
        "left-kit@9.9.9 is live on npm.": [DIFFERS],
        "shop-kit 1.2.0 已发布到 PyPI。": [HOLDS],
    }
    assert {text: ask(text) for text in expected} == expected


def test_pages(serve, ask):
    site = serve(
        {
            "/docs": (200, "<h1>Hello,\n <b>world</b> &amp; all</h1><!-- draft -->", HTML),
            "/app": (200, "<script src=app.js></script>", HTML),
            "/old": (301, "", {"Location": "/docs"}),
            "/loop": (302, "", {"Location": "/loop"}),
            "/file": (302, "", {"Location": "file:///nowhere"}),
            "/busy": (429, ""),
            "/gateway": (503, ""),
            "/broken": (500, ""),
            "/big": (200, ["x" * (1 << 20)] * 3 + ["the end"]),
        }
    )
    expected = {
        "{}/docs is live.": HOLDS,
        "The manual is published at {}/old.": HOLDS,
        "{}/old returns 301.": HOLDS,
        "{}/docs returns 404.": DIFFERS,
        "{}/missing is up.": DIFFERS,
        "{}/broken is up.": DIFFERS,
        "{}/broken is down.": HOLDS,
        "{} is up.": DOUBTED,
        '{}/docs shows "Hello, world & all".': HOLDS,
        '{}/docs shows "Goodbye".': DIFFERS,
        '{}/docs shows "draft".': UNANSWERED,
        '{}/app shows "Welcome".': DOUBTED,
        '{}/big contains "the end".': UNANSWERED,
        "{}/docs 可以访问。": HOLDS,
        **dict.fromkeys(("{}/loop is up.", "{}/file is up.", "{}/busy is up.", "{}/gateway is up."), UNANSWERED),
    }
    assert {text: ask(text.format(site.url)) for text in expected} == {text: [want] for text, want in expected.items()}
    assert ask("https://nowhere.test/page is live.") == [UNANSWERED]


def test_a_page_that_drips_is_given_up_on(serve, ask, monkeypatch):
    def drip():
        for _ in range(40):
            time.sleep(0.05)
            yield "."
        yield "done"

    monkeypatch.setattr(web, "SECONDS", 0.3)
    assert ask(f'{serve({"/": (200, drip())}).url}/ shows "done".') == [UNANSWERED]


def test_nothing_is_fetched_unless_asked_and_allowed(serve, repo, verdicts):
    site = serve({"/": (200, "")})
    assert verdicts(f"{site.url}/ is live.", repo.path) == ["refused online-needed"]
    assert verdicts(f"{site.url}/ is live.", repo.path, online=True) == [UNANSWERED]
    assert not site.requests


@pytest.mark.parametrize(
    "address",
    "127.0.0.1 10.1.2.3 172.16.0.9 192.168.1.1 169.254.7.7 100.64.0.1 0.0.0.0 224.0.0.1 ::1 :: fe80::1%lo fd00::1 "
    "::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::1".split(),
)
def test_a_name_with_any_private_address_is_refused(address, monkeypatch, connections):
    monkeypatch.setattr(web, "resolve", lambda host, port: ["11.0.0.1", address])
    with pytest.raises(Unanswered, match="private address"):
        web.get("http://site.test/", allow_private=False)
    assert not connections


def test_each_redirect_is_checked_and_the_checked_address_is_the_one_used(serve, monkeypatch, connections):
    site = serve({"/": (302, "", {"Location": "http://inner.test/"})})
    answers = iter((["127.0.0.1"], ["10.0.0.1"]))
    monkeypatch.setattr(web, "resolve", lambda host, port: next(answers))
    monkeypatch.setattr(web, "is_public", lambda address: address == "127.0.0.1")
    with pytest.raises(Unanswered, match=r"inner\.test is a loopback or private"):
        web.get(f"http://site.test:{site.server_port}/", allow_private=False)
    assert connections == ["127.0.0.1"]
    assert site.requests[0].headers["Host"] == f"site.test:{site.server_port}"


def test_the_token_goes_only_to_its_own_api(api, serve, ask, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "made-up-token")
    other = serve({"/moved": api.pages["/repos/acme/shop/pulls/1"]})
    api.pages["/repos/acme/shop/pulls/7"] = 301, "", {"Location": f"{other.url}/moved"}
    text = f"PR #7 is merged. shop-kit 1.2.0 is on PyPI. {api.url}/repos/acme/shop is up."
    assert ask(text) == [HOLDS] * 3
    sent = [request.headers["Authorization"] for request in api.requests + other.requests]
    assert sent == ["Bearer made-up-token", None, None, None]


def test_a_certificate_is_checked_against_the_name_and_not_the_address(serve, tmp_path, monkeypatch):
    key = ec.generate_private_key(ec.SECP256R1())
    name, now = x509.Name.from_rfc4514_string("CN=site.test"), datetime.now(UTC)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - timedelta(days=1), now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([x509.DNSName("site.test")]), critical=False)
        .sign(key, hashes.SHA256())
    )
    private = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    (tmp_path / "site.pem").write_bytes(certificate.public_bytes(Encoding.PEM) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "site.pem")
    port = serve({"/": (200, "hello", {"Content-Length": "5"})}, context).server_port
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "site.pem"))
    assert web.get(f"https://site.test:{port}/", allow_private=True).body == b"hello"
    with pytest.raises(Unanswered, match="CERTIFICATE_VERIFY_FAILED"):
        web.get(f"https://127.0.0.1:{port}/", allow_private=True)
