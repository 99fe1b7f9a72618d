-- Choose the steps at which to search for mistakes. Reads outcomes, attempts, output_drawings,
-- folds and step_bounds. Writes candidate_steps, with one row per wrong attempt and step.
-- Returns the last such step.
-- Dots without a step are searched at every step, unless the output has a drawing for each
-- fold. That would be too slow for a picture. Those get the most similar step, the last, and
-- the first unless they have far too few dots.
CREATE TABLE candidate_steps AS
WITH other_drawings AS (
    SELECT attempt_id FROM output_drawings ANTI JOIN attempts USING (attempt_id)
)

SELECT attempt_id, kind, claimed_count, step_bounds.step
FROM outcomes
INNER JOIN attempts USING (attempt_id)
CROSS JOIN step_bounds
WHERE
    missing + extra > 0
    AND degeneracy IS NULL
    AND (
        step_bounds.step = outcomes.step
        OR (
            attempts.step IS NULL AND kind = 'dots'
            AND (SELECT COUNT(*) + 1 FROM other_drawings) < (SELECT COUNT(*) FROM folds)
        )
        OR (attempts.step IS NULL AND step_bounds.step = GETVARIABLE('latest_step'))
        OR (attempts.step IS NULL AND step_bounds.step = 1 AND 4 * actual_count > dots)
    );

SELECT COALESCE(MAX(step), 0) AS max_step FROM candidate_steps;
