-- Community articles that the operator imported.
CREATE TABLE articles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    minor INTEGER NOT NULL,
    title TEXT NOT NULL,
    url TEXT,
    UNIQUE (minor, title)
) STRICT;

-- The KEPs that an article covers. `name` is what it calls one, or empty.
CREATE TABLE article_keps (
    kep INTEGER NOT NULL,
    article INTEGER NOT NULL REFERENCES articles ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (kep, article, name)
) STRICT, WITHOUT ROWID;
