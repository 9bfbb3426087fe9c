ALTER TABLE pads ADD COLUMN finished INTEGER NOT NULL DEFAULT 0;
-- The pad that this one was started from, by playing again or as a copy.
ALTER TABLE pads ADD COLUMN follows TEXT REFERENCES pads (code) ON DELETE SET NULL;
DROP INDEX pads_by_owner;
CREATE INDEX pads_by_owner ON pads (owner, finished, position);
CREATE INDEX pads_by_forerunner ON pads (follows, position, owner);

UPDATE pads SET
    finished = json_extract(listing, '$.winner') IS NOT NULL,
    listing = json_set(json_remove(listing, '$.variant', '$.target'), '$.rules', json_object(
        'players', json_array_length(listing, '$.names'),
        'variant', json_extract(listing, '$.variant'),
        'target', json_extract(listing, '$.target')
    ))
WHERE json_valid(listing);

UPDATE pads SET
    pad = json_set(json_remove(pad, '$.terms.variant', '$.terms.target'), '$.terms.rules', json_object(
        'players', json_array_length(pad, '$.terms.names'),
        'variant', json_extract(pad, '$.terms.variant'),
        'target', json_extract(pad, '$.terms.target')
    ))
WHERE json_valid(pad);
