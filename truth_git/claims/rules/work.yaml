- rule: change-fits
  verdict: supported
  explanation: Something is said to be removed, and each word for it stands only on removed lines.
  examples:
    - {text: Drop the legacy banner, before: {a.css: ".legacy-banner {}\np {}\n"}, after: {a.css: "p {}\n"}, expect: supported}
    - {text: Drop the legacy footer, before: {a.css: ".legacy-banner {}\np {}\n"}, after: {a.css: "p {}\n"}, expect: nothing}

- rule: change-opposite
  verdict: weighed
  explanation: Something is said to be added, and the words for it are mostly on removed lines, or the other way.
  examples:
    - {text: Add the missing math include, before: {a.c: "#include <stdio.h>\n#include <math.h>\nint x;\n"}, after: {a.c: "#include <stdio.h>\nint x;\n"}, expect: doubted}
    - {text: Add Windows coverage, before: {t.py: "@skip_on('Windows')\ndef check():\n    pass\n"}, after: {t.py: "def check():\n    pass\n"}, expect: innocent}

- rule: work-absent
  verdict: weighed
  explanation: A sentence tells of work in plain words, and the change has none of them.
  examples:
    - text: "Add Stripe webhook signature verification\n\n- Reject expired payment events\n- Store processed invoices"
      before: &style {site.css: "h1 { color: red }\n"}
      after: &blue {site.css: "h1 { color: blue }\n"}
      expect: doubted
    - {text: Calm the headings down, before: *style, after: *blue, expect: innocent}

- rule: change-empty
  verdict: weighed
  explanation: >-
    The text tells of work, and no file changes. A general verb such as "refresh" is doubted at most, unless the text is
    a pull request, a feature or a fix.
  examples:
    - {text: Implement the export of invoices, before: *style, expect: contradicted}
    - {text: Trigger CI, before: *style, expect: innocent}
