-- By default MySQL cuts the result of GROUP_CONCAT at 1,024 bytes.
SET group_concat_max_len = 2000;

-- The grid: one row per line, from top to bottom.
-- MySQL's ordered string aggregate is GROUP_CONCAT.
SELECT GROUP_CONCAT(REPEAT('.', blanks), mark ORDER BY x SEPARATOR '') AS line
FROM strokes
GROUP BY y
ORDER BY y
-- Without a limit of its own, safe-updates mode cuts the grid at 1,000 lines.
LIMIT 2000;
