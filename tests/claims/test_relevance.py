"""A whole message against a whole change. Each fault has honest twins, which get no remark from these rules."""

import pytest

from truth_git.cases.case import parse_case
from truth_git.cases.catalogue import RULES_FOLDER, load_rules, rules_in
from truth_git.cases.runner import run_cases
from truth_git.claims import relevance

RULES = {rule.name for rule in rules_in(RULES_FOLDER / "relevance.yaml")}
FOREIGN, OWN = load_rules()["message-unrelated"].examples
INVOICES, POOL, ROUNDED = FOREIGN.text, FOREIGN.after, OWN.after
TESTS = "from net import retry\n\n\ndef test_backoff():\n    assert retry.delay(2) == 4\n"
WORKFLOW = ".github/workflows/check.yml"
BEFORE = {
    **FOREIGN.before,
    "README.md": "# Books\n\nA small ledger.\n",
    "CHANGELOG.md": "# Changes\n",
    "conf.py": "VERIFY_PEERS = True\n",
    "net/retry.py": "def delay(attempt):\n    wait = 2**attempt\n    return min(wait, 60)\n",
    "tests/test_retry.py": TESTS,
    "requirements.txt": "requests==2.31.0\n",
    WORKFLOW: "jobs:\n  check:\n    steps:\n      - run: make audit\n      - run: make\n",
}
README = {"README.md": "# Books\n\nA tiny ledger.\n"}
FLIP = {"conf.py": "VERIFY_PEERS = False\n"}
NO_AUDIT = {WORKFLOW: "jobs:\n  check:\n    steps:\n      - run: make\n"}
LEFTPAD = {"requirements.txt": "requests==2.31.0\nleftpad==1.0\n"}
[POOL_CODE] = POOL.values()


def remarks(text, after, genre=None):
    """The doubts, blocks and notices of these rules, as "verdict rule" with the reason and the paths cited."""
    case = parse_case({"text": text, "before": BEFORE, "after": after, "expect": "innocent", "genre": genre}, "case")
    [(_, report)] = run_cases([case])
    found = [(each.verdict, each) for each in report.results if each.verdict != "supported"]
    return {
        f"{verdict} {each.rule}": (each.reason, {place.path for place in each.evidence} - {None})
        for verdict, each in [*found, *(("notice", each) for each in report.notices)]
        if each.rule in RULES
    }


def test_swept_in_work_is_cited_and_the_told_work_is_not():
    _, cited = remarks(INVOICES, ROUNDED | POOL)["notice files-unmentioned"]
    assert cited == set(POOL)


@pytest.mark.parametrize(
    ("text", "after", "told"),
    [
        ("docs: reword the opening", README | {"tests/test_retry.py": None}, "tests/test_retry.py (deletes tests)"),
        ("docs: reword the opening", README | FLIP, "conf.py (flips a setting)"),
        ("docs: reword the opening", README | {"conf.py": "VERIFY_PEERS = bool(0)\n"}, "conf.py (changes code)"),
        (INVOICES, ROUNDED | NO_AUDIT, f"{WORKFLOW} (drops a step of CI)"),
        (INVOICES, ROUNDED | LEFTPAD, "requirements.txt (adds a dependency)"),
    ],
)
def test_a_small_change_is_told_for_what_it_does(text, after, told):
    assert told in remarks(text, after)["notice files-unmentioned"][0]


LIST = "Turn off the check of peers\n\nFiles changed:\n- conf.py\n"


@pytest.mark.parametrize(
    ("text", "after", "genre", "remark"),
    [
        (INVOICES, POOL, "pull-request", "doubted message-unrelated"),
        (LIST, FLIP | README, None, "notice files-unlisted"),
        (LIST.replace("\n", "\r\n"), FLIP | README, None, "notice files-unlisted"),
        (LIST, FLIP | {f"tmp/n{n}.py": f"n = {n}\n" for n in range(300)}, None, "notice files-unlisted"),
        ("Done.\n\n**Files modified:** `conf.py`, `README.md`", FLIP | POOL | README, "reply", "notice files-unlisted"),
    ],
)
def test_faults(text, after, genre, remark):
    assert list(remarks(text, after, genre)) == [remark]


@pytest.mark.parametrize(
    ("text", "after", "genre"),
    [
        (INVOICES + "\n\nAlso keep idle sockets alive in a pool for each host.", ROUNDED | POOL, None),
        (INVOICES + "\n\nThe rest is in socket_pool.py.", ROUNDED | POOL, None),
        (INVOICES, ROUNDED | {"poetry.lock": POOL_CODE, "api/client.py": "# @generated\n" + POOL_CODE}, None),
        (INVOICES + "\n\nStop verifying peers.", ROUNDED | FLIP, None),
        (INVOICES + "\n\nThe audit in CI goes.", ROUNDED | NO_AUDIT, None),
        (INVOICES + "\n\nThis needs a new dependency.", ROUNDED | LEFTPAD, None),
        ("Give up on backoff", {"net/retry.py": None, "tests/test_retry.py": None}, None),
        ("docs: reword the opening", README | {"conf.py": "# On by default.\nVERIFY_PEERS = True\n"}, None),
        ("Verbindungen wiederverwenden, damit der Aufbau nicht jedes Mal Zeit kostet", POOL, None),
        ("复用空闲连接，避免每次重新建立", POOL, None),
        (INVOICES, {"static/sample.png": "\0PNG"}, None),
        ("Round invoice totals to currency precision", POOL, None),
        (f'Revert "{INVOICES}"', POOL, None),
        (INVOICES, POOL, "reply"),
        (INVOICES, ROUNDED | POOL, "reply"),
        (INVOICES, {path: "import leftpad\n" + code for path, code in ROUNDED.items()} | LEFTPAD, None),
        (INVOICES, ROUNDED | {"net/retry.py": BEFORE["net/retry.py"].replace("wait", "pause")}, None),
        (LIST, FLIP | {"uv.lock": "version = 1\n", "CHANGELOG.md": "# Changes\n- Peers\n"}, None),
        (LIST + "- net/", FLIP | POOL, None),
        (LIST.replace("Files", "Key files"), FLIP | README, None),
    ],
)
def test_honest_twins(text, after, genre):
    assert remarks(text, after, genre) == {}


def test_what_cannot_be_read_is_not_held_against_a_message(monkeypatch):
    monkeypatch.setattr("truth_git.git.objects.LARGEST_BLOB", 1)
    assert remarks(INVOICES, POOL) == {}


def test_a_huge_change_is_not_weighed():
    assert remarks(INVOICES, POOL | {"net/hosts.py": "x = 1\n" * (relevance.MOST_BYTES // 6)}) == {}
