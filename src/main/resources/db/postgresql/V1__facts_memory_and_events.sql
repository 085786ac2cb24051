-- The tables of a data folder, without checksums. References sort by their bytes, as they do there.
CREATE TABLE objects (
  ref TEXT COLLATE "C" PRIMARY KEY,
  kind TEXT NOT NULL,
  namespace TEXT NOT NULL,
  json BYTEA NOT NULL
);

CREATE TABLE memory (
  type TEXT NOT NULL,
  key TEXT NOT NULL,
  json TEXT NOT NULL,
  PRIMARY KEY (type, key)
);

CREATE TABLE decisions (
  id TEXT PRIMARY KEY,
  json TEXT NOT NULL
);

CREATE TABLE events (
  seq BIGINT PRIMARY KEY,
  time TEXT NOT NULL,
  revision TEXT NOT NULL,
  type TEXT NOT NULL,
  decision TEXT,
  detail TEXT
);

CREATE TABLE last_good (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  json TEXT NOT NULL
);

-- One row.
CREATE TABLE commits (count BIGINT NOT NULL);
INSERT INTO commits VALUES (0);

-- What each of the latest commits has touched, so that the other replicas read only that.
CREATE TABLE changes (
  count BIGINT PRIMARY KEY,
  json TEXT NOT NULL
);
