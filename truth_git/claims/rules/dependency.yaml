- rule: dependency-added
  verdict: supported
  explanation: A manifest lists the package, and did not before.
  examples:
    - {text: Add httpx as a dependency, before: &deps {requirements.txt: "click==8.1.0\njinja2==3.1.2\n"}, after: &httpx {requirements.txt: "click==8.1.0\nhttpx==0.27.0\njinja2==3.1.2\n"}, expect: supported}

- rule: dependency-removed
  verdict: supported
  explanation: A manifest listed the package, and no longer does.
  examples:
    - {text: Drop jinja2, before: *deps, after: {requirements.txt: "click==8.1.0\n"}, expect: supported}

- rule: dependency-bumped
  verdict: supported
  explanation: The package or tool goes to this version. 3.1 names 3.1.0 and 3.1.4.
  examples:
    - {text: Bump click from 8.1.0 to 8.2.1, before: *deps, after: &click {requirements.txt: "click==8.2.1\njinja2==3.1.2\n"}, expect: supported}

- rule: dependency-differs
  verdict: contradicted
  explanation: >
    Another version is written for it, or it had another one before. A pin by commit id writes none, and a range may
    admit the one that is named.
  examples:
    - {text: Bump click to 8.3.0, before: *deps, after: *click, expect: contradicted}
    - {text: Allow click 8.2, before: *deps, after: {requirements.txt: "click>=8.0,<9\njinja2==3.1.2\n"}, expect: innocent}
    - text: Bump acme/deploy from 2.0.0 to 2.1.0
      before: {.github/workflows/ci.yml: "jobs:\n  a:\n    steps:\n      - uses: acme/deploy@1111111111111111111111111111111111111111 # v1.9.0\n"}
      after: {.github/workflows/ci.yml: "jobs:\n  a:\n    steps:\n      - uses: acme/deploy@2222222222222222222222222222222222222222 # v1.9.0\n"}
      expect: innocent

- rule: dependency-unchanged
  verdict: contradicted
  explanation: >
    The package is said to be bumped, added or removed, and its entry does not change, or another package is the one
    that does. This also covers a bump of the project's own version that stays as it was.
  examples:
    - {text: Bump jinja2, before: *deps, after: *click, expect: contradicted}
    - {text: Bump click for jinja2, before: *deps, after: *click, expect: innocent}

- rule: dependency-opposite
  verdict: contradicted
  explanation: The package is added where it is said to be removed, or the other way.
  examples:
    - {text: Remove the httpx dependency, before: *deps, after: *httpx, expect: contradicted}
    - {text: Remove the need to install httpx by hand, before: *deps, after: *httpx, expect: innocent}

- rule: version-set
  verdict: supported
  explanation: The change writes this version.
  examples:
    - {text: Release 1.3.0, before: &own {pyproject.toml: "[project]\nname = \"shop\"\nversion = \"1.2.0\"\n"}, after: &next {pyproject.toml: "[project]\nname = \"shop\"\nversion = \"1.3.0\"\n"}, expect: supported}

- rule: version-differs
  verdict: contradicted
  explanation: >
    The project's version goes to another one, or comes from another one. A snapshot that follows a release is not
    accused.
  examples:
    - {text: Bump version to 1.4.0, before: *own, after: *next, expect: contradicted}
    - {text: Release 1.2.0, before: *own, after: {pyproject.toml: "[project]\nname = \"shop\"\nversion = \"1.3.0.dev0\"\n"}, expect: innocent}

- rule: version-reversed
  verdict: contradicted
  explanation: The version goes the other way.
  examples:
    - {text: Bump click from 8.2.1 to 8.1.0, before: *deps, after: *click, expect: contradicted}
    - {text: 'Revert "Bump click from 8.2.1 to 8.1.0"', before: *deps, after: *click, expect: innocent}
