- rule: online-holds
  verdict: supported
  explanation: With `--online`, the page, GitHub, PyPI or npm answers as stated.

- rule: online-differs
  verdict: contradicted
  explanation: >
    With `--online`, the server answers otherwise. It is only doubted where a script may add the text, a check is
    pending, a package may be private, or the remotes name several repositories.

- rule: online-unanswered
  verdict: refused
  explanation: A rate limit, a time-out, an unreachable host or a private address kept the question from being answered.

- rule: online-needed
  verdict: refused
  explanation: Only the network can settle the claim, and it is used only with `--online`.
  examples:
    - {text: shop-kit 1.2.0 is published on PyPI, expect: refused}
    - {text: Publish shop-kit to PyPI, genre: document, expect: nothing}
