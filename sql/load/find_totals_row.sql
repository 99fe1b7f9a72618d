-- Return the row that holds the sums of all other rows, if it lies beyond twice :x_crease and
-- twice :y_crease. No row does if one of those is NULL. Reads paper.
-- Such a row holds half of each column's sum. In a table of two rows, it is only a duplicate.
WITH sums AS (
    SELECT SUM(x) AS sum_x, SUM(y) AS sum_y FROM paper HAVING COUNT(*) > 2
)

SELECT DISTINCT x, y
FROM paper
INNER JOIN sums ON 2 * x = sum_x AND 2 * y = sum_y
WHERE x > 2 * GETVARIABLE('x_crease')::BIGINT AND y > 2 * GETVARIABLE('y_crease')::BIGINT;
