-- What people and channels chose. A `scope` is 'channel' or 'person'.
CREATE TABLE settings (
    platform TEXT NOT NULL,
    scope TEXT NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (platform, scope, id, name)
) STRICT, WITHOUT ROWID;

-- Things to do only once until `expires_at` (Unix seconds): answering an event that a
-- platform may deliver again, or showing a card for a KEP that keeps being mentioned.
CREATE TABLE claims (key TEXT PRIMARY KEY, expires_at INTEGER NOT NULL) STRICT, WITHOUT ROWID;
CREATE INDEX claims_by_expiry ON claims (expires_at);
