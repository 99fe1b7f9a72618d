-- Part 2: the letters from left to right.
-- SQLite has no REPEAT, so it replaces the bytes of an empty blob. Before 3.44 it has no
-- ORDER BY in an aggregate either.
WITH sorted_letters AS (SELECT blanks, letter FROM letters ORDER BY x, letter)

SELECT GROUP_CONCAT(REPLACE(HEX(ZEROBLOB(blanks)), '00', ' ') || letter, '') AS message
FROM sorted_letters;
