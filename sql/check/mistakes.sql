-- Define the known mistakes and their variants. Writes mistakes, solvers, faulty_trails and the
-- macro apply_fold_rule.
-- A new folding mistake needs a row here and a WHEN in apply_fold_rule. A printing mistake
-- needs a row here and a SELECT in simulate_faulty_outputs.sql.

-- One row per faulty rule. Its first word is the name of the mistake. If several rules of one
-- mistake match, the first one gives the advice.
CREATE TABLE mistakes AS
WITH rules (rule, stage, advice) AS (
    VALUES
        ('largest-dot', 'folding', 'Reflect about the crease, not about the largest coordinate.'),
        ('largest-dot array', 'folding', 'Size the array as 2 * the first crease + 1.'),
        ('largest-dot odd', 'folding', 'Size the array as 2 * the first crease + 1.'),
        ('axes-swapped', 'folding', 'A fold along x changes x, and a fold along y changes y.'),
        ('off-by-one +1', 'folding', 'Reflect to 2 * crease - coordinate. Yours is 1 more.'),
        ('off-by-one -1', 'folding', 'Reflect to 2 * crease - coordinate. Yours is 1 less.'),
        ('off-by-one +1 >=', 'folding', 'Reflect to 2 * crease - coordinate. Yours is 1 more.'),
        ('off-by-one -1 >=', 'folding', 'Reflect to 2 * crease - coordinate. Yours is 1 less.'),
        ('slid', 'folding', 'Reflect to 2 * crease - coordinate. Yours is only translated.'),
        ('slid v - c', 'folding', 'Reflect to 2 * crease - coordinate. Yours is only translated.'),
        ('flap-dropped', 'folding', 'Keep the dots beyond the crease, and reflect them.'),
        ('far-side', 'folding', 'Move the dots beyond the crease, and leave those before it.'),
        ('shifted', 'folding', 'Start the array at 0,0, not at the smallest x and y.'),
        ('not-merged', 'folding', 'Dots that land on each other count once. Keep them in a set.'),
        ('dots-lost', 'folding', 'Keep a dot that lies on a crease, or lands before 0.'),
        ('wrong-step', 'stopping', 'Check how many folds you make.'),
        ('transposed', 'printing', 'These are the right dots with x for y. Print a line per y.'),
        ('upside-down', 'printing', 'These are the right dots, upside down. Let y grow downward.'),
        ('mirrored', 'printing', 'These are the right dots, mirrored. Let x grow to the right.'),
        ('rotated left', 'printing', 'These are the right dots, rotated left.'),
        ('rotated right', 'printing', 'These are the right dots, rotated right.'),
        ('far-side array', 'printing', 'Fold the far half onto the near one, and keep that.'),
        ('cut-off', 'printing', 'Either the print loop stops early, or a fold loses those dots.')
)

SELECT ROW_NUMBER() OVER () AS priority, SPLIT_PART(rule, ' ', 1) AS name, rule, stage, advice
FROM rules;

-- The position to which rule moves the coordinate v. current_max is the largest coordinate
-- before this fold. edge is the last index of an array that was sized from the input and cut at
-- each crease.
CREATE MACRO apply_fold_rule(rule, v, crease, current_max, edge) AS
CASE
    WHEN rule = 'far-side' THEN crease + ABS(v - crease)
    WHEN rule = 'flipped' THEN edge - v
    WHEN v < crease THEN v
    WHEN rule = 'off-by-one +1 >=' THEN 2 * crease - v + 1
    WHEN rule = 'off-by-one -1 >=' THEN 2 * crease - v - 1
    WHEN v = crease THEN v
    WHEN rule = 'largest-dot' THEN current_max - v
    WHEN rule IN ('largest-dot array', 'largest-dot odd') THEN edge - v
    WHEN rule = 'off-by-one +1' THEN 2 * crease - v + 1
    WHEN rule = 'off-by-one -1' THEN 2 * crease - v - 1
    WHEN rule = 'slid' THEN v - crease - 1
    WHEN rule = 'slid v - c' THEN v - crease
    WHEN rule = 'flap-dropped' THEN NULL
    ELSE 2 * crease - v
END;

-- One row per faulty solver, which is a rule with its variants, ordered from the simplest.
CREATE TABLE solvers AS
-- A solution has a branch for each axis, and the mistake may be in only one.
WITH branches (axes) AS (VALUES ('xy'), ('x'), ('y')),

-- A set keeps every dot, unless it has no branch for a dot on the crease. An array loses that
-- dot, and also a dot that lands outside it. An array may also be folded by merging it with its
-- own mirror image. If it is too short, that copies dots from before the crease.
containers (losses, container) AS (
    VALUES (0, 'set'), (1, 'strict set'), (2, 'array'), (3, 'flipped')
)

SELECT
    ROW_NUMBER() OVER (ORDER BY axes != 'xy', losses, priority, axes)::INTEGER AS solver,
    name, rule, stage, advice, axes, container,
    solver AS base_solver,
    FALSE AS loses_column
FROM mistakes
CROSS JOIN branches
CROSS JOIN containers
-- Only the variants that apply to a rule.
WHERE
    CASE
        WHEN rule IN ('largest-dot array', 'largest-dot odd') THEN container IN ('array', 'flipped')
        WHEN rule LIKE '% >=' THEN container IN ('set', 'array')
        WHEN rule = 'dots-lost' THEN axes = 'xy' AND container != 'flipped'
        WHEN rule = 'cut-off' THEN container = 'set'
        WHEN rule = 'not-merged' OR stage != 'folding' THEN axes = 'xy' AND container = 'set'
        ELSE container != 'flipped'
    END;

-- A solver that uses the largest coordinate often loses its last column as well.
INSERT INTO solvers
SELECT solver + MAX(solver) OVER (), name, rule, stage, advice, axes, container, base_solver, TRUE
FROM solvers
QUALIFY name = 'largest-dot';

-- One row per solver, step and input dot that it has not lost. simulate_faulty_folds.sql fills
-- it.
CREATE TABLE faulty_trails (
    solver INTEGER, step INTEGER, start_x BIGINT, start_y BIGINT, x BIGINT, y BIGINT
);
