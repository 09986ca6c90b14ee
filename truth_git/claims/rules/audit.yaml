# These rules speak of pages of the docs, which a case cannot set up. tests/audit/cases.yaml has their examples.
- rule: doc-default-fits
  verdict: supported
  explanation: The code gives this flag, variable, setting or parameter the default that the docs state.

- rule: doc-default-differs
  verdict: contradicted
  explanation: >
    The code gives another default. It is only doubted, unless `--staged` finds that the change alters that default.

- rule: doc-default-unclear
  verdict: refused
  explanation: The default is computed, or the code leaves it unset and works it out later.

- rule: doc-flag-declared
  verdict: supported
  explanation: The code declares this flag. What the flag does is not checked.

- rule: doc-flag-missing
  verdict: doubted
  explanation: The docs give one of the project's own programs a flag that no code is seen to declare.

- rule: doc-flag-elsewhere
  verdict: doubted
  explanation: The flag is declared, but only for other subcommands than the one that the docs give it to.

- rule: doc-subcommand-declared
  verdict: supported
  explanation: The code declares a subcommand of this name.

- rule: doc-subcommand-missing
  verdict: doubted
  explanation: The program has subcommands, and this is none of those that the code is seen to declare.

- rule: doc-env-read
  verdict: supported
  explanation: The code reads this environment variable, by its name or by a prefix and the name of a setting.

- rule: doc-env-missing
  verdict: doubted
  explanation: The variable has the project's prefix or is listed among its variables, and no code names it.

- rule: doc-key-known
  verdict: supported
  explanation: The code has a field or a string for this configuration key.

- rule: doc-key-missing
  verdict: doubted
  explanation: >
    The docs list this key among the project's settings, and no code holds it in any spelling. A library or a plugin
    may still read it.

- rule: doc-route-declared
  verdict: supported
  explanation: The code declares a route with this path and method.

- rule: doc-route-missing
  verdict: doubted
  explanation: The path starts as the project's routes do, and no route has it, or none takes this method.

- rule: doc-import-exists
  verdict: supported
  explanation: The project's package has the name that an example imports from it.

- rule: doc-import-missing
  verdict: doubted
  explanation: An example imports a module or a name that the project's package is not seen to have.

- rule: doc-link-resolves
  verdict: supported
  explanation: The file or folder that a relative link leads to exists. Anchors are not checked.

- rule: doc-link-broken
  verdict: contradicted
  explanation: A relative link leads to nothing in the tree. It is only doubted if a build may make the file.

- rule: doc-path-exists
  verdict: supported
  explanation: A file has this path, from the top, from the page's folder, or as the end of its own.

- rule: doc-path-missing
  verdict: doubted
  explanation: The path names a file that is somewhere else or nowhere. It may be one that the reader or a build makes.

- rule: doc-version-fits
  verdict: supported
  explanation: The nearest manifest asks for the same oldest version as the docs.

- rule: doc-version-differs
  verdict: contradicted
  explanation: >
    The docs allow an older Python, Node, Go, Rust or Java than the manifest does. It is only doubted for a library,
    for a Go that fetches a newer toolchain itself, or if the docs ask for more than the manifest.

- rule: doc-name-unclear
  verdict: refused
  explanation: The name may be made as the program runs, or stands in the code in a form that proves nothing.

- rule: doc-left-behind
  verdict: contradicted
  explanation: >
    The staged change takes away what bore this statement out, and the docs still make it. It is only doubted while
    the name remains elsewhere in the code.

- rule: doc-not-checked
  verdict: notice
  explanation: A page or a source file is oversized, not text, missing from this clone, or a symlink out of the tree.

- rule: promise-at-risk
  verdict: doubted
  explanation: >
    The docs promise no telemetry, no network, encryption, read-only access, a sandbox or access control, and the cited
    code is of a sort that speaks against it.

- rule: promise-unread
  verdict: refused
  explanation: No code that is known to break this promise was found. That does not show it to be kept.

- rule: risk-undisclosed
  verdict: notice
  explanation: >
    The code uses analytics, bypasses a permission check or the database's access rules, writes a secret to disk or
    skips TLS checks, and no page of the docs mentions it.

- rule: route-unguarded
  verdict: notice
  explanation: Most routes in this file make an authorisation check, and this one does not.

- rule: reading-verified
  verdict: supported
  explanation: An agent read the code and found the statement true. Only its quotations and searches were checked.

- rule: reading-partial
  verdict: doubted
  explanation: An agent found the statement true only in part, and a second reader agreed.

- rule: reading-false
  verdict: contradicted
  explanation: An agent found the statement false, its quotations and searches held, and a second reader agreed.

- rule: reading-unverifiable
  verdict: refused
  explanation: An agent or its reviewer found that the repository cannot settle the statement.

- rule: reading-undisclosed
  verdict: notice
  explanation: An agent found behaviour that users would want to know of and the docs leave out. A second reader agreed.
