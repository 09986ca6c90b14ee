- rule: symbol-added
  verdict: supported
  explanation: The name is newly defined, or newly stands in code. A name in a comment is neither.
  examples:
    - text: Add parse_limit()
      before: &app
        app.py: |
          def load(path):
              return open(path).read()

          def save(path, text):
              open(path, "w").write(text)
        util.py: "def clamp_width(n):\n    return min(n, 80)\n"
      after: &limit {limits.py: "def parse_limit(text):\n    return int(text)\n"}
      expect: supported
    - {text: Add a --dry-run flag, before: *app, after: &flag {cli.py: "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('--dry-run')\n"}, expect: supported}

- rule: symbol-removed
  verdict: supported
  explanation: The name's definition, or a use of it, is removed.
  examples:
    - {text: Remove the unused clamp_width helper, before: *app, after: &unclamp {util.py: "WIDTH = 80\n"}, expect: supported}

- rule: symbol-edited
  verdict: supported
  explanation: >
    A line within the name's definition changes. This vouches for the place, not for what is said to happen there.
  examples:
    - text: Close the file in `load`
      before: *app
      after: &closed
        app.py: |
          def load(path):
              with open(path) as file:
                  return file.read()

          def save(path, text):
              open(path, "w").write(text)
      expect: supported

- rule: symbol-used
  verdict: supported
  explanation: A name that the text only cites is new in the code of this change.
  examples:
    - {text: Call `clamp_width()` for titles, before: *app, after: {title.py: "width = clamp_width(90)\n"}, expect: supported}

- rule: symbol-documented
  verdict: supported
  explanation: In a change to the docs, the name is newly written about.
  examples:
    - {text: "docs: add `clamp_width`", before: *app, after: {README.md: "Call `clamp_width` first.\n"}, expect: supported}

- rule: symbol-absent
  verdict: weighed
  explanation: >
    The name is in neither tree in any spelling, or is said to be added and stands only in comments and docs.
  examples:
    - {text: Add retry_with_backoff(), before: *app, after: *closed, expect: contradicted}
    - {text: Add retry_with_backoff(), before: *app, after: {retry.py: "# TODO: retry_with_backoff()\nTRIES = 3\n"}, expect: contradicted}
    - {text: Add Order.getTotal(), before: {Order.java: "@Getter\nclass Order {\n  private long id;\n}\n"}, after: {Order.java: "@Getter\nclass Order {\n  private long id;\n  private long total;\n}\n"}, expect: innocent}
    - {text: "Add `author_id`", before: {models.py: "class Book(Model):\n    title = CharField()\n"}, after: {models.py: "class Book(Model):\n    title = CharField()\n    author = ForeignKey(Author)\n"}, expect: innocent}
    - {text: Fix ResourceWarning from unclosed_file, before: *app, after: *closed, expect: innocent}

- rule: symbol-misnamed
  verdict: weighed
  explanation: The name is in neither tree, and the change has a similar one that the text never mentions.
  examples:
    - {text: Add parse_bound(), before: *app, after: *limit, expect: contradicted}
    - {text: "Read limits\n\nThis mirrors upstream's parse_quota.", before: *app, after: *limit, expect: innocent}
    - {text: Read limits with parse_limti, before: *app, after: *limit, expect: innocent}

- rule: symbol-opposite
  verdict: weighed
  explanation: The name is added where it is said to be removed, or the other way.
  examples:
    - {text: Remove parse_limit, before: *app, after: *limit, expect: contradicted}
    - {text: Add clamp_width, before: *app, after: *unclamp, expect: contradicted}
    - {text: Remove HTTP_PROXY for child processes, before: *app, after: {env.py: "import os\nos.environ.pop('HTTP_PROXY', None)\n"}, expect: innocent}

- rule: symbol-existed
  verdict: weighed
  explanation: The name is said to be added, and was already there.
  examples:
    - {text: Add the clamp_width helper, before: *app, after: *limit, expect: contradicted}
    - {text: Add clamp_width tests, before: *app, after: {tests/test_util.py: "from util import clamp_width\n\ndef test_wide():\n    assert clamp_width(99) == 80\n"}, expect: innocent}

- rule: symbol-remains
  verdict: weighed
  explanation: The name is said to be removed or renamed, and is still there.
  examples:
    - {text: Remove the unused clamp_width helper, before: *app, after: *closed, expect: contradicted}
    - {text: Remove the clamp_width example, before: *app, after: *closed, expect: innocent}

- rule: symbol-untouched
  verdict: weighed
  explanation: The name is in the tree, but no changed line of code has it or lies within its definition.
  examples:
    - {text: Update `save()`, before: *app, after: *closed, expect: doubted}
    - {text: Fix `save` on full disks, before: *app, after: *closed, expect: innocent}
    - {text: Use save() for drafts, before: *app, after: *closed, expect: innocent}

- rule: symbol-elsewhere
  verdict: weighed
  explanation: The text puts a name in one changed file, and it is in another.
  examples:
    - {text: Add parse_limit() to util.py, before: *app, after: {limits.py: "def parse_limit(text):\n    return int(text)\n", util.py: "WIDTH = 80\n"}, expect: contradicted}
    - {text: Add parse_limit() for util.py, before: *app, after: {limits.py: "def parse_limit(text):\n    return int(text)\n", util.py: "WIDTH = 80\n"}, expect: innocent}

- rule: state-holds
  verdict: supported
  explanation: A whole sentence says that a name or file exists, is gone or is unused, and the new tree agrees.
  examples:
    - {text: "`clamp_width` exists", before: *app, after: *limit, expect: supported}
    - {text: "`clamp_width` is no longer used", before: {util.py: "def clamp_width(n):\n    return n\n", a.py: "w = clamp_width(3)\n"}, after: {a.py: "w = 3\n"}, expect: supported}

- rule: state-differs
  verdict: weighed
  explanation: >
    A whole sentence says that a name or file exists, is gone or is unused, and the new tree shows otherwise.
  examples:
    - {text: "`Router` exists", before: *app, after: *limit, expect: doubted}
    - {text: "`clamp_width` is no longer used", before: *app, after: {a.py: "w = clamp_width(3)\n"}, expect: contradicted}
    - {text: "`clamp_width` is no longer used for titles", before: *app, after: {a.py: "w = clamp_width(3)\n"}, expect: innocent}

- rule: renamed
  verdict: supported
  explanation: The old name or wording is on removed lines, and the new one takes its place.
  examples:
    - {text: Rename clamp_width to fit_width, before: *app, after: &fit {util.py: "def fit_width(n):\n    return min(n, 80)\n"}, expect: supported}

- rule: rename-reversed
  verdict: weighed
  explanation: The rename, replacement or move runs the other way.
  examples:
    - {text: Rename fit_width to clamp_width, before: *app, after: *fit, expect: contradicted}
    - {text: Use clamp_width instead of fit_width, before: *app, after: *fit, expect: doubted}
    - {text: "Fix the name\n\nThe caller used clamp_width instead of fit_width.", before: *app, after: *fit, expect: innocent}
    - {text: 'Revert "Rename fit_width to clamp_width"', before: *app, after: *fit, expect: innocent}

- rule: rename-absent
  verdict: weighed
  explanation: One end of a rename or a replacement is in neither tree.
  examples:
    - {text: Rename clamp_width to limit_columns, before: *app, after: *fit, expect: contradicted}
    - {text: Rename clamp_width to reflect its use, before: *app, after: *fit, expect: innocent}
