ALTER TABLE deals ADD COLUMN bot_seats BLOB NOT NULL DEFAULT x'';  -- where a bot moved, a seat a byte
-- JSON: the players that it waits for. It takes the rules to tell, so opening a match fills it in.
ALTER TABLE games ADD COLUMN awaited TEXT NOT NULL DEFAULT '[]';
-- When its cards or its listings last changed, in microseconds since 1970.
ALTER TABLE games ADD COLUMN played_at INTEGER NOT NULL DEFAULT 0;

-- Format 1 called a founder who gave no name "You".
CREATE TEMP TABLE nameless AS
SELECT code, seat.key AS seat
FROM games, json_each(CASE WHEN json_valid(game) THEN game ELSE '{}' END, '$.seats') AS seat
WHERE CASE WHEN seat.type = 'object' THEN json_extract(seat.value, '$.name') = 'You'
    AND json_extract(seat.value, '$.owner') = json_extract(game, '$.founder') END;
CREATE INDEX temp.nameless_by_code ON nameless (code);
UPDATE games SET game = (
    SELECT replace(
        json_remove(game, printf('$.seats[%d].name', seat)),
        printf('"seat":%d,"name":"You"', seat),  -- their lines of chat
        printf('"seat":%d,"name":""', seat)
    ) FROM nameless WHERE nameless.code = games.code
) WHERE code IN (SELECT code FROM nameless);
UPDATE listings SET listing = (
    SELECT json_replace(listing, printf('$.names[%d]', seat), '')
    FROM nameless WHERE nameless.code = listings.code
) WHERE code IN (SELECT code FROM nameless) AND json_valid(listing);
DROP TABLE nameless;

UPDATE games SET game = json_set(
    json_remove(game, '$.variant', '$.target'),
    '$.rules', json_object(
        'players', json_array_length(game, '$.seats'),
        'variant', json_extract(game, '$.variant'),
        'target', json_extract(game, '$.target')
    ),
    '$.deal_count', (SELECT coalesce(max(number) + 1, 0) FROM deals WHERE deals.code = games.code)
) WHERE json_valid(game);
UPDATE listings SET listing = json_set(
    json_remove(listing, '$.variant', '$.target'),
    '$.rules', json_object(
        'players', json_array_length(listing, '$.names'),
        'variant', json_extract(listing, '$.variant'),
        'target', json_extract(listing, '$.target')
    ),
    -- A deal that is played again wins no match.
    '$.winner', CASE WHEN json_extract(listing, '$.practice') IS NULL
        THEN json_extract(listing, '$.winner') END,
    '$.compared', json(CASE WHEN code IN (SELECT game FROM attempts) THEN 'true' ELSE 'false' END)
) WHERE json_valid(listing);
