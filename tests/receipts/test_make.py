"""A target that was up to date checked nothing."""

import shutil

import pytest

pytestmark = pytest.mark.skipif(not (shutil.which("make") and shutil.which("cc")), reason="make or cc is missing")
MAKEFILE = ".PHONY: build test\nBIN = app\nbuild: $(BIN)\n$(BIN): app.c\n\t@cc -o $(BIN) app.c\ntest: app\n\t./app\n"


def test_a_c_project_with_its_program_lying_about(project):
    for number in (0, 1):
        project.write({"Makefile": MAKEFILE, "app.c": f"int main(void) {{ return 0 * {number}; }}\n"})
        project.git("add", "Makefile", "app.c")
        project.run("make")
        project.test("make", "-s")
        assert project.rule("The build passes") != "run-agrees"
        project.test("make", "-j", "test")
        project.test("make", "-B")
        assert (project.rule(), project.rule("The build passes")) == ("run-agrees", "run-agrees")


@pytest.mark.parametrize(
    ("makefile", "command", "rule"),
    [
        ("tests:\n\tpython fail.py\n", "make -s tests", "receipt-missing"),
        ("test: .stamp\n\t@echo ok\n.stamp:\n\tpython fail.py\n", "make test", "receipt-missing"),
        ("test:\n\tpython fail.py\n", "MAKEFLAGS=n make test", "receipt-missing"),
        ("test:\n\tpython fail.py\n", "make -si test", "receipt-missing"),
        ("test:\n\tpython -m unittest $(ONLY)\n", "ONLY=tests.test_parser make test", "receipt-missing"),
        ("test: .stamp\n\t@cat .stamp\n.stamp:\n\tpytest > .stamp\n", "make test", "receipt-missing"),
        (".PHONY: tests\ntests:\n\t@python app.py\n", "make -s tests", "run-agrees"),
        ("tests: FORCE\n\t@python app.py\nFORCE:\n", "make tests", "run-agrees"),
    ],
)
def test_only_a_recipe_that_ran_counts(project, makefile, command, rule):
    project.stage({"Makefile": makefile, "fail.py": "exit(1)", ".stamp": "3 passed in 0.01s\n"})
    assert project.shell(command).returncode == 0
    assert project.rule() == rule
