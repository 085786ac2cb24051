-- The last commit of each writer. A replica looks here for the last commit that it has seen.
CREATE TABLE writers (
  id TEXT PRIMARY KEY,
  count BIGINT NOT NULL UNIQUE
);
