"""Documents with owners, quotas and expiry."""

import hashlib
import json
import secrets
import sqlite3
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.store.database import Database

DOCUMENT_BYTES = 4096  # the least that a document counts for
BATCH_BYTES = 2**21  # written in one transaction, so that other writers never wait long

Part = tuple[str, int, bytes]  # name, number, body


def new_id() -> str:
    return secrets.token_hex(16)


def derived_id(*sources: str) -> str:
    """The same each time, and as hard to guess as what it is made from."""
    return hashlib.sha256("\0".join(sources).encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Record:
    kind: str
    owner: str
    id: str = field(default_factory=new_id)
    details: dict[str, Any] = field(default_factory=dict)
    name: str | None = None
    parent: str | None = None  # deleting that document deletes this one
    needs: str | None = None  # that document stays for as long as this one does
    lease: str | None = None  # who is writing it now
    listed: bool = True
    expires: float | None = None
    updated: float = 0.0
    size: int = 0


_COLUMNS = [name for name in Record.__dataclass_fields__ if name != "size"]
_UPSERT = f"""
    INSERT INTO documents ({", ".join(_COLUMNS)}) VALUES ({", ".join(f":{name}" for name in _COLUMNS)})
    ON CONFLICT DO UPDATE SET {", ".join(f"{name} = :{name}" for name in _COLUMNS if name != "id")}
"""


class DocumentStore(Database):
    def find(self, **wanted: str | bool | None) -> list[Record]:
        """The documents whose columns have these values, newest first."""
        condition = " AND ".join(f"{column} IS :{column}" for column in wanted)
        with self.transaction(write=False) as db:
            rows = db.execute(
                f"SELECT * FROM documents WHERE {condition} ORDER BY updated DESC", wanted
            ).fetchall()
        return [replace(Record(**row), details=json.loads(row["details"])) for row in rows]

    def get(self, kind: str, id: str, owner: str | None = None) -> Record:
        """With `owner`, only that owner's. Otherwise the id alone is the key."""
        for record in self.find(id=id, kind=kind):
            if owner is not None and record.owner != owner:
                raise Problem("not_yours")
            return record
        raise Problem("not_found")

    def put(self, record: Record, parts: Iterable[Part] = ()) -> Record:
        """Add or replace a document and some of its parts. Growth past the owner's quota is refused."""
        record = replace(record, updated=time.time())
        with self.transaction() as db:
            if record.parent and not self.find(id=record.parent):
                raise Problem("not_found")
            db.execute(_UPSERT, vars(record) | {"details": json.dumps(record.details)})
            db.executemany("REPLACE INTO parts VALUES (?, ?, ?, ?)", ((record.id, *part) for part in parts))
            before, size = db.execute(
                "SELECT size, (SELECT total(length(body)) FROM parts WHERE document = :id)"
                " FROM documents WHERE id = :id",
                {"id": record.id},
            ).fetchone()
            size = int(size) + DOCUMENT_BYTES
            db.execute("UPDATE documents SET size = ? WHERE id = ?", (size, record.id))
            if size > before and self.used_by(record.owner) > LIMITS.max_owner_bytes:
                raise Problem("quota", megabytes=LIMITS.max_owner_bytes // 2**20)
            self.check_space()
        return replace(record, size=size)

    def add(self, record: Record, parts: Iterable[Part]) -> Record:
        """Add a document of any size for good. It appears only once it is whole."""
        draft = replace(record, kind="draft", listed=False, expires=time.time() + 3600)
        batch: list[Part] = []
        try:
            for part in parts:
                batch.append(part)
                if sum(len(body) for _, _, body in batch) >= BATCH_BYTES:
                    self.put(draft, batch)
                    batch.clear()
            record = self.put(record, batch)
        except Problem:
            self.delete(record.id)
            raise
        self.flush()
        return record

    def parts(self, id: str, name: str | None = None, first: int = 0, most: int = -1) -> list[Part]:
        query = (
            "SELECT name, number, body FROM parts"
            " WHERE document = ? AND name = ifnull(?, name) AND number >= ?"
        )
        with self.transaction(write=False) as db:
            return [
                tuple(row)
                for row in db.execute(f"{query} ORDER BY name, number LIMIT ?", (id, name, first, most))
            ]

    def read(self, id: str, name: str) -> bytes:
        return b"".join(body for _, _, body in self.parts(id, name))

    def drop_parts(self, id: str, name: str, first: int) -> None:
        with self.transaction() as db:
            db.execute("DELETE FROM parts WHERE document = ? AND name = ? AND number >= ?", (id, name, first))

    def used_by(self, owner: str) -> int:
        with self.transaction(write=False) as db:
            return int(
                db.execute("SELECT total(size) FROM documents WHERE owner = ?", (owner,)).fetchone()[0]
            )

    def delete(self, id: str) -> None:
        """One that another still needs only leaves the list, and goes when the need does."""

        def removal(db: sqlite3.Connection) -> None:
            db.execute("UPDATE documents SET listed = 0, expires = 0 WHERE id = ?", (id,))
            _remove_expired(db)

        self.remove(removal)

    def purge(self) -> None:
        self.remove(_remove_expired)


def _remove_expired(db: sqlite3.Connection) -> None:
    """In rounds, because removing one document can end the need for another."""
    unneeded = "expires < ? AND NOT EXISTS (SELECT 1 FROM documents other WHERE other.needs = documents.id)"
    while db.execute(f"DELETE FROM documents WHERE {unneeded}", (time.time(),)).rowcount:
        pass


def in_parts(name: str, body: bytes) -> list[Part]:
    return [
        (name, n, body[start : start + BATCH_BYTES])
        for n, start in enumerate(range(0, len(body), BATCH_BYTES))
    ]
