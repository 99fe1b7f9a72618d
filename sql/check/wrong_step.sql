-- Give the cause wrong-step to each wrong attempt that is right for another step. Reads
-- attempts, outcomes, comparisons, step_bounds and solvers. Writes other_steps, and appends to
-- causes.

-- One row per such attempt, with the first step for which it is right.
CREATE TABLE other_steps AS
WITH exact_steps AS (
    SELECT attempt_id, step FROM comparisons WHERE missing + extra = 0
    UNION ALL
    SELECT attempt_id, step_bounds.step FROM attempts INNER JOIN step_bounds ON claimed_count = dots
)

SELECT attempt_id, MIN(step) AS other_step
FROM exact_steps
WHERE
    attempt_id IN (
        SELECT outcomes.attempt_id FROM outcomes WHERE missing + extra > 0 AND degeneracy IS NULL
    )
GROUP BY attempt_id;

INSERT INTO causes
SELECT attempt_id, step, solver
FROM other_steps
INNER JOIN outcomes USING (attempt_id)
INNER JOIN solvers ON name = 'wrong-step';
