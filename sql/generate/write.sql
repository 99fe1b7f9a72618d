-- Write the dots as x,y lines in random order, and return the lines that follow them.
-- Parameter: path. Reads unfolded and folds.
COPY (SELECT x, y FROM unfolded ORDER BY seeded_hash('order', id), id) -- noqa
TO $path (HEADER FALSE, NEW_LINE '\n');

SELECT
    CHR(10) || STRING_AGG(FORMAT('fold along {}={}', axis, crease) || CHR(10), '' ORDER BY step)
        AS fold_lines
FROM folds;
