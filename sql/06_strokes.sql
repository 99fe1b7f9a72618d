-- Lay out the grid. Reads paper, sheet and ruler. Writes frame and strokes.
--
-- A line is drawn dot by dot, each after its empty cells (blanks). In a frame of width 6,
-- the line #..#.. is three strokes: 0 blanks and '#', 2 blanks and '#', and then
-- 2 blanks and an invisible mark. 09_grid.sql joins them.

-- One row for the rectangle to draw, and none if both choices are too large.
CREATE TABLE frame AS
-- One row for the sheet, and one for the box around the dots, which may be smaller.
WITH frame_choices AS (
    SELECT 0 AS cropped, left_x, top_y, width, height FROM sheet
    UNION ALL
    SELECT
        1 AS cropped,
        min_x AS left_x,
        min_y AS top_y,
        max_x - min_x + 1 AS width,
        max_y - min_y + 1 AS height
    FROM sheet
)

SELECT cropped, left_x, top_y, width, height
FROM frame_choices
WHERE width <= 2000 AND height <= 2000
ORDER BY cropped
LIMIT 1;

-- One row per mark, with the number of empty cells before it.
CREATE TABLE strokes AS
-- One row per dot, and one for an invisible mark past the end of each line. The blanks
-- before that mark fill the rest of the line, or all of it if the line has no dot.
WITH marks AS (
    SELECT left_x, x, y, '#' AS mark
    FROM frame
    CROSS JOIN paper
    UNION ALL
    SELECT left_x, left_x + width AS x, top_y + n AS y, '' AS mark
    FROM frame
    INNER JOIN ruler ON n < height
),

-- The same rows, with the first cell that the mark before has left free.
positioned_marks AS (
    SELECT x, y, mark, COALESCE(LAG(x) OVER (PARTITION BY y ORDER BY x) + 1, left_x) AS free_x
    FROM marks
)

SELECT x, y, mark, x - free_x AS blanks FROM positioned_marks;
