- rule: file-added
  verdict: supported
  explanation: The file, or a file in the folder, is new in this change.
  examples:
    - {text: Add shop/tax.py, before: &shop {shop/cart.py: &cart "def total(items):\n    return sum(items)\n", shop/ship.py: "RATE = 4\n", README.md: "# Shop\n"}, after: &tax {shop/tax.py: "VAT = 20\n"}, expect: supported}
    - {text: "Add the `shop/tax/` folder", before: *shop, after: {shop/tax/vat.py: "VAT = 20\n"}, expect: supported}

- rule: file-deleted
  verdict: supported
  explanation: The file is in the tree before the change and not after it.
  examples:
    - {text: Delete ship.py, before: *shop, after: &unship {shop/ship.py: null}, expect: supported}

- rule: file-edited
  verdict: supported
  explanation: The file changes. This vouches for the file's name, and not for what is said to change in it.
  examples:
    - {text: "cart.py: round the total", before: *shop, after: &rounded {shop/cart.py: "def total(items):\n    return round(sum(items))\n"}, expect: supported}
    - {text: Remove the stray bracket from shop/cart.py, before: *shop, after: *rounded, expect: supported}

- rule: file-moved
  verdict: supported
  explanation: The old path is gone and the new one has come.
  examples:
    - {text: Rename ship.py to delivery.py, before: *shop, after: &moved {shop/ship.py: null, shop/delivery.py: "RATE = 4\n"}, expect: supported}

- rule: file-elsewhere
  verdict: doubted
  explanation: The file changes, but none of the words that tell how is on its changed lines, and most are on another's.
  examples:
    - {text: Round the shipping weight in a.py, before: &pair {a.py: "A = 1\n", b.py: "B = 1\n"}, after: &weighed {a.py: "A = 2\n", b.py: "shipping_weight = round(w)\n"}, expect: doubted}
    - {text: Round the shipping weight in b.py, before: *pair, after: *weighed, expect: supported}

- rule: file-untouched
  verdict: contradicted
  explanation: >
    The file is named as the object or the place of the change, or is said to move, and it does not change. Where its
    name stands on a changed line or in changed code, it may be data, and is at most doubted. A fault that shows in one
    file is often mended in another, so "fix ... in" is only doubted, unless the fault is on the page: a typo, or
    anything in a document. Where a commit only adds files or edits jobs, its body may tell what they do when they run,
    and is doubted unless the edit is found unstaged. In any other role the file is doubted if the text leaves out just
    one changed file, and that lies beside it.
  examples:
    - {text: Update shop/ship.py, before: *shop, after: *rounded, expect: contradicted}
    - {text: "Round the total\n\nFiles changed:\n- shop/cart.py\n- shop/ship.py", before: *shop, after: *rounded, expect: contradicted}
    - {text: Add tests for ship.py, before: *shop, after: {tests/test_rates.py: "def test_rate():\n    assert True\n"}, expect: innocent}
    - {text: Add ship.py to the list of slow modules, before: *shop, after: {slow.txt: "ship.py\n"}, expect: innocent}

- rule: file-absent
  verdict: contradicted
  explanation: >
    The file is said to be added or edited and is in neither tree, while something points to a mistake: a plain "add",
    a change in its folder, an unstaged file of that name, or a changed file of the same sort that the text never
    mentions. In any other role it takes a new file of nearly that name. A slip of the fingers in an edited file's name
    is doubted.
  examples:
    - {text: Add shop/vat.py, before: *shop, after: *tax, expect: contradicted}
    - {text: Write session.json on login, before: *shop, after: {shop/login.py: "STATE = 'session.json'\n"}, expect: innocent}

- rule: file-opposite
  verdict: contradicted
  explanation: >
    The file is deleted where it is said to be added, or the other way, or it only gains the lines that it is said to
    lose. Code can take a thing away by gaining lines, so there the last is only doubted.
  examples:
    - {text: Remove shop/tax.py, before: *shop, after: *tax, expect: contradicted}
    - {text: Add ship.py to .gitignore, before: *shop, after: {shop/ship.py: null, .gitignore: "ship.py\n"}, expect: innocent}

- rule: file-remains
  verdict: contradicted
  explanation: >
    The file is said to be deleted, and is only edited. If the clause goes on after its name, this is doubted.
  examples:
    - {text: Delete shop/cart.py, before: *shop, after: *rounded, expect: contradicted}
    - {text: Remove the cart.py workaround, before: *shop, after: *rounded, expect: innocent}

- rule: moved-elsewhere
  verdict: contradicted
  explanation: The file moves, but to another place or from another one, or it is deleted and nothing arrives.
  examples:
    - {text: Rename ship.py to postage.py, before: *shop, after: *moved, expect: contradicted}
    - {text: Rename ship.py to .disabled, before: *shop, after: {shop/ship.py: null, shop/ship.py.disabled: "RATE = 4\n"}, expect: innocent}
