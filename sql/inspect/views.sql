-- Write the views grids, moves and layers of the database file. Reads dots, steps, trails and
-- folds. The views must be valid in DuckDB 1.1.

-- This draws every step by the method of ../06_strokes.sql and ../09_grid.sql.
CREATE VIEW grids AS
WITH frames AS (
    SELECT step, LEAST(MIN(x), 0) AS left_x, LEAST(MIN(y), 0) AS top_y, width, height
    FROM dots
    INNER JOIN steps USING (step)
    WHERE width <= 2000 AND height <= 2000
    GROUP BY step, width, height
),

marks AS (
    SELECT step, left_x, x, y, '#' AS mark
    FROM frames
    INNER JOIN dots USING (step)
    UNION ALL
    SELECT step, left_x, left_x + width AS x, top_y + UNNEST(RANGE(height)) AS y, '' AS mark
    FROM frames
),

positioned_marks AS (
    SELECT *, COALESCE(LAG(x) OVER (PARTITION BY step, y ORDER BY x) + 1, left_x) AS free_x
    FROM marks
)

SELECT step, y, STRING_AGG(REPEAT('.', x - free_x) || mark, '' ORDER BY x) AS line
FROM positioned_marks
GROUP BY step, y
ORDER BY step, y;

-- No two reflected dots meet, so a dot merges only with one that lay there before.
CREATE VIEW moves AS
SELECT DISTINCT
    later.step,
    earlier.x AS from_x,
    earlier.y AS from_y,
    later.x,
    later.y,
    dots.step IS NOT NULL AS merged
FROM trails AS earlier
INNER JOIN trails AS later
    ON
        earlier.start_x = later.start_x AND earlier.start_y = later.start_y
        AND earlier.step + 1 = later.step
LEFT JOIN dots ON earlier.step = dots.step AND later.x = dots.x AND later.y = dots.y
WHERE earlier.x != later.x OR earlier.y != later.y;

CREATE VIEW layers AS
SELECT x, y, COUNT(*) AS layers
FROM trails
WHERE step = (SELECT MAX(folds.step) FROM folds)
GROUP BY x, y;

COMMENT ON VIEW grids IS 'One row per line of the picture of each step, up to 2,000 cells a side.';
COMMENT ON VIEW moves IS 'One row per dot that a fold reflected, and whether it landed on another.';
COMMENT ON VIEW layers IS 'One row per final dot: how many input dots lie on it.';
