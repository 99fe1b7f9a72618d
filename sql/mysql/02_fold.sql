-- ../02_fold.sql without UPDATE ... FROM, which MySQL writes as a join.
UPDATE paper CROSS JOIN next_fold
SET
    x = CASE WHEN axis = 'x' AND x > crease THEN 2 * crease - x ELSE x END,
    y = CASE WHEN axis = 'y' AND y > crease THEN 2 * crease - y ELSE y END
WHERE crease < CASE axis WHEN 'x' THEN x ELSE y END;

CREATE TABLE folded AS SELECT DISTINCT x, y FROM paper;
DROP TABLE paper;
ALTER TABLE folded RENAME TO paper;

INSERT INTO folds_made (step, dot_on_crease)
SELECT step, COUNT(x) > 0 AS dot_on_crease
FROM next_fold
LEFT JOIN paper ON crease = CASE axis WHEN 'x' THEN x ELSE y END
GROUP BY step;
