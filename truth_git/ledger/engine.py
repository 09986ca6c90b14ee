"""Reading the ledger through SQLAlchemy."""

from __future__ import annotations

import contextlib
from collections.abc import Generator, Iterator
from typing import Any

from sqlalchemy import ColumnElement, Connection, Engine, NullPool, Row, create_engine, select
from sqlalchemy.exc import DBAPIError

from truth_git.ledger.database import connect, explained, reading
from truth_git.ledger.schema import entries

_PAGE = 1000


def ledger_engine(path: str) -> Engine:
    """Each statement stands alone unless a transaction is begun by hand, so a long read never holds up the hook."""
    return create_engine("sqlite://", creator=lambda: connect(path), poolclass=NullPool)


@contextlib.contextmanager
def connected(path: str) -> Iterator[Connection]:
    with explained(path):
        try:
            with ledger_engine(path).begin() as connection:
                yield connection
        except DBAPIError as error:
            raise error.orig or error from error


def rows_of(path: str, *conditions: ColumnElement[bool], newest_first: bool = False) -> Generator[Row[Any], None, None]:
    """The rows of a ledger, which need not exist yet. They are read a page at a time, with no lock held between."""
    with reading(path) as db:
        if db is None:
            return
    seq = entries.c.seq
    first_page = select(entries).where(*conditions).order_by(seq.desc() if newest_first else seq).limit(_PAGE)
    with connected(path) as connection:
        query = first_page
        while page := connection.execute(query).all():
            yield from page
            query = first_page.where(seq < page[-1].seq if newest_first else seq > page[-1].seq)
