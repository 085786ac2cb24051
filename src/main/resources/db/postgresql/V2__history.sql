-- As in a data folder.
CREATE TABLE history (
  seq BIGINT PRIMARY KEY,
  batch BIGINT NOT NULL,
  time BIGINT NOT NULL,
  type TEXT NOT NULL,
  key TEXT NOT NULL,
  json BYTEA NOT NULL
);

CREATE TABLE history_start (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  time BIGINT NOT NULL
);

CREATE TABLE watched (
  ref TEXT COLLATE "C" PRIMARY KEY,
  kind TEXT NOT NULL,
  json BYTEA NOT NULL
);
