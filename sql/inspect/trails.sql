-- Write the view trails, with one row per input dot and step: the position of that dot. Reads
-- dots_0 and folds. The view must be valid in DuckDB 1.1.
CREATE VIEW trails AS
WITH RECURSIVE positions AS (
    SELECT x AS start_x, y AS start_y, 0 AS step, x, y FROM dots_0
    UNION ALL
    SELECT
        start_x,
        start_y,
        folds.step,
        CASE WHEN axis = 'x' AND x > crease THEN 2 * crease - x ELSE x END AS x,
        CASE WHEN axis = 'y' AND y > crease THEN 2 * crease - y ELSE y END AS y
    FROM positions
    INNER JOIN folds ON folds.step = positions.step + 1
)

SELECT start_x, start_y, step, x, y FROM positions;
