-- What a SQL user would write after input.sql. It has no checks, letters or grid.
WITH RECURSIVE paper (step, x, y) AS (
    SELECT 0, x, y FROM origami_dots
    UNION
    SELECT
        paper.step + 1,
        CASE WHEN axis = 'x' AND x > crease THEN 2 * crease - x ELSE x END,
        CASE WHEN axis = 'y' AND y > crease THEN 2 * crease - y ELSE y END
    FROM paper
    INNER JOIN origami_folds ON origami_folds.step = paper.step + 1
)

SELECT step, COUNT(*) AS dots FROM paper GROUP BY step ORDER BY step;
