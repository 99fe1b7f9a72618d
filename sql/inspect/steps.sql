-- Return one row per step. Reads steps_db.steps.
SELECT step, axis, crease, dots, moved, merged, width, height
FROM steps_db.steps
ORDER BY step;
