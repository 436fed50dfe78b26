import fcntl
import os
import sqlite3
import sys
from contextlib import closing

import pytest

from glassnet.limits import LIMITS
from glassnet.messages import Problem
from glassnet.store.disk import flush_file
from glassnet.store.documents import DocumentStore, Record, in_parts


@pytest.fixture
def documents(tmp_path):
    with closing(DocumentStore(tmp_path)) as opened:
        yield opened


def megabytes(count):
    return in_parts("body", bytes(count * 2**20))


def test_a_quota_refuses_new_work_and_spares_old_work_and_other_owners(documents, monkeypatch):
    monkeypatch.setattr(LIMITS, "max_owner_bytes", 8 * 2**20)
    kept = documents.add(Record("run", "first", name="kept"), megabytes(5))
    with pytest.raises(Problem, match="8 MB of storage"):
        documents.add(Record("run", "first"), megabytes(5))
    assert documents.find(owner="first") == [kept]
    assert documents.add(Record("run", "second"), megabytes(5)).size == kept.size


def test_a_full_disk_is_a_clear_error_and_loses_nothing(documents):
    kept = documents.add(Record("run", "owner"), megabytes(1))
    with documents.transaction() as db:
        db.execute("PRAGMA max_page_count = 1000")  # SQLite then fails as it does on a full disk
    with pytest.raises(Problem, match="disk is full"):
        documents.add(Record("run", "owner"), megabytes(9))
    assert (documents.find(owner="owner"), len(documents.read(kept.id, "body"))) == ([kept], 2**20)


def test_expired_documents_go_unless_they_are_needed(documents):
    table = documents.put(Record("table", "owner"))
    run = documents.put(Record("run", "owner", needs=table.id))
    documents.put(Record("run", "owner", expires=1))
    documents.delete(table.id)
    assert [(record.id, bool(record.listed)) for record in documents.find(owner="owner")] == [
        (run.id, True),
        (table.id, False),
    ]
    documents.delete(run.id)
    assert documents.find(owner="owner") == []


def test_a_newer_or_unusable_database_is_refused(tmp_path):
    with closing(sqlite3.connect(tmp_path / "glassnet.db")) as db:
        db.execute("PRAGMA user_version = 99")
    with pytest.raises(Problem, match="newer Glassnet"):
        DocumentStore(tmp_path)
    with pytest.raises(Problem, match="--data-dir"):
        DocumentStore(tmp_path / "glassnet.db")


def test_named_work_is_flushed_while_another_connection_reads(documents, tmp_path, monkeypatch):
    flushed = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: flushed.append(os.fstat(descriptor).st_ino))
    documents.add(Record("run", "owner", name="first"), megabytes(1))
    assert flushed == []  # the checkpoint did it
    with closing(DocumentStore(tmp_path)) as other, other.transaction(write=False):
        other.find(owner="owner")
        documents.add(Record("run", "owner", name="second"), megabytes(1))
    assert flushed == [(tmp_path / "glassnet.db-wal").stat().st_ino]


def test_macos_is_asked_for_a_full_flush(documents, tmp_path, monkeypatch):
    asked = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr(fcntl, "fcntl", lambda file, command: asked.append(command))
    flush_file(tmp_path / "glassnet.db-wal")
    with documents.transaction(write=False) as db:
        assert (asked, db.execute("PRAGMA fullfsync").fetchone()[0]) == ([51], 1)


def test_deleting_gives_the_space_back(documents, tmp_path):
    large = documents.add(Record("run", "owner"), megabytes(9))
    kept = documents.add(Record("run", "owner"), in_parts("body", b"kept" * 2**18))
    documents.delete(large.id)
    assert (tmp_path / "glassnet.db").stat().st_size < 1.2 * 2**20
    assert documents.read(kept.id, "body") == b"kept" * 2**18
