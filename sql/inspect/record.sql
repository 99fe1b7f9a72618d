-- Record the current step, after ../03_sheet.sql has measured it. Reads paper, sheet, folds and
-- folds_made. Appends to dots and steps, and drops sheet.
SET VARIABLE step = (SELECT COUNT(*) FROM folds_made);

INSERT INTO steps
WITH earlier AS (
    SELECT
        COUNT(*) AS dots,
        COUNT(*) FILTER (WHERE IF(axis = 'x', x, y) > crease) AS moved
    FROM dots
    INNER JOIN folds ON folds.step = GETVARIABLE('step')
    WHERE dots.step = GETVARIABLE('step') - 1
)

SELECT
    GETVARIABLE('step') AS step,
    axis,
    crease,
    sheet.dots,
    moved,
    GREATEST(earlier.dots - sheet.dots, 0) AS merged,
    width,
    height
FROM sheet
CROSS JOIN earlier
LEFT JOIN folds ON folds.step = GETVARIABLE('step');

-- Sorted dots compress well.
INSERT INTO dots SELECT GETVARIABLE('step') AS step, x, y FROM paper ORDER BY x, y;

DROP TABLE sheet;
