CREATE TABLE rooms (
    id INTEGER PRIMARY KEY,
    state TEXT NOT NULL
) STRICT;

-- An action rewrites one row here and nothing else.
CREATE TABLE hands (
    room INTEGER NOT NULL REFERENCES rooms ON DELETE CASCADE,
    number INTEGER NOT NULL,
    hand TEXT NOT NULL,
    PRIMARY KEY (room, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE last_matches (
    room INTEGER PRIMARY KEY REFERENCES rooms ON DELETE CASCADE,
    last_match TEXT NOT NULL
) STRICT;
