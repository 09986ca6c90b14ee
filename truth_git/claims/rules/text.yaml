- rule: arithmetic-holds
  verdict: supported
  explanation: The figure follows from the others in its sentence. This does not show that they were measured.
  examples:
    - {text: Start-up goes from 200 ms to 150 ms (25% less), before: &app {app.py: "x = 1\n"}, after: &edit {app.py: "x = 2\n"}, expect: supported}

- rule: arithmetic-differs
  verdict: weighed
  explanation: >
    A percentage, factor, difference or product does not follow from its own figures, however they were rounded.
  examples:
    - {text: Start-up goes from 200 ms to 150 ms (50% faster), before: *app, after: *edit, expect: contradicted}
    - {text: 3/4 checks (90%) are cached, before: *app, after: *edit, expect: contradicted}
    - {text: "Image: 2 GB → 500 MB (75% smaller)", before: *app, after: *edit, expect: supported}
    - {text: Batches go from 10 to 50 (80% fewer requests), before: *app, after: *edit, expect: innocent}

- rule: direction-differs
  verdict: weighed
  explanation: The words say that a figure rose, and it fell, or the other way.
  examples:
    - {text: Increased coverage from 80% to 70%, before: *app, after: *edit, expect: contradicted}
    - {text: Increase the polling frequency from 10s to 2s, before: *app, after: *edit, expect: innocent}

- rule: commit-exists
  verdict: supported
  explanation: The cited id names a commit in this clone. The examples for commit ids are in tests/claims, since a case cannot know an id.

- rule: commit-unknown
  verdict: refused
  explanation: The id names no commit here. It may be from another clone, or from before a rebase.
  examples:
    - {text: Follow-up to 4f9c2e7a1b, before: *app, after: *edit, expect: refused}

- rule: commit-mistyped
  verdict: contradicted
  explanation: The id names no commit, and is too like a real one for chance.

- rule: revert-undoes
  verdict: supported
  explanation: The change undoes at least nine tenths of the lines of the commit that it says it reverts.

- rule: revert-partial
  verdict: refused
  explanation: The change is not simply the opposite of the commit that it reverts. Conflicts and follow-ups do that.

- rule: revert-unrelated
  verdict: contradicted
  explanation: >
    The change shares neither files nor lines with the commit that it says it reverts. Under a subject that does not
    call it a revert, it is doubted, since the code may have moved.

- rule: judgement
  verdict: refused
  explanation: An opinion, which no evidence can settle.
  examples:
    - {text: Make the loader much cleaner, before: *app, after: *edit, expect: refused}

- rule: base-uncertain
  verdict: refused
  explanation: >
    The claim is false of the change from one starting point and not from another: a merge's other parent, an amend that
    could not be told from a new commit, or the start of an agent's conversation.

- rule: text-too-long
  verdict: refused
  explanation: >
    A text of over 400,000 characters is not checked at all. In a shorter one, a sentence of over 400 words and marks
    is not read, nor is what follows the first 2,500 names, paths and numbers. Each kind of claim gets 2 s of CPU, and
    what is left of that kind by then is not checked.

- rule: limit
  verdict: refused
  explanation: >
    Some evidence could not be had: a file is too large to read or to parse, or is not in this clone, or a search ran
    out of time. Such a claim is never held against the text.
