"""Running the migrations."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Callable
from typing import Literal

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

Store = Literal["local", "team"]

#: A team's database may hold another program's alembic_version.
VERSION_TABLES = {"local": "alembic_version", "team": "truth_version"}


def migrate_ledger(connect: Callable[[], sqlite3.Connection]) -> None:
    try:
        with create_engine("sqlite://", creator=connect, poolclass=NullPool).begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            migrate(connection, "local")
    except DBAPIError as error:
        raise error.orig or error from error


def migrate(connection: Connection, store: Store) -> None:
    from alembic import command
    from alembic.config import Config

    folder = os.path.join(os.path.dirname(__file__), "migrations").replace("%", "%%")
    config = Config(attributes={"connection": connection, "version_table": VERSION_TABLES[store]})
    config.set_main_option("script_location", folder)
    config.set_main_option("path_separator", "newline")
    config.set_main_option("version_locations", os.path.join(folder, store))
    command.upgrade(config, "head")
