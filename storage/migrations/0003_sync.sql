-- What `sync` last made of each upstream repository. Times are Unix seconds.
CREATE TABLE sources (
    repository TEXT PRIMARY KEY,
    attempted_at INTEGER NOT NULL,
    -- Why the last attempt failed, if it did.
    failure TEXT,
    -- The rest describes the last attempt that succeeded.
    refreshed_at INTEGER,
    -- The commit and the build that read it. NULL for a folder.
    revision TEXT,
    -- The date of the catalog that was bundled with that build.
    bundled_as_of TEXT
) STRICT;

-- The last good records of each repository, in the format of data/catalog.
CREATE TABLE source_files (name TEXT PRIMARY KEY, repository TEXT NOT NULL, text TEXT NOT NULL) STRICT;

CREATE TABLE changes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at INTEGER NOT NULL,
    -- Whether watchers and subscribers have had their posts about it queued.
    is_announced INTEGER NOT NULL DEFAULT 0,
    body TEXT NOT NULL
) STRICT;
CREATE INDEX changes_by_time ON changes (at);
CREATE INDEX changes_to_announce ON changes (id) WHERE NOT is_announced;
