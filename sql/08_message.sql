-- Part 2: the letters from left to right. It is the answer only if it holds no '?',
-- and it is NULL if no letter was read.
SELECT
    STRING_AGG(
        REPEAT(' ', CAST(blanks AS INTEGER)) || letter, '' ORDER BY x, letter
    ) AS message
FROM letters;
