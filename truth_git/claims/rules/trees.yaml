- rule: tests-weakened
  verdict: notice
  explanation: >
    Under a claim to fix something or that checks pass, the change skips, focuses or deletes tests, removes or loosens
    assertions, changes only what they expect, narrows a test command or switches a check off, and the message does
    not say so.
  examples:
    - {text: Fix the rounding, before: &tested {test_app.py: "def test_limit():\n    assert limit() == 1\n"}, after: {test_app.py: "def test_limit():\n    assert limit() is not None\n"}, expect: nothing}

- rule: fixed-by-skipping
  verdict: doubted
  explanation: A failing test is said to be fixed, but tests are skipped or deleted and the program stays as it was.
  examples:
    - {text: Fix the failing test, before: *tested, after: &skipped {test_app.py: "@pytest.mark.skip\ndef test_limit():\n    assert limit() == 1\n"}, expect: doubted}
    - {text: Fix the failing test by skipping it, before: *tested, after: *skipped, expect: nothing}

- rule: skips-denied
  verdict: contradicted
  explanation: All tests are said to pass with none skipped, and the change itself skips one whatever the conditions.
  examples:
    - {text: "All tests pass, and no tests were skipped", before: *tested, after: *skipped, expect: contradicted}

- rule: stub-called-done
  verdict: doubted
  explanation: >
    What is said to be implemented or complete is an empty file, or a function that does nothing or only says that it
    is not written. Abstract methods, tests, mocks and stubs that the message owns up to do not count.
  examples:
    - {text: Implement charge_card(), after: &stub {pay.py: "def charge_card(card):\n    raise NotImplementedError\n"}, expect: doubted}
    - {text: Implement charge_card() as a stub, after: *stub, expect: supported}

- rule: stub-left
  verdict: notice
  explanation: Something is said to be implemented or complete, and the change adds a stub that the message does not name.
  examples:
    - {text: Implement card payments, after: *stub, expect: nothing}

- rule: stubs-denied
  verdict: contradicted
  explanation: >
    No stubs or TODOs are said to be left, and the change itself adds one, outside tests and samples. Where that may be
    said of the tests, or of another function or file, it is only doubted.
  examples:
    - {text: "Finish card payments, with no stubs left", after: *stub, expect: contradicted}

- rule: behaviour-kept
  verdict: supported
  explanation: >
    Outside the docs, the syntax trees are the same but for comments, layout, and either renames that leave no use
    behind or moves of whole definitions. Users of a name outside the repository are not seen.
  examples:
    - {text: No behaviour change, before: &hints {app.py: "def show(hints=True):\n    shown = hints\n    return shown\n"}, after: {app.py: "def show(hints=True):\n    wanted = hints\n    return wanted\n"}, expect: supported}

- rule: behaviour-changed
  verdict: doubted
  explanation: >
    The whole change is said to keep behaviour, and on one line a literal, a default, a condition or an expected value
    changes while the rest of the line stays. A claim about a part, or a value that the message gives, does not count.
  examples:
    - {text: Pure refactor, before: *hints, after: &off {app.py: "def show(hints=False):\n    shown = hints\n    return shown\n"}, expect: doubted}
    - {text: No behaviour change for callers that pass it, before: *hints, after: *off, expect: nothing}

- rule: rename-complete
  verdict: supported
  explanation: A rename is said to reach every use, and no file but prose still has the old name.
  examples:
    - {text: Rename `total` to `cart_total`. Update all callers., before: &shop {cart.py: "def total():\n    return 1\n", till.py: "from cart import total\n"}, after: {cart.py: "def cart_total():\n    return 1\n", till.py: "from cart import cart_total\n"}, expect: supported}

- rule: rename-incomplete
  verdict: contradicted
  explanation: >
    The old name is no longer defined, and code still uses it. That blocks if the message says "everywhere" or "all
    call sites" and the use can mean nothing else, as in an import from that file. Otherwise it is doubted. An alias
    under the old name makes its uses right.
  examples:
    - {text: Rename `total` to `cart_total` everywhere, before: *shop, after: &half {cart.py: "def cart_total():\n    return 1\n"}, expect: contradicted}
    - {text: Rename `total` to `cart_total`, before: *shop, after: *half, expect: doubted}
    - {text: Rename `total` to `cart_total`, before: *shop, after: {cart.py: "def cart_total():\n    return 1\n\ntotal = cart_total\n"}, expect: innocent}
