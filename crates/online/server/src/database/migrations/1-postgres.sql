-- 1.sql as PostgreSQL takes it, and then what only several processes need.

CREATE TABLE migrations (version BIGINT PRIMARY KEY);

CREATE TABLE rooms (
    id BIGINT PRIMARY KEY,
    state TEXT NOT NULL
);

-- An action rewrites one row here. Room on the page spares the index.
CREATE TABLE hands (
    room BIGINT NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number BIGINT NOT NULL,
    hand TEXT NOT NULL,
    PRIMARY KEY (room, number)
) WITH (fillfactor = 70);

CREATE TABLE last_matches (
    room BIGINT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    last_match TEXT NOT NULL
);

-- A row is a lease. A process that has lost one takes another, with a new id.
CREATE TABLE processes (
    id BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    edition TEXT NOT NULL,
    -- Where the others reach it, and what they must say.
    address TEXT NOT NULL,
    secret TEXT NOT NULL,
    renewed TIMESTAMPTZ NOT NULL DEFAULT clock_timestamp(),
    -- Its part of the lobby, as JSON.
    overview TEXT
);

-- Who owns each room, and what it is found by.
CREATE TABLE directory (
    room BIGINT PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    owner BIGINT REFERENCES processes ON DELETE SET NULL,
    made TIMESTAMPTZ NOT NULL DEFAULT clock_timestamp(),
    -- Hashes.
    links TEXT[] NOT NULL,
    players BIGINT[] NOT NULL,
    -- Those of them whom Quick play leads back here.
    engaged BIGINT[] NOT NULL,
    -- JSON, or NULL if its players are no longer shown it.
    listing TEXT
);
CREATE INDEX directory_by_owner ON directory (owner);
CREATE INDEX directory_by_link ON directory USING gin (links) WITH (fastupdate = off);
CREATE INDEX directory_by_player ON directory USING gin (players) WITH (fastupdate = off);
