-- ../02_fold.sql without UPDATE, which Spark's plain tables lack: the SELECT
-- DISTINCT reflects too.
CREATE TABLE folded AS
SELECT DISTINCT
    CASE WHEN axis = 'x' AND x > crease THEN 2 * crease - x ELSE x END AS x,
    CASE WHEN axis = 'y' AND y > crease THEN 2 * crease - y ELSE y END AS y
FROM paper
LEFT JOIN next_fold ON TRUE;

DROP TABLE paper;
ALTER TABLE folded RENAME TO paper;

INSERT INTO folds_made (step, dot_on_crease)
SELECT step, COUNT_IF(crease = IF(axis = 'x', x, y)) > 0 AS dot_on_crease
FROM paper
CROSS JOIN next_fold
GROUP BY step;
