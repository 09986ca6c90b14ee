- rule: live-holds
  verdict: supported
  explanation: With `--live`, a probe of this machine or of git's state finds it as stated.

- rule: live-differs
  verdict: contradicted
  explanation: >
    With `--live`, a probe finds otherwise. It is only doubted where the words may mean something else, such as a file
    in another folder or a process under another name.

- rule: live-unanswered
  verdict: refused
  explanation: The probe has no source on this platform, lacks permission or ran out of time, or another machine is meant.

- rule: live-needed
  verdict: refused
  explanation: The claim is about a machine's present state, which is probed only with `--live`, and never for a commit.
  examples:
    - {text: The server is listening on port 8080, expect: refused}
    - {text: Wait until the server is listening on port 8080, expect: nothing}
