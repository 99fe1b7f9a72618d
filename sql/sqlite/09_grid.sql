-- The grid: one row per line, from top to bottom.
-- SQLite has no REPEAT, so it replaces the bytes of an empty blob. Before 3.44 it has no
-- ORDER BY in an aggregate either.
WITH sorted_strokes AS (SELECT y, blanks, mark FROM strokes ORDER BY y, x)

SELECT GROUP_CONCAT(REPLACE(HEX(ZEROBLOB(blanks)), '00', '.') || mark, '') AS line
FROM sorted_strokes
GROUP BY y
ORDER BY y;
