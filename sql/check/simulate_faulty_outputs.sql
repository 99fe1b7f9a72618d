-- Compute what every faulty solver prints at the candidate steps. Reads candidate_steps,
-- solvers, faulty_trails, folds, dots and step_bounds. Writes frames, faulty_dots and
-- faulty_outputs.

-- One row per step and frame, which is the window that a picture shows: the sheet, everything
-- from 0,0 on, or the bounding box. A frame hides the dots before first_x and after last_x.
-- Mirroring within the frame maps x to mirror_x - x.
CREATE TABLE frames AS
-- One row per step, with the last column and row that the folds have left of the sheet.
WITH sheets AS (
    SELECT
        step_bounds.*,
        MIN(IF(axis = 'x', crease - 1, NULL)) OVER earlier AS cut_x,
        MIN(IF(axis = 'y', crease - 1, NULL)) OVER earlier AS cut_y
    FROM step_bounds
    LEFT JOIN folds USING (step)
    WINDOW earlier AS (ORDER BY step)
),

-- One row per step and frame. An edge that is NULL hides nothing.
every_frame (step, frame, first_x, last_x, last_y, mirror_x, mirror_y) AS (
    SELECT step, 'box', NULL, NULL, NULL, min_x + max_x, min_y + max_y FROM sheets
    UNION ALL
    SELECT step, 'corner', 0, NULL, NULL, max_x, max_y FROM sheets
    UNION ALL
    SELECT step, 'sheet', 0, cut_x, cut_y, COALESCE(cut_x, max_x), COALESCE(cut_y, max_y)
    FROM sheets
)

SELECT step, frame, first_x, first_x AS first_y, last_x, last_y, mirror_x, mirror_y
FROM every_frame
WHERE step IN (SELECT candidate_steps.step FROM candidate_steps);

-- One row per solver, step and dot, with its multiplicity.
CREATE TABLE faulty_dots AS
SELECT solvers.solver, step, x, y, IF(rule = 'not-merged', COUNT(*), 1) AS copies
FROM faulty_trails
INNER JOIN solvers ON faulty_trails.solver = base_solver
WHERE step IN (SELECT candidate_steps.step FROM candidate_steps)
GROUP BY solvers.solver, rule, loses_column, step, x, y
QUALIFY NOT loses_column OR x < MAX(x) OVER (PARTITION BY solvers.solver, step);

-- One row per solver, step, frame and dot that it prints.
CREATE VIEW faulty_outputs AS
-- One row per expected dot, frame and solver whose only mistake is in printing.
WITH expected_dots AS (
    SELECT solver, rule, axes, step, frame, x, y, mirror_x, mirror_y, max_x, max_y
    FROM dots
    INNER JOIN frames USING (step)
    INNER JOIN step_bounds USING (step)
    INNER JOIN solvers ON stage = 'printing'
)

SELECT solver, step, frame, x, y, copies
FROM faulty_dots
INNER JOIN frames USING (step)
WHERE
    (
        frame = 'box'
        OR step IN (SELECT candidate_steps.step FROM candidate_steps WHERE kind = 'picture')
    )
    AND (x < first_x OR y < first_y OR x > last_x OR y > last_y) IS NOT TRUE
UNION ALL
SELECT solver, step, frame, y, x, 1 FROM expected_dots WHERE rule = 'transposed'
UNION ALL
SELECT solver, step, frame, x, mirror_y - y, 1 FROM expected_dots WHERE rule = 'upside-down'
UNION ALL
SELECT solver, step, frame, mirror_x - x, y, 1 FROM expected_dots WHERE rule = 'mirrored'
UNION ALL
SELECT solver, step, frame, y, mirror_x - x, 1 FROM expected_dots WHERE rule = 'rotated left'
UNION ALL
SELECT solver, step, frame, mirror_y - y, x, 1 FROM expected_dots WHERE rule = 'rotated right'
UNION ALL
SELECT solver, step, frame, mirror_x - x, mirror_y - y, 1 FROM expected_dots
WHERE rule = 'far-side array'
UNION ALL
SELECT solver, step, frame, x, y, 1 FROM expected_dots
WHERE rule = 'cut-off' AND (x < max_x OR axes = 'y') AND (y < max_y OR axes = 'x');
