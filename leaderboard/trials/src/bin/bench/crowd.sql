-- 100,000 players, all on the board of 2026-12-25, normal, alone; and 90 earlier boards of 10,000 each.
BEGIN;

INSERT INTO players (id, token_hash, name, name_key, search_key)
WITH RECURSIVE numbers (n) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < 100000)
SELECT n, 'hash' || n, 'player' || n, 'player' || n, 'player' || n FROM numbers;

INSERT INTO runs (id, player, board, file_hash, fingerprint, received_at, is_bot, state, ticks, splits)
WITH RECURSIVE numbers (n) AS (SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < 999999)
SELECT n + 1, n % 100000 + 1,
    CASE WHEN n >= 900000 THEN 2026122521 ELSE 2026110111 + n / 30000 * 100 + n / 10000 % 3 * 10 END,
    'file' || n, 'inputs' || n, 1790000000 + n, 0, 'ranked',
    18000 + (n % 100000 + 1) * 7919 % 9001 + (n % 100000 + 1) * 104729 % 8999,
    '[{"name":"Start","ticks":300},{"name":"Course","ticks":4000},{"name":"Fight","ticks":7000},'
        || '{"name":"Puzzle","ticks":11000},{"name":"Fight","ticks":14000},{"name":"Boss","ticks":18000}]'
FROM numbers;

COMMIT;
