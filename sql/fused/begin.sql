-- The fused strategy, for DuckDB alone: the same answers with no table per fold.
-- Run this on the loaded paper and folds, then first_fold.sql or all_folds.sql.
-- Reads paper and folds. Writes dots_0, which keeps duplicates, and dots_1.

-- A dot ends up before the crease, at the distance it had on either side. This is the
-- CASE of ../02_fold.sql with v named only once, so that a chain of folds stays small.
CREATE MACRO reflect(v, crease) AS crease - ABS(crease - v);

-- One nested expression runs fastest, but is slow to plan. So a long chain ends in a list.
CREATE MACRO reflect_each(v, creases) AS
LIST_REDUCE(creases::BIGINT[], LAMBDA a, c: reflect(a, c), v::BIGINT); -- noqa

ALTER TABLE paper RENAME TO dots_0;

SET VARIABLE x_fold = (SELECT crease FROM folds WHERE step = 1 AND axis = 'x');
SET VARIABLE y_fold = (SELECT crease FROM folds WHERE step = 1 AND axis = 'y');

-- A view, so that it costs nothing unless part 1 is requested. On many dots, DuckDB
-- runs GROUP BY ALL a little faster than DISTINCT.
CREATE VIEW dots_1 AS
SELECT
    IF(GETVARIABLE('x_fold') IS NULL, x, reflect(x, GETVARIABLE('x_fold'))) AS x,
    IF(GETVARIABLE('y_fold') IS NULL, y, reflect(y, GETVARIABLE('y_fold'))) AS y
FROM dots_0
GROUP BY ALL;
