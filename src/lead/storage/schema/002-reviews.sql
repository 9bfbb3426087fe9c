-- A sent deal holds its rules whole. Its hands are parted by spaces, so they give the players.
UPDATE sent_deals SET deal = json_remove(
    json_set(deal, '$.rules', json_object(
        'players', 1 + length(json_extract(deal, '$.hands'))
            - length(replace(json_extract(deal, '$.hands'), ' ', '')),
        'variant', json_extract(deal, '$.variant'),
        'target', 30
    )),
    '$.variant'
) WHERE json_valid(deal);
-- "You" is no name.
UPDATE sent_deals SET deal = json_set(deal, '$.name', '')
WHERE CASE WHEN json_valid(deal) THEN lower(json_extract(deal, '$.name')) = 'you' END;
UPDATE attempts SET name = '' WHERE lower(name) = 'you';
