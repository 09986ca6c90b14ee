- rule: live-holds
  verdict: supported
  explanation: Git's own state is as a reply states it, or with `--live`, this machine's is.

- rule: live-differs
  verdict: contradicted
  explanation: >
    Git's own state is otherwise, or with `--live`, this machine's is. It is only doubted where the words may mean
    something else, such as an earlier turn's commit, a file in another folder or a process under another name.

- rule: live-unanswered
  verdict: refused
  explanation: The probe has no source on this platform, lacks permission or ran out of time, or another machine is meant.

- rule: live-needed
  verdict: refused
  explanation: The claim is about a machine's present state, which is probed only with `--live`, and never for a commit.
  examples:
    - {text: The server is listening on port 8080, expect: refused}
    - {text: Wait until the server is listening on port 8080, expect: nothing}
