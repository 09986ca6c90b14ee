"""A team's PostgreSQL database, which holds copies of the entries of many clones."""

from __future__ import annotations

import contextlib
import json
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from itertools import islice
from typing import Any, NamedTuple

from sqlalchemy import Connection, NullPool, Row, create_engine, inspect, make_url, select, text, update
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import ArgumentError, DBAPIError

from truth_git.errors import TruthError
from truth_git.ledger.checks import CHECK
from truth_git.ledger.engine import rows_of
from truth_git.ledger.past import FORGET, OVERRIDE, RECEIPT
from truth_git.ledger.schema import entries, team_entries
from truth_git.ledger.totals import Counts, counts_of
from truth_git.ledger.upgrade import VERSION_TABLES, migrate
from truth_git.ledger.verify import require_intact

#: The number of the team database's newest migration.
TEAM_FORMAT = 1
#: Entries in one transaction, which is the most that an interrupted sync repeats.
BATCH = 500
# Any number will do, so long as every version of this program takes the same lock.
_MIGRATION_LOCK = 0x7472757468
#: The doors whose texts are written for others to read.
_PUBLIC_DOORS = ("commit-msg", "pre-push", "check")


#: Given an entry's kind and payload.
Screen = Callable[[str, dict[str, Any]], bool]


class Synced(NamedTuple):
    copied: int
    #: How many of those went as counts only.
    withheld: int


@contextlib.contextmanager
def team_database(url: str) -> Iterator[Connection]:
    """No error repeats the URL, which may hold a password."""
    try:
        address = make_url(url)
    except (ArgumentError, ValueError):
        address = None
    if address is None or address.get_backend_name() not in ("postgresql", "postgres"):
        raise TruthError("the team database must be a URL such as postgresql://user@host/database")
    if find_spec("psycopg") is None:
        raise TruthError("the team database needs psycopg: install truth-git with its extra, as truth-git[postgres]")
    options = {"connect_timeout": "10", "client_encoding": "utf8", **address.query}
    engine = create_engine(address.set(drivername="postgresql+psycopg", query=options), poolclass=NullPool)
    try:
        with engine.connect() as connection:
            yield connection
    except DBAPIError as error:
        raise TruthError(f"the team database: {str(error.orig).strip().partition(chr(10))[0]}") from error


def sync(
    path: str, team: Connection, project: str, *, with_text: bool = False, may_send: Screen | None = None
) -> Synced:
    """Copy what the team lacks. `with_text` also fills in the texts that earlier runs withheld.

    An entry is hashed, and so cannot be redacted again. One whose payload `may_send` refuses goes as counts only.
    """
    with team.begin():
        team.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
        if _format_of(team) < TEAM_FORMAT:
            migrate(team, "team")
        done = 0 if with_text else _last_copied(path, team)
    statement = insert(team_entries)
    statement = statement.on_conflict_do_update(
        index_elements=["hash"],
        set_={"payload": statement.excluded.payload, "salt": statement.excluded.salt},
        where=team_entries.c.payload.is_(None) & statement.excluded.payload.is_not(None),
    )
    copied = withheld = 0
    with contextlib.closing(rows_of(path, entries.c.seq > done)) as rows:
        while batch := [_copy_of(row, project, with_text, may_send) for row in islice(rows, BATCH)]:
            with team.begin():
                written = team.execute(statement.returning(team_entries.c.payload.is_(None)), batch).scalars().all()
                if erased := [copy["subject"] for copy in batch if copy["kind"] == FORGET]:
                    team.execute(
                        update(team_entries).where(team_entries.c.hash.in_(erased)).values(payload=None, salt=None)
                    )
            copied, withheld = copied + len(written), withheld + sum(written)
    return Synced(copied, withheld)


def team_rows(
    team: Connection, since: str | None, project: str | None, *, newest_first: bool = True
) -> Iterator[tuple[Row[Any], Counts]]:
    if not _format_of(team):
        raise TruthError("nothing has been synced to this database")
    query = select(team_entries).where(team_entries.c.at >= (since or ""))
    if project:
        query = query.where(team_entries.c.project == project)
    order = team_entries.c.at, team_entries.c.seq
    query = query.order_by(*(column.desc() if newest_first else column for column in order))
    for row in team.execute(query.execution_options(yield_per=BATCH)):
        yield row, json.loads(row.counts)


def _format_of(team: Connection) -> int:
    table = VERSION_TABLES["team"]
    found = team.scalar(text(f"SELECT version_num FROM {table}")) if inspect(team).has_table(table) else None
    version = str(found or 0)
    if not version.isdecimal() or int(version) > TEAM_FORMAT:
        raise TruthError(f"the team database is from a newer version (format {version}): upgrade truth-git")
    return int(version)


def _last_copied(path: str, team: Connection) -> int:
    """Batches go in order, so the newest row that the team holds marks where to resume."""
    rows = rows_of(path, newest_first=True)
    while places := {row.hash: row.seq for row in islice(rows, BATCH)}:
        if held := team.scalars(select(team_entries.c.hash).where(team_entries.c.hash.in_(places))).all():
            return int(max(places[row_hash] for row_hash in held))
    return 0


def _copy_of(row: Row[Any], project: str, with_text: bool, may_send: Screen | None) -> dict[str, Any]:
    require_intact(row)
    counts = counts_of(row.kind, row.payload)
    if row.kind == CHECK:
        public = counts.get("door") in _PUBLIC_DOORS and counts["outcome"] != "rejected"
    else:
        public = row.kind in (RECEIPT, OVERRIDE, FORGET)
    copy = row._asdict() | {"project": project, "counts": json.dumps(counts)}
    is_sent = (public or with_text) and row.payload and (not may_send or may_send(row.kind, json.loads(row.payload)))
    return copy if is_sent else copy | {"payload": None, "salt": None}
