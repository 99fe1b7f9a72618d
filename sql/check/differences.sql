-- Write the view difference_hints, which names one missing and one extra dot of each unexplained
-- drawing. More dots would reveal the expected count. Reads unexplained, submitted_dots and trails.
CREATE VIEW difference_hints AS
WITH drawings AS (SELECT * FROM unexplained WHERE interpretation IS NOT NULL),

-- One row per submitted dot, in the coordinates of the sheet.
actual AS (
    SELECT attempt_id, x + dx AS x, y + dy AS y, copies
    FROM submitted_dots
    INNER JOIN drawings USING (attempt_id, interpretation)
    WHERE copies > 0
),

-- One row per expected dot, with one of the input dots that it comes from.
expected AS (
    SELECT attempt_id, x, y, MIN([start_x, start_y]) AS origin
    FROM trails
    INNER JOIN drawings USING (step)
    GROUP BY attempt_id, x, y
)

SELECT
    attempt_id, 1 AS priority,
    FORMAT('If your picture starts at {},{}, where it fits best:', dx, dy) AS hint
FROM drawings
WHERE dx != 0 OR dy != 0
UNION ALL
SELECT
    attempt_id, IF(copies IS NULL, 2, 3) AS priority,
    CASE
        WHEN copies IS NULL
            THEN FORMAT('One that is missing is {},{}, from {},{}.', x, y, origin[1], origin[2])
        WHEN origin IS NULL THEN FORMAT('One that is extra is {},{}.', x, y)
        ELSE FORMAT('You list the dot {},{} more than once.', x, y)
    END AS hint
FROM expected
FULL JOIN actual USING (attempt_id, x, y)
WHERE origin IS NULL OR copies IS DISTINCT FROM 1
QUALIFY ROW_NUMBER() OVER (PARTITION BY attempt_id, priority ORDER BY y, x) = 1;
