-- Log the first fold, for part 1 alone. Reads dots_0, and :x_fold and :y_fold of begin.sql.
-- Writes folds_made.
INSERT INTO folds_made (step, dot_on_crease)
SELECT 1 AS step, COUNT(*) > 0 AS dot_on_crease
FROM dots_0
WHERE x = GETVARIABLE('x_fold') OR y = GETVARIABLE('y_fold');
