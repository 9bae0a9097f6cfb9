"""Statements over many rows at once, which are most of a writer's time."""

from collections.abc import Sequence
from itertools import compress
from typing import Any

from sqlalchemy import BindParameter, Connection, Table, bindparam

from dealpool.store.versions import writable_columns

KEYS: BindParameter[Any] = bindparam("keys", expanding=True)
"""The parameter for `column.in_(KEYS)`, whose list is given at execution as `{"keys": ...}`.

A list that is built into a statement is held by a reference cycle until the next collection, and
batch after batch of those add up to tens of megabytes.
"""


def insert_rows(connection: Connection, table: Table, rows: Sequence[Sequence[Any]]) -> None:
    """Insert rows of text, numbers and flags, given in the order of the table's columns.

    They go straight to the driver: SQLAlchemy takes as long over each row as the database does.
    """
    if rows:
        names = writable_columns(connection, table)
        if len(names) < len(table.c):
            rows = [tuple(compress(row, (c.name in names for c in table.c))) for row in rows]
        marks = ["?" if connection.dialect.paramstyle == "qmark" else "%s"] * len(names)
        statement = f"INSERT INTO {table.name} ({', '.join(names)}) VALUES ({', '.join(marks)})"
        connection.exec_driver_sql(statement, rows)
