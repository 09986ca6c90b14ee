- rule: scope-kept
  verdict: supported
  explanation: >
    Every changed file is within what is named, or outside what is said to be untouched. "Comments only" and
    "formatting only" are proved by comparing syntax trees, and get no verdict on a document.
  examples:
    - {text: Only changed src/api.py, before: &app {src/api.py: "x = f(1)  # one\n", src/db.py: "y = 2\n", README.md: "# App\n"}, after: &api {src/api.py: "x = f(2)  # one\n"}, expect: supported}
    - {text: Comments only, before: *app, after: {src/api.py: "x = f(1)  # the first\n"}, expect: supported}
    - {text: Formatting only, before: *app, after: {src/api.py: "x = f(\n    1,\n)  # one\n"}, expect: supported}

- rule: scope-exceeded
  verdict: weighed
  explanation: >
    A file outside what is named changes too. Changelogs, lock files, snapshots and data go without saying. A `docs:`
    prefix is a category, not a claim.
  examples:
    - {text: Only changed src/api.py, before: *app, after: &both {src/api.py: "x = f(2)  # one\n", src/db.py: "y = 3\n"}, expect: contradicted}
    - {text: Comments only, before: *app, after: *api, expect: contradicted}
    - {text: "docs: explain the argument", before: *app, after: *api, expect: innocent}
    - {text: Only changed src/api.py (plus src/db.py for the type), before: *app, after: *both, expect: innocent}

- rule: scope-touched
  verdict: weighed
  explanation: What is said to be untouched changes.
  examples:
    - {text: src/db.py is untouched, before: *app, after: *both, expect: contradicted}
    - {text: Works without editing src/db.py, before: *app, after: *both, expect: innocent}
