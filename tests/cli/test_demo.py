import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_demo_rejects_the_lie_and_supports_all_four_claims():
    done = subprocess.run([sys.executable, ROOT / "fixtures" / "demo.py"], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "src/api.py:3: MAX_RETRIES = 5" in done.stderr
    assert "git truth: 4 supported; 1 of 1 statement checked\n" in done.stderr
