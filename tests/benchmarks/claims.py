"""The CPU time of 1,000 claims beside that of 100, less start-up: python -m tests.benchmarks.claims"""

import resource
import tempfile
import time
from pathlib import Path

import truth_git
from tests.benchmarks.measuring import seal
from tests.benchmarks.projects import Size, scene_of, started

LINES = (
    "Set `LIMIT_{file}` to {limit}",
    "Add `missing_{n}()` to the parser",
    "Update src/gone/file_{n}.py",
    "Raise the timeout of the worker to {n}s",
    "Rename `old_{n}` to `new_{n}`",
    "Remove the legacy banner{n} from the header",
    "Add {n} tests for the parser",
    "All {n} tests pass",
    "Bump package{n} to 1.{n}.0",
)


def cpu_seconds():
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def cost(line, claims, folder):
    items = ("- " + line.format(n=n, file=n % 30, limit=n % 30 + 7) for n in range(claims))
    began = cpu_seconds()
    report = truth_git.check("\n".join(["feat: settle orders", "", *items]), folder)
    assert "text-too-long" not in [result.rule for result in report.results], line
    return cpu_seconds() - began


def main():
    scene = scene_of(Size(30, 30, 0))
    with tempfile.TemporaryDirectory() as home:
        seal(home)
        repo = started(Path(home, "project"), scene)
        repo.stage(scene.after)
        print(f"{'':46}{'100, ms':>10}{'1,000':>8}{'ratio':>8}")
        for line in LINES:
            few, many = (min(cost(line, claims, repo.path) for _ in range(3)) for claims in (100, 1000))
            print(f"{line:46}{few * 1000:10.0f}{many * 1000:8.0f}{many / few:8.1f}", flush=True)


if __name__ == "__main__":
    main()
