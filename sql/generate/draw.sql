-- Draw the message, and choose the folds. Parameters: :text, :folds and :seed. Reads glyphs and
-- ruler. Writes unfolded, folds, the macro seeded_hash and :step. Returns the number of dots.

-- A non-negative hash of :seed, purpose and n, which is the same in every thread and run.
CREATE MACRO seeded_hash(purpose, n) AS
CAST(
    HASH(XOR(MD5_NUMBER_LOWER(GETVARIABLE('seed') || purpose), CAST(n AS UBIGINT))) >> 2
    AS BIGINT
);

-- One row per dot. The ids count from 0, in random order.
CREATE TABLE unfolded AS
WITH message AS (
    SELECT (5 * positions.n + pixels.n % 6)::BIGINT AS x, (pixels.n // 6)::BIGINT AS y
    FROM ruler AS positions
    INNER JOIN glyphs ON letter = SUBSTR(GETVARIABLE('text'), positions.n + 1, 1)
    INNER JOIN ruler AS pixels ON pixels.n < 35 AND SUBSTR(art, pixels.n + 1, 1) = '#'
    WHERE LENGTH(art) = 35 -- The small font.
)

SELECT ROW_NUMBER() OVER (ORDER BY seeded_hash('id', 6 * x + y), x, y) - 1 AS id, x, y
FROM message;

-- Each fold halves the sheet, and the axes alternate. As in a real input, five folds in twelve
-- are along x. A size includes one crease.
INSERT INTO folds (step, axis, crease)
WITH axes (axis, final_size, fold_count) AS (
    VALUES
        ('x', 5 * LENGTH(GETVARIABLE('text')) + 1, GETVARIABLE('folds') * 5 // 12),
        ('y', 7, GETVARIABLE('folds') - GETVARIABLE('folds') * 5 // 12)
)

SELECT
    ROW_NUMBER() OVER (ORDER BY n, axis) AS step,
    axis,
    (final_size::BIGINT << (fold_count - 1 - n)) - 1 AS crease
FROM axes
INNER JOIN ruler ON n < fold_count;

SET VARIABLE step = GETVARIABLE('folds');

SELECT COUNT(*) AS dots FROM unfolded;
