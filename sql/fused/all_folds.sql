-- Apply all folds in one pass. Folds along x never change y, nor the reverse, so
-- the caller chains each axis into a macro. For the creases 655 and 327, which are 328 apart:
-- CREATE MACRO fold_x(v) AS 327 - ABS(328 - ABS(655 - v));
-- Reads dots_0 and folds. Writes paper and folds_made.
CREATE TABLE paper AS SELECT fold_x(x) AS x, fold_y(y) AS y FROM dots_0 GROUP BY ALL;

-- A dot that is ever on a crease ends where the crease itself would end. Usually
-- no dot ends there. The candidates that do are folded one step at a time, to find the
-- creases that they lie on.
INSERT INTO folds_made (step, dot_on_crease)
WITH RECURSIVE crease_xs AS (
    SELECT fold_x(crease) AS x FROM folds WHERE axis = 'x'
    INTERSECT
    SELECT x FROM paper
),

crease_ys AS (
    SELECT fold_y(crease) AS y FROM folds WHERE axis = 'y'
    INTERSECT
    SELECT y FROM paper
),

candidates AS (
    SELECT 'x' AS moving_axis, x AS v FROM dots_0 WHERE fold_x(x) IN (SELECT x FROM crease_xs)
    UNION
    SELECT 'y' AS moving_axis, y AS v FROM dots_0 WHERE fold_y(y) IN (SELECT y FROM crease_ys)
),

trajectories AS (
    SELECT 0 AS step, moving_axis, v, FALSE AS is_on_crease FROM candidates
    UNION ALL
    SELECT DISTINCT
        folds.step,
        moving_axis,
        IF(moving_axis = axis, reflect(v, crease), v) AS v,
        moving_axis = axis AND v = crease AS is_on_crease
    FROM trajectories
    INNER JOIN folds ON folds.step = trajectories.step + 1
)

SELECT
    step,
    step IN (SELECT trajectories.step FROM trajectories WHERE is_on_crease) AS dot_on_crease
FROM folds;
