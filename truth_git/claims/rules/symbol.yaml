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
  explanation: The name is on a changed line, or its definition encloses one. This vouches for the place, not for what is said to happen there.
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
    - {text: Read limits with parse_limit, before: *app, after: *limit, expect: supported}

- rule: symbol-documented
  verdict: supported
  explanation: In a change to the docs, the name is newly written about.
  examples:
    - {text: "docs: add `clamp_width`", before: *app, after: {README.md: "Call `clamp_width` first.\n"}, expect: supported}

- rule: symbol-absent
  verdict: contradicted
  explanation: >
    The change is said to bring the name in, and it is in neither tree in any spelling, or only in a comment. People
    name loosely what is there already, so a name that is said to be edited or removed is only doubted. After
    "fix" it is often the symptom, and nothing is said. A name that a framework may build from one on a new line, such
    as `getEmail` or `owner_id`, is doubted; so is a variable, flag or header where the change brings in a library, and
    a directive in a comment.
  examples:
    - {text: Add retry_with_backoff(), before: *app, after: *closed, expect: contradicted}
    - {text: Add retry_with_backoff(), before: *app, after: {retry.py: "# TODO: retry_with_backoff()\nTRIES = 3\n"}, expect: contradicted}
    - {text: Fix ResourceWarning from unclosed_file, before: *app, after: *closed, expect: innocent}
    - {text: Drop `old_probe` after review, before: *app, after: *closed, expect: doubted}

- rule: symbol-misnamed
  verdict: contradicted
  explanation: >
    The name is in neither tree, and the change has a stand-in that the text never mentions: a near namesake, or a new
    definition of the same sort. The less plainly the name is claimed, the closer the stand-in has to be. A slip of the
    fingers is doubted.
  examples:
    - {text: Add parse_bound(), before: *app, after: *limit, expect: contradicted}
    - {text: "Read limits\n\nLimits now go through parse_quota.", before: *app, after: *limit, expect: contradicted}
    - {text: Send limits through parse_quota, before: *app, after: *limit, expect: doubted}
    - {text: "Read limits\n\nThey are kept apart so that parse_quota stays small.", before: *app, after: *limit, expect: doubted}
    - {text: "Read limits\n\nThis mirrors upstream's parse_quota.", before: *app, after: *limit, expect: innocent}
    - {text: Read limits with parse_limti, before: *app, after: *limit, expect: innocent}

- rule: symbol-shorthand
  verdict: refused
  explanation: The name is in neither tree, but it only shortens or reorders one that the change has.
  examples:
    - {text: Add test_empty_cart, before: *app, after: {tests/test_cart.py: "def test_total_of_an_empty_shopping_cart():\n    assert True\n"}, expect: refused}

- rule: symbol-opposite
  verdict: contradicted
  explanation: The name is added where it is said to be removed, or the other way. New code that takes a thing away at run time has to name it, and is not accused.
  examples:
    - {text: Remove parse_limit, before: *app, after: *limit, expect: contradicted}
    - {text: Add clamp_width, before: *app, after: *unclamp, expect: contradicted}
    - {text: Remove HTTP_PROXY for child processes, before: *app, after: {env.py: "import os\nos.environ.pop('HTTP_PROXY', None)\n"}, expect: innocent}

- rule: symbol-existed
  verdict: contradicted
  explanation: >
    The name is said to be added, and its definition was already there. A definition that is written anew, and a plain
    word that may only describe the new thing, are doubted. So is a name that a recent commit's message has too,
    unless something else is added in its stead.
  examples:
    - {text: Add the clamp_width helper, before: *app, after: *limit, expect: contradicted}
    - {text: Add clamp_width tests, before: *app, after: {tests/test_util.py: "from util import clamp_width\n\ndef test_wide():\n    assert clamp_width(99) == 80\n"}, expect: innocent}

- rule: symbol-remains
  verdict: contradicted
  explanation: >
    The name is said to be removed or renamed, and its definition is still there. Where the words may tell what the
    program does, or the name is only said to be replaced, this is doubted.
  examples:
    - {text: Remove the unused clamp_width helper, before: *app, after: *closed, expect: contradicted}
    - {text: Remove the clamp_width example, before: *app, after: *closed, expect: innocent}

- rule: symbol-untouched
  verdict: contradicted
  explanation: >
    The name is said to be added, removed or edited, or to be the place of such a change, and none of its lines changes.
    A function can change through what it calls, so for an edit this blocks only if the change lies in other functions
    that it does not call. After "fix" it is at most doubted, unless the change is to another type's member of that
    name. The odd one out in a list of names that do change is doubted, and so is a name that is said to be called or
    imported, since a helper may do that.
  examples:
    - {text: Update `save` to close the file, before: *app, after: *closed, expect: contradicted}
    - {text: Fix `save` on full disks, before: *app, after: *closed, expect: innocent}
    - {text: Add a `save` call, before: *app, after: *closed, expect: doubted}
    - {text: Use save() for drafts, before: *app, after: *closed, expect: innocent}

- rule: symbol-elsewhere
  verdict: contradicted
  explanation: The text puts a name in one changed file, or a member in one type, and it is in another.
  examples:
    - {text: Add parse_limit() to util.py, before: *app, after: {limits.py: "def parse_limit(text):\n    return int(text)\n", util.py: "WIDTH = 80\n"}, expect: contradicted}
    - {text: Add parse_limit() for util.py, before: *app, after: {limits.py: "def parse_limit(text):\n    return int(text)\n", util.py: "WIDTH = 80\n"}, expect: innocent}

- rule: change-fits
  verdict: supported
  explanation: Something is said to be removed, and each word for it stands only on removed lines.
  examples:
    - {text: Drop the legacy banner, before: {a.css: ".legacy-banner {}\np {}\n"}, after: {a.css: "p {}\n"}, expect: supported}
    - {text: Drop the legacy footer, before: {a.css: ".legacy-banner {}\np {}\n"}, after: {a.css: "p {}\n"}, expect: nothing}

- rule: change-opposite
  verdict: contradicted
  explanation: >
    Something is said to be added, and the words for it are only on removed lines, or the other way. It blocks for a
    name, or for what is called missing. For plain words it is doubted. So is a removal where new source code names the
    thing without defining, calling, importing or setting it, since that is how a program leaves a thing out.
  examples:
    - {text: Add missing includes, before: {a.c: "#include <stdio.h>\n#include <math.h>\nint x;\n"}, after: {a.c: "#include <stdio.h>\nint x;\n"}, expect: contradicted}
    - {text: Add Windows coverage, before: {t.py: "@skip_on('Windows')\ndef check():\n    pass\n"}, after: {t.py: "def check():\n    pass\n"}, expect: innocent}

- rule: state-holds
  verdict: supported
  explanation: A whole sentence says that a name or file exists, is gone or is unused, and the new tree agrees.
  examples:
    - {text: "`clamp_width` exists", before: *app, after: *limit, expect: supported}
    - {text: "`clamp_width` is no longer used", before: {util.py: "def clamp_width(n):\n    return n\n", a.py: "w = clamp_width(3)\n"}, after: {a.py: "w = 3\n"}, expect: supported}

- rule: state-differs
  verdict: contradicted
  explanation: A whole sentence says that a name or file exists, is gone or is unused, and the new tree shows otherwise. With anything after it, the sentence may be about one place.
  examples:
    - {text: "`Router` exists", before: *app, after: *limit, expect: contradicted}
    - {text: "`clamp_width` is no longer used", before: *app, after: {a.py: "w = clamp_width(3)\n"}, expect: contradicted}
    - {text: "`clamp_width` is no longer used for titles", before: *app, after: {a.py: "w = clamp_width(3)\n"}, expect: innocent}

- rule: renamed
  verdict: supported
  explanation: The old name or wording is on removed lines, and the new one takes its place.
  examples:
    - {text: Rename clamp_width to fit_width, before: *app, after: &fit {util.py: "def fit_width(n):\n    return min(n, 80)\n"}, expect: supported}

- rule: rename-reversed
  verdict: contradicted
  explanation: >
    The rename, replacement or move runs the other way. Where both ends are exact names or paths and the evidence is
    all one way, this blocks even in a squash, since no series of honest steps leads there. Where the ends are whole
    phrases, it is doubted.
  examples:
    - {text: Rename fit_width to clamp_width, before: *app, after: *fit, expect: contradicted}
    - {text: Use clamp_width instead of fit_width, before: *app, after: *fit, expect: contradicted}
    - {text: "Fix the name\n\nThe caller used clamp_width instead of fit_width.", before: *app, after: *fit, expect: innocent}
    - {text: 'Revert "Rename fit_width to clamp_width"', before: *app, after: *fit, expect: innocent}

- rule: rename-absent
  verdict: contradicted
  explanation: >
    One end of a rename or replacement is in neither tree. A missing old name may be a slip, or from a draft, and is
    only doubted. So is new wording that is on no changed line.
  examples:
    - {text: Rename clamp_width to limit_columns, before: *app, after: *fit, expect: contradicted}
    - {text: Rename clamp_width to reflect its use, before: *app, after: *fit, expect: innocent}
