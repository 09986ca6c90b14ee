"""The tables of a clone's ledger and of a team's database. The migrations build them."""

from __future__ import annotations

from sqlalchemy import BigInteger, Column, Index, Integer, MetaData, Table, Text

local = MetaData()
entries = Table(
    "entries",
    local,
    Column("seq", Integer, primary_key=True),
    Column("at", Text, nullable=False),
    Column("kind", Text, nullable=False),
    # What the entry is looked up by: a tree, a commit, another entry.
    Column("subject", Text, nullable=False),
    # JSON. It and its salt are null once they are erased.
    Column("payload", Text),
    Column("salt", Text),
    Column("digest", Text, nullable=False),
    Column("prev", Text, nullable=False, unique=True),
    Column("hash", Text, nullable=False, unique=True),
    Index("entries_by_kind", "kind"),
    Index("entries_by_subject", "kind", "subject"),
    sqlite_autoincrement=True,
)

team = MetaData()
team_entries = Table(
    "truth_entries",
    team,
    Column("hash", Text, primary_key=True),
    Column("prev", Text, nullable=False),
    Column("seq", BigInteger, nullable=False),
    Column("at", Text, nullable=False),
    Column("kind", Text, nullable=False),
    Column("subject", Text, nullable=False),
    Column("digest", Text, nullable=False),
    Column("project", Text, nullable=False),
    # JSON: what `stats` counts, with none of the entry's text.
    Column("counts", Text, nullable=False),
    # Null where the text was withheld or erased.
    Column("payload", Text),
    Column("salt", Text),
    Index("truth_entries_by_time", "at"),
)
