-- The catalog_* tables are derived: each load of the catalog empties and refills them.
-- Nothing that a user made may live in them or refer to them.
-- A `body` is a domain type as JSON; the other columns are what it is looked up by.

PRAGMA application_id = 1801809968;

CREATE TABLE catalog_edition (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    -- Rises with each load, so that readers know when what they remember is stale.
    revision INTEGER NOT NULL,
    -- Identifies the build that derived these tables.
    fingerprint TEXT NOT NULL,
    as_of TEXT NOT NULL,
    documents INTEGER NOT NULL
) STRICT;

CREATE TABLE catalog_keps (
    key TEXT PRIMARY KEY,
    number INTEGER NOT NULL,
    other_number INTEGER,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX catalog_keps_by_number ON catalog_keps (number);
CREATE INDEX catalog_keps_by_other_number ON catalog_keps (other_number);

-- The releases that any source ties a KEP to.
CREATE TABLE catalog_kep_releases (
    minor INTEGER NOT NULL,
    key TEXT NOT NULL,
    PRIMARY KEY (minor, key)
) STRICT, WITHOUT ROWID;

CREATE TABLE catalog_gates (name TEXT PRIMARY KEY COLLATE NOCASE, body TEXT NOT NULL) STRICT;

CREATE TABLE catalog_releases (minor INTEGER PRIMARY KEY, body TEXT NOT NULL) STRICT;

CREATE TABLE catalog_apis (body TEXT NOT NULL) STRICT;

CREATE TABLE catalog_notes (id INTEGER PRIMARY KEY, minor INTEGER NOT NULL, body TEXT NOT NULL) STRICT;
CREATE INDEX catalog_notes_by_minor ON catalog_notes (minor);

CREATE TABLE catalog_support (provider TEXT NOT NULL, body TEXT NOT NULL) STRICT;

CREATE TABLE catalog_calendar (body TEXT NOT NULL) STRICT;

-- The engine tokenizes text itself, so FTS5 only has to split at spaces.
CREATE VIRTUAL TABLE catalog_search USING fts5 (
    subject UNINDEXED, names, terms, summary, tokenize = 'ascii'
);

CREATE TABLE catalog_vocabulary (
    token TEXT PRIMARY KEY,
    documents INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE catalog_glossary (phrase TEXT PRIMARY KEY, concept TEXT NOT NULL) STRICT, WITHOUT ROWID;
