"""The database's tables. Its format version is the number of these steps that it has had.

To change the format, append a step. A step that has been released is never edited.
"""

STEPS = (
    """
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
    """,
)
