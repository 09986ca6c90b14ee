import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import truth_git
from truth_git.errors import TruthError
from truth_git.text.numerals import numerals_in

CLEAN = "region,revenue (USD),margin\nNorth,1250000.5,12.5%\nSouth,-980,4%\n"
TEXT = "North had revenue of $1.25M. Its margin was 12.5%. South had revenue of -$980. South had a margin of 12.5%."
SAVED = {
    "clean": CLEAN,
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "semicolons": CLEAN.replace(",", ";"),
    "declared": "sep=;\n" + CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "titled": "Sales report,,\nExported,2026-01-05,\n,,\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "german": "region;revenue (USD);margin\nNorth;1.250.000,50;12,5 %\nSouth;-980,00;4 %\n",
    "french": "region;revenue (USD);margin\nNorth;1\u202f250\u202f000,5;12,5%\nSouth;-980;4%\n",
    "accounts": 'region, revenue, margin\nNorth, "$1,250,000.50", 12.5%\nSouth, ($980.00), 4%\n',
}


@pytest.mark.parametrize("style", SAVED)
def test_a_table_as_people_save_it(style, tmp_path, verdicts):
    (tmp_path / "sales.csv").write_bytes(SAVED[style].encode())
    assert verdicts(TEXT, sources="sales.csv") == ["supported figure-sourced"] * 3 + ["doubted figure-mislabelled"]


@pytest.mark.parametrize(
    "cell", ["21 000,25", "21\xa0000,25", "21\u202f000,25", "21'000,25", "21 000,250", "21 000.25"]
)
def test_the_only_decimal_mark_may_follow_grouped_thousands(cell, tmp_path, verdicts):
    (tmp_path / "sales.csv").write_text(f"region;revenue\nNorth;980\nSouth;{cell}\n", encoding="utf-8")
    assert verdicts("South revenue was 21,000.25", sources="sales.csv") == ["supported figure-sourced"]
    assert verdicts("South revenue was 21,000.75", sources="sales.csv") == ["doubted figure-near-miss"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"item;cost\nink;1.234\n", "line 2: 1.234 may hold"),
        ("a.csv", CLEAN.encode("utf-16"), "not UTF-8"),
        ("a.txt", "营收 330万元".encode("gbk"), "not UTF-8"),
        ("a.json", b'{"cost": 12,', "line 1 column 13"),
        ("a.json", b"[" * 100_000, "recursion"),
        ("a.txt", b"x" * (3 << 20), "larger than 2 MiB"),
    ],
    ids=range(6),
)
def test_a_source_that_cannot_be_read_names_the_cause(name, content, cause, tmp_path, verdicts):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(TruthError, match=cause):
        verdicts("Ink cost $1,234.", sources=name)


def test_fail_on_doubted_gates_outside_a_repository(tmp_path):
    (tmp_path / "bench.txt").write_text("throughput: 542.9 req/s\n")
    command = ["git", "truth", "check", "--source", "bench.txt", "-m", "Throughput is 542.7 req/s"]
    done = [
        subprocess.run(command + more, cwd=tmp_path, capture_output=True) for more in ([], ["--fail-on", "doubted"])
    ]
    assert [each.returncode for each in done] == [0, 1]
    assert b"bench.txt:1: throughput: 542.9 req/s" in done[0].stdout


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("2.4M, $3.1B, 330万, 1亿2000万元, 1.5e3, ３．５％", [2.4e6, 3.1e9, 3.3e6, 1.2e8, 1500, 3.5]),
        ("real 1m30.5s, 百分之二十五, 三百万元, 2-3 million", [90.5, 25, 3e6, 2e6, 3e6]),
        ("v1.2.3, Python 3.12, 2026-03-04, March 4, 10:30, #412, JIRA-77, port 8080, a1b2c3d, p95, in 2025", []),
        ("第3版, 2025年3月4日, 一般, 十分重要, 192.0.2.1, 64-bit, the 21st", []),
    ],
)
def test_what_is_a_figure(text, values):
    assert [each.value for each in numerals_in(text)] == pytest.approx(values)


PIECES = (
    "0 1 25 2000 1,250 0.0 -3 1e99 % ms GB x 万 元 $ from to by grew fell per total mean revenue profit cost + - / = | "
    "( ) , ; : \n 从 到 增长 between and about over ± before after nobody calls /v1/x since 2026-02-31 last 0 days"
)
TEXTS = st.lists(st.sampled_from(PIECES.split(" ")), max_size=40).map(" ".join)


@settings(max_examples=120, deadline=None, derandomize=True, database=None)
@given(TEXTS, TEXTS)
def test_any_text_gives_spans_of_itself(tmp_path_factory, text, source):
    folder = tmp_path_factory.getbasetemp() / "any"
    folder.mkdir(exist_ok=True)
    (folder / "a.md").write_text(source, encoding="utf-8")
    for result in truth_git.check(text, folder, sources=folder / "a.md", logs=folder / "a.md").results:
        assert result.text == text[result.start : result.end] != ""


def test_an_ordinary_commit_loads_none_of_it(repo):
    repo.stage({"app.py": "TIMEOUT = 30\n"})
    repo.write({".git/MESSAGE": "Set the timeout to 30 s\n\nThe server is called last, on port 8080.\n"})
    done = repo.run(sys.executable, "-v", "-m", "truth_git", "hook", "commit-msg", ".git/MESSAGE")
    assert "'truth_git.registry'" in done.stderr
    assert not [name for name in ("figures", "logs", "live", "text.numerals") if f"truth_git.{name}" in done.stderr]
