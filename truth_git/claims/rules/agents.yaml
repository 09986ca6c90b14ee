# These rules speak of conversations and of a model, which a case cannot set up. tests/agents has their examples.
- rule: work-not-done
  verdict: contradicted
  explanation: >
    An agent says that it fixed or implemented something, but its conversation changed no file, ran no command and
    called no tool that could have. It is only doubted where the agent ran commands that read, where an earlier turn did
    work, or where the words may be about the answer itself.

- rule: turn-unknown
  verdict: refused
  explanation: >
    An agent's claim does not fit the change that is known, but no snapshot shows where its conversation began. It may
    be true of earlier work, as after a session is resumed.

- rule: not-this-turn
  verdict: refused
  explanation: >
    An agent's claim does not fit its own change, but may describe another: a commit that it was asked to explain, or
    the work that is left once a checkout, a pull or another agent's edits are set aside.

- rule: work-unseen
  verdict: refused
  explanation: >
    An agent's claim may be about something that git does not see: a file that is ignored or lies outside the
    repository, or a shell, a server or a branch.

- rule: history-unsettled
  verdict: refused
  explanation: >
    `replay` cannot rebuild the files as they were at that turn. A shell command or a subagent may have changed them
    without a commit, or the reflog does not reach back that far.

- rule: not-recorded
  verdict: notice
  explanation: >
    The MCP server checked the message, but could not write the check to the ledger.

- rule: model-read-holds
  verdict: supported
  explanation: >
    The rules could not read a sentence, the optional model reworded it, and the rules found that wording true. Only the
    name or value that they checked is marked, and the reason gives the wording.

- rule: model-read-differs
  verdict: doubted
  explanation: >
    The rules could not read a sentence, the optional model reworded it, and the evidence is against that wording. The
    model may have misread it, so this never blocks.

- rule: model-meaning
  verdict: notice
  explanation: >
    The optional model finds that a passage departs in meaning from the files given with `--source`. The passage is
    known to stand in the text. The finding itself is not checked.

- rule: model-unavailable
  verdict: notice
  explanation: >
    The optional model could not be reached, took too long or gave a malformed answer. The rules' verdicts stand.
