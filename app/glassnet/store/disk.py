"""What the database needs from the disk beneath it: a real flush, and space held back for emergencies."""

import os
import sys
from contextlib import suppress
from pathlib import Path

RESERVE_BYTES = 2**21  # enough log to delete the largest document


def flush_file(path: Path) -> None:
    """Returns once the file's contents would survive a power cut."""
    with path.open("r+b") as file:
        if sys.platform == "darwin":  # its fsync stops at the drive's cache
            import fcntl

            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
        else:
            os.fsync(file.fileno())


class Reserve:
    """A file that only takes up space. SQLite must write in order to open or delete, even on a full disk."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def fill(self) -> None:
        """As far as the disk allows. The bytes are random so that no file system can compress them."""
        with suppress(OSError), self._path.open("ab") as file:
            file.write(os.urandom(max(0, RESERVE_BYTES - file.tell())))

    def release(self) -> None:
        self._path.unlink(missing_ok=True)
