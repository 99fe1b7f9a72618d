-- Make the next fold. Run this once per fold, and after fold N keep the result:
-- CREATE TABLE dots_N AS SELECT x, y FROM paper;
-- Reads next_fold. Rewrites paper, and adds a row to folds_made.

-- A dot beyond the crease lands as far before it as it lay beyond.
UPDATE paper
SET
    x = CASE WHEN axis = 'x' AND x > crease THEN 2 * crease - x ELSE x END,
    y = CASE WHEN axis = 'y' AND y > crease THEN 2 * crease - y ELSE y END
FROM next_fold;

-- Dots that land on each other become one.
CREATE TABLE folded AS SELECT DISTINCT x, y FROM paper;
DROP TABLE paper;
ALTER TABLE folded RENAME TO paper;

-- Log the fold, which brings up the next. A dot on the crease is still there.
INSERT INTO folds_made (step, dot_on_crease)
SELECT step, COUNT(x) > 0 AS dot_on_crease
FROM next_fold
LEFT JOIN paper ON crease = CASE axis WHEN 'x' THEN x ELSE y END
GROUP BY step;
