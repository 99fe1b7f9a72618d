-- Return one row if a column partitions the rows into groups. Parameter: column. Reads cells.
-- It does not if all of its values are equal, or if no non-empty value repeats.
WITH texts AS (
    SELECT COALESCE(cells.$column::TEXT, '') AS cell FROM cells
),

-- One row per value. TRIM is slow, and most cells have no space.
value_counts AS (
    SELECT IF(CONTAINS(cell, ' '), TRIM(cell), cell) AS trimmed, COUNT(*) AS frequency
    FROM texts
    GROUP BY trimmed
)

SELECT COUNT(*) AS group_count
FROM value_counts
HAVING COUNT(*) > 1 AND BOOL_OR(trimmed != '' AND frequency > 1);
