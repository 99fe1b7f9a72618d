-- The grid: one row per line, from top to bottom.
SELECT
    STRING_AGG(REPEAT('.', CAST(blanks AS INTEGER)) || mark, '' ORDER BY x) AS line
FROM strokes
GROUP BY y
ORDER BY y;
