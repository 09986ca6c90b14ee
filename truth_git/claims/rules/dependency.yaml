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
  verdict: weighed
  explanation: Another version is written for the package, or it had another one before.
  examples:
    - {text: Bump click to 8.3.0, before: *deps, after: *click, expect: contradicted}
    - {text: Allow click 8.2, before: *deps, after: {requirements.txt: "click>=8.0,<9\njinja2==3.1.2\n"}, expect: innocent}
    - text: Bump acme/deploy from 2.0.0 to 2.1.0
      before: {.github/workflows/ci.yml: "jobs:\n  a:\n    steps:\n      - uses: acme/deploy@1111111111111111111111111111111111111111 # v1.9.0\n"}
      after: {.github/workflows/ci.yml: "jobs:\n  a:\n    steps:\n      - uses: acme/deploy@2222222222222222222222222222222222222222 # v1.9.0\n"}
      expect: innocent

- rule: dependency-unchanged
  verdict: weighed
  explanation: >
    A package is said to be bumped, added or removed, and its entry does not change. This also covers the project's own
    version.
  examples:
    - {text: Bump jinja2, before: *deps, after: *click, expect: contradicted}
    - {text: Bump click for jinja2, before: *deps, after: *click, expect: innocent}

- rule: dependency-opposite
  verdict: weighed
  explanation: The package is added where it is said to be removed, or the other way.
  examples:
    - {text: Remove the httpx dependency, before: *deps, after: *httpx, expect: contradicted}
    - {text: Remove the need to install httpx by hand, before: *deps, after: *httpx, expect: innocent}
