# Each case is a tree: the files of `in`, then its own. `page` is the README, or the file named by `at`.
# `expect` lists every result as "verdict rule text", and every notice by its rule, leaving out those that start as
# any of `ignore`. With `change`, it is the audit of that change.
projects:
  python:
    pyproject.toml: |
      [project]
      name = "kiln"
      requires-python = ">=3.11"
      dependencies = ["httpx>=0.27"]
      [project.scripts]
      kiln = "kiln.cli:main"
    kiln/__init__.py: "from kiln.oven import Oven\n"
    kiln/oven.py: |
      import os
      DEFAULT_SHELVES = 4
      HEAT = int(os.environ.get("KILN_HEAT", "900"))
      VENT = env_flag("KILN_VENT", True)
      LOG = os.getenv("KILN_LOG")
      class Oven:
          def __init__(self, cool_seconds=120, shelves=DEFAULT_SHELVES): ...
    kiln/cli.py: |
      import argparse
      parser = argparse.ArgumentParser()
      commands = parser.add_subparsers()
      fire = commands.add_parser("fire")
      fire.add_argument("--retries", type=int, default=3)
      fire.add_argument("--glaze", default="clear")
      fire.add_argument("--log-file", default=None)
      cool = commands.add_parser("cool")
      cool.add_argument("--retries", type=int, default=9)
      cool.add_argument("--fan", action="store_true")
  go:
    go.mod: "module example.test/barge\n\ngo 1.22\n"
    cmd/barge/main.go: |
      package main
      import "github.com/spf13/cobra"
      var loadCmd = &cobra.Command{Use: "load [file]", Aliases: []string{"ld"}}
      func init() {
          loadCmd.Flags().Duration("wait", 90*time.Second, "how long")
          v.SetEnvPrefix("BARGE")
          v.SetDefault("dock.depth", 12)
          v.SetDefault("dock.name", "north")
          v.SetDefault("crew-size", 4)
      }
    cmd/barge/sail.go: |
      package main
      import "github.com/spf13/cobra"
      var sailCmd = &cobra.Command{Use: "sail"}
      func init() {
          sailCmd.Flags().Int("knots", 5, "speed")
      }
  rust:
    Cargo.toml: "[package]\nname = \"loom\"\nversion = \"1.0.0\"\nrust-version = \"1.80\"\n"
    src/main.rs: |
      use clap::{Parser, Subcommand};
      #[derive(Subcommand)]
      enum Commands { Weave { #[arg(long, default_value_t = 8)] thread_count: u32 }, CutOff }
      pub struct Shuttle { max_picks: u32 }
      impl Default for Shuttle { fn default() -> Self { Self { max_picks: 200 } } }
  node:
    package.json: '{"name": "wick", "bin": "cli.js", "engines": {"node": ">=20"}}'
    cli.js: |
      const express = require("express");
      export function light() {}
      const port = process.env.WICK_PORT || 4100;
      if (process.argv.includes("--dim")) light();
      app.get("/api/candles/:id", show);
      app.post("/api/candles", make);

cases:
  - name: defaults in a table, a list, help output and prose
    in: python
    page: |
      | Variable | Default |
      |---|---|
      | `KILN_HEAT` | `950` |
      | `KILN_VENT` | on |

      - `--glaze`: the finish (default: `matte`)

      In an `Oven`, `cool_seconds` defaults to 2 minutes, and `shelves` defaults to 6.

      ## kiln cool

      ```
        --retries int   How often (default 9)
      ```
    ignore: [supported doc-env, supported doc-flag]
    expect:
      - doubted doc-default-differs `950`
      - supported doc-default-fits on
      - doubted doc-default-differs `matte`
      - supported doc-default-fits 2 minutes
      - doubted doc-default-differs 6
      - supported doc-default-fits 9
  - name: a default that is off by one
    in: python
    page: "## kiln fire\n\n`--retries` defaults to 4."
    ignore: [supported]
    expect: [doubted doc-default-differs 4]
  - name: a default in plain words
    in: python
    page: The default glaze is `matte`.
    expect: [doubted doc-default-differs `matte`]
  - name: defaults that are hedged, worked out later, or another name
    in: python
    page: |
      - `KILN_HEAT` (default: 1200 for porcelain)
      - `--log-file` (default: `kiln.log`)
      - `--glaze`: defaults to recipe.glaze
    ignore: [supported]
    expect:
      - doubted doc-default-differs 1200
      - refused doc-default-unclear `kiln.log`
      - refused doc-default-unclear recipe.glaze
  - name: an image may set its own default
    in: python
    at: docs/docker.md
    page: "`KILN_HEAT` defaults to 700."
    ignore: [supported]
    expect: [doubted doc-default-differs 700]
  - name: a default that a log line prints is none
    in: python
    files: {kiln/info.py: "print(f\"log: {os.getenv('KILN_LOG', 'not set')}\")\n"}
    page: "`KILN_LOG` defaults to `debug`."
    ignore: [supported doc-env]
    expect: []
  - name: own flags, and not those of other programs
    in: python
    page: |
      ```console
      $ pip install --upgrade kiln
      $ KILN_HEAT=1 uv run kiln fire \
          --glaze "a --b" --smoke | grep --count x  # --loud
      kiln melt --now
      $ kiln fire --help -- --raw
      $ kiln melt --now
      ```
    ignore: [supported doc-env, supported doc-sub]
    expect:
      - supported doc-flag-declared --glaze
      - doubted doc-flag-missing --smoke
      - doubted doc-subcommand-missing melt
  - name: an abbreviation, the past, plans, a comment and a sentence
    in: python
    page: |
      The `kiln fire --smoke` option was removed. Write `kiln-oven`, not `kiln oven`.
      <!-- `kiln melt` -->

      Run `kiln fire --retr 2`.

      ```
      kiln is a tool
      # Old way
      kiln melt
      ```

      ## Roadmap

      `kiln melt`
    ignore: [supported]
    expect: [refused doc-name-unclear --retr]
  - name: a list of options is the project's if its neighbours are
    in: python
    page: |
      - `--glaze` finish
      - `--fan` air
      - `--smoke` effect

      Docker takes:

      | Flag | Use |
      |---|---|
      | `--rm` | tidy |
      | `--volume` | share |
    ignore: [supported]
    expect: [doubted doc-flag-missing --smoke]
  - name: a plugin may add flags
    in: python
    files: {kiln/plugins.py: "import pluggy\n"}
    page: "`kiln fire --smoke`"
    ignore: [supported]
    expect: [doubted doc-flag-missing --smoke]
  - name: an unread source file is listed
    in: python
    files: {kiln/more.py: "a\0b"}
    page: "`kiln fire --smoke`"
    ignore: [supported]
    expect: [doubted doc-flag-missing --smoke, doc-not-checked]
  - name: a script's flags and path
    files:
      scripts/tidy.py: "import argparse\np.add_argument('--deep')\n"
      scripts/old/repair_shelves.py: ""
    page: |
      ```sh
      python scripts/tidy.py --deep --glaze
      python scripts/repair_shelves.py
      python scripts/my_script.py
      ```
      Create `scripts/hook.py`.
    expect:
      - supported doc-path-exists scripts/tidy.py
      - supported doc-flag-declared --deep
      - doubted doc-flag-missing --glaze
      - doubted doc-path-missing scripts/repair_shelves.py
  - name: variables of the project, of others, and of the example
    in: python
    page: |
      Set `KILN_LOG`, `KILN_COLOUR` and `HTTPS_PROXY`.
      ```sh
      KILN_VERSION=1.2
      pip install kiln==$KILN_VERSION
      ```
    expect: [supported doc-env-read KILN_LOG, doubted doc-env-missing KILN_COLOUR]
  - name: imports
    in: python
    page: |
      ```python
      from kiln import Oven as Furnace, Wheel, MyOven, oven
      from kiln.clay import Lump
      from os import nothing
      ```
    expect:
      - supported doc-import-exists Oven
      - doubted doc-import-missing Wheel
      - supported doc-import-exists oven
      - doubted doc-import-missing Lump
  - name: a star import hides what a module has
    in: python
    files: {kiln/__init__.py: "from kiln.oven import *\n"}
    page: "```python\nfrom kiln import Oven\n```"
    expect: [refused doc-name-unclear Oven]
  - name: imports in Go and Java
    in: go
    files: {dock/dock.go: "package dock\n", src/org/barge/Hull.java: "package org.barge;\nclass Hull {}\n"}
    page: |
      ```go
      import "example.test/barge/dock"
      import "example.test/barge/pier"
      ```
      ```java
      import org.barge.Hull;
      import org.barge.Mast;
      import java.util.List;
      ```
    expect:
      - supported doc-import-exists example.test/barge/dock
      - doubted doc-import-missing example.test/barge/pier
      - supported doc-import-exists Hull
      - doubted doc-import-missing Mast
  - name: versions
    in: python
    page: "Requires Python 3.9+ and httpx>=0.27. Colour is only supported on Python 3.13+.\n\nYou need Python 3.11 or later."
    expect:
      - contradicted doc-version-differs Python 3.9+
      - supported doc-version-fits httpx>=0.27
      - supported doc-version-fits Python 3.11 or later
  - name: links
    files: {docs/a b.md: "", .gitignore: "build/\n"}
    page: "[a](docs/a%20b.md#top) [b](docs/b.md) [c](build/c.html) [d](../../issues) [e](https://a.test/e.md) `[f](f.md)`"
    expect:
      - supported doc-link-resolves docs/a%20b.md#top
      - contradicted doc-link-broken docs/b.md
      - doubted doc-link-broken build/c.html
  - name: a link in a page's own script is data
    page: "<script>\nconst sample = 1;\n\nshow('![](photo.png)');\n</script>\n\n[a](gone.md)"
    expect: [contradicted doc-link-broken gone.md]
  - name: a Go that fetches the toolchain that it needs
    in: go
    page: "Requires Go 1.21 or later.\n\nRequires Go 1.19 or later."
    expect: [doubted doc-version-differs Go 1.21, contradicted doc-version-differs Go 1.19]
  - name: a site's links
    files: {mkdocs.yml: "", docs/use.md: ""}
    at: docs/index.md
    page: "[a](use.html) [b](../use/) [c](/api/made) [d](gone.md)"
    expect:
      - supported doc-link-resolves use.html
      - supported doc-link-resolves ../use/
      - contradicted doc-link-broken gone.md
  - name: reStructuredText
    in: python
    at: README.rst
    page: |
      Kiln
      ====

      See `the guide <guide.rst>`_, and run::

          kiln fire --smoke

      .. code-block:: python

          from kiln import Wheel

      .. option:: --glaze=NAME

          The finish. Default: ``matte``.

      .. a comment on ``kiln melt``

      =========  =======
      Variable   Default
      =========  =======
      KILN_HEAT  950
      =========  =======
    ignore: [supported]
    expect:
      - contradicted doc-link-broken guide.rst
      - doubted doc-flag-missing --smoke
      - doubted doc-import-missing Wheel
      - doubted doc-default-differs ``matte``
      - doubted doc-default-differs 950
  - name: cobra and viper
    in: go
    page: |
      `barge ld --wait 5s`, `barge load --knots 3`, `BARGE_DOCK_DEPTH`. `--wait` defaults to 90s.

      | Setting | Default |
      |---|---|
      | `dock.depth` | 10 |
      | `dock.name` | `north` |
      | `crew-size` | |
      | `dock.tide` | |
    ignore: [supported doc-flag, supported doc-sub]
    expect:
      - doubted doc-flag-elsewhere --knots
      - supported doc-env-read BARGE_DOCK_DEPTH
      - supported doc-default-fits 90s
      - supported doc-key-known dock.depth
      - doubted doc-default-differs 10
      - supported doc-key-known dock.name
      - supported doc-default-fits `north`
      - supported doc-key-known crew-size
      - doubted doc-key-missing dock.tide
  - name: clap and Default
    in: rust
    page: |
      `loom cut-off`, `loom weave --thread-count 2 --warp`. `--thread-count` defaults to 8. `max-picks` defaults to 100.
    expect:
      - supported doc-subcommand-declared cut-off
      - supported doc-subcommand-declared weave
      - supported doc-flag-declared --thread-count
      - doubted doc-flag-missing --warp
      - supported doc-flag-declared --thread-count
      - supported doc-default-fits 8
      - doubted doc-default-differs 100
  - name: node
    in: node
    page: |
      Needs Node.js 18+. Run `npx wick --dim`. `WICK_PORT` defaults to 4000.

      `GET /api/candles/{id}`, `DELETE /api/candles/{id}`, `GET /api/matches`. It calls `GET /repos/owner`.

      ```js
      import { light, snuff } from "wick";
      ```
    ignore: [supported doc-env]
    expect:
      - contradicted doc-version-differs Node.js 18+
      - supported doc-flag-declared --dim
      - doubted doc-default-differs 4000
      - supported doc-route-declared GET /api/candles/{id}
      - doubted doc-route-missing DELETE /api/candles/{id}
      - doubted doc-route-missing GET /api/matches
      - supported doc-import-exists light
      - doubted doc-import-missing snuff
  - name: an action's inputs
    files: {action.yml: "inputs:\n  label:\n    default: ship\n  max_files:\n    default: '20'\n"}
    page: "| Input | Default |\n|---|---|\n| `label` | `ship` |\n| `max_files` | `50` |\n"
    ignore: [supported doc-key]
    expect: [supported doc-default-fits `ship`, doubted doc-default-differs `50`]
  - name: an empty default, and a colour
    files: {action.yml: "inputs:\n  skip_users:\n    default: bots\n  line_tint:\n    default: '#fff'\n"}
    page: "| Input | Default |\n|---|---|\n| `skip_users` | \"\" |\n| `line_tint` | #000 |\n"
    ignore: [supported doc-key]
    expect: [doubted doc-default-differs "", "doubted doc-default-differs #000"]
  - name: a default that is said twice, under a heading that is not about the past
    in: python
    page: "## History files\n\n### `--glaze NAME`\n\nThe finish (default: matte)\nDefault: matte"
    ignore: [supported]
    expect: [doubted doc-default-differs matte]
  - name: flags from a table in C, a prefix, and options of the build
    files:
      Makefile.am: "bin_PROGRAMS = haul\n"
      CMakeLists.txt: 'option(HAUL_FAST "Go fast" ON)'
      main.c: |
        struct alias all[] = {{"rope", ARG_BOOL}};
        #ifndef HAUL_NO_KNOTS
        int main(int argc, char **argv) { return strncmp(argv[1], "double-", 7); }
        #endif
    at: docs/winch.md
    page: |
      # `--winch`

      `haul --rope --double-rope`. Define `HAUL_NO_KNOTS`.

      - `HAUL_FAST`: speed. Default: `OFF`
    expect:
      - doubted doc-flag-missing --winch
      - supported doc-flag-declared --rope
      - refused doc-name-unclear --double-rope
      - doubted doc-default-differs `OFF`
  - name: one flag on two commands in Rust, a chain of calls, a module of tests and aliases
    in: rust
    files:
      src/cli.rs: |
        #[derive(clap::Subcommand)]
        enum More { Dye(DyeArgs), Dry(DryArgs), #[command(external_subcommand)] Other(Vec<String>) }
        struct DyeArgs {
            #[arg(long, default_value = "red")] tone: String,
        }
        struct DryArgs {
            #[arg(long, default_value = "pale")] tone: String,
        }
        const USUAL_REEDS: usize = 6;
        fn reeds() -> usize {
            env::var("LOOM_REEDS").ok()
                .and_then(|text| text.parse().ok())
                .unwrap_or(USUAL_REEDS)
        }
        #[cfg(test)]
        mod tests {
            fn a() { fs::write(path, api_key); }
        }
    page: "## loom dye\n\n`--tone` defaults to `red`. `LOOM_REEDS` defaults to 9. Make an alias, and run `loom spin`."
    ignore: [supported doc-flag, supported doc-env]
    expect: [supported doc-default-fits `red`, doubted doc-default-differs 9, refused doc-name-unclear spin]
  - name: a page that rustdoc takes in
    at: src/docs/a.md
    page: "[a](middleware/index.html)\n\n[`b`]: `tower::B`\n[c]: crate::C"
    expect: []
  - name: a page of a site that is not known
    at: docs/a.md
    page: "[a](/settings/)"
    expect: []

  - name: promises
    files:
      app.py: |
        import posthog
        import requests
        requests.post(URL)
        run(["agent", "--dangerously-skip-permissions"])
        path.write_text(api_key)
        client = create_client(URL, SERVICE_ROLE_KEY)
        db.execute("DELETE FROM notes")
    page: |
      No telemetry. Nothing leaves your machine. Keys are encrypted. The tool is read-only.
      Commands run in a sandbox. Row-level security keeps users apart.
    expect:
      - doubted promise-at-risk No telemetry
      - doubted promise-at-risk Nothing leaves your machine
      - doubted promise-at-risk are encrypted
      - doubted promise-at-risk tool is read-only
      - doubted promise-at-risk run in a sandbox
      - doubted promise-at-risk Row-level security
  - name: a comment, a test and a condition break no promise
    files: {app.py: "# import posthog\n'''\nimport mixpanel\n'''\n", tests/test_a.py: "import posthog\n"}
    page: No telemetry. If you pass a key, files are encrypted.
    expect: [refused promise-unread No telemetry]
  - name: a risk that the docs leave out
    files: {app.ts: "import posthog from 'posthog-js';\n"}
    page: A notebook.
    expect: [risk-undisclosed]
  - name: a risk that the docs own up to
    files: {app.ts: "import posthog from 'posthog-js';\n"}
    page: It sends anonymous analytics.
    expect: []
  - name: a decorated handler with no check
    files:
      app.py: |
        from flask import Flask
        @app.get("/notes")
        @login_required
        def notes(): ...
        @app.post("/notes")
        def add():
            check_permission(user)
        @app.get("/export")
        def export(author): ...
        @app.get("/health")
        def health(): ...
    page: A notebook.
    expect: [route-unguarded]
  - name: a registered handler with no check
    files:
      app.js: |
        const express = require("express");
        app.get("/a", requireAuth, a);
        app.get("/b", b);
        app.get("/c", (req, res) => {
          res.send(1);
        });
        function b(req) { verifyToken(req); }
    page: A notebook.
    expect: [route-unguarded]

  - name: a change to a default, beside an old falsehood
    in: python
    page: "`KILN_HEAT` defaults to 900. `KILN_VENT` defaults to false. Try `kiln melt`."
    change: {kiln/oven.py: ['"900"', '"950"']}
    expect: [contradicted doc-default-differs 900]
  - name: a change to the constant behind a default
    in: python
    page: "In an `Oven`, `shelves` defaults to 4."
    change: {kiln/oven.py: [SHELVES = 4, SHELVES = 5]}
    expect: [contradicted doc-default-differs 4]
  - name: a change to an option of the build
    files: {CMakeLists.txt: 'option(HAUL_FAST "Go fast" ON)'}
    page: "## Upgrading\n\n- `HAUL_FAST`: speed. Default: `ON`"
    change: {CMakeLists.txt: [" ON", " OFF"]}
    expect: [contradicted doc-default-differs `ON`]
  - name: a change to a default that is given far from its name
    files: {app.py: "def home():\n    if found := os.getenv('APP_HOME'):\n        return found\n    return '/var/app'\n"}
    page: "`APP_HOME` defaults to `/var/app`."
    change: {app.py: [/var/app, /srv/app]}
    expect: [doubted doc-left-behind `/var/app`]
  - name: a change to a default that a comment gives on its second line
    files: {app.py: "DEFAULT_RANK = 9\n"}
    page: "```toml\nrank = 2  # where it goes\n          # (default: 9)\n```"
    change: {app.py: ["9", "5"]}
    expect: [contradicted doc-default-differs 9]
  - name: a change that the docs follow
    in: python
    page: "`KILN_HEAT` defaults to 900."
    change: {kiln/oven.py: ['"900"', '"950"'], README.md: ["900", "950"]}
    expect: []
  - name: a renamed flag and subcommand
    in: python
    page: "# A\n\nPass `--glaze`.\n\n# B\n\n```sh\n# C\nkiln cool\n```"
    change: {kiln/cli.py: [--glaze, --finish, '"cool"', '"rest"']}
    expect: [contradicted doc-left-behind --glaze, doubted doc-subcommand-missing cool]
  - name: a flag that moves to another file
    in: python
    page: "`kiln cool --fan`"
    change: {kiln/cli.py: ['cool.add_argument("--fan", action="store_true")', ""], kiln/air.py: 'p.add_argument("--fan")'}
    expect: []
  - name: a deleted file, a dropped export and a newer Python
    in: python
    files: {docs/use.md: Use it.}
    page: "[Use](docs/use.md). Requires Python 3.11+.\n\n```python\nfrom kiln import Oven\n```"
    change: {docs/use.md: null, kiln/__init__.py: "", pyproject.toml: ["3.11", "3.12"]}
    expect:
      - contradicted doc-link-broken docs/use.md
      - contradicted doc-version-differs Python 3.11+
      - doubted doc-import-missing Oven
  - name: a new false statement
    in: python
    page: "Try `kiln melt`."
    change: {README.md: [Try, "Or `kiln spin`. Try"]}
    expect: [doubted doc-subcommand-missing spin]
  - name: a moved page says nothing new
    in: python
    page: "Try `kiln melt`."
    change: {README.md: null, docs/start.md: "Try `kiln melt`."}
    expect: []
  - name: new code against an old promise
    in: python
    page: No telemetry.
    change: {kiln/stats.py: "import mixpanel\n"}
    expect: [doubted promise-at-risk No telemetry]

  # True docs that look false.
  - name: flags that clap derives where only tokens are seen
    in: rust
    files:
      src/args.rs: |
        with_common! { struct Args { #[clap(long)] list: bool } }
        struct More {
            #[cfg_attr(feature = "cli", arg(short, long, alias = "hush"))]
            /// Say less.
            pub quiet: bool,
            spare: bool,
        }
        fn more() { clap::arg!(-w --wide "Use more columns"); }
    page: "`loom --list --quiet --hush --wide --spare`"
    expect:
      - supported doc-flag-declared --list
      - supported doc-flag-declared --quiet
      - supported doc-flag-declared --hush
      - supported doc-flag-declared --wide
      - doubted doc-flag-missing --spare
  - name: a program that is built from scripts/
    in: node
    files:
      scripts/trim.js: "const program = require(\"commander\");\nprogram.command(\"trim\").option(\"--short\");"
    page: "`wick trim --short`"
    ignore: [supported]
    expect: []
  - name: flags below another program's command
    in: python
    page: |
      ## `kiln fire`

      ```sh
      pipx install kiln
      ```

      - `--force` installs it again.
      - `docker run --rm kiln` needs no install.

      ```sh
      kiln fire
      ```

      - `--hotter` is made up.
    ignore: [supported]
    expect: [doubted doc-flag-missing --hotter]
  - name: a module that the reader has just written
    in: python
    page: |
      Create `kiln/shelf.py`, and then:

      ```python
      from kiln.shelf import Shelf
      from kiln import shelf
      from kiln.door import Door
      ```
    expect: [doubted doc-import-missing Door]
  - name: a first word that is an argument
    in: node
    files:
      run.js: "const cli = require(\"commander\");\ncli.command(\"trim\");\ncli.command(\"snuff\");\ncli.command(\"[...names]\");"
    page: "`wick beeswax`"
    expect: []
  - name: what another tool needs
    in: python
    page: "# Kiln\n\n## With Potter\n\nPotter requires Python 3.8+.\n\n## Install\n\nRequires Python 3.9+."
    expect: [contradicted doc-version-differs Python 3.9+]
  - name: a default that another part of the code bears out
    in: python
    files: {kiln/fast.py: "def go(given):\n    run(glaze=given or \"matte\")\n"}
    page: "`--glaze` defaults to `matte`."
    ignore: [supported]
    expect: ["doubted doc-default-differs `matte`"]
  - name: a name that is put together, a page without its suffix and a file in capitals
    in: go
    files:
      keys.go: "package main\nfunc key(b *Builder) { b.WriteString(\"BARGE_PORT_\") }"
      docs/crew.md: The crew.
      BARGE_PORTS.md: The ports.
    page: "Set `BARGE_PORT_OSLO_KEY`.\n\n| Variable |\n|---|\n| [Crew](docs/crew), [ports](BARGE_PORTS.md) |"
    ignore: [supported, doubted]
    expect: []
