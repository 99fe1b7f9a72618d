-- The grid: one row per line, from top to bottom.
-- Spark's ordered string aggregate is LISTAGG.
SELECT
    LISTAGG(REPEAT('.', CAST(blanks AS INTEGER)) || mark)
    WITHIN GROUP (ORDER BY x) AS line
FROM strokes
GROUP BY y
ORDER BY y;
