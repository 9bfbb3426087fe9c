CREATE TABLE games (
    code TEXT PRIMARY KEY,
    game TEXT NOT NULL  -- JSON: everything but the cards
);
CREATE TABLE deals (
    code TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    dealer INTEGER NOT NULL,
    hands TEXT NOT NULL,  -- hand text, a seat after another, parted by spaces
    moves BLOB NOT NULL,  -- a move number in each byte
    PRIMARY KEY (code, number)
) WITHOUT ROWID;
CREATE TABLE receipts (
    code TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    receipt BLOB NOT NULL,  -- of a command that has been carried out
    PRIMARY KEY (code, receipt)
) WITHOUT ROWID;
CREATE TABLE listings (
    position INTEGER PRIMARY KEY,  -- higher is more recent
    code TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    player TEXT NOT NULL,
    finished INTEGER NOT NULL,
    listing TEXT NOT NULL  -- JSON: a line of the player's home page
);
CREATE INDEX listings_by_player ON listings (player, finished, position);
CREATE INDEX listings_by_code ON listings (code);
CREATE TABLE pads (
    position INTEGER PRIMARY KEY,  -- higher is more recent
    code TEXT NOT NULL UNIQUE,
    owner TEXT NOT NULL,
    version INTEGER NOT NULL,
    listing TEXT NOT NULL,  -- JSON: a line of the owner's home page
    pad TEXT NOT NULL  -- JSON: the terms and the deals
);
CREATE INDEX pads_by_owner ON pads (owner, position);
CREATE TABLE pad_receipts (
    receipt BLOB PRIMARY KEY,  -- of a form that has been carried out
    code TEXT NOT NULL REFERENCES pads (code) ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX pad_receipts_by_code ON pad_receipts (code);
CREATE TABLE sent_deals (
    position INTEGER PRIMARY KEY,  -- higher is more recent
    code TEXT NOT NULL UNIQUE,
    sender TEXT NOT NULL,
    cards BLOB NOT NULL,  -- a digest, by which the same deal sent again is known
    deal TEXT NOT NULL,  -- JSON
    UNIQUE (sender, cards)
);
CREATE INDEX sent_deals_by_sender ON sent_deals (sender, position);
CREATE TABLE attempts (
    number INTEGER PRIMARY KEY,
    sent TEXT NOT NULL REFERENCES sent_deals (code) ON DELETE CASCADE,
    player TEXT NOT NULL,
    name TEXT NOT NULL,
    game TEXT NOT NULL,  -- the code of its table, which may have been removed
    moves BLOB,  -- once it is finished
    UNIQUE (sent, player)
);
CREATE INDEX attempts_by_deal ON attempts (sent, number);
