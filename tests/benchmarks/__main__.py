"""Every benchmark, or those named: python -m tests.benchmarks [--clone PATH]... [NAME]..."""

import argparse
import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent


def main():
    known = sorted(path.stem for path in FOLDER.glob("[!_]*.py") if "\ndef main(" in path.read_text(encoding="utf-8"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    parser.add_argument("--clone", action="append", default=[], help="a repository for the benchmarks that take one")
    options = parser.parse_args()
    failed = []
    for name in options.names or known:
        print(f"\n== {name}", flush=True)
        takes_clones = name in known and "CLONE" in (FOLDER / f"{name}.py").read_text(encoding="utf-8")
        clones = [str(Path(clone).resolve()) for clone in options.clone] if takes_clones else []
        # A process each, so that one's imports and memory do not count against the next.
        if subprocess.run(
            [sys.executable, "-m", f"tests.benchmarks.{name}", *clones], cwd=FOLDER.parents[1]
        ).returncode:
            failed.append(name)
    sys.exit(f"failed: {', '.join(failed)}" if failed else 0)


if __name__ == "__main__":
    main()
