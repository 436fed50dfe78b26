import fcntl
import os
import sqlite3
import sys
from contextlib import closing

import pytest

from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.store.disk import flush_file
from glassnet.store.shelf import Record, Shelf, in_parts


@pytest.fixture
def shelf(tmp_path):
    with closing(Shelf(tmp_path)) as opened:
        yield opened


def megabytes(count):
    return in_parts("body", bytes(count * 2**20))


def test_a_quota_refuses_new_work_and_spares_old_work_and_other_owners(shelf, monkeypatch):
    monkeypatch.setattr(LIMITS, "max_owner_bytes", 8 * 2**20)
    kept = shelf.add(Record("run", "first", name="kept"), megabytes(5))
    with pytest.raises(Problem, match="8 MB of storage"):
        shelf.add(Record("run", "first"), megabytes(5))
    assert shelf.find(owner="first") == [kept]
    assert shelf.add(Record("run", "second"), megabytes(5)).size == kept.size


def test_a_full_disk_is_a_clear_error_and_loses_nothing(shelf):
    kept = shelf.add(Record("run", "owner"), megabytes(1))
    with shelf.transaction() as db:
        db.execute("PRAGMA max_page_count = 1000")  # SQLite then fails as it does on a full disk
    with pytest.raises(Problem, match="disk is full"):
        shelf.add(Record("run", "owner"), megabytes(9))
    assert (shelf.find(owner="owner"), len(shelf.read(kept.id, "body"))) == ([kept], 2**20)


def test_expired_documents_go_unless_they_are_needed(shelf):
    table = shelf.put(Record("table", "owner"))
    run = shelf.put(Record("run", "owner", needs=table.id))
    shelf.put(Record("run", "owner", expires=1))
    shelf.delete(table.id)
    assert [(record.id, bool(record.listed)) for record in shelf.find(owner="owner")] == [
        (run.id, True),
        (table.id, False),
    ]
    shelf.delete(run.id)
    assert shelf.find(owner="owner") == []


def test_a_newer_or_unusable_database_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "glassnet.db")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(Problem, match="newer Glassnet"):
        Shelf(tmp_path)
    with pytest.raises(Problem, match="--data-dir"):
        Shelf(tmp_path / "glassnet.db")


def test_named_work_is_flushed_while_another_connection_reads(shelf, tmp_path, monkeypatch):
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.append(os.fstat(descriptor).st_ino))
    shelf.add(Record("run", "owner", name="first"), megabytes(1))
    assert flushed == []  # the checkpoint did it
    with closing(Shelf(tmp_path)) as other, other.transaction(write=False):
        other.find(owner="owner")
        shelf.add(Record("run", "owner", name="second"), megabytes(1))
    assert flushed == [(tmp_path / "glassnet.db-wal").stat().st_ino]


def test_macos_is_asked_for_a_full_flush(shelf, tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda file, command: asked.append(command))
    flush_file(tmp_path / "glassnet.db-wal")
    with shelf.transaction(write=False) as db:
        assert (asked, db.execute("PRAGMA fullfsync").fetchone()[0]) == ([51], 1)


def test_deleting_gives_the_space_back(shelf, tmp_path):
    large = shelf.add(Record("run", "owner"), megabytes(9))
    kept = shelf.add(Record("run", "owner"), in_parts("body", b"kept" * 2**18))
    shelf.delete(large.id)
    assert (tmp_path / "glassnet.db").stat().st_size < 1.2 * 2**20
    assert shelf.read(kept.id, "body") == b"kept" * 2**18
