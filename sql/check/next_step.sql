-- Return the lines that lead the user to the first wrong fold. Parameters: :requested_step, which
-- is --step or NULL, and :expected_letters. Reads attempts, outcomes, explanations,
-- output_drawings, verified_steps and folds.

-- One row per count and drawing. A mistake explains it only if the drawing shows that mistake.
-- cut-off explains nothing, because its cause may be a fold or the printing.
WITH results AS (
    SELECT
        attempt_id, kind, outcomes.step, missing + extra = 0 AS is_right,
        attempt_id IN (
            SELECT own.attempt_id
            FROM explanations AS own
            INNER JOIN explanations AS shown USING (name)
            WHERE shown.kind != 'count' AND name != 'cut-off'
        ) AS is_explained
    FROM outcomes
    INNER JOIN attempts USING (attempt_id)
),

drawing AS (SELECT * FROM results WHERE kind != 'count'),

-- One row per fold for which the output holds no exactly right drawing.
open_steps AS (SELECT step FROM folds EXCEPT SELECT step FROM verified_steps),

-- One row: whether the output has enough drawings to show every fold.
coverage AS (
    SELECT COUNT(*) >= (SELECT COUNT(*) FROM folds) AS is_complete FROM output_drawings
),

-- One row per wrong result and open step before it that may be the first wrong one. A later fold
-- can hide an error, so in a complete output every open step counts. Otherwise only those after
-- the last verified step do.
suspect_steps AS (
    SELECT is_explained, open_steps.step
    FROM results
    INNER JOIN open_steps ON NOT is_right AND results.step >= open_steps.step
    CROSS JOIN coverage
    WHERE
        is_complete OR NOT EXISTS (
            SELECT 1 FROM verified_steps
            WHERE verified_steps.step BETWEEN open_steps.step AND results.step
        )
),

-- One row if the drawing for --step is wrong.
wrong_fold AS (
    SELECT
        step,
        attempt_id IN (SELECT verified_steps.attempt_id FROM verified_steps) AS is_other_step,
        (step - 1) IN (SELECT verified_steps.step FROM verified_steps)
        AND step = (SELECT MIN(suspect_steps.step) FROM suspect_steps) AS follows_verified,
        attempt_id IN (
            SELECT explanations.attempt_id FROM explanations
            WHERE stage = 'printing' AND name != 'cut-off'
        ) AS has_printing_mistake
    FROM drawing
    INNER JOIN open_steps USING (step)
    WHERE step = GETVARIABLE('requested_step')
),

-- One row per step to check next. After a right drawing, that is each later open step, unless
-- --step is absent and the letters are right.
next_steps AS (
    SELECT 1 AS priority, open_steps.step
    FROM open_steps
    INNER JOIN drawing ON is_right AND open_steps.step > drawing.step
    WHERE
        GETVARIABLE('requested_step') IS NOT NULL
        OR NOT EXISTS (SELECT 1 FROM attempts WHERE letters = GETVARIABLE('expected_letters'))
    UNION ALL
    SELECT 2 AS priority, step FROM suspect_steps WHERE NOT is_explained
),

-- At most one row.
next_step AS (SELECT step FROM next_steps ORDER BY priority, step LIMIT 1)

-- Without a verified step before the drawing, a printing mistake is the likelier cause.
SELECT
    1 AS line_number,
    CASE
        WHEN follows_verified AND NOT is_other_step THEN FORMAT('Step {} is right, so', step - 1)
        ELSE 'If ' || CONCAT_WS(
            ' and ',
            IF(is_other_step, FORMAT('the output includes your dots after fold {}', step), NULL),
            CASE
                WHEN follows_verified THEN NULL
                WHEN step = 1 THEN 'you read the input correctly'
                ELSE 'your earlier folds are right'
            END
        ) || ','
    END
    || FORMAT(' fold {} is the first wrong fold.', step)
    || IF(is_other_step, ' If it lacks those dots, print them after every fold.', '') AS line
FROM wrong_fold
WHERE follows_verified OR NOT has_printing_mistake
UNION ALL
-- A step whose drawing has just been judged is settled.
SELECT
    2 AS line_number,
    IF(
        is_complete,
        FORMAT('No drawing in the output is right for step {}.', step),
        'Print your dots after every fold, one x,y per line, with a line of text between folds.'
    ) || FORMAT(' Run check with --step {}.', step) AS line
FROM next_step
CROSS JOIN coverage
WHERE
    step NOT IN (
        SELECT drawing.step FROM drawing WHERE drawing.step IN (1, GETVARIABLE('requested_step'))
    )
ORDER BY line_number;
