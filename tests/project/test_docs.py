import shutil
import sys
from pathlib import Path

from tests.sandbox import Sandbox

DOCS = Path(__file__).parents[2] / "docs"


def check(folder):
    return Sandbox(folder).run(sys.executable, "generate.py", "--check")


def test_the_generated_pages_are_up_to_date():
    done = check(DOCS)
    assert done.returncode == 0, done.stderr


def test_a_stale_page_is_named(tmp_path):
    docs = shutil.copytree(DOCS, tmp_path / "docs")
    (docs / "rules.md").write_text("# Rules\n")
    done = check(docs)
    assert done.returncode == 1 and "rules.md" in done.stderr
