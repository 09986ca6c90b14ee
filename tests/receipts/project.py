"""A repository with real tests to run."""

import json

import truth_git
from tests.sandbox import Sandbox


def suite(**assertions):
    methods = "".join(f"    def test_{name}(self): assert {assertion}\n" for name, assertion in assertions.items())
    return f"import unittest, app\nclass Case(unittest.TestCase):\n{methods}"


FILES = {
    "app.py": "LIMIT = 1\n",
    "README.md": "An app.\n",
    "tests/__init__.py": "",
    "tests/test_limit.py": suite(positive="app.LIMIT > 0", small="app.LIMIT < 1000"),
    "tests/test_parser.py": suite(empty="True"),
}
BROKEN = {"app.py": "LIMIT = -10\n"}
UNITTEST = ("python", "-m", "unittest")


class Project(Sandbox):
    def test(self, *words, options=(), **more):
        return self.run("git-truth", "run", *options, "--", *(words or UNITTEST), **more)

    def shell(self, script):
        return self.test("sh", "-c", script)

    def report(self, text, **options):
        return truth_git.check(text, self.path, **options)

    def result(self, text="Tests pass", **options):
        [result] = [result for result in self.report(text, **options).results if result.kind == "runs"]
        return result

    def rule(self, text="Tests pass", **options):
        return self.result(text, **options).rule

    def receipts(self):
        done = self.truth("receipts", "--json")
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]
