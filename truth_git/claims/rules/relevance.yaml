- rule: message-unrelated
  verdict: doubted
  explanation: >
    What the message is about is nowhere in the change, as when it was written for another commit. Its words are weighed
    by how often each stands in its own diff in real history. Replies, releases, merges and reverts are not judged so.
  examples:
    - text: &invoices "Round invoice totals to the currency's precision\n\nThe invoice exporter summed tax amounts as floats, so totals in yen had decimal places. Convert each amount to a decimal and round it by currency before the exporter writes the ledger."
      before: &app
        billing/invoice.py: "def export(invoice):\n    return sum(invoice.amounts)\n"
        net/socket_pool.py: "def connect(host):\n    return dial(host)\n"
      after:
        net/socket_pool.py: &pool "import threading\n\n_idle = {}\n_guard = threading.Lock()\n\n\ndef connect(host):\n    with _guard:\n        sockets = _idle.setdefault(host, [])\n        while sockets:\n            socket = sockets.pop()\n            if socket.is_alive():\n                return socket\n    return dial(host, keepalive=30)\n\n\ndef release(host, socket):\n    with _guard:\n        _idle[host].append(socket)\n"
      expect: doubted
    - text: *invoices
      before: *app
      after:
        billing/invoice.py: &rounded "from decimal import Decimal\n\n\ndef export(invoice):\n    totals = sum(Decimal(amount) for amount in invoice.amounts + invoice.tax)\n    return round(totals, invoice.currency.precision)\n"
      expect: nothing

- rule: files-unmentioned
  verdict: notice
  explanation: >
    Nothing in the message accounts for these files: they share few words with it, and few names with the files that it
    is about. A small change counts only if it deletes tests, flips a setting, adds an unused dependency, drops a step
    of CI, or changes code under `docs:`. Lock files, generated files, snapshots, changelogs and data never count.
  examples:
    - {text: *invoices, before: *app, after: {billing/invoice.py: *rounded, net/socket_pool.py: *pool}, expect: nothing}

- rule: files-unlisted
  verdict: notice
  explanation: The message has a list under "Files changed", and these files change too, but are named nowhere in it.
  examples:
    - {text: "Raise x\n\nFiles changed:\n- a.py", before: &two {a.py: "x = 1\n", b.py: "x = 1\n"}, after: {a.py: "x = 2\n", b.py: "x = 2\n"}, expect: supported}
