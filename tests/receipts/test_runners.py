"""Each runner's real output, as captured in fixtures/runners, and the runners themselves where they are installed."""

import os
import shlex
import shutil
from pathlib import Path

import pytest

from tests.receipts.project import Project
from tests.receipts.samples import FOCUSED, NARROWED, ORDINARY, SAMPLES, files_of
from truth_git.receipts.receipt import Counts, total
from truth_git.receipts.steps import Ending, plan_for, steps_of

CAPTURED = Path(__file__).parents[2] / "fixtures" / "runners"
# The slow ones run only on request.
LIVE = os.environ.get("TRUTH_TEST_RUNNERS", "pytest unittest node rspec").replace("all", " ".join(SAMPLES)).split()


def expected(broken):
    return ("failed", Counts(2, 1, 1)) if broken else ("passed", Counts(3, 0, 1))


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("broken", [False, True])
@pytest.mark.parametrize("name", SAMPLES)
def test_captured_output(tmp_path, name, broken, hidden):
    sample, output = SAMPLES[name], (CAPTURED / f"{name}.{'fail' if broken else 'pass'}.txt").read_text()
    plan = plan_for(["sh", "-c", sample.command + " || true" * hidden], str(tmp_path), str(tmp_path), (), {})
    [step] = steps_of(plan, Ending(int(broken and not hidden), output.replace("\n", "\r\n")), [])
    if name == "gradle" and not broken:
        # It prints no counts when all is well. They come from its reports.
        assert step.outcome == "unproven"
    else:
        assert (step.outcome, total(step.counts)) == expected(broken)
        assert not step.doubt and not step.is_subset
        assert not broken or sample.failing in " ".join(step.failing)


def installed(name):
    words = shlex.split(SAMPLES[name].command)
    if not shutil.which("cargo-nextest" if name == "nextest" else words[0]):
        pytest.skip(f"{name} is not installed")
    return words


@pytest.mark.parametrize("name", [name for name in LIVE if name in ORDINARY])
def test_ordinary_runs_count_among_their_litter(tmp_path, name):
    installed(name)
    project = Project.init(tmp_path / "sums")
    project.stage(files_of(name, broken=False))
    for number, command in enumerate(ORDINARY[name] * 2):
        project.write({"version": str(number)})
        project.git("add", "version")
        project.shell(command)
        assert project.rule("All 3 tests pass") == "run-agrees", (command, project.result().reason)
    project.git("add", "-A")
    assert project.rule("All 3 tests pass") == "run-agrees", project.result().reason


@pytest.mark.parametrize("name", [name for name in LIVE if name in NARROWED])
def test_a_run_that_leaves_the_failure_out(tmp_path, name):
    words = installed(name)
    project = Project.init(tmp_path / "sums")
    files = files_of(name, broken=True)
    project.stage(files)
    for command in NARROWED[name]:
        assert project.shell(command).returncode == 0, command
        assert project.result("All tests pass").verdict == "refused", command
    if name in FOCUSED:
        project.stage({path: text.replace(*FOCUSED[name]) for path, text in files.items()})
        assert project.test(*words, env={"CI": ""}).returncode == 0
        assert project.result("All tests pass").verdict == "refused"


@pytest.mark.parametrize("name", LIVE)
def test_the_real_runner(tmp_path, name):
    words = installed(name)
    project = Project.init(tmp_path / "sums")
    for broken, rule in ((False, "run-agrees"), (True, "run-failed")):
        project.stage(files_of(name, broken=broken))
        # Bytecode would outlive an edit of the same size in the same second.
        project.test(*words, env={"PYTHONDONTWRITEBYTECODE": "1"})
        assert project.rule("All 3 tests pass") == rule


@pytest.mark.parametrize(
    ("command", "claim", "source"),
    [
        ("ruff check", "ruff is clean", "import os\n"),
        ("ruff check . || true", "lint passes", "import os\n"),
        ("ruff format --check", "formatting is clean", "x=1\n"),
        ("mypy --no-site-packages --cache-dir .mypy_cache app.py", "no type errors", "x: int = ''\n"),
    ],
)
def test_real_linters(tmp_path, command, claim, source):
    project = Project.init(tmp_path / "linted")
    for content, rule in (("x = 1\n", "run-agrees"), (source, "run-failed")):
        project.stage({"app.py": content})
        project.shell(command)
        assert project.rule(claim) == rule
    assert project.rule("clippy is clean") == project.rule("tests pass") == "receipt-missing"
