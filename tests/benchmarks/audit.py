"""How long an audit of 5,000 files takes, against limits of 10 s for the whole and 1 s for a staged change."""

import resource
import subprocess
import sys
import tempfile
import time

from tests.sandbox import Sandbox

FILES, PAGES, SETTINGS_PER_PAGE = 5000, 100, 10


def module(number):
    functions = "".join(
        f"def step_{number}_{each}(items, limit={each}):\n"
        f'    """Keep what is under the limit."""\n'
        f"    kept = [item for item in items if item.size < limit]\n"
        f"    return sorted(kept, key=lambda item: item.name)\n\n\n"
        for each in range(20)
    )
    return (
        f'import os\n\nSIZE = int(os.getenv("MILL_SIZE_{number}", "{number + 10}"))\n\n\n'
        f'def options(parser):\n    parser.add_argument("--grind-{number}", default={number + 20})\n\n\n{functions}'
    )


def page(first):
    return "".join(
        f"## Stone {number}\n\n{'The mill turns grain into flour, one sack at a time. ' * 8}\n\n"
        f"`MILL_SIZE_{number}` defaults to {number + 10}. See [the source](../mill/m{number}.py).\n\n"
        f"| Flag | Default |\n|---|---|\n| `--grind-{number}` | {number + 20} |\n\n"
        f"```sh\nmill --grind-{number} 2\n```\n\n```python\nfrom mill.m{number} import step_{number}_1\n```\n\n"
        for number in range(first, first + SETTINGS_PER_PAGE)
    )


def timed(repo, label, limit, expected, *args):
    before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "truth_git", "audit", *args], cwd=repo.path, capture_output=True, text=True
    )
    took, after = time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    assert expected in done.stdout, done.stdout[-500:] + done.stderr
    processor = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"{label}: {took:.2f} s, {took / limit:.2f} of the limit ({processor:.2f} s of processor time)")


def main():
    with tempfile.TemporaryDirectory() as folder:
        repo = Sandbox.init(folder)
        repo.git("config", "user.name", "Benchmark")
        repo.git("config", "user.email", "benchmark@example.test")
        files = {f"mill/m{number}.py": module(number) for number in range(FILES - PAGES)}
        files |= {f"docs/p{number}.md": page(number * SETTINGS_PER_PAGE) for number in range(PAGES)}
        files |= {"pyproject.toml": '[project.scripts]\nmill = "mill:main"\n', "mill/__init__.py": ""}
        repo.commit("Start", files)
        claims = f"{7 * PAGES * SETTINGS_PER_PAGE} supported"
        timed(repo, "whole, first run", 10, claims)
        timed(repo, "whole, with the index", 10, claims)
        repo.stage({"mill/m7.py": module(7).replace("limit=3", "limit=4")})
        timed(repo, "staged, nothing documented", 1, "makes no statement", "--staged")
        repo.stage({"mill/m7.py": module(7).replace('"17"', '"18"').replace("--grind-7", "--crush-7")})
        timed(repo, "staged, a default and a flag", 1, "3 contradicted", "--staged")


if __name__ == "__main__":
    main()
