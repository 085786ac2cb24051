-- What each commit replaced, so that the past is the present with these put back.
-- seq counts the bytes of all rows so far. json is deflated, which has its own checksum, or empty for nothing.
CREATE TABLE history (
  seq INTEGER PRIMARY KEY,
  batch INTEGER NOT NULL,
  time INTEGER NOT NULL,
  type TEXT NOT NULL,
  key TEXT NOT NULL,
  json BLOB NOT NULL
);

-- The second from which the history is whole. There is one row at most.
CREATE TABLE history_start (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  time INTEGER NOT NULL
);

-- The present of the objects that come from an API server. Only the history reads them.
CREATE TABLE watched (
  ref TEXT PRIMARY KEY,
  kind TEXT NOT NULL,
  json BLOB NOT NULL
);
