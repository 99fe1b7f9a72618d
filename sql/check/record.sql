-- Record the current step. Reads paper and folds_made. Appends to dots and step_bounds, and
-- sets :latest_step. Returns the dot count.
SET VARIABLE latest_step = (SELECT COUNT(*) FROM folds_made);

INSERT INTO dots SELECT GETVARIABLE('latest_step') AS step, x, y FROM paper;

INSERT INTO step_bounds
SELECT GETVARIABLE('latest_step'), COUNT(*), MIN(x), MAX(x), MIN(y), MAX(y) FROM paper
RETURNING dots;
