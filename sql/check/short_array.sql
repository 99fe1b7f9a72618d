-- Write the view array_hints. It has a row for the unexplained attempt of the latest step, if the
-- folds up to that step use an axis on which the dots end before twice the first crease. Reads
-- unexplained, output_drawings, folds and step_bounds.
-- Most faulty solvers size an array from the largest coordinate and then halve it, which fails
-- on such an axis. That cannot add dots, and a list of dots suggests that there is no array.
CREATE VIEW array_hints AS
WITH latest AS (SELECT * FROM unexplained ORDER BY step DESC, attempt_id ASC LIMIT 1)

SELECT
    attempt_id,
    'If you size an array from the dots, it is too short. It needs '
    || STRING_AGG(FORMAT('2 * {} + 1 cells along {}', crease, axis), ' and ' ORDER BY axis)
    || '.' AS hint
FROM latest
INNER JOIN folds ON latest.step >= folds.step
INNER JOIN step_bounds ON step_bounds.step = 0
WHERE
    folds.step IN (SELECT MIN(of_axis.step) FROM folds AS of_axis GROUP BY of_axis.axis)
    AND IF(axis = 'x', max_x, max_y) < 2 * crease
    AND actual_count <= dots
    AND NOT EXISTS (SELECT 1 FROM output_drawings WHERE kind = 'dots')
GROUP BY attempt_id;
