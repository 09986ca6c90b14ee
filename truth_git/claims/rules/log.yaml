- rule: log-shows-it
  verdict: contradicted
  explanation: >
    The log has a call or an error that is said not to occur. It is only doubted if the claim makes exceptions, the
    lines are merely alike, or no window is stated and the last of them is over a week older than the log's end.
  examples:
    - text: Nobody calls /v1/export
      logs: &app
        app.log: |
          2026-03-01T00:00:10Z INFO GET /v1/items 200
          2026-03-01T03:00:00Z INFO backup finished, errors=0
          2026-03-02T09:15:00Z ERROR request failed
          Traceback (most recent call last):
          KeyError: 'user'
          2026-03-03T03:00:00Z INFO backup succeeded
          2026-03-04T03:00:00Z ERROR backup failed before it could complete
          2026-03-04T11:00:00Z INFO GET /v1/export?all=1 200
          2026-03-05T08:00:00Z INFO GET /v1/items 200
          2026-03-05T23:59:00Z ERROR connection reset by peer
      expect: contradicted
    - {text: KeyError did not occur on 2026-03-02, logs: *app, expect: contradicted}
    - {text: The error "connection reset" no longer occurs, logs: *app, expect: contradicted}
    - {text: Nobody calls /v1/export since the migration, logs: *app, expect: doubted}
    - {text: "If nobody calls /v1/export, remove it", logs: *app, expect: nothing}
    - {text: Nothing calls /v1/export in the frontend, logs: *app, expect: doubted}

- rule: log-silent
  verdict: supported
  explanation: The log covers the stated window, and has no such line in it.
  examples:
    - {text: Nobody called /v1/export between 2026-03-01 and 2026-03-03, logs: *app, expect: supported}
    - {text: We fixed a KeyError. That error has not occurred from 3 March 2026 to 5 March 2026., logs: *app, expect: supported}
    - {text: 2026年3月3日到2026年3月5日，KeyError 没有再出现。, logs: *app, expect: supported}

- rule: log-window-missing
  verdict: refused
  explanation: The claim states no window, and silence in a log says nothing of the time outside it.
  examples:
    - {text: Nobody calls /v1/import, logs: *app, expect: refused}
    - {text: The KeyError no longer occurs, logs: *app, expect: refused}

- rule: log-window-uncovered
  verdict: refused
  explanation: The log starts after the stated window does, ends before it, or has no times.
  examples:
    - {text: Nobody called /v1/import in February 2026, logs: *app, expect: refused}
    - {text: The backup job last succeeded on 2026-03-09, logs: *app, expect: refused}

- rule: log-count-holds
  verdict: supported
  explanation: The log has as many such lines as stated, in the stated window or else in all.
  examples:
    - {text: /v1/items was called twice, logs: *app, expect: supported}

- rule: log-count-differs
  verdict: contradicted
  explanation: The log has another number of such lines.
  examples:
    - {text: /v1/items was called 40 times, logs: *app, expect: contradicted}
    - {text: /v1/items is called 40 times a day, logs: *app, expect: refused}
    - {text: /v1/items was called 40 times in February 2026, logs: *app, expect: refused}

- rule: log-date-holds
  verdict: supported
  explanation: The last line in which the job succeeds has the stated date.
  examples:
    - {text: The backup job last succeeded on 2026-03-03, logs: *app, expect: supported}

- rule: log-date-differs
  verdict: contradicted
  explanation: The job succeeded after the stated date, or the log covers that date and its last success is earlier.
  examples:
    - {text: "The backup job last succeeded on March 4, 2026", logs: *app, expect: contradicted}
    - {text: backup 任务最后一次成功是在2026年3月1日。, logs: *app, expect: contradicted}
    - {text: The cleanup job last succeeded on 2026-03-04, logs: *app, expect: refused}

- rule: log-unanswered
  verdict: refused
  explanation: The claim does not say what to look for, the log would not record it, or Loki gave no answer.
  examples:
    - {text: That error no longer occurs, logs: *app, expect: refused}

- rule: log-needed
  verdict: refused
  explanation: Only a log can settle the claim. Give one with `check --log`, or set `truth.loki-url`.
  examples:
    - {text: Nobody calls /v1/export, expect: refused}
