-- Compare the submitted letters with :expected_letters. Neither contains spaces. Reads
-- attempts. Returns the first four columns of outcomes.sql.

-- One row per position. Past the end of the shorter text, its letter is NULL.
WITH letter_pairs AS (
    SELECT
        attempt_id, step,
        UNNEST(STRING_SPLIT(letters, '')) AS actual,
        UNNEST(STRING_SPLIT(GETVARIABLE('expected_letters'), '')) AS expected,
        UNNEST(GENERATE_SERIES(1, LENGTH(letters))) AS letter_number
    FROM attempts
    WHERE kind = 'letters'
)

SELECT
    attempt_id, 2 AS part, step,
    CONCAT_WS(
        ', and ',
        IF(COUNT(actual) < COUNT(expected), 'are too few', NULL),
        IF(COUNT(actual) > COUNT(expected), 'are too many', NULL),
        IF(COUNT_IF(actual != expected) > 1, 'differ at positions ', 'differ at position ')
        || STRING_AGG(IF(actual != expected, letter_number, NULL), ', ' ORDER BY letter_number)
    ) AS fault
FROM letter_pairs
GROUP BY attempt_id, step;
