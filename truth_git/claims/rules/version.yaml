- rule: version-set
  verdict: supported
  explanation: The change writes this version.
  examples:
    - {text: Release 1.3.0, before: &own {pyproject.toml: "[project]\nname = \"shop\"\nversion = \"1.2.0\"\n"}, after: &next {pyproject.toml: "[project]\nname = \"shop\"\nversion = \"1.3.0\"\n"}, expect: supported}

- rule: version-differs
  verdict: weighed
  explanation: The project's version goes to another one, or comes from another one.
  examples:
    - {text: Bump version to 1.4.0, before: *own, after: *next, expect: contradicted}
    - {text: Release 1.2.0, before: *own, after: {pyproject.toml: "[project]\nname = \"shop\"\nversion = \"1.3.0.dev0\"\n"}, expect: innocent}

- rule: version-reversed
  verdict: weighed
  explanation: The version goes the other way.
  examples:
    - {text: Bump click from 8.2.1 to 8.1.0, before: &deps {requirements.txt: "click==8.1.0\n"}, after: &click {requirements.txt: "click==8.2.1\n"}, expect: contradicted}
    - {text: 'Revert "Bump click from 8.2.1 to 8.1.0"', before: *deps, after: *click, expect: innocent}
