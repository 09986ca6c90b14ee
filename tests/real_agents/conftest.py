"""These tests run only where TRUTH_REAL_AGENTS names a folder for the agents' npm packages, which take over 1 GB."""

import fcntl
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.real_agents.sealed import why_unsealed


@pytest.fixture(scope="session")
def packages():
    if not os.environ.get("TRUTH_REAL_AGENTS"):
        pytest.skip("set TRUTH_REAL_AGENTS to a folder to run the real agents")
    if cause := why_unsealed():
        pytest.skip(f"the agents cannot be kept from the network: {cause}")
    folder = Path(os.environ["TRUTH_REAL_AGENTS"]).expanduser().resolve()
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).with_name("package.json"), folder)
    with open(folder / "package.json") as lock:
        # One agent at a time, even under pytest -n.
        fcntl.flock(lock, fcntl.LOCK_EX)
        # Nothing of theirs runs outside the sandbox, not even to install.
        subprocess.run(["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"], cwd=folder, check=True)
        yield folder
