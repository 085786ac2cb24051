-- SQLite does not notice a changed bit inside a value. checksum() is a function that taintwise adds.
ALTER TABLE objects ADD COLUMN checksum INTEGER;
UPDATE objects SET checksum = checksum(ref, kind, namespace, json);

ALTER TABLE memory ADD COLUMN checksum INTEGER;
UPDATE memory SET checksum = checksum(type, key, json);

ALTER TABLE decisions ADD COLUMN checksum INTEGER;
UPDATE decisions SET checksum = checksum(id, json);

ALTER TABLE events ADD COLUMN checksum INTEGER;
UPDATE events SET checksum = checksum(seq, time, revision, type, decision, detail);

ALTER TABLE last_good ADD COLUMN checksum INTEGER;
UPDATE last_good SET checksum = checksum(id, json);

-- One row. The file commit-count has the same number, so a database that has lost its last commits shows.
CREATE TABLE commits (
  count INTEGER NOT NULL,
  checksum INTEGER
);
INSERT INTO commits VALUES (0, checksum(0));
