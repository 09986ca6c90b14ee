- rule: pages-updated
  verdict: supported
  explanation: The docs or the changelog are said to be updated, and such a file changes. What it says is not read.
  examples:
    - {text: &log "Raise x\n\n- Update the changelog", before: &kept {a.py: "x = 1\n", CHANGELOG.md: "# Changes\n"}, after: {a.py: "x = 2\n", CHANGELOG.md: "# Changes\n- x is 2\n"}, expect: supported}

- rule: pages-unchanged
  verdict: weighed
  explanation: >
    The docs or the changelog are said to be updated, and no such file changes. A comment, a docstring or a help text
    may be the docs that are meant.
  examples:
    - {text: *log, before: *kept, after: &raised {a.py: "x = 2\n"}, expect: contradicted}
    - {text: &docs "Raise x\n\n- Update the docs", before: *kept, after: *raised, expect: doubted}
    - {text: "Raise x\n\n- Update the documentation", before: *kept, after: *raised, expect: doubted}
    - {text: *docs, before: *kept, after: {a.py: "# Twice what it was.\nx = 2\n"}, expect: innocent}
    - {text: "Raise x\n\n- Update the docs builder", before: *kept, after: *raised, expect: innocent}
    - {text: "Raise x\n\nTODO:\n- Update the changelog", before: *kept, after: *raised, expect: innocent}
