-- Draw the paper of :step for a terminal of the size :columns by :rows. Reads paper, sheet,
-- frame, next_fold and ruler. Returns one row, with the lines in a list, a title and a caption.
-- Each character represents a bin of cells, and is darker the more dots that bin holds.
WITH area AS (
    SELECT
        dots,
        axis,
        crease,
        COALESCE(frame.left_x, sheet.left_x) AS left_x,
        COALESCE(frame.top_y, sheet.top_y) AS top_y,
        COALESCE(frame.width, sheet.width) AS width,
        COALESCE(frame.height, sheet.height) AS height
    FROM sheet
    LEFT JOIN frame ON TRUE
    LEFT JOIN next_fold ON TRUE
),

-- A character is about twice as high as it is wide.
scale AS (
    SELECT
        *,
        (height - 1) // GETVARIABLE('rows') + 1 AS bin_height,
        GREATEST((width - 1) // GETVARIABLE('columns') + 1, bin_height // 2) AS bin_width,
        (width - 1) // bin_width AS last_x,
        (height - 1) // bin_height AS last_y,
        IF(
            axis = 'x' AND crease - left_x BETWEEN 0 AND width - 1,
            (crease - left_x) // bin_width, -1
        ) AS crease_x,
        IF(
            axis = 'y' AND crease - top_y BETWEEN 0 AND height - 1,
            (crease - top_y) // bin_height, -1
        ) AS crease_y
    FROM area
),

bins AS (
    SELECT
        (x - left_x) // bin_width AS bin_x,
        (y - top_y) // bin_height AS bin_y,
        CEIL(4 * COUNT(*) / MAX(COUNT(*)) OVER ())::INTEGER AS shade
    FROM paper
    CROSS JOIN scale
    GROUP BY bin_x, bin_y
),

-- The crease extends one character past the sheet, so that dots cannot hide it.
drawing AS (
    SELECT
        ys.n,
        STRING_AGG(
            CASE
                WHEN shade > 0 THEN SUBSTR(':+*#', shade, 1)
                WHEN xs.n = crease_x THEN '|'
                WHEN ys.n = crease_y THEN '-'
                ELSE '.'
            END,
            '' ORDER BY xs.n
        ) AS line
    FROM scale
    INNER JOIN ruler AS xs ON xs.n <= last_x + IF(crease_y < 0, 0, 1)
    INNER JOIN ruler AS ys ON ys.n <= last_y + IF(crease_x < 0, 0, 1)
    LEFT JOIN bins ON xs.n = bin_x AND ys.n = bin_y
    GROUP BY ys.n
)

SELECT
    (SELECT LIST(line ORDER BY n) FROM drawing) AS lines,
    bin_width = 1 AND bin_height = 1 AS is_exact,
    FORMAT('Step {}: {:,} {} ', GETVARIABLE('step'), dots, IF(dots = 1, 'dot', 'dots'))
    || FORMAT('on {} x {} cells', width, height)
    || IF(left_x = 0 AND top_y = 0, '.', FORMAT(' from {},{}.', left_x, top_y)) AS title,
    'Scale: '
    || IF(is_exact, 'exact.', FORMAT('a character is {} x {} cells.', bin_width, bin_height))
    || COALESCE(FORMAT(' Next crease: {}={}.', axis, crease), '') AS caption
FROM scale;
