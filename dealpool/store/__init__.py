"""The pool in SQL, for SQLite and PostgreSQL alike. No other package has any SQL."""

from sqlalchemy import Connection

__all__ = ["Connection"]
