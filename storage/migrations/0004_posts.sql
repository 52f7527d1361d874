-- Times are Unix seconds.
CREATE TABLE subscriptions (
    platform TEXT NOT NULL,
    channel TEXT NOT NULL,
    -- The day, time, time zone, language and SIGs, as JSON.
    terms TEXT NOT NULL,
    due_at INTEGER NOT NULL,
    -- Where the next summary starts, as a time to show and as the last change already told.
    covered_until INTEGER NOT NULL,
    last_change INTEGER NOT NULL,
    PRIMARY KEY (platform, channel)
) STRICT, WITHOUT ROWID;
CREATE INDEX subscriptions_by_due ON subscriptions (platform, due_at);

CREATE TABLE watches (
    platform TEXT NOT NULL,
    channel TEXT NOT NULL,
    kep INTEGER NOT NULL,
    lang TEXT NOT NULL,
    PRIMARY KEY (platform, channel, kep)
) STRICT, WITHOUT ROWID;
CREATE INDEX watches_by_kep ON watches (kep);

-- Channels that refuse posts. Their subscriptions and watches are kept, and rest.
CREATE TABLE suspensions (
    platform TEXT NOT NULL,
    channel TEXT NOT NULL,
    cause TEXT NOT NULL,
    PRIMARY KEY (platform, channel)
) STRICT, WITHOUT ROWID;

CREATE TABLE outbox (
    platform TEXT NOT NULL,
    channel TEXT NOT NULL,
    -- What the post is for, such as one week's summary. A channel gets each only once.
    occasion TEXT NOT NULL,
    -- What the platform is told, so that the post can be recognised there.
    id TEXT NOT NULL UNIQUE DEFAULT (lower(hex(randomblob(8)))),
    -- Emptied once the post is sent.
    body TEXT NOT NULL,
    state TEXT NOT NULL DEFAULT 'pending' CHECK (state IN ('pending', 'sent', 'abandoned')),
    attempts INTEGER NOT NULL DEFAULT 0,
    -- For a pending post, when to try next. For the others, when it was settled.
    next_at INTEGER NOT NULL DEFAULT 0,
    -- Written before an attempt and cleared only if it certainly posted nothing.
    in_doubt_since INTEGER,
    failure TEXT,
    PRIMARY KEY (platform, channel, occasion)
) STRICT;
CREATE INDEX outbox_by_state ON outbox (state, platform, next_at);
