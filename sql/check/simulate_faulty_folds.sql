-- Fold the input with every faulty solver, up to :max_step. Reads solvers, folds, step_bounds
-- and dots_0. Appends to faulty_trails.
INSERT INTO faulty_trails
WITH RECURSIVE input_bounds AS (SELECT * FROM step_bounds WHERE step = 0),

-- One row per solver and fold, with the rule and the axis that it applies. edge is the last
-- index of an array that was sized from the input and cut at each crease.
fold_rules AS (
    SELECT
        solver, folds.step, crease, container,
        IF(CONTAINS(axes, axis), rule, 'right') AS applied_rule,
        (axis = 'x') != (applied_rule = 'axes-swapped') AS along_x,
        LAG(crease) OVER (PARTITION BY solver, axis ORDER BY folds.step) AS last_crease,
        IF(axis = 'x', max_x, max_y) AS input_max,
        COALESCE(last_crease - 1, input_max + IF(rule = 'largest-dot odd', input_max % 2, 0))
            AS edge
    FROM solvers
    CROSS JOIN folds
    CROSS JOIN input_bounds
    WHERE stage = 'folding' AND solver = base_solver AND folds.step <= GETVARIABLE('max_step')
),

-- One row per move that a solver makes in a fold, with the dots that it loses. A flipped array
-- makes two moves at once, while it still has the wrong size.
moves AS (
    SELECT
        solver, step, crease, along_x, edge,
        container != 'set' AS loses_crease,
        container IN ('array', 'flipped') AS loses_outside,
        container = 'flipped' AND applied_rule != 'right' AND last_crease IS NULL AS flips,
        UNNEST(IF(flips, ['flap-dropped', 'flipped'], [applied_rule])) AS rule
    FROM fold_rules
),

-- One row per solver, step and input dot. A shifted solver first translates the dots to 0,0. In
-- each fold, v is the coordinate that moves, and current_max is its maximum.
positions AS (
    SELECT
        solver, 0 AS step, x AS start_x, y AS start_y,
        x - IF(rule = 'shifted' AND axes != 'y', min_x, 0) AS x,
        y - IF(rule = 'shifted' AND axes != 'x', min_y, 0) AS y
    FROM solvers
    CROSS JOIN dots_0
    CROSS JOIN input_bounds
    WHERE stage = 'folding' AND solver = base_solver
    UNION ALL
    SELECT solver, step, start_x, start_y, IF(along_x, landed, x), IF(along_x, y, landed)
    FROM (
        SELECT
            moves.*, start_x, start_y, x, y,
            IF(along_x, x, y) AS v,
            IF(along_x, current_max_x, current_max_y) AS current_max,
            apply_fold_rule(rule, v, crease, current_max, edge) AS landed
        FROM positions
        INNER JOIN moves ON positions.solver = moves.solver AND positions.step + 1 = moves.step
        INNER JOIN (
            SELECT previous.solver, MAX(x) AS current_max_x, MAX(y) AS current_max_y
            FROM positions AS previous
            GROUP BY previous.solver
        ) AS extents ON positions.solver = extents.solver
    ) AS folded
    WHERE
        ABS(landed) <= 2000000000000000000 -- Beyond this, the next fold would overflow.
        AND NOT (loses_crease AND v = crease AND landed = crease AND rule != 'flipped')
        AND NOT (loses_outside AND landed NOT BETWEEN 0 AND crease - 1)
)

SELECT * FROM positions;
