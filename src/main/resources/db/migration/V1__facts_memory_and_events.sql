-- Each object whole, as JSON, so that a later release can read fields that this one ignores.
CREATE TABLE objects (
  ref TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  namespace TEXT NOT NULL,
  json BLOB NOT NULL
);

-- Added and removed taints, first-seen times and places taken under caps.
CREATE TABLE memory (
  type TEXT NOT NULL,
  key TEXT NOT NULL,
  json TEXT NOT NULL,
  PRIMARY KEY (type, key)
) WITHOUT ROWID;

-- The decisions as the event log last described them.
CREATE TABLE decisions (
  id TEXT PRIMARY KEY,
  json TEXT NOT NULL
) WITHOUT ROWID;

CREATE TABLE events (
  seq INTEGER PRIMARY KEY,
  time TEXT NOT NULL,
  revision TEXT NOT NULL,
  type TEXT NOT NULL,
  decision TEXT,
  detail TEXT
);

-- The author's rule and policy files of the last good revision. There is one row at most.
CREATE TABLE last_good (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  json TEXT NOT NULL
);
