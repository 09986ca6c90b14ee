import re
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


def test_every_link_leads_to_a_page_and_a_heading_that_exist():
    def anchors(page):
        headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
        return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}

    broken = []
    for page in [DOCS.parent / "README.md", *DOCS.glob("*.md")]:
        prose = re.sub(r"(?ms)^(`{3,}).*?^\1$", "", page.read_text(encoding="utf-8"))
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
