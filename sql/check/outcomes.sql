-- Judge each count and drawing. Reads attempts, step_bounds, comparisons, verified_steps, causes
-- and folds. Writes outcomes, with one row per attempt and the step that it is compared with.
CREATE OR REPLACE TABLE outcomes AS
-- A drawing without a step gets, in this order: the step for which it is right, the last step
-- at which a mistake explains it, or a step that it nearly matches. Otherwise a list of dots
-- that is the whole output gets the most similar step, and any other drawing the last.
-- The foreground symbol is a full stop only if that is exactly right, and otherwise the symbol
-- with the fewest extra dots. A picture is translated only if it then nearly matches.
WITH drawings AS (
    SELECT DISTINCT ON (attempt_id) comparisons.*
    FROM comparisons
    INNER JOIN attempts USING (attempt_id)
    WHERE comparisons.step = COALESCE(attempts.step, comparisons.step)
    ORDER BY
        attempt_id ASC,
        missing + extra = 0 DESC,
        CONTAINS(interpretation, '.') ASC,
        (
            SELECT MAX(causes.step) FROM causes
            WHERE causes.attempt_id = comparisons.attempt_id AND causes.step = comparisons.step
        ) DESC NULLS LAST,
        IF(similarity > 0.75, similarity, 0) DESC,
        ((kind = 'picture' OR NOT is_alone) AND comparisons.step = GETVARIABLE('latest_step')) DESC,
        (dx = 0 AND dy = 0) DESC,
        IF(kind = 'picture', extra / actual_count, 0) ASC,
        similarity DESC, comparisons.step DESC, is_uncleared ASC, interpretation ASC, dx ASC, dy ASC
)

SELECT
    attempt_id, step, actual_count, missing, extra, interpretation, dx, dy, is_uncleared, degeneracy
FROM drawings
UNION ALL
SELECT
    attempt_id, step, claimed_count AS actual_count,
    GREATEST(dots - claimed_count, 0) AS missing,
    GREATEST(claimed_count - dots, 0) AS extra,
    NULL AS interpretation, NULL AS dx, NULL AS dy, FALSE AS is_uncleared, NULL AS degeneracy
FROM attempts
INNER JOIN step_bounds USING (step)
WHERE kind = 'count';

-- Return each attempt's part, if it is one, and its fault, which is empty if it is right.
SELECT
    attempt_id,
    CASE
        WHEN kind = 'count' THEN IF(outcomes.step = 1, 1, NULL)
        WHEN outcomes.step = (SELECT COUNT(*) FROM folds) THEN 2
    END AS part,
    outcomes.step,
    CASE
        WHEN missing + extra = 0 THEN ''
        WHEN kind = 'count' THEN IF(extra > 0, 'is too high', 'is too low')
        WHEN degeneracy IS NOT NULL THEN degeneracy
        WHEN missing > 0 AND extra > 0 THEN 'lacks dots and has extra dots'
        ELSE IF(extra > 0, 'has extra dots', 'lacks dots')
    END AS fault,
    missing, extra, is_uncleared,
    role = 'candidate' AND attempt_id IN (SELECT verified_steps.attempt_id FROM verified_steps)
        AS is_verified_candidate,
    claimed_count = (SELECT dots FROM step_bounds WHERE step_bounds.step = 0) AS equals_input_count
FROM outcomes
INNER JOIN attempts USING (attempt_id);
