-- Part 2: the letters from left to right.
-- Spark's ordered string aggregate is LISTAGG.
SELECT
    LISTAGG(REPEAT(' ', CAST(blanks AS INTEGER)) || letter)
    WITHIN GROUP (ORDER BY x, letter) AS message
FROM letters;
