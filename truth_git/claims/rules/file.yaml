- rule: file-added
  verdict: supported
  explanation: The file, or a file in the folder, is new in this change.
  examples:
    - {text: Add shop/tax.py, before: &shop {shop/cart.py: &cart "def total(items):\n    return sum(items)\n", shop/ship.py: "RATE = 4\n", README.md: "# Shop\n"}, after: &tax {shop/tax.py: "VAT = 20\n"}, expect: supported}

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
  explanation: The old path is gone and the new one has come, or lines move from the one file to the other.
  examples:
    - {text: Rename ship.py to delivery.py, before: *shop, after: &moved {shop/ship.py: null, shop/delivery.py: "RATE = 4\n"}, expect: supported}

- rule: file-elsewhere
  verdict: weighed
  explanation: >
    The file changes, but none of the words that tell how is on its changed lines, and most are on another's.
  examples:
    - {text: Round the shipping weight in a.py, before: &pair {a.py: "A = 1\n", b.py: "B = 1\n"}, after: &weighed {a.py: "A = 2\n", b.py: "shipping_weight = round(w)\n"}, expect: doubted}
    - {text: Round the shipping weight in b.py, before: *pair, after: *weighed, expect: supported}

- rule: file-untouched
  verdict: weighed
  explanation: The file or folder is in the tree, and does not change.
  examples:
    - {text: Update shop/ship.py, before: *shop, after: *rounded, expect: contradicted}
    - {text: Add tests for ship.py, before: *shop, after: {tests/test_rates.py: "def test_rate():\n    assert True\n"}, expect: innocent}
    - {text: Add ship.py to the list of slow modules, before: *shop, after: {slow.txt: "ship.py\n"}, expect: innocent}

- rule: file-absent
  verdict: weighed
  explanation: The file is neither in the change nor in the tree.
  examples:
    - {text: Add shop/vat.py, before: *shop, after: *tax, expect: contradicted}
    - {text: Write session.json on login, before: *shop, after: {shop/login.py: "STATE = 'session.json'\n"}, expect: innocent}

- rule: file-opposite
  verdict: weighed
  explanation: >
    The file is deleted where it is said to be added, or only gains the lines that it is said to lose, or the other way.
  examples:
    - {text: Remove shop/tax.py, before: *shop, after: *tax, expect: contradicted}
    - {text: Add ship.py to .gitignore, before: *shop, after: {shop/ship.py: null, .gitignore: "ship.py\n"}, expect: innocent}

- rule: file-remains
  verdict: weighed
  explanation: The file is said to be deleted, and is only edited.
  examples:
    - {text: Delete shop/cart.py, before: *shop, after: *rounded, expect: contradicted}
    - {text: Remove the cart.py workaround, before: *shop, after: *rounded, expect: innocent}

- rule: moved-elsewhere
  verdict: weighed
  explanation: The file moves to another place, or is deleted and nothing arrives.
  examples:
    - {text: Rename ship.py to postage.py, before: *shop, after: *moved, expect: contradicted}
    - {text: Rename ship.py to .disabled, before: *shop, after: {shop/ship.py: null, shop/ship.py.disabled: "RATE = 4\n"}, expect: innocent}
