-- By default MySQL cuts the result of GROUP_CONCAT at 1,024 bytes.
SET group_concat_max_len = 1073741824;

-- Part 2: the letters from left to right.
-- MySQL's ordered string aggregate is GROUP_CONCAT.
SELECT
    GROUP_CONCAT(REPEAT(' ', blanks), letter ORDER BY x, letter SEPARATOR '') AS message
FROM letters;
