-- A migration that has been released never changes: the database holds its checksum.

CREATE TABLE players (
    id INTEGER PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE
);

-- A board's number is its day, its difficulty from 1 and its players: 2026122521 is normal, alone.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player BIGINT NOT NULL REFERENCES players,
    board BIGINT NOT NULL,
    file_hash TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    -- In seconds since 1970.
    received_at BIGINT NOT NULL,
    is_bot BIGINT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('queued', 'ranked', 'practice', 'refused', 'removed')),
    reason TEXT NOT NULL DEFAULT '',
    -- As the verifier found them. The splits are JSON.
    ticks BIGINT,
    splits TEXT
);
CREATE INDEX runs_by_fingerprint ON runs (fingerprint);
CREATE INDEX runs_by_player ON runs (player, received_at);

CREATE TABLE replays (
    run INTEGER PRIMARY KEY REFERENCES runs,
    file BLOB NOT NULL
);

CREATE TABLE queue (
    run INTEGER PRIMARY KEY REFERENCES runs,
    is_late BIGINT NOT NULL,
    -- In milliseconds since 1970.
    leased_until BIGINT NOT NULL DEFAULT 0,
    failures BIGINT NOT NULL DEFAULT 0
);

-- Each player's best run on each board.
CREATE TABLE entries (
    board BIGINT NOT NULL,
    ticks BIGINT NOT NULL,
    run BIGINT NOT NULL REFERENCES runs,
    player BIGINT NOT NULL REFERENCES players,
    PRIMARY KEY (board, ticks, run),
    UNIQUE (player, board)
) WITHOUT ROWID;

-- How many entries have a time within each second, so that a rank is a short sum.
CREATE TABLE tallies (
    board BIGINT NOT NULL,
    from_ticks BIGINT NOT NULL,
    entries BIGINT NOT NULL,
    PRIMARY KEY (board, from_ticks)
) WITHOUT ROWID;

CREATE TABLE boards (
    board INTEGER PRIMARY KEY,
    entries BIGINT NOT NULL
);
