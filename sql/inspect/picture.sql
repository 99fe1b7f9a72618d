-- Return one row per step, with its dots as SVG paths. Parameters: :step, or NULL for all
-- steps, and :max_columns and :max_rows, which limit the number of square bins. Reads
-- steps_db.dots, steps_db.steps and steps_db.folds.
WITH corners AS (
    SELECT step, LEAST(MIN(x), 0) AS left_x, LEAST(MIN(y), 0) AS top_y
    FROM steps_db.dots
    WHERE step = COALESCE(GETVARIABLE('step'), step)
    GROUP BY step
),

panels AS (
    SELECT
        corners.*,
        steps.dots,
        width,
        height,
        folds.axis,
        folds.crease,
        1 + GREATEST(
            (width - 1) // GETVARIABLE('max_columns'), (height - 1) // GETVARIABLE('max_rows')
        ) AS bin_size,
        folds.crease - IF(folds.axis = 'x', left_x, top_y) AS crease_cell
    FROM corners
    INNER JOIN steps_db.steps ON corners.step = steps.step
    LEFT JOIN steps_db.folds ON folds.step = steps.step + 1
),

-- A bin's shade is its share of the fullest bin's dots, in six grades. Squaring it
-- brings out the differences on a crowded sheet.
bins AS (
    SELECT
        step,
        (x - left_x) // bin_size AS bin_x,
        (y - top_y) // bin_size AS bin_y,
        COALESCE(BOOL_OR(IF(axis = 'x', x, y) > crease), FALSE) AS is_moving,
        CEIL(6 * POWER(COUNT(*) / MAX(COUNT(*)) OVER (PARTITION BY step), 2)) AS grade
    FROM steps_db.dots
    INNER JOIN panels USING (step)
    GROUP BY step, bin_x, bin_y
),

-- Adjacent bins of one grade share a stroke. Along such a run, bin_x and its rank increase
-- together, so their difference identifies the run.
ranked AS (
    SELECT
        *,
        bin_x - RANK() OVER (PARTITION BY step, bin_y, is_moving, grade ORDER BY bin_x) AS run
    FROM bins
),

runs AS (
    SELECT step, is_moving, grade, CONCAT('M', MIN(bin_x), ' ', bin_y, 'h', COUNT(*)) AS stroke
    FROM ranked
    GROUP BY step, bin_y, is_moving, grade, run
),

paths AS (
    SELECT step, is_moving, grade, STRING_AGG(stroke, '' ORDER BY stroke) AS path
    FROM runs
    GROUP BY step, is_moving, grade
)

SELECT
    step, dots AS dot_count, width, height, axis, crease, left_x, top_y, bin_size,
    (width - 1) // bin_size + 1 AS bin_columns,
    (height - 1) // bin_size + 1 AS bin_rows,
    CASE
        WHEN crease_cell < IF(axis = 'x', width, height)
            THEN ROUND((crease_cell + 0.5) / bin_size, 2)::DOUBLE
    END AS crease_position,
    LIST(ROW(is_moving, ROUND(0.22 + 0.13 * grade, 2), path) ORDER BY is_moving, grade) AS paths
FROM panels
INNER JOIN paths USING (step)
GROUP BY ALL
ORDER BY step;
