-- Return the first position in steps_db.trails that steps_db.dots lacks, if there is one. That
-- happens if an edited 02_fold.sql disagrees with trails.sql.
SELECT step, x, y
FROM steps_db.trails
ANTI JOIN steps_db.dots USING (step, x, y)
ORDER BY step, x, y
LIMIT 1;
