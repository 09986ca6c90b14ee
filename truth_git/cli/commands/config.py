"""`git truth config`."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import click

from truth_git.cli.options import echo, echo_json, json_option
from truth_git.errors import TruthError
from truth_git.files import replace_file
from truth_git.git.config import config_of, set_config
from truth_git.git.repo import GitError, Repo
from truth_git.policy import unknown_rules
from truth_git.render.text import printable
from truth_git.settings import KEYS, RULES, TEAM_FILE, Key, find_key, parse_team_file, parse_words, read_settings


def _complete(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    return [name for name in KEYS if name.startswith(typed)]


@click.command("config")
@click.argument("name", metavar="[KEY]", required=False, shell_complete=_complete)
@click.argument("values", metavar="[VALUE]...", nargs=-1)
@click.option("--unset", is_flag=True, help="Remove the key.")
@click.option("--team", is_flag=True, help=f"Change {TEAM_FILE}, which counts once it is committed.")
@click.option("--global", "everywhere", is_flag=True, help="Change your git config for all repositories.")
@json_option
def command(
    name: str | None, values: tuple[str, ...], unset: bool, team: bool, everywhere: bool, as_json: bool
) -> None:
    """List the settings in force, print one, or set one.

    A value goes to this repository's git config. Several values replace all those of a key that takes a list.
    """
    if team and everywhere:
        raise TruthError("choose one of --team and --global")
    if not (values or unset):
        if team or everywhere:
            raise TruthError("--team and --global say where to write: give a key and a value, or --unset")
        return _show(find_key(name, "config") if name else None, as_json)
    if not name or (values and unset):
        raise TruthError("--unset takes a key and no value")
    if unset and not team and name.replace("_", "-") not in KEYS:
        # A misspelt key stops every command, so it must be possible to remove one.
        repo = None if everywhere else Repo.discover()
        if _is_set(repo, full_name := "truth." + name.removeprefix("truth.")):
            return set_config(repo, full_name, [])
    key = find_key(name, "config")
    if len(values) > 1 and key.type != "list":
        raise TruthError(f"{key.name} takes one value; put it in quotes")
    if values and key.name.startswith(RULES) and (unknown := unknown_rules([key.name.removeprefix(RULES)])):
        raise TruthError(unknown[0])
    value = parse_words(key, list(values), "config") if values else None
    if team:
        return _write_team_file(key, value)
    return set_config(None if everywhere else Repo.discover(), f"truth.{key.name}", _words(value))


def _is_set(repo: Repo | None, full_name: str) -> bool:
    return full_name.lower() in config_of(repo)


def _show(key: Key | None, as_json: bool) -> None:
    try:
        repo = click.get_current_context().with_resource(Repo.discover())
    except GitError:
        repo = None
    chosen = {name: setting for name, setting in read_settings(repo).items() if not key or key.name == name}
    if as_json:
        return echo_json({name: setting._asdict() for name, setting in chosen.items()})
    for name, (value, origin) in chosen.items():
        for word in _words(value) or ([] if key else [""]):
            echo(printable(word if key else f"{f'{name} = {word}':<48}  ({origin})"))
    return None


def _words(value: Any) -> list[str]:
    if isinstance(value, bool):
        return [str(value).lower()]
    return [value] if isinstance(value, str) else list(value or ())


def _write_team_file(key: Key, value: Any) -> None:
    import tomlkit

    if not key.shared:
        raise TruthError(f"{key.name} is never read from a tracked file; leave out --team")
    top = Repo.discover().work_tree
    if top is None:
        raise TruthError(f"there is no working tree to hold {TEAM_FILE}")
    path = Path(top, TEAM_FILE)
    if path.is_symlink():
        raise TruthError(f"{TEAM_FILE} is a symbolic link")
    content = path.read_bytes() if path.exists() else b""
    parse_team_file(content)
    document = tomlkit.parse(content.decode("utf-8-sig"))
    section, _, name = key.name.rpartition(".")
    table: Any = document.setdefault(section, tomlkit.table()) if section else document
    underscored = name.replace("-", "_")
    name = underscored if name not in table and (underscored in table or not section) else name
    if value is None:
        table.pop(name, None)
    else:
        table[name] = list(value) if key.type == "list" else value
    replace_file(path, tomlkit.dumps(document).encode())
    echo(f"Changed {TEAM_FILE}. It counts once it is committed.")
