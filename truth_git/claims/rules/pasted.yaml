- rule: pasted-fits
  verdict: supported
  explanation: >
    The change adds and removes every line of a pasted diff, whatever its spacing, or changes as many lines of a file as
    a row of a pasted diffstat says. It may do more besides.
  examples:
    - {text: &shown "I made this edit in pool.py:\n\n```diff\n-SIZE = 10\n+SIZE = 40\n```", genre: reply, before: &pool {pool.py: "SIZE = 10\n", db.py: "x = 1\n"}, after: &larger {pool.py: "SIZE = 40\n"}, expect: supported}

- rule: pasted-unchanged
  verdict: contradicted
  explanation: >
    A pasted diff or diffstat shows a line or a file that does not change. It blocks if the sentence above it says that
    the edit was made, and the file does not change at all. Otherwise it is doubted. A diff that is offered, or that shows
    an output or a way to reproduce a fault, is no claim.
  examples:
    - {text: *shown, genre: reply, before: *pool, after: {db.py: "x = 2\n"}, expect: contradicted}
    - {text: *shown, genre: reply, before: *pool, after: {pool.py: "SIZE = 20\n"}, expect: doubted}
    - {text: "This would help:\n\n```diff\n-SIZE = 10\n+SIZE = 40\n```", genre: reply, before: *pool, expect: nothing}

- rule: pasted-differs
  verdict: doubted
  explanation: A row of a pasted diffstat is off by more than a tenth, which is more than git's diff algorithms differ by.
  examples:
    - {text: "Grow the pool\n\n pool.py | 14 +++++++-------", before: *pool, after: *larger, expect: doubted}
