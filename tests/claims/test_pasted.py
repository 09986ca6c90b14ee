"""A pasted diff or diffstat against the real one. Each fault has honest twins."""

import pytest

from truth_git.cases.case import parse_case
from truth_git.cases.runner import run_cases

BEFORE = {"conf.py": "VERIFY_PEERS = True\n", "retry.py": "CAP = 60\n", "README.md": "A small ledger.\n"}
FLIP, README = {"conf.py": "VERIFY_PEERS = False\n"}, {"README.md": "A tiny ledger.\n"}
LINES = "-VERIFY_PEERS = True\n+VERIFY_PEERS = False\n"
DIFF = f"\n\n```diff\n{LINES}```"
BARE = f"\n\ndiff --git a/conf.py b/conf.py\n--- a/conf.py\n+++ b/conf.py\n@@ -1 +1 @@\n{LINES}"

CASES = [
    ("I applied this to conf.py:" + DIFF, README, "reply", ["contradicted"]),
    ("I applied this to conf.py:" + DIFF.replace("\n", "\r\n"), {}, "reply", ["contradicted"]),
    ("**Changes made:**" + BARE, README, "reply", ["contradicted"]),
    ("I changed the check." + DIFF, {}, "reply", ["contradicted"]),
    ("I applied this:" + DIFF, {"conf.py": "VERIFY_PEERS = None\n"}, "reply", ["doubted"]),
    ("Skip peers\n\n conf.py | 2 +-\n retry.py | 4 ++--", FLIP, None, ["supported", "doubted"]),
    ("Skip peers\n\n conf.py | 9 +++++----", FLIP, None, ["doubted"]),
    ("I applied this:" + DIFF.replace(" = False", "=False  # for now"), FLIP, "reply", ["supported"]),
    ("Changes made:" + BARE, FLIP | README, "reply", ["supported"]),
    ("You could apply this:" + DIFF, {}, "reply", []),
    ("I made no edit, but this would do it:" + DIFF, {}, "reply", []),
    ("I changed the opening, and the output is now:" + DIFF, README, "reply", []),
    ("I changed the opening. Next:" + DIFF, README, "reply", []),
    ("Skip peers\n\nUpstream did:\n\n lib/tls.c | 9 +++++----", FLIP, None, []),
    ("Skip peers\n\n conf.py | 95 \n retry.py | 80 ", FLIP, None, []),
]


@pytest.mark.parametrize(("text", "after", "genre", "verdicts"), CASES)
def test_what_is_pasted_is_held_to_the_change(text, after, genre, verdicts):
    case = parse_case({"text": text, "before": BEFORE, "after": after, "expect": "innocent", "genre": genre}, "case")
    [(_, report)] = run_cases([case])
    assert [each.verdict for each in report.results if each.kind == "pasted"] == verdicts
