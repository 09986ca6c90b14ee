"""Settings: a team's from truth.toml, a person's from git config. `KEYS` drives loading, `config` and the docs."""

import os
from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

from truth_git.errors import TruthError
from truth_git.git.config import config_of
from truth_git.git.repo import Repo

TEAM_FILE = "truth.toml"
COMMAND_KINDS = ("test", "lint", "types", "format", "build")


class Settings(NamedTuple):
    mode: str = "block"
    require_receipts: bool = False
    #: A project's own commands, as pairs of a kind (test, lint, types, format, build) and a command line.
    commands: tuple[tuple[str, str], ...] = ()
    #: The kinds of command that must have passed whenever code changes.
    require_passing: tuple[str, ...] = ()
    allow_overrides: bool = True
    #: Pairs of a rule and its level: block, warn or off.
    rules: tuple[tuple[str, str], ...] = ()
    signing_key: str | None = None
    trusted_keys: tuple[str, ...] = ()
    escalate: str | None = None
    agent_scope: str = "all"
    live: bool = False
    online: bool = False
    allow_private_addresses: bool = False
    loki_url: str | None = None
    loki_selector: str | None = None
    loki_tenant: str = "fake"
    model_url: str | None = None
    model: str | None = None


class Key(NamedTuple):
    #: As git config spells it, after `truth.`.
    name: str
    type: Literal["boolean", "text", "list"]
    help: str
    #: Only a shared key may stand in truth.toml. The others run a program, reach the network or name a key.
    shared: bool = False
    choices: tuple[str, ...] = ()
    #: An environment variable that adds values, one a line.
    variable: str | None = None

    @property
    def field(self) -> str:
        field = self.name.replace("-", "_")
        return field if field in Settings._fields else field + "s"

    @property
    def default(self) -> Any:
        return Settings._field_defaults.get(self.field, ())


_TABLE = (
    Key("mode", "text", "Whether hooks reject what is contradicted, or only report it.", True, ("block", "observe")),
    Key("require-receipts", "boolean", 'Block a claim such as "tests pass" that has no fresh receipt.', True),
    Key("require-passing", "list", "Runs that must have passed whenever code changes.", True, COMMAND_KINDS),
    Key("allow-overrides", "boolean", "Whether an author's `Truth-Override:` trailer counts in CI.", True),
    *(Key(f"commands.{kind}", "list", f"The project's own {kind} commands.", True) for kind in COMMAND_KINDS),
    Key("signing-key", "text", "Path of the private key that signs receipts."),
    Key("trusted-key", "list", "Public keys whose receipts count.", variable="TRUTH_TRUSTED_KEYS"),
    Key("escalate", "text", "A command to run when an agent keeps repeating a contradicted claim."),
    Key("agent-scope", "text", "The repositories in which agent hooks act.", choices=("all", "installed")),
    Key("live", "boolean", "Check claims about this machine's present state, as `--live` does."),
    Key("online", "boolean", "Check URLs and registries, as `--online` does."),
    Key("allow-private-addresses", "boolean", "Let online checks reach loopback and private addresses."),
    Key("loki-url", "text", "The Loki server that holds your logs."),
    Key("loki-selector", "text", "The stream selector for those logs."),
    Key("loki-tenant", "text", "Their tenant, sent as `X-Scope-OrgID`. The default is Loki's name for its only one."),
    Key("model-url", "text", "An OpenAI-compatible server whose model finds claims. It never decides a verdict."),
    Key("model", "text", "The model to ask there."),
)
KEYS = {key.name: key for key in _TABLE}
#: Each rule has a key of its own under this prefix.
RULES = "rules."
_BOOLEANS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0", ""), False)


class Setting(NamedTuple):
    value: Any
    origin: str


def load_settings(repo: Repo | None, revision: str = "HEAD") -> Settings:
    """truth.toml as it stands in `revision`, then git config. With no repository, the user's own git config."""
    chosen = read_settings(repo, revision)
    commands = tuple((kind, line) for kind in COMMAND_KINDS for line in chosen.pop(f"commands.{kind}").value)
    rules = tuple((name.removeprefix(RULES), chosen.pop(name).value) for name in sorted(chosen) if name not in KEYS)
    return Settings(
        commands=commands, rules=rules, **{KEYS[name].field: setting.value for name, setting in chosen.items()}
    )


def read_settings(repo: Repo | None, revision: str = "HEAD") -> dict[str, Setting]:
    """Every key, with the value in force and where it came from."""
    chosen = {name: Setting(key.default, "default") for name, key in KEYS.items()}
    if repo and (content := repo.objects.blob(f"{revision}:{TEAM_FILE}")):
        chosen |= {name: Setting(value, TEAM_FILE) for name, value in parse_team_file(content).items()}
    for full_name, values in config_of(repo).items():
        if full_name.startswith("truth."):
            key = find_key(full_name, "git config")
            chosen[key.name] = Setting(parse_words(key, values, "git config"), "git config")
    for name, key in KEYS.items():
        if key.variable and (lines := os.environ.get(key.variable, "").splitlines()):
            chosen[name] = Setting(chosen[name].value + parse_words(key, lines, key.variable), key.variable)
    return chosen


def find_key(name: str, where: str) -> Key:
    plain = name.lower().removeprefix("truth.").replace("_", "-")
    if plain.startswith(RULES):
        return Key(plain, "text", "What the rule does to a commit.", True, ("block", "warn", "off"))
    if key := KEYS.get(plain):
        return key
    from difflib import get_close_matches

    near = get_close_matches(name.removeprefix("truth."), KEYS, 1)
    raise TruthError(f"{where}: unknown setting {name}" + (f"; did you mean {near[0]}?" if near else ""))


def parse_words(key: Key, words: list[str], where: str) -> Any:
    """The value of a key that is given as text, once or several times."""
    if key.type == "list":
        return _checked(key, [word.strip() for word in words if word.strip()], where)
    if key.type == "boolean":
        return _checked(key, _BOOLEANS.get(words[-1].lower(), words[-1]), where)
    return _checked(key, words[-1], where) or None


def parse_team_file(content: bytes) -> dict[str, Any]:
    import tomllib

    try:
        table = tomllib.loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise TruthError(f"{TEAM_FILE} is not UTF-8 text") from error
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise TruthError(f"{TEAM_FILE}: {error}") from error
    values = {}
    for name, value in _flattened(table):
        key = find_key(name, TEAM_FILE)
        if not key.shared:
            raise TruthError(f"{TEAM_FILE}: {name} is never read from a tracked file; use git config truth.{key.name}")
        values[key.name] = _checked(key, value, TEAM_FILE)
    return values


def _flattened(table: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in table.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{inner}", item) for inner, item in value.items())
        else:
            yield name, value


def _checked(key: Key, value: Any, where: str) -> Any:
    if key.type == "list":
        items = value if isinstance(value, list) else [value]
        if all(isinstance(item, str) and item.strip() and item in (key.choices or [item]) for item in items):
            return tuple(items)
        wanted = f"a list of {', '.join(key.choices)}" if key.choices else "a string or a list of strings"
    elif key.type == "boolean":
        if isinstance(value, bool):
            return value
        wanted = "true or false"
    elif not key.choices or value in key.choices:
        return value
    else:
        wanted = " or ".join(key.choices)
    raise TruthError(f"{where}: {key.name} must be {wanted}, not {value!r}")
