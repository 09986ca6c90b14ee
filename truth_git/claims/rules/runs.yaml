- rule: run-agrees
  verdict: supported
  explanation: >
    A receipt shows that the check ran on this content and ended as the text says, numbers included.
    Caches may differ, and so may prose and untracked logs that no code names.
  examples:
    - text: Double the limit; all 2 tests pass
      before: &project
        app.py: "LIMIT = 1\n"
        test_app.py: |
          import unittest, app
          class Limit(unittest.TestCase):
              def test_positive(self): self.assertGreater(app.LIMIT, 0)
              def test_whole(self): self.assertIsInstance(app.LIMIT, int)
      after: &good {app.py: "LIMIT = 2\n"}
      runs: [python3 -m unittest]
      expect: supported
    - text: Work in progress, 1/2 tests passing
      before: *project
      after: &broken {app.py: "LIMIT = 0\n"}
      runs: [python3 -m unittest]
      expect: supported

- rule: run-failed
  verdict: contradicted
  explanation: >
    The latest run of the check on exactly this content failed, for a real reason and not a usage error.
    A passing subset does not hide a failing whole.
  examples:
    - text: Lower the limit, tests pass
      before: *project
      after: *broken
      runs: [python3 -m unittest || true]
      expect: contradicted
    - text: Lower the limit so that the tests pass on Windows
      before: *project
      after: *broken
      runs: [python3 -m unittest]
      expect: nothing

- rule: run-doubted
  verdict: doubted
  explanation: >
    A run failed, but that is no proof against the text: it owns up to failures, may mean other tests or an earlier
    state, prose differed, or the machine may be at fault.
  examples:
    - text: Tests pass, apart from one pre-existing failure
      before: *project
      after: *broken
      runs: [python3 -m unittest]
      expect: doubted

- rule: other-test-fails
  verdict: contradicted
  explanation: The text names the test that fails. A whole run on this content shows that another one does, and not that.
  examples:
    - text: Lower the limit. All tests pass except test_whole.
      before: *project
      after: *broken
      runs: [python3 -m unittest || true]
      expect: contradicted
    - text: Lower the limit. All tests pass except test_positive.
      before: *project
      after: *broken
      runs: [python3 -m unittest || true]
      expect: supported

- rule: failure-is-new
  verdict: contradicted
  explanation: >
    The text calls a failure pre-existing, but a receipt for the content before the change shows those tests passing.
    It is only doubted if the text speaks of another branch or of flakiness, or the change adds the test.
  examples:
    - text: Lower the limit. The one failure is pre-existing.
      before: *project
      after: *broken
      runs: [git truth run --on HEAD -- python3 -m unittest, python3 -m unittest || true]
      expect: contradicted

- rule: failure-is-old
  verdict: supported
  explanation: Each test that the text calls a pre-existing failure also failed on the content before the change.
  examples:
    - text: Tidy up. The one failure is pre-existing.
      before: {<<: *project, app.py: "LIMIT = -1\n"}
      after: {app.py: "LIMIT = -20\n"}
      runs: [git truth run --on HEAD -- python3 -m unittest || true, python3 -m unittest || true]
      expect: supported

- rule: base-untested
  verdict: refused
  explanation: >
    The text calls a failure pre-existing, and no run before the change is on record.
    `git truth run --on HEAD -- COMMAND` settles it without touching the working tree.
  examples:
    - text: Lower the limit. The one failure is pre-existing.
      before: *project
      after: *broken
      runs: [python3 -m unittest || true]
      expect: refused

- rule: run-on-ignored
  verdict: doubted
  explanation: >
    The check passed, but the staged change newly imports code that git ignores, so no other clone will have it.
    What is named as generated, installed or local is left alone.
  examples:
    - text: Move the limit; tests pass
      before: {<<: *project, .gitignore: "lib/\n"}
      after: {app.py: "from lib.limits import LIMIT\n"}
      runs: ["mkdir lib && echo 'LIMIT = 1' > lib/limits.py", python3 -m unittest]
      expect: doubted
    - text: Move the limit; tests pass
      before: {<<: *project, .gitignore: "generated/\n"}
      after: {app.py: "from generated.limits import LIMIT\n"}
      runs: ["mkdir generated && echo 'LIMIT = 1' > generated/limits.py", python3 -m unittest]
      expect: supported

- rule: run-warned
  verdict: doubted
  explanation: The text says that a check is clean. It exited 0, but printed warnings.
  examples:
    - text: eslint is clean
      before:
        eslint: "#!/bin/sh\necho '✖ 1 problem (0 errors, 1 warning)'\n"
        app.js: "let a = 1\n"
      after: {app.js: "let b = 1\n"}
      runs: ["mkdir -p .cache && cat eslint > .cache/eslint && chmod +x .cache/eslint && .cache/eslint"]
      expect: doubted

- rule: run-elsewhere
  verdict: refused
  explanation: The claim is about a platform or a setting, which a receipt does not record.
  examples:
    - text: Tests pass on Windows
      before: *project
      after: *good
      expect: refused

- rule: receipt-missing
  verdict: refused
  explanation: >
    No run on this content bears the claim out. A subset, a run of no tests, an interrupted run and a hidden exit status
    do not. Run the check with `git truth run -- COMMAND`. Under `require-receipts` this blocks the commit.
  examples:
    - text: Double the limit, tests pass
      before: *project
      after: *good
      expect: refused
    - text: All tests pass
      before: *project
      after: *broken
      runs: [python3 -m unittest -k whole]
      expect: refused

- rule: receipt-stale
  verdict: refused
  explanation: >
    The check ran on other content: a file was edited since, is not staged or not tracked, or changed during the run.
    Under `require-receipts` this blocks the commit.
  examples:
    - text: Lower the limit, tests pass
      before: *project
      after: *broken
      runs: ["echo 'LIMIT = 33' > app.py", python3 -m unittest]
      expect: refused

- rule: receipt-ignored
  verdict: notice
  explanation: >
    A receipt was not used: it is malformed or too large, its signature does not fit, it is not signed by a trusted key,
    or the ledger cannot be read.
  examples:
    - text: Double the limit, tests pass
      before: *project
      after: *good
      runs: ["git -c user.name=a -c user.email=a@example.test notes --ref truth add -m 'not a receipt' HEAD"]
      expect: refused

- rule: count-differs
  verdict: contradicted
  explanation: >
    The text counts more passing tests than there are, even with skipped tests counted and all runs added up,
    and the tree holds no other suite.
  examples:
    - text: All 47 tests pass
      before: *project
      after: *good
      runs: [python3 -m unittest]
      expect: contradicted
    - text: All 47 tests pass
      before: *project
      after: {web/app.test.js: "test('starts', () => {})\n"}
      runs: [python3 -m unittest]
      expect: innocent

- rule: count-doubted
  verdict: doubted
  explanation: The number is not the one that the run printed, but some way of counting may reach it.
  examples:
    - text: 1 test passes
      before: *project
      after: *good
      runs: [python3 -m unittest]
      expect: doubted

- rule: count-unknown
  verdict: refused
  explanation: The tests passed, but the run does not say how many of them are the ones that the text counts.
  examples:
    - text: The 1 existing test passes
      before: *project
      after: *good
      runs: [python3 -m unittest]
      expect: refused

- rule: proof-holds
  verdict: supported
  explanation: Under `git truth run --prove`, the test failed on the base with only the test changes, and not with the fix.
  examples:
    - text: The regression test fails without the fix
      before: *project
      after: &fixed
        app.py: "LIMIT = 2\n"
        test_even.py: |
          import unittest, app
          class Even(unittest.TestCase):
              def test_even(self): self.assertEqual(app.LIMIT % 2, 0)
      runs: [git truth run --prove -- python3 -m unittest]
      expect: supported

- rule: proof-fails
  verdict: contradicted
  explanation: >
    Under `git truth run --prove`, the test passed on the base, where the fixed code could not be reached.
    It takes bubblewrap to rule that out.

- rule: proof-doubted
  verdict: doubted
  explanation: >
    The run on the base does not settle it: an install may have imported the fixed code, the test may not have run,
    or another test is what failed.
  examples:
    - text: The regression test fails without the fix
      before: *project
      after: *good
      runs: [git truth run --prove -- python3 -m unittest]
      expect: doubted

- rule: proof-missing
  verdict: refused
  explanation: No run without the fix is on record for this change. Make one with `git truth run --prove -- COMMAND`.
  examples:
    - text: The regression test fails without the fix
      before: *project
      after: *fixed
      expect: refused
