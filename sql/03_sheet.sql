-- Measure the paper as it lies now. Reads paper, dots_0, folds and folds_made.

-- One row: the dots' count and the box around them, and the sheet's corner and size.
CREATE TABLE sheet AS
-- One row for the box around the dots.
WITH box AS (
    SELECT
        COUNT(*) AS dots,
        MIN(x) AS min_x,
        MAX(x) AS max_x,
        MIN(y) AS min_y,
        MAX(y) AS max_y
    FROM paper
),

-- The sheet starts out reaching the farthest dot, and each fold cuts it short.
cuts AS (
    SELECT MAX(x) AS x, MAX(y) AS y FROM dots_0
    UNION ALL
    SELECT
        CASE WHEN axis = 'x' THEN crease - 1 END AS x,
        CASE WHEN axis = 'y' THEN crease - 1 END AS y
    FROM folds
    WHERE step <= (SELECT COUNT(*) FROM folds_made)
),

-- The shortest cut along each axis is the one that counts.
shortest AS (
    SELECT MIN(x) AS cut_x, MIN(y) AS cut_y FROM cuts
),

-- It grows to hold a flap that overhangs 0, or a dot left on a crease.
edges AS (
    SELECT
        box.*,
        CASE WHEN min_x < 0 THEN min_x ELSE 0 END AS left_x,
        CASE WHEN min_y < 0 THEN min_y ELSE 0 END AS top_y,
        CASE WHEN max_x > cut_x THEN max_x ELSE cut_x END AS right_x,
        CASE WHEN max_y > cut_y THEN max_y ELSE cut_y END AS bottom_y
    FROM box
    CROSS JOIN shortest
)

SELECT
    edges.*,
    right_x - left_x + 1 AS width,
    bottom_y - top_y + 1 AS height
FROM edges;
