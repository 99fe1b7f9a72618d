--! CTEs for outline.sql. Reads dots_0 and ordered_folds. Defines dots_1, paper and ruler.
-- THE FOLD. Spark's recursion is slow and shallow, so each coordinate is taken through
-- an array of its axis's creases. Folds along x never change y, nor the reverse.
crease_arrays AS (
    SELECT
        SORT_ARRAY(COLLECT_LIST(STRUCT(step, crease)) FILTER (WHERE axis = 'x')).crease AS xs,
        SORT_ARRAY(COLLECT_LIST(STRUCT(step, crease)) FILTER (WHERE axis = 'y')).crease AS ys
    FROM ordered_folds
),

-- One row per input dot, where the first fold puts it. Spark tries to merge dots before it
-- sends them between workers. Few meet in the first fold, so the hint sends them at once.
reflected AS (
    SELECT /*+ REPARTITION(x, y) */
        CASE WHEN axis = 'x' AND x > crease THEN 2 * crease - x ELSE x END AS x,
        CASE WHEN axis = 'y' AND y > crease THEN 2 * crease - y ELSE y END AS y
    FROM dots_0
    INNER JOIN ordered_folds ON step = 1
),

-- The dots after the first fold.
dots_1 AS (
    SELECT DISTINCT x, y FROM reflected
),

-- The dots after the last fold. The CTE sheet explains the RAND and the hint.
paper AS (
    SELECT /*+ REPARTITION(1) */ DISTINCT
        AGGREGATE(xs, x, (x, crease) -> CASE WHEN x > crease THEN 2 * crease - x ELSE x END) AS x,
        AGGREGATE(ys, y, (y, crease) -> CASE WHEN y > crease THEN 2 * crease - y ELSE y END) AS y
    FROM dots_0
    CROSS JOIN crease_arrays
    WHERE RAND() >= 0
),

-- One row per number from 0 to 1999. Spark's own series is far faster to plan than a cross join.
ruler AS (
    SELECT CAST(id AS INTEGER) AS n FROM RANGE(0, 2000, 1, 1)
),
