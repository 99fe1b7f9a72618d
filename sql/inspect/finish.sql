-- Complete the tables of the database file, and describe each. Parameters: :part1, :part2,
-- :version, and :grid, which is the lines of ../09_grid.sql as one text. Reads frame, steps,
-- dots and folds. Writes grid, answer, origami_format and the view paper.
-- The views must be valid in DuckDB 1.1.
CREATE TABLE grid AS
WITH drawn AS (
    SELECT top_y, height, STRING_SPLIT(GETVARIABLE('grid'), CHR(10)) AS lines
    FROM frame
)

SELECT top_y + UNNEST(RANGE(height)) AS y, UNNEST(lines) AS line FROM drawn ORDER BY y;

DROP VIEW next_fold;

-- The last step is stored in dots already.
DROP TABLE paper;
CREATE VIEW paper AS SELECT x, y FROM dots WHERE step = (SELECT MAX(folds.step) FROM folds);

CREATE TABLE answer AS
SELECT
    CAST(GETVARIABLE('part1') AS BIGINT) AS part1,
    CAST(GETVARIABLE('part2') AS VARCHAR) AS part2,
    ARG_MAX(dots, step) AS dots
FROM steps;

CREATE TABLE origami_format AS SELECT GETVARIABLE('version') AS version;

COMMENT ON TABLE folds IS 'One row per fold, in order from step 1.';
COMMENT ON TABLE dots IS 'One row per dot visible at each step.';
COMMENT ON TABLE steps IS 'One row per step from 0: its fold, counts and size.';
COMMENT ON TABLE grid IS 'One row per line of the final picture.';
COMMENT ON TABLE answer IS 'One row: both parts, and the dots visible at the end.';
COMMENT ON TABLE origami_format IS 'One row: the format version of this file.';
COMMENT ON TABLE sheet IS 'One row: the size of the folded sheet, and the box around its dots.';
COMMENT ON TABLE glyphs IS 'One row per letter and font, with the rows of its art.';
COMMENT ON TABLE letters IS 'One row per letter read or ?, with the spaces before it.';
COMMENT ON TABLE letter_columns IS 'One row per column of the paper and letter that it is part of.';
COMMENT ON TABLE frame IS 'One row: the rectangle that is drawn, unless it is too large.';
COMMENT ON TABLE ruler IS 'One row per number from 0 to 1999.';
COMMENT ON VIEW strokes IS 'One row per mark of the grid, with the blanks before it.';
COMMENT ON VIEW paper IS 'One row per dot visible after the last fold.';
COMMENT ON VIEW glyph_columns IS 'One row per non-empty column of each glyph, with its shape.';
COMMENT ON VIEW trails IS 'One row per input dot and step: where that dot is.';
