"""One connection to one campaign file, and what can go wrong with it.

This stands in for eventsourcing's own SQLite datastore, which would create a missing file, switch
it to WAL (a copy of the open file then lacks the latest entries), keep its lock after a failed
COMMIT, and let some sqlite3 errors escape.
"""

import os
import sqlite3
from collections.abc import Generator
from contextlib import contextmanager
from typing import Any

from eventsourcing.sqlite import SQLiteDatastore

from .errors import NewerCampaign, StorageError
from .release import APPLICATION_ID, SCHEMA

LOCK_SECONDS = 20

_MAGIC = b"SQLite format 3\0"
_URI_ESCAPES = str.maketrans({"%": "%25", "?": "%3F", "#": "%23", os.sep: "/"})


class Database(SQLiteDatastore):
    def __init__(self, path: str) -> None:
        self.path = path
        self.originator_id_type = "text"
        self._depth = 0
        _check_header(path)
        uri = "file:///" + os.path.abspath(path).translate(_URI_ESCAPES).lstrip("/") + "?mode=rw"
        try:
            self._connection = sqlite3.connect(
                uri, uri=True, isolation_level=None, timeout=LOCK_SECONDS, check_same_thread=False
            )
        except sqlite3.Error as error:
            raise self._explained(error) from error
        self._connection.row_factory = sqlite3.Row
        try:
            self._check_schema()
        except StorageError:
            self.close()
            raise

    def query(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:
            raise self._explained(error) from error

    @contextmanager
    def transaction(self, *, commit: bool) -> Generator[Any]:
        """A cursor for eventsourcing's recorders. Their writes always fall inside `writing`."""
        try:
            yield self._connection.cursor()
        except sqlite3.Error as error:
            raise self._explained(error) from error

    @contextmanager
    def writing(self, *, keep: bool = True) -> Generator[None]:
        """Hold the write lock. All lands or nothing does, and without `keep`, nothing."""
        nested = self._depth > 0
        self.query("SAVEPOINT inner" if nested else "BEGIN IMMEDIATE")
        self._depth += 1
        landed = False
        try:
            yield
            if keep:
                self.query("RELEASE inner" if nested else "COMMIT")
                landed = True
        finally:
            self._depth -= 1
            # After some errors, such as a full disk, SQLite has already rolled back.
            if not landed and self._connection.in_transaction:
                for statement in (
                    ("ROLLBACK TO inner", "RELEASE inner") if nested else ("ROLLBACK",)
                ):
                    self.query(statement)

    def close(self) -> None:
        if connection := getattr(self, "_connection", None):
            connection.close()

    def _check_schema(self) -> None:
        found = [str(row[0]) for row in self.query("SELECT version_num FROM alembic_version")]
        if found != [SCHEMA]:
            raise NewerCampaign(f"its schema is {', '.join(found) or 'blank'}, not {SCHEMA}")

    def _explained(self, error: sqlite3.Error) -> StorageError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return StorageError(
                f"Another program has kept {self.path} locked for {LOCK_SECONDS} seconds.",
                "Close it or let it finish, then try again. Nothing was written.",
            )
        if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM):
            return StorageError(
                f"{self.path} or its folder cannot be written to.",
                "Check their permissions, or work on a copy. Nothing was written.",
            )
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return StorageError(
                f"The disk that holds {self.path} is full or failing ({error}).",
                "Free some space and try again. Nothing was written, and nothing earlier is lost.",
            )
        if isinstance(error, sqlite3.ProgrammingError) and "closed" in str(error):
            return StorageError("This campaign has been closed.", "Open it again.")
        return StorageError(
            f"{self.path} is damaged ({error}).", "Keep it as it is, and go back to a copy."
        )


def is_a_campaign(data: bytes) -> bool:
    return data.startswith(_MAGIC) and data[68:72] == APPLICATION_ID.to_bytes(4)


def _check_header(path: str) -> None:
    """Tell a campaign from any other file before SQLite has the chance to touch it."""
    try:
        with open(path, "rb") as file:
            header = file.read(72)
    except FileNotFoundError:
        raise StorageError(
            f"There is no campaign at {path}.", "Check the path, or start one with `tale init`."
        ) from None
    except OSError as error:
        raise StorageError(
            f"{path} cannot be read: {error.strerror}.", "Check the path and its permissions."
        ) from None
    if is_a_campaign(header):
        return
    what = "another program's database" if header.startswith(_MAGIC) else "some other kind of file"
    raise StorageError(
        f"{path} is not a Tabletale campaign: it is {what if header else 'empty'}.",
        "Point -c at a campaign.db. The file has not been touched.",
    )
