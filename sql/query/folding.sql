--! CTEs for outline.sql. Reads dots_0 and ordered_folds. Defines dots_1 and paper.
-- THE FOLD. One row per dot visible at each step. A dot beyond the crease lands as far
-- before it as it lay beyond, and the UNION merges dots that land on each other.
dots_by_step AS (
    SELECT 0 AS step, x, y FROM dots_0
    UNION
    SELECT
        dots_by_step.step + 1 AS step,
        CASE WHEN axis = 'x' AND x > crease THEN 2 * crease - x ELSE x END AS x,
        CASE WHEN axis = 'y' AND y > crease THEN 2 * crease - y ELSE y END AS y
    FROM dots_by_step
    INNER JOIN ordered_folds ON ordered_folds.step = dots_by_step.step + 1
),

-- The dots after the first fold.
dots_1 AS (
    SELECT x, y FROM dots_by_step WHERE step = 1
),

-- The dots after the last fold. DISTINCT removes no row. It keeps MySQL 8.0.26 from merging
-- this CTE into its readers, which would then find no letters.
paper AS (
    SELECT DISTINCT x, y FROM dots_by_step WHERE step = (SELECT COUNT(*) FROM ordered_folds)
),
