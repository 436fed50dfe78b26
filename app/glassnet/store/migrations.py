"""The database's versions. Entry n takes it from version n to n + 1. Released entries never change."""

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
    """,
    """
    -- Lesson work lasts as long as the progress that it belongs to.
    UPDATE documents SET expires = NULL WHERE kind = 'run' AND json_extract(details, '$.lesson') IS NOT NULL;
    -- A sweep leaves its defaults open, so it must say which version's defaults it was trained with.
    UPDATE parts SET body = CAST(json_set(CAST(body AS TEXT), '$.experiment.version', 1) AS BLOB)
    WHERE name = 'sweep' AND json_valid(CAST(body AS TEXT));
    -- A table may have several targets.
    UPDATE documents
    SET details = json_set(details, '$.targets', json_array(json_extract(details, '$.target')))
    WHERE kind = 'table';
    """,
]
