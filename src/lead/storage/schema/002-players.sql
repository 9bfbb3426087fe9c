-- Times are in seconds since 1970. No secret is stored, only its hash.
CREATE TABLE players (
    id TEXT PRIMARY KEY,  -- as a rule, the id of their first device
    name TEXT NOT NULL DEFAULT '',
    last_seen REAL NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX players_by_last_seen ON players (last_seen);
-- A row is never deleted, since a cookie without one is the player who has its own id.
CREATE TABLE devices (
    id TEXT PRIMARY KEY,  -- the hash of its cookie
    player TEXT NOT NULL,
    browser TEXT NOT NULL DEFAULT '',
    system TEXT NOT NULL DEFAULT '',
    last_seen REAL NOT NULL DEFAULT 0,
    is_host INTEGER NOT NULL DEFAULT 0,
    invited_at REAL NOT NULL DEFAULT 0,  -- when it came by the host's invitation, even indirectly
    unread_invitation REAL NOT NULL DEFAULT 0  -- when another device did
) WITHOUT ROWID;
CREATE INDEX devices_by_player ON devices (player);
CREATE TABLE sign_in_keys (
    hash TEXT PRIMARY KEY,
    kind TEXT NOT NULL,  -- link, recovery or invitation
    player TEXT NOT NULL,
    maker TEXT NOT NULL,  -- a device
    made_at REAL NOT NULL,
    invited_at REAL NOT NULL  -- passed on from its maker
) WITHOUT ROWID;
CREATE INDEX sign_in_keys_by_player ON sign_in_keys (player);
CREATE INDEX sign_in_keys_by_maker ON sign_in_keys (maker);
-- A device of `player` was `former` until then, and may have seen their hands.
CREATE TABLE former_players (
    player TEXT NOT NULL,
    former TEXT NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (player, former)
) WITHOUT ROWID;
-- A merge, or with no heir a deletion, that has yet to reach all that the player owned.
CREATE TABLE handovers (
    player TEXT PRIMARY KEY,
    heir TEXT
) WITHOUT ROWID;

CREATE TRIGGER first_device AFTER INSERT ON players
WHEN NOT EXISTS (SELECT 1 FROM devices WHERE player = new.id OR id = new.id) BEGIN
    INSERT INTO devices (id, player, last_seen) VALUES (new.id, new.id, new.last_seen);
END;

-- Whoever owns something is a player, under the first name that they give.
CREATE VIEW listed_players AS
SELECT position, player, coalesce(CASE WHEN json_valid(listing) THEN
    CASE WHEN json_extract(listing, '$.practice') IS NOT 'retry'
    THEN json_extract(listing, printf('$.names[%u]', json_extract(listing, '$.seat'))) END
END, '') AS name, coalesce(CASE WHEN json_valid(listing)
    THEN strftime('%s', json_extract(listing, '$.updated'))
END, 0) + 0 AS last_seen
FROM listings;

-- Format 1 called somebody who gave no name "You".
INSERT INTO players
SELECT player, coalesce(nullif(name, 'You'), ''), last_seen FROM listed_players
WHERE true ORDER BY position
ON CONFLICT (id) DO UPDATE SET
    name = coalesce(nullif(excluded.name, ''), name), last_seen = max(last_seen, excluded.last_seen);
INSERT INTO players
SELECT owner, '', coalesce(CASE WHEN json_valid(listing)
    THEN strftime('%s', json_extract(listing, '$.updated'))
END, 0) + 0 FROM pads WHERE true
ON CONFLICT (id) DO UPDATE SET last_seen = max(last_seen, excluded.last_seen);
INSERT INTO players (id, name)
SELECT player, coalesce(nullif(name, 'You'), '') FROM (
    SELECT player, name FROM attempts UNION ALL
    SELECT sender, CASE WHEN json_valid(deal) THEN json_extract(deal, '$.name') END FROM sent_deals
) WHERE true
ON CONFLICT (id) DO UPDATE SET name = excluded.name WHERE name = '';
UPDATE devices SET last_seen = (SELECT last_seen FROM players WHERE players.id = player);
-- A second try has the names of its match, which must go when their players are deleted.
UPDATE games SET game = json_set(game, '$.seats', (
    SELECT json_group_array(json_set(seat.value, '$.named_after', (
        SELECT json_extract(first.game, printf('$.seats[%u].owner', seat.key)) FROM games AS first
        WHERE first.code = substr(json_extract(games.game, '$.practice.origin'), 4, 6)
        AND json_valid(first.game)
    ))) FROM json_each(games.game, '$.seats') AS seat WHERE seat.type = 'object'
))
WHERE CASE WHEN json_valid(game) THEN json_extract(game, '$.practice.origin') LIKE '/t/%' END;

CREATE TRIGGER player_by_seat AFTER INSERT ON listings
WHEN NOT EXISTS (SELECT 1 FROM players WHERE id = new.player AND name != '') BEGIN
    INSERT INTO players
    SELECT player, name, last_seen FROM listed_players WHERE position = new.position
    ON CONFLICT (id) DO UPDATE SET name = excluded.name;
END;
CREATE TRIGGER player_by_pad AFTER INSERT ON pads BEGIN
    INSERT INTO players VALUES (new.owner, '', strftime('%s')) ON CONFLICT (id) DO NOTHING;
END;
CREATE TRIGGER player_by_sent_deal AFTER INSERT ON sent_deals BEGIN
    INSERT INTO players VALUES (new.sender, '', strftime('%s')) ON CONFLICT (id) DO NOTHING;
END;
CREATE INDEX attempts_by_player ON attempts (player);
