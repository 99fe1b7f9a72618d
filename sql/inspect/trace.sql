-- Return one row per step from :step on, with the position of the input dot :x, :y. There are
-- no rows if it is not an input dot. Reads steps_db.trails and steps_db.folds.
WITH trail AS (
    SELECT step, x, y
    FROM steps_db.trails
    WHERE
        start_x = GETVARIABLE('x') AND start_y = GETVARIABLE('y')
        AND step >= COALESCE(GETVARIABLE('step'), 0)
),

-- layers counts the input dots at the same position, including this one.
layer_counts AS (
    SELECT step, x, y, COUNT(*) AS layers
    FROM trail
    INNER JOIN steps_db.trails USING (step, x, y)
    GROUP BY step, x, y
)

SELECT
    step,
    axis || '=' || crease AS fold,
    x,
    y,
    layers,
    CONCAT_WS(
        ', ',
        CASE WHEN x != LAG(x) OVER by_step OR y != LAG(y) OVER by_step THEN 'moves' END,
        CASE
            WHEN layers > LAG(layers) OVER by_step
                THEN 'merges with ' || (layers - LAG(layers) OVER by_step)
        END
    ) AS event
FROM layer_counts
LEFT JOIN steps_db.folds USING (step)
WINDOW by_step AS (ORDER BY step)
ORDER BY step;
