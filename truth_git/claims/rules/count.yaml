- rule: tests-added
  verdict: supported
  explanation: The change defines at least one new test.
  examples:
    - text: Add regression tests
      before: &app {app.py: "def f():\n    return 1\n", tests/test_app.py: "def test_one():\n    assert f() == 1\n"}
      after: &more {tests/test_app.py: "def test_one():\n    assert f() == 1\n\ndef test_two():\n    assert f() < 2\n\ndef test_three():\n    assert f() < 3\n"}
      expect: supported

- rule: tests-removed
  verdict: supported
  explanation: The change takes at least one test away.
  examples:
    - {text: Remove the flaky test, before: *app, after: {tests/test_app.py: null}, expect: supported}

- rule: tests-counted
  verdict: supported
  explanation: This many tests are added or removed, in all or in one file.
  examples:
    - {text: Add two tests, before: *app, after: *more, expect: supported}

- rule: tests-miscounted
  verdict: contradicted
  explanation: No way of counting reaches the number. Where tables or parameters may multiply the tests, nothing is said.
  examples:
    - {text: Add 9 tests, before: *app, after: *more, expect: contradicted}
    - {text: Add 4 tests, before: *app, after: {tests/test_n.py: "@pytest.mark.parametrize('n', range(4))\ndef test_n(n):\n    assert n < 9\n"}, expect: innocent}

- rule: tests-opposite
  verdict: contradicted
  explanation: Tests are said to be removed and are only added, or the other way.
  examples:
    - {text: Remove the slow tests, before: *app, after: *more, expect: contradicted}
    - {text: Remove the gap in the tests, before: *app, after: *more, expect: innocent}

- rule: tests-untouched
  verdict: contradicted
  explanation: Tests are said to be added, and no file that could hold one changes.
  examples:
    - {text: Add tests for f, before: *app, after: &two {app.py: "def f():\n    return 2\n"}, expect: contradicted}
    - {text: "Return 2\n\nFollow-ups:\n- Add tests for f", before: *app, after: *two, expect: innocent}

- rule: files-counted
  verdict: supported
  explanation: This many files change.
  examples:
    - {text: 1 file changed, before: *app, after: *two, expect: supported}

- rule: files-miscounted
  verdict: contradicted
  explanation: Fewer files change than the text says. A smaller number may be a subtotal, and is at most doubted.
  examples:
    - {text: Fix the return value across 4 files, before: *app, after: *two, expect: contradicted}
    - {text: Handle uploads of 4 files, before: *app, after: *two, expect: innocent}

- rule: lines-counted
  verdict: supported
  explanation: The file has this many lines, or the change adds or removes this many.
  examples:
    - {text: Add notes.md (3 lines), before: *app, after: &notes {notes.md: "a\nb\nc\n"}, expect: supported}

- rule: lines-miscounted
  verdict: contradicted
  explanation: >
    The number of lines is well over the true one, with or without blank lines, or a file is resized to another length
    than is said. A number that is too small, or a net figure that is off, is at most doubted.
  examples:
    - {text: Add notes.md (120 lines), before: *app, after: *notes, expect: contradicted}
    - {text: Add notes.md (about 5 lines), before: *app, after: *notes, expect: innocent}

- rule: list-counted
  verdict: supported
  explanation: The text lists this many names, and each of them is added, or each removed.
  examples:
    - {text: "Add two helpers: read_row, write_row", before: *app, after: &rows {rows.py: "def read_row():\n    pass\n\ndef write_row():\n    pass\n"}, expect: supported}

- rule: list-miscounted
  verdict: contradicted
  explanation: The text lists fewer names than it counts, and the change has no more things of their sort.
  examples:
    - {text: "Add four helpers: read_row, write_row", before: *app, after: *rows, expect: contradicted}
    - {text: "Add four checks: read_row, write_row", before: *app, after: *rows, expect: innocent}

- rule: sites-counted
  verdict: supported
  explanation: >
    The change is in this many places, reaches into this many definitions, or adds or removes this many routes.
  examples:
    - {text: Update two call sites, before: &calls {a.py: "f(1)\nx = 0\nf(2)\n"}, after: &called {a.py: "f(1, 0)\nx = 0\nf(2, 0)\n"}, expect: supported}

- rule: sites-miscounted
  verdict: contradicted
  explanation: >
    Too few lines change to hold that many call sites or comments, or the change reaches into fewer functions or
    classes. Calls may be counted at run time, and one line may register several routes, so those are only doubted.
  examples:
    - {text: Update 7 call sites, before: *calls, after: *called, expect: contradicted}
    - {text: Save 7 calls on each request, before: *calls, after: *called, expect: innocent}
