-- The tables that a puzzle is loaded into. Fill `paper` and `folds` next, then
-- keep the input: CREATE TABLE dots_0 AS SELECT DISTINCT x, y FROM paper;

-- One row per dot on the sheet as it lies now. x grows rightward, y downward.
CREATE TABLE paper (
    x BIGINT NOT NULL,
    y BIGINT NOT NULL
);

-- One row per fold, numbered from 1. "fold along y=7" is (1, 'y', 7).
CREATE TABLE folds (
    step INTEGER NOT NULL,
    axis CHAR(1) NOT NULL,
    crease BIGINT NOT NULL
);

-- One row per fold made so far, and whether its crease ran through a dot.
CREATE TABLE folds_made (
    step INTEGER NOT NULL,
    dot_on_crease BOOLEAN NOT NULL
);

-- One row for the first fold that is not yet made, and none after the last.
CREATE VIEW next_fold AS
SELECT step, axis, crease
FROM folds
WHERE step > (SELECT COUNT(*) FROM folds_made)
ORDER BY step
LIMIT 1;

-- One row per number from 0 to 1999, since engines share no series function.
CREATE TABLE ruler AS
-- One row per digit.
WITH digits AS (
    SELECT 0 AS n UNION ALL SELECT 1 UNION ALL SELECT 2 UNION ALL SELECT 3
    UNION ALL SELECT 4 UNION ALL SELECT 5 UNION ALL SELECT 6
    UNION ALL SELECT 7 UNION ALL SELECT 8 UNION ALL SELECT 9
)

SELECT 1000 * thousands.n + 100 * hundreds.n + 10 * tens.n + ones.n AS n
FROM digits AS thousands
CROSS JOIN digits AS hundreds
CROSS JOIN digits AS tens
CROSS JOIN digits AS ones
WHERE thousands.n < 2;
