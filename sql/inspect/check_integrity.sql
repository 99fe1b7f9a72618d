-- Return one row if an edit has made the database impossible to draw: a number has another
-- type, a step is missing, or a step's size does not contain its dots. Reads steps_db.dots and
-- steps_db.steps.
WITH spans AS (
    SELECT
        step,
        MAX(x) - LEAST(MIN(x), 0) AS last_column,
        MAX(y) - LEAST(MIN(y), 0) AS last_row
    FROM steps_db.dots
    GROUP BY step
)

SELECT 1 AS is_corrupt
FROM spans
FULL JOIN steps_db.steps USING (step)
HAVING
    BOOL_AND(
        COALESCE(width > last_column AND height > last_row AND dots > 0, FALSE)
        AND TYPEOF(step + dots + width + height) = 'BIGINT'
    ) IS NOT TRUE
    OR MAX(step) != COUNT(*) - 1;
