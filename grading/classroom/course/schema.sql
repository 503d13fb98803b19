-- Format version 1. Columns called `record` or `value` hold JSON.
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);

-- What was handed in. No row here is ever deleted.
CREATE TABLE contents (sha256 TEXT PRIMARY KEY, zlib BLOB NOT NULL);
CREATE TABLE downloads (
    id INTEGER PRIMARY KEY, digest TEXT UNIQUE NOT NULL, added_at TEXT NOT NULL,
    lessons TEXT NOT NULL  -- a JSON list of those that most of it answers
);
CREATE TABLE files (
    download INTEGER NOT NULL REFERENCES downloads, path TEXT NOT NULL,
    sha256 TEXT NOT NULL REFERENCES contents, PRIMARY KEY (download, path)
) WITHOUT ROWID;
CREATE TABLE attempts (
    id INTEGER PRIMARY KEY, identity TEXT UNIQUE NOT NULL, lesson TEXT NOT NULL,
    download INTEGER NOT NULL REFERENCES downloads, name INTEGER NOT NULL REFERENCES names,
    members TEXT NOT NULL DEFAULT '[]',  -- a JSON list of names, if `name` is a group's
    record TEXT NOT NULL
);
CREATE INDEX attempts_by_lesson ON attempts (lesson, name);

-- Each way in which a download or a roster names somebody. Linked names are one student.
CREATE TABLE names (
    id INTEGER PRIMARY KEY, identity TEXT UNIQUE NOT NULL, student TEXT NOT NULL,
    name TEXT NOT NULL, lms TEXT NOT NULL, lms_id TEXT NOT NULL,
    ids TEXT NOT NULL,  -- a line for each
    listed INTEGER NOT NULL
);
CREATE TABLE links (
    name INTEGER NOT NULL REFERENCES names, other INTEGER NOT NULL REFERENCES names,
    sure INTEGER NOT NULL, UNIQUE (name, other, sure)
);

-- Raw results. `checks` tells which checks, seed and limits gave them.
CREATE TABLE results (
    attempt INTEGER PRIMARY KEY REFERENCES attempts, checks TEXT NOT NULL, digest TEXT NOT NULL,
    record TEXT NOT NULL
);
CREATE TABLE exercises (attempt INTEGER PRIMARY KEY REFERENCES attempts, record TEXT NOT NULL);

-- What staff added. `version` is the id in `history` that made the value; NULL is no mark.
CREATE TABLE marks (
    lesson TEXT NOT NULL, kind TEXT NOT NULL, part TEXT NOT NULL, subject INTEGER NOT NULL,
    value TEXT, version INTEGER NOT NULL, marker TEXT NOT NULL,
    PRIMARY KEY (lesson, kind, part, subject)
) WITHOUT ROWID;
CREATE TABLE history (
    id INTEGER PRIMARY KEY, made_at TEXT NOT NULL, marker TEXT NOT NULL, page TEXT NOT NULL,
    record TEXT NOT NULL,  -- each mark that changed, before and after
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX history_by_marker ON history (marker, undone);

-- All below is made from the above, and kept only for speed.
CREATE TABLE made (name TEXT PRIMARY KEY, inputs TEXT NOT NULL, value TEXT NOT NULL);
CREATE TABLE answers (
    lesson TEXT NOT NULL, question TEXT NOT NULL, likeness TEXT NOT NULL, attempt INTEGER NOT NULL,
    students TEXT NOT NULL, text TEXT NOT NULL, PRIMARY KEY (lesson, question, attempt)
);
CREATE INDEX answers_in_order ON answers (lesson, question, likeness, attempt);
CREATE TABLE reviews (
    attempt INTEGER PRIMARY KEY, lesson TEXT NOT NULL, students TEXT NOT NULL,
    causes TEXT NOT NULL, record TEXT NOT NULL
);
CREATE INDEX reviews_by_lesson ON reviews (lesson);
