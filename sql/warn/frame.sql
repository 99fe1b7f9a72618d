-- Return one warning, unless the grid is the whole sheet. Reads sheet and frame.
SELECT
    FORMAT('the sheet is {:,} x {:,} cells, too large to draw', sheet.width, sheet.height)
    || CHR(10)
    || FORMAT('The grid is the dots'' bounding box; its top left corner is {},{}.', min_x, min_y)
        AS warning
FROM sheet
INNER JOIN frame ON cropped = 1
UNION ALL
SELECT
    FORMAT(
        'the dots span {:,} x {:,} cells, too large to draw', max_x - min_x + 1, max_y - min_y + 1
    ) AS warning
FROM sheet
WHERE NOT EXISTS (SELECT 1 FROM frame);
