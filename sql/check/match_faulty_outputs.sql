-- Find the faulty solvers that print exactly what the user submitted. Reads candidate_steps,
-- solvers, frames, faulty_outputs, submitted_dots and interpretations. Appends to causes.
INSERT INTO causes
-- One row per solver, step and frame, with the dot count and the corner of its output.
WITH output_bounds AS (
    SELECT solver, step, frame, SUM(copies) AS dots, MIN(x) AS min_x, MIN(y) AS min_y
    FROM faulty_outputs
    GROUP BY solver, step, frame
),

-- The same rows, and one of size 0 where a solver has lost every dot.
sizes AS (
    SELECT solver, stage, step, frame, COALESCE(dots, 0) AS dots, min_x, min_y
    FROM solvers
    CROSS JOIN frames
    LEFT JOIN output_bounds USING (solver, step, frame)
    WHERE stage != 'stopping'
),

-- One row per wrong attempt and output with the same dot count. A count has no other evidence.
-- A frame hides dots only in a picture, and a picture may have any offset.
candidates AS (
    SELECT
        attempt_id, kind, interpretation, solver, step, frame, dots,
        IF(kind = 'picture', min_x - actual_min_x, 0) AS dx,
        IF(kind = 'picture', min_y - actual_min_y, 0) AS dy
    FROM candidate_steps
    LEFT JOIN interpretations USING (attempt_id)
    INNER JOIN sizes USING (step)
    WHERE
        dots = COALESCE(claimed_count, actual_count)
        AND IF(stage = 'printing', kind != 'count', kind = 'picture' OR frame = 'box')
),

-- One row per dot of each such output, translated to the position of the submitted dots.
aligned_outputs AS (
    SELECT attempt_id, interpretation, solver, step, frame, dots, x - dx AS x, y - dy AS y, copies
    FROM candidates
    INNER JOIN faulty_outputs USING (solver, step, frame)
    WHERE kind != 'count'
)

-- A drawing is explained if it has every dot of an output, with the same multiplicity.
SELECT attempt_id, step, solver FROM candidates WHERE kind = 'count' OR dots = 0
UNION
SELECT attempt_id, step, solver
FROM aligned_outputs
INNER JOIN submitted_dots USING (attempt_id, interpretation, x, y, copies)
GROUP BY attempt_id, interpretation, solver, step, frame, dots
HAVING SUM(copies) = dots;
