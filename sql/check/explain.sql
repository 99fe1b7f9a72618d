-- Write one row per wrong attempt and mistake that reproduces it, with the advice for the
-- simplest such variant. For a drawing, a folding mistake includes the first dot that it moves
-- wrongly. Parameter: :max_step. Reads attempts, outcomes, causes, other_steps, solvers, folds,
-- trails and faulty_trails. Appends to explanations, and returns its rows.
-- Writes unexplained.
INSERT INTO explanations
-- One row per attempt and solver that reproduces it at the attempt's step.
WITH matching_solvers AS (
    SELECT attempt_id, kind, solver, base_solver, name, stage, advice, axes, loses_column
    FROM causes
    INNER JOIN outcomes USING (attempt_id, step)
    INNER JOIN attempts USING (attempt_id)
    INNER JOIN solvers USING (solver)
),

-- Many mistakes give the same count. If any of them also gives the drawing, only those remain.
consistent_solvers AS (
    SELECT
        *,
        name IN (SELECT drawing.name FROM matching_solvers AS drawing WHERE kind != 'count')
            AS is_shown
    FROM matching_solvers
    QUALIFY is_shown = BOOL_OR(is_shown) OVER (PARTITION BY attempt_id)
),

-- One row per attempt and mistake. If dots-lost explains an attempt, it suppresses the other
-- folding mistakes, because any that had no effect would match too. For the same reason cut-off
-- suppresses the variants that lose a column.
named_mistakes AS (
    SELECT DISTINCT ON (attempt_id, name) *
    FROM consistent_solvers AS cause
    WHERE
        NOT EXISTS (
            SELECT 1 FROM consistent_solvers AS simpler
            WHERE
                simpler.attempt_id = cause.attempt_id
                AND CASE simpler.name
                    WHEN 'dots-lost' THEN cause.stage = 'folding' AND cause.name != 'dots-lost'
                    WHEN 'cut-off' THEN cause.loses_column
                END
        )
    ORDER BY attempt_id, name, solver
),

-- One row per solver that needs an example.
candidates AS (
    SELECT DISTINCT base_solver AS solver, name FROM named_mistakes WHERE stage = 'folding'
),

-- One row per input dot and step: its expected position, and the number of dots there.
expected_moves AS (
    SELECT
        start_x, start_y, step, x, y,
        LAG(x) OVER dot AS from_x,
        LAG(y) OVER dot AS from_y,
        x = from_x AND y = from_y AS stays,
        COUNT(*) OVER (PARTITION BY step, x, y) AS layers
    FROM trails
    WHERE EXISTS (SELECT 1 FROM candidates)
    WINDOW dot AS (PARTITION BY start_x, start_y ORDER BY step)
),

-- One row per candidate, input dot and step: its position under that solver.
faulty_moves AS (
    SELECT * FROM faulty_trails WHERE solver IN (SELECT candidates.solver FROM candidates)
),

-- One row per candidate, for its first wrong fold. A dot that should move is the clearest
-- example.
first_errors AS (
    SELECT DISTINCT ON (solver)
        solver,
        FORMAT('Fold {} ({}={}): {},{} should ', step, axis, crease, from_x, from_y)
        || IF(stays, 'stay', FORMAT('land on {},{}', expected.x, expected.y))
        || ', but with this mistake it '
        || CASE
            WHEN actual.x IS NULL THEN 'is lost.'
            WHEN actual.x = expected.x AND actual.y = expected.y THEN 'does not merge.'
            WHEN actual.x = from_x AND actual.y = from_y THEN 'stays.'
            ELSE FORMAT('lands on {},{}.', actual.x, actual.y)
        END AS example
    FROM candidates
    CROSS JOIN expected_moves AS expected
    INNER JOIN folds USING (step)
    LEFT JOIN faulty_moves AS actual USING (solver, step, start_x, start_y)
    WHERE
        step <= GETVARIABLE('max_step')
        AND (
            actual.x IS NULL OR actual.x != expected.x OR actual.y != expected.y
            OR (name = 'not-merged' AND layers > 1)
        )
    ORDER BY solver, step, stays, from_x, from_y
)

SELECT
    attempt_id, kind, name, stage,
    CASE
        WHEN name = 'wrong-step' THEN FORMAT('That is right for step {}. ', other_step) || advice
        WHEN name = 'cut-off'
            THEN FORMAT(
                'The last {} missing. ',
                CASE axes
                    WHEN 'x' THEN 'column is' WHEN 'y' THEN 'row is' ELSE 'row and column are'
                END
            ) || advice
        WHEN name = 'transposed' AND kind = 'dots'
            THEN 'These are the right dots, but the pairs are in the order y,x.'
        WHEN axes != 'xy' AND kind != 'count' THEN advice || FORMAT(' Look at the {} axis.', axes)
        ELSE advice
    END
    || IF(loses_column AND kind != 'count', ' The last column is missing too.', '')
    || COALESCE(CHR(10) || '  ' || example, '') AS advice
FROM named_mistakes
LEFT JOIN other_steps USING (attempt_id)
LEFT JOIN first_errors ON base_solver = first_errors.solver AND kind != 'count';

-- One row per wrong count or drawing that no mistake explains, unless it is degenerate.
CREATE TABLE unexplained AS
SELECT attempt_id, step, actual_count, interpretation, dx, dy FROM outcomes
WHERE
    missing + extra > 0 AND degeneracy IS NULL
    AND attempt_id NOT IN (SELECT explanations.attempt_id FROM explanations);

SELECT attempt_id, name, advice FROM explanations ORDER BY attempt_id, name;
