"""The time and memory of `check --log` on a large access log, beside `grep -c` on the same file.

python -m tests.benchmarks.logs [--megabytes 1024]
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LINES_A_MINUTE = 200
AGENT = "Mozilla/5.0 (X11; Linux x86_64)"


def write_log(path, size):
    """It ends now. Every line calls /v1/items. Returns how many there are."""
    template = "".join(
        f"192.0.2.{at} - - [MINUTE:{at * 60 // LINES_A_MINUTE:02} +0000] "
        f'"GET /v1/items?page={at} HTTP/1.1" 200 512 "-" "{AGENT}"\n'
        for at in range(LINES_A_MINUTE)
    )
    minutes, now = size // (len(template) + 11 * LINES_A_MINUTE) + 1, time.time()
    with open(path, "w") as file:
        for back in range(minutes, 0, -1):
            file.write(template.replace("MINUTE", time.strftime("%d/%b/%Y:%H:%M", time.gmtime(now - 60 * back))))
    return minutes * LINES_A_MINUTE


def measured(command, folder):
    """Its output, wall and CPU seconds, and peak memory in MB."""
    began = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    peak = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return output, time.perf_counter() - began, usage.ru_utime + usage.ru_stime, peak


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--megabytes", type=int, default=1024)
    size = parser.parse_args().megabytes << 20
    with tempfile.TemporaryDirectory() as folder:
        lines = write_log(Path(folder, "access.log"), size)
        _, grep, _, _ = measured(["grep", "-c", "/v1/items", "access.log"], folder)
        print(f"{size >> 20} MiB, {lines:,} lines; grep -c takes {grep:.2f} s")
        claims = {
            "a route on no line": "Nobody has called /v1/old in the last 2 days",
            "an error on no line": "KeyError has not occurred in the last 2 days",
            "every line, in a window": "Nobody has called /v1/items in the last 9 days",
            "a route on every line": f"GET /v1/items was called {lines} times",
        }
        for name, text in claims.items():
            command = [sys.executable, "-m", "truth_git", "check", "--json", "--log", "access.log", "-m", text]
            output, wall, cpu, peak = measured(command, folder)
            verdict = json.loads(output)["results"][0]["verdict"]
            print(f"{name:25}{verdict:13}{wall:6.1f} s ({cpu:.1f} s of CPU), {wall / grep:.0f}x grep, {peak:.0f} MB")


if __name__ == "__main__":
    main()
