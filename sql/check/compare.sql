-- Compare each drawing with every step. Reads attempts, submitted_dots, interpretations and
-- dots. Writes comparisons, with one row per interpretation, step and alignment.
CREATE TABLE comparisons AS
-- One row per expected dot and step, and one per dot of the uncleared array. A solver that
-- folds an array in place may print all of it, including the flaps. That picture has the last
-- step in its corner, and every earlier step around it.
WITH targets AS (
    SELECT step, FALSE AS is_uncleared, x, y FROM dots
    UNION ALL
    SELECT DISTINCT GETVARIABLE('latest_step'), TRUE, x, y FROM dots
    WHERE EXISTS (SELECT 1 FROM attempts WHERE kind = 'picture')
),

-- One row per target, with its dot count and the corner of its bounding box.
target_bounds AS (
    SELECT step, is_uncleared, COUNT(*) AS dots, MIN(x) AS min_x, MIN(y) AS min_y
    FROM targets
    GROUP BY step, is_uncleared
),

-- A list of dots has absolute coordinates. A picture has none, so it may also be aligned by the
-- corner of its bounding box.
alignments (by_box) AS (VALUES (FALSE), (TRUE)),

-- One row per interpretation and alignment.
layouts AS (
    SELECT interpretations.*, by_box
    FROM interpretations
    INNER JOIN attempts USING (attempt_id)
    INNER JOIN alignments ON kind = 'picture' OR NOT by_box
),

-- One row per submitted dot and alignment.
actual AS (
    SELECT
        attempt_id, interpretation, by_box,
        x - IF(by_box, actual_min_x, 0) AS x,
        y - IF(by_box, actual_min_y, 0) AS y
    FROM submitted_dots
    INNER JOIN layouts USING (attempt_id, interpretation)
),

-- One row per expected dot and alignment in use.
expected AS (
    SELECT
        step, is_uncleared, by_box,
        x - IF(by_box, min_x, 0) AS x,
        y - IF(by_box, min_y, 0) AS y
    FROM targets
    INNER JOIN target_bounds USING (step, is_uncleared)
    CROSS JOIN alignments
    WHERE by_box IN (SELECT layouts.by_box FROM layouts)
),

-- One row per layout and target that have dots in common.
overlap AS (
    SELECT attempt_id, interpretation, by_box, step, is_uncleared, COUNT(*) AS shared_count
    FROM actual
    INNER JOIN expected USING (by_box, x, y)
    GROUP BY attempt_id, interpretation, by_box, step, is_uncleared
)

-- The similarity is the share of common dots, plus a tenth of the ratio of the dot counts. An
-- uncleared array is so dense that only an exact match is meaningful.
SELECT
    attempt_id, interpretation, step, is_uncleared,
    IF(by_box, min_x - actual_min_x, 0) AS dx,
    IF(by_box, min_y - actual_min_y, 0) AS dy,
    actual_count, degeneracy,
    dots - COALESCE(shared_count, 0) AS missing,
    actual_count - COALESCE(shared_count, 0) AS extra,
    (dots - missing + 0.1 * LEAST(dots, actual_count)) / GREATEST(dots, actual_count) AS similarity
FROM layouts
CROSS JOIN target_bounds
LEFT JOIN overlap USING (attempt_id, interpretation, by_box, step, is_uncleared)
WHERE NOT is_uncleared OR (by_box AND missing + extra = 0);
