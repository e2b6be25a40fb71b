-- Each `state` is JSON, and each `revision` goes up with every change to it.

-- An event that stands alone has a club with no name.
CREATE TABLE clubs (
    link TEXT PRIMARY KEY,
    name TEXT,
    state TEXT NOT NULL,
    revision BIGINT NOT NULL,
    -- Raised by a change to any of its events too.
    keep_until BIGINT NOT NULL
);
CREATE INDEX clubs_by_age ON clubs (keep_until);

CREATE TABLE events (
    link TEXT PRIMARY KEY,
    club TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
    name TEXT NOT NULL,
    created BIGINT NOT NULL,
    code TEXT NOT NULL UNIQUE,
    state TEXT NOT NULL,
    revision BIGINT NOT NULL,
    -- Whether any of its tables is to play on screens.
    on_screens BOOLEAN NOT NULL
);
CREATE INDEX events_by_club ON events (club, created);

-- The hands played of the same deals, which nobody is given until their event closes.
CREATE TABLE deals (
    event TEXT NOT NULL REFERENCES events ON DELETE CASCADE,
    event_table BIGINT NOT NULL,
    record TEXT NOT NULL,
    PRIMARY KEY (event, event_table)
);

-- The links that a player has shown that they have: to the club, or to one of its events.
CREATE TABLE visits (
    player BIGINT NOT NULL,
    club TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
    link TEXT NOT NULL,
    PRIMARY KEY (player, link)
);
CREATE INDEX visits_by_club ON visits (club);

CREATE TABLE pads (
    link TEXT PRIMARY KEY,
    record TEXT NOT NULL,
    version BIGINT NOT NULL,
    keep_until BIGINT NOT NULL
);
CREATE INDEX pads_by_age ON pads (keep_until);
