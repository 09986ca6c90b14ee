# These rules speak of notes and of commits that exist, which a case cannot set up. tests/history has their examples.
- rule: attribution-fits
  verdict: supported
  explanation: >
    Every line that a git-ai note lists for this file is one that the commit adds. Who wrote those lines is not checked.

- rule: attribution-stale
  verdict: doubted
  explanation: >
    A git-ai note lists a file that the commit does not change, or a line that it does not add. A rebase or an amend
    often leaves such a note behind, so it is never taken for a lie.

- rule: attribution-unreadable
  verdict: refused
  explanation: >
    The line ranges in a git-ai note are malformed, or the file is binary, oversized or missing from this clone.

- rule: not-checked
  verdict: notice
  explanation: >
    A commit or one of its notes could not be read, as when a shallow clone lacks the commit's parent. The other
    commits are still checked, and `log --check` does not pass.
