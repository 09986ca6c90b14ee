"""`run --figures`, and its receipts as a source."""

import sys
from pathlib import Path

import pytest

from truth_git.cases.case import load_cases

BENCH = "print('parse: mean', sum([{}] * 2), 'ms, peak memory 48 MB')\nprint('7')\n"
TOOLS = load_cases(Path(__file__).parents[2] / "fixtures" / "cases" / "figures-tools.yaml")


def gravity(verdict):
    return ["doubted", "supported", "refused"].index(verdict.split()[0])


def run(repo, *options):
    done = repo.truth("run", *options, "--", sys.executable, "bench.py")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_measurement_from_no_source_to_a_baseline(repo, verdicts):
    def judged(text):
        return verdicts(text, repo.path, ["measurement"])

    repo.commit("Start", {"bench.py": BENCH.format(206)})
    assert run(repo, "--figures") == "parse: mean 412 ms, peak memory 48 MB\n7\n"
    [receipt] = repo.reports("receipts")
    assert [tuple(each.values()) for each in receipt["figures"]] == [
        ("parse mean", "412", "ms"),
        ("parse: mean > parse peak memory", "48", "MB"),
    ]
    repo.stage({"bench.py": BENCH.format(65.9)})
    assert judged("Parsing takes 132 ms") == ["refused figure-receipt-stale"]
    run(repo)
    assert judged("Parsing takes 132 ms") == ["refused figure-receipt-stale"]
    run(repo, "--figures")
    assert judged("Parsing takes 132 ms") == ["supported figure-sourced"]
    assert judged("Parsing takes 123 ms") == ["doubted figure-differs"]
    assert judged("Parsing now takes 412 ms") == ["doubted figure-mislabelled"]
    assert judged("Parse latency drops from 412 ms to 132 ms") == ["supported figure-sourced"] * 2
    assert judged("Parsing is 3.1x faster") == ["supported figure-derived"]
    assert judged("Parsing is 5x faster") == ["doubted figure-differs"]
    assert judged("Throughput is 900 req/s") == ["refused figure-needs-receipt"]
    repo.truth("install")
    assert "1 supported" in repo.run("git", "commit", "-m", "Parsing takes 132 ms").stderr
    assert repo.reports("log", "-n", "1")[0]["results"][0]["evidence"][0]["receipt"]


def test_without_a_baseline_a_change_is_not_doubted(repo, verdicts):
    repo.stage({"bench.py": "print('parse: mean', 66 * 2, 'ms')"})
    run(repo, "--figures")
    assert verdicts("Parse latency drops from 412 ms to 132 ms. It is 3x faster.", repo.path, ["measurement"]) == [
        "refused figure-needs-receipt",
        "supported figure-sourced",
        "refused figure-needs-receipt",
    ]


def test_the_hook_stays_quiet_about_a_measurement_with_no_source(repo):
    repo.truth("install")
    repo.stage({"a.py": ""})
    assert (
        repo.run("git", "commit", "-m", "Parsing takes 132 ms").stderr
        == "git truth: 1 not checked; 0 of 1 statement checked\n"
    )


@pytest.mark.parametrize("tool", ["hyperfine.txt", "bench.txt", "pytest.txt", "wrk.txt", "runs.json"])
def test_the_output_of_tools_says_as_much_in_a_receipt_as_in_a_file(tool, repo, verdicts):
    cases = [case for case in TOOLS if tool in case.sources and case.expect in ("supported", "doubted")]
    coloured = "working 10%\r\x1b[1m" + cases[0].sources[tool].replace("\n", "\x1b[0m\r\n")
    repo.write(
        {".git/output": coloured, "bench.py": "import sys\nsys.stdout.buffer.write(open('.git/output', 'rb').read())"}
    )
    repo.stage({".git/empty.txt": ""})
    run(repo, "--figures")
    found = {
        case.text: min(verdicts(case.text, repo.path, ["figure"], sources=repo.path / ".git/empty.txt"), key=gravity)
        for case in cases
    }
    assert {text: verdict.split()[0] for text, verdict in found.items()} == {case.text: case.expect for case in cases}


def test_secrets_in_the_output_are_not_kept(repo):
    repo.stage({"bench.py": "print('password=81726354', 'took 12 ms', sep='\\n')"})
    run(repo, "--figures")
    assert [each["value"] for each in repo.reports("receipts")[0]["figures"]] == ["12"]
