-- Return one warning per fold whose crease ran through a dot. Reads folds and folds_made.
SELECT
    FORMAT('fold {} ({}={}) runs through a dot, which stays where it is', step, axis, crease)
        AS warning
FROM folds
INNER JOIN folds_made USING (step)
WHERE dot_on_crease
ORDER BY step;
