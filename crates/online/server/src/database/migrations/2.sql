-- From here on, only SQL that PostgreSQL runs too. Times are milliseconds since 1970.

-- One row. The id names the cookie, since browsers share cookies among a host's ports.
CREATE TABLE server (
    id TEXT NOT NULL,
    started BIGINT NOT NULL
);

-- A deleted player keeps an id and nothing else, so that results need no change.
CREATE TABLE players (
    id BIGINT PRIMARY KEY,
    name TEXT,
    portrait BIGINT,
    joined BIGINT NOT NULL,
    -- Until when they may not rename themselves.
    name_fixed_until BIGINT NOT NULL DEFAULT 0,
    phrase_hash TEXT UNIQUE,
    phrase_device BIGINT,
    code_hash TEXT UNIQUE,
    code_until BIGINT,
    banned BOOLEAN NOT NULL DEFAULT FALSE,
    -- Raised above every other player's by a change that their tables must hear of.
    revision BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX players_by_revision ON players (revision);

CREATE TABLE devices (
    id BIGINT PRIMARY KEY,
    player BIGINT NOT NULL REFERENCES players,
    token_hash TEXT NOT NULL UNIQUE,
    label TEXT NOT NULL,
    added BIGINT NOT NULL,
    seen BIGINT NOT NULL
);
CREATE INDEX devices_by_player ON devices (player);

CREATE TABLE blocks (
    player BIGINT NOT NULL REFERENCES players,
    other BIGINT NOT NULL REFERENCES players,
    PRIMARY KEY (player, other)
);
CREATE INDEX blocks_by_other ON blocks (other);

CREATE TABLE offences (
    player BIGINT NOT NULL,
    made BIGINT NOT NULL,
    wait_until BIGINT NOT NULL,
    PRIMARY KEY (player, made)
);

CREATE TABLE reports (
    id BIGINT PRIMARY KEY,
    made BIGINT NOT NULL,
    reporter BIGINT NOT NULL REFERENCES players,
    accused BIGINT NOT NULL REFERENCES players,
    accused_name TEXT NOT NULL,
    reason TEXT NOT NULL,
    -- Both are empty for a report made before the deal.
    match_id TEXT NOT NULL,
    record TEXT NOT NULL,
    closed BOOLEAN NOT NULL DEFAULT FALSE,
    UNIQUE (reporter, accused, match_id, reason)
);

-- This and `parts` are only ever added to.
CREATE TABLE results (
    id TEXT PRIMARY KEY,
    game TEXT,
    rated BOOLEAN NOT NULL,
    rules TEXT NOT NULL,
    record TEXT NOT NULL
);

CREATE TABLE parts (
    result TEXT NOT NULL REFERENCES results,
    seat BIGINT NOT NULL,
    first_hand BIGINT NOT NULL,
    end_hand BIGINT NOT NULL,
    player BIGINT NOT NULL,
    ended BIGINT NOT NULL,
    side BIGINT NOT NULL,
    fate TEXT NOT NULL,
    score BIGINT NOT NULL,
    rival_score BIGINT NOT NULL,
    -- What it did to the player's ratings, as JSON, and the rating shown before and after.
    change TEXT,
    rating_before BIGINT,
    rating_after BIGINT,
    PRIMARY KEY (result, seat, first_hand)
);
CREATE INDEX parts_by_player ON parts (player, ended);

-- This and `rivals` are running sums of the changes in `parts`.
CREATE TABLE ratings (
    player BIGINT NOT NULL,
    game TEXT NOT NULL,
    mean DOUBLE PRECISION NOT NULL,
    spread DOUBLE PRECISION NOT NULL,
    matches BIGINT NOT NULL,
    people_mean DOUBLE PRECISION NOT NULL,
    people_spread DOUBLE PRECISION NOT NULL,
    people_matches BIGINT NOT NULL,
    opponents BIGINT NOT NULL,
    -- NULL until the player has a place on the leaderboard.
    score BIGINT,
    PRIMARY KEY (player, game)
);
CREATE INDEX ratings_by_score ON ratings (game, score);

CREATE TABLE rivals (
    player BIGINT NOT NULL,
    game TEXT NOT NULL,
    opponent BIGINT NOT NULL,
    points DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player, game, opponent)
);
