-- Format version 2. A column called `record` holds JSON, in a form that facts.py or decisions.py gives.
CREATE TABLE IF NOT EXISTS contents (sha256 TEXT PRIMARY KEY, zlib BLOB NOT NULL);
CREATE TABLE setup (id TEXT PRIMARY KEY, record BLOB NOT NULL);

-- Facts and decisions. Their ids come from their content or from chance, so copies never clash.
-- No row is ever changed or deleted.
CREATE TABLE attempts (id TEXT PRIMARY KEY, record BLOB NOT NULL);
CREATE TABLE downloads (id TEXT PRIMARY KEY, record BLOB NOT NULL);
CREATE TABLE rosters (id TEXT PRIMARY KEY, record BLOB NOT NULL);
CREATE TABLE decisions (id TEXT PRIMARY KEY, record BLOB NOT NULL);
CREATE TABLE written (record BLOB NOT NULL);

-- Raw results. `checks` tells which checks, seed and limits gave them.
CREATE TABLE results (job TEXT PRIMARY KEY, checks TEXT NOT NULL, record BLOB NOT NULL);
CREATE TABLE exercises (job TEXT PRIMARY KEY, record BLOB NOT NULL);

-- What is slow to make from the above, and which files were written.
CREATE TABLE made (name TEXT PRIMARY KEY, inputs TEXT NOT NULL, record BLOB NOT NULL);
