- rule: value-set
  verdict: supported
  explanation: >
    The change writes this value, in these or other units, for that name or beside a word for the same sort of setting.
    "Increase" or "decrease" with no number holds if the named value goes that way.
  examples:
    - {text: Set MAX_RETRIES to 5, before: &config {config.py: "MAX_RETRIES = 1\nREQUEST_TIMEOUT_MS = 10_000\n"}, after: &five {config.py: "MAX_RETRIES = 5\nREQUEST_TIMEOUT_MS = 10_000\n"}, expect: supported}
    - {text: Raise the request timeout from 10s to 30s, before: *config, after: &slow {config.py: "MAX_RETRIES = 1\nREQUEST_TIMEOUT_MS = 30_000\n"}, expect: supported}

- rule: value-differs
  verdict: weighed
  explanation: >
    Another value is written for that name or beside those words, or the name keeps another value. A quoted piece of
    code, such as `VARCHAR(32)`, is held against a new line that differs from it only in its values.
  examples:
    - {text: Set MAX_RETRIES to 3, before: *config, after: *five, expect: contradicted}
    - {text: Raise the request timeout to 60 seconds, before: *config, after: *slow, expect: doubted}
    - {text: Set MAX_RETRIES to 3, before: *config, after: {config.py: "MAX_RETRIES = BASE + 1\nREQUEST_TIMEOUT_MS = 10_000\n"}, expect: innocent}
    - {text: "Wait longer\n\nWith MAX_RETRIES=1 the client gave up at once.", before: *config, after: *five, expect: innocent}

- rule: value-was-different
  verdict: weighed
  explanation: The new value is right, and the old one was another.
  examples:
    - {text: Raise MAX_RETRIES from 3 to 5, before: *config, after: *five, expect: contradicted}
    - {text: Raise REQUEST_TIMEOUT_MS from 10s to 30s, before: *config, after: *slow, expect: supported}

- rule: value-reversed
  verdict: weighed
  explanation: The value goes the other way.
  examples:
    - {text: Change MAX_RETRIES from 5 to 1, before: *config, after: *five, expect: contradicted}
    - {text: This cuts failed uploads from 5 to 1, before: *config, after: *five, expect: innocent}

- rule: value-retold
  verdict: weighed
  explanation: A new line of prose or of comment gives another figure beside the same words.
  examples:
    - {text: "Tidy up\n\nStale exports are purged after 14 days.", before: *config, after: &told {NOTES.md: "Exports are purged after 30 days.\n"}, expect: doubted}
    - {text: "Tidy up\n\nThe queue was 14 days behind.", before: *config, after: *told, expect: nothing}
