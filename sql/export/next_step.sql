--! Parameters: step, previous, and fail, which raises an error. Reads paper, folds, folds_made
--! and the dots of the previous step. Writes the dots of this step.
-- Store paper as this step, or fail unless the previous step exists and the fold was applied.
CREATE TABLE dots_$step AS
WITH progress AS (SELECT COUNT(*) AS steps FROM folds_made)

SELECT x, y FROM paper
UNION
SELECT $fail AS x, 0 AS y FROM progress
WHERE
    steps != $step
    OR NOT EXISTS (SELECT 1 FROM dots_$previous)
    OR EXISTS (
        SELECT 1 FROM paper CROSS JOIN folds
        WHERE step = $step AND crease < CASE axis WHEN 'x' THEN x ELSE y END
    );
