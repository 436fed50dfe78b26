"""The database file, its schema and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock

from glassnet.messages import Problem

# Entry n takes the schema from version n to version n + 1. Released entries never change.
MIGRATIONS = [
    """
    CREATE TABLE documents (
        id TEXT PRIMARY KEY,
        kind TEXT NOT NULL,
        owner TEXT NOT NULL,
        parent TEXT REFERENCES documents ON DELETE CASCADE,
        needs TEXT,
        name TEXT,
        lease TEXT,
        listed INTEGER NOT NULL,
        updated REAL NOT NULL,
        expires REAL,
        size INTEGER NOT NULL DEFAULT 0,
        details TEXT NOT NULL
    );
    CREATE INDEX documents_by_owner ON documents (owner, kind);
    CREATE INDEX documents_by_parent ON documents (parent);
    CREATE INDEX documents_by_need ON documents (needs);
    CREATE TABLE parts (
        document TEXT NOT NULL REFERENCES documents ON DELETE CASCADE,
        name TEXT NOT NULL,
        number INTEGER NOT NULL,
        body BLOB NOT NULL,
        PRIMARY KEY (document, name, number)
    );
    """
]
_NO_SPACE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


class Database:
    """One per process, shared by its threads. In WAL mode, a commit survives the process being killed."""

    def __init__(self, folder: Path, background: bool = False) -> None:
        """A `background` process leaves it to the others to move the log into the main file."""
        self._lock = RLock()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._connection = sqlite3.connect(
                folder / "glassnet.db", 20, check_same_thread=False, isolation_level=None
            )
            self._connection.row_factory = sqlite3.Row
            self._connection.executescript(
                "PRAGMA auto_vacuum = INCREMENTAL; PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
                "PRAGMA foreign_keys = ON; PRAGMA secure_delete = FAST; PRAGMA journal_size_limit = 8000000;"
                f"PRAGMA wal_autocheckpoint = {0 if background else 1000};"
            )
            self._migrate()
        except (OSError, sqlite3.DatabaseError) as error:
            raise Problem("data_folder", folder=str(folder), reason=str(error)) from None

    def close(self) -> None:
        self._connection.close()

    @contextmanager
    def transaction(self, write: bool = True) -> Iterator[sqlite3.Connection]:
        """All or nothing. One opened inside another is part of it."""
        with self._lock:
            if self._connection.in_transaction:
                yield self._connection
                return
            try:
                with self._connection:
                    self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                    yield self._connection
            except sqlite3.OperationalError as error:
                no_space = error.sqlite_errorcode & 0xFF in _NO_SPACE
                raise (
                    Problem("disk_full") if no_space else Problem("cannot_save", reason=str(error))
                ) from None

    def sync(self) -> None:
        """Move the log into the main file, after which even a power cut loses nothing."""
        with self._lock, suppress(sqlite3.OperationalError):  # on a full disk, the log still has it all
            self._connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def _migrate(self) -> None:
        version = self._connection.execute("PRAGMA user_version").fetchone()[0]
        if version > len(MIGRATIONS):
            raise Problem("newer_database")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._connection.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")
