-- Undo the fold :step, and decrement :step. Run this once per fold, after draw.sql.
-- Parameter: :dots, the final number of dots. Reads folds. Rewrites unfolded.
SET VARIABLE dot_count = (SELECT COUNT(*) FROM unfolded);

-- The number of dots that go to both sides of the crease, and so merge in this fold. The count
-- grows geometrically, with an exponent that varies by a quarter either way. The bounds let
-- this fold and each remaining one add a dot, and the last one reach :dots exactly.
SET VARIABLE copy_count = (
    WITH parameters AS (
        SELECT
            GETVARIABLE('dot_count')::BIGINT AS n,
            GETVARIABLE('dots')::BIGINT AS target,
            GETVARIABLE('step') AS folds_left,
            (750 + seeded_hash('growth', folds_left) % 501) / 1000 / folds_left AS exponent
    )

    SELECT
        GREATEST(
            LEAST((n * POWER(target / n, exponent))::BIGINT, 2 * n, target - folds_left + 1),
            n + IF(target - n >= folds_left, 1, 0),
            ((target - 1) >> (folds_left - 1)) + 1
        ) - n
    FROM parameters
);

CREATE OR REPLACE TABLE unfolded AS
-- One row per dot, with a random side, and its rank in a random rotation of the ids.
WITH choices AS (
    SELECT
        id, x, y,
        seeded_hash('side' || GETVARIABLE('step'), id) % 2 = 1 AS is_reflected,
        (id + seeded_hash('rotation', GETVARIABLE('step'))) % GETVARIABLE('dot_count') AS copy_rank
    FROM unfolded
),

-- The same rows, and for the first ranks a copy on the other side.
sides AS (
    SELECT id, x, y, is_reflected FROM choices
    UNION ALL
    SELECT GETVARIABLE('dot_count') + copy_rank, x, y, NOT is_reflected
    FROM choices
    WHERE copy_rank < GETVARIABLE('copy_count')
)

SELECT
    id,
    CASE WHEN is_reflected AND axis = 'x' THEN 2 * crease - x ELSE x END AS x,
    CASE WHEN is_reflected AND axis = 'y' THEN 2 * crease - y ELSE y END AS y
FROM sides
INNER JOIN folds ON step = GETVARIABLE('step');

SET VARIABLE step = GETVARIABLE('step') - 1;
