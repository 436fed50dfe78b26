"""The database file and its transactions."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import RLock

from glassnet.messages import Problem
from glassnet.store.disk import Reserve, flush_file
from glassnet.store.migrations import MIGRATIONS

BUSY_SECONDS = 20
SHRINK_PAGES = 128  # moved at a time, so that the log stays smaller than the reserve
_NO_SPACE = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
_SETTINGS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    PRAGMA fullfsync = ON;
    PRAGMA foreign_keys = ON;
    PRAGMA secure_delete = FAST;
    PRAGMA journal_size_limit = 8000000;
"""


class Database:
    """One per process, shared by its threads. In WAL mode, a commit survives the process being killed."""

    def __init__(self, folder: Path, background: bool = False) -> None:
        """A `background` process leaves it to the others to move the log into the main file."""
        self._lock = RLock()
        self._file = folder / "glassnet.db"
        self._reserve = Reserve(folder / "reserve")
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._open_even_if_full(background)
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
                if _is_out_of_space(error):
                    raise Problem("disk_full") from None
                raise Problem("cannot_save", reason=str(error)) from None

    def flush(self) -> None:
        """After this, even a power cut loses nothing that was committed."""
        with self._lock:
            if self._checkpoint():
                return
        try:
            flush_file(self._file.with_name(f"{self._file.name}-wal"))
        except OSError:
            raise Problem("disk_full") from None

    def check_space(self) -> None:
        """Refuses a transaction whose new pages would fit in the log, but then not in the main file."""
        growth = self._pragma("page_count") * self._pragma("page_size") - self._file.stat().st_size
        if 2 * growth > shutil.disk_usage(self._file.parent).free:
            raise Problem("disk_full")

    def remove(self, removal: Callable[[sqlite3.Connection], None]) -> None:
        """Run a transaction that deletes, and give its pages back to the disk. This works on a full one."""
        with self._lock:
            if self._connection.in_transaction:
                removal(self._connection)
                return
            try:
                self._remove_and_shrink(removal)
            except Problem as problem:
                if problem.code != "disk_full":
                    raise
                self._reserve.release()
                self._remove_and_shrink(removal)
                self._checkpoint("TRUNCATE")
            finally:
                self._reserve.fill()

    def _remove_and_shrink(self, removal: Callable[[sqlite3.Connection], None]) -> None:
        with self.transaction() as db:
            removal(db)
        try:
            for _ in range(0, self._pragma("freelist_count"), SHRINK_PAGES):
                self._connection.executescript(f"PRAGMA incremental_vacuum({SHRINK_PAGES})")
                self._checkpoint()
        except sqlite3.OperationalError as error:
            if _is_out_of_space(error):  # otherwise it is busy, and the next removal goes on from here
                raise Problem("disk_full") from None

    def _checkpoint(self, mode: str = "PASSIVE") -> bool:
        """Whether the whole log is now flushed and in the main file. A reader or a full disk can stop it."""
        with suppress(sqlite3.OperationalError):
            busy, logged, moved = self._connection.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
            return not busy and moved == logged
        return False

    def _open_even_if_full(self, background: bool) -> None:
        try:
            self._open(background)
        except sqlite3.OperationalError as error:
            if not _is_out_of_space(error):
                raise
            self.close()
            self._reserve.release()
            self._open(background)
        self._reserve.fill()

    def _open(self, background: bool) -> None:
        """Writes nothing to a database that is up to date."""
        self._connection = sqlite3.connect(
            self._file, timeout=BUSY_SECONDS, check_same_thread=False, isolation_level=None
        )
        self._connection.row_factory = sqlite3.Row
        version = self._pragma("user_version")
        if version > len(MIGRATIONS):
            self.close()
            raise Problem("newer_database")
        if version == 0:
            self._connection.execute("PRAGMA auto_vacuum = INCREMENTAL")
        self._connection.executescript(_SETTINGS)
        if background:
            self._connection.execute("PRAGMA wal_autocheckpoint = 0")
        for number, script in enumerate(MIGRATIONS[version:], version + 1):
            self._connection.executescript(f"BEGIN; {script} PRAGMA user_version = {number}; COMMIT;")

    def _pragma(self, name: str) -> int:
        return int(self._connection.execute(f"PRAGMA {name}").fetchone()[0])


def _is_out_of_space(error: sqlite3.OperationalError) -> bool:
    return error.sqlite_errorcode & 0xFF in _NO_SPACE
