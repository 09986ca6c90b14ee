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
  verdict: weighed
  explanation: >
    The number of tests is none of those that the change gives: in all, in one file or in one group.
  examples:
    - {text: Add 9 tests, before: *app, after: *more, expect: contradicted}
    - {text: Add 4 tests, before: *app, after: {tests/test_n.py: "@pytest.mark.parametrize('n', range(4))\ndef test_n(n):\n    assert n < 9\n"}, expect: innocent}

- rule: tests-opposite
  verdict: weighed
  explanation: Tests are said to be removed and are only added, or the other way.
  examples:
    - {text: Remove the slow tests, before: *app, after: *more, expect: contradicted}
    - {text: Remove the gap in the tests, before: *app, after: *more, expect: innocent}

- rule: tests-untouched
  verdict: weighed
  explanation: Tests are said to be added or removed, and no file that could hold one changes.
  examples:
    - {text: Add tests for f, before: *app, after: &two {app.py: "def f():\n    return 2\n"}, expect: contradicted}
    - {text: "Return 2\n\nFollow-ups:\n- Add tests for f", before: *app, after: *two, expect: innocent}

- rule: files-counted
  verdict: supported
  explanation: This many files change.
  examples:
    - {text: 1 file changed, before: *app, after: *two, expect: supported}

- rule: files-miscounted
  verdict: weighed
  explanation: Another number of files changes, in all and in any one folder or sort of file.
  examples:
    - {text: 4 files changed, before: *app, after: *two, expect: doubted}
    - {text: Handle uploads of 4 files, before: *app, after: *two, expect: innocent}

- rule: lines-counted
  verdict: supported
  explanation: The file has this many lines, or the change adds or removes this many.
  examples:
    - {text: Add notes.md (3 lines), before: *app, after: &notes {notes.md: "a\nb\nc\n"}, expect: supported}

- rule: lines-miscounted
  verdict: weighed
  explanation: >
    A file's length, its length before and after, or the number of lines added or removed is another, with or without
    blank lines.
  examples:
    - {text: Add notes.md (120 lines), before: *app, after: *notes, expect: doubted}
    - {text: Add notes.md (about 5 lines), before: *app, after: *notes, expect: innocent}

- rule: list-counted
  verdict: supported
  explanation: The text lists this many names, and the change has each of them.
  examples:
    - {text: "Add two helpers: read_row, write_row", before: *app, after: &rows {rows.py: "def read_row():\n    pass\n\ndef write_row():\n    pass\n"}, expect: supported}

- rule: list-miscounted
  verdict: weighed
  explanation: The text counts some things, and then lists another number of them.
  examples:
    - {text: "Add four helpers: read_row, write_row", before: *app, after: *rows, expect: doubted}
    - {text: "Add four checks: read_row, write_row", before: *app, after: *rows, expect: innocent}

- rule: sites-counted
  verdict: supported
  explanation: The change is in this many places, or adds or removes this many definitions, or lines with the name.
  examples:
    - {text: Update two call sites, before: &calls {a.py: "f(1)\nx = 0\nf(2)\n"}, after: &called {a.py: "f(1, 0)\nx = 0\nf(2, 0)\n"}, expect: supported}

- rule: sites-miscounted
  verdict: weighed
  explanation: The number of call sites, definitions or other things does not fit the lines that change.
  examples:
    - {text: Update 7 call sites, before: *calls, after: *called, expect: doubted}
    - {text: Save 7 calls on each request, before: *calls, after: *called, expect: innocent}
