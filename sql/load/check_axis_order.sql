-- Return one row: whether the dots fit the first creases as written, and with x and y swapped.
-- Parameters: :x_crease and :y_crease. Reads paper.
-- In the puzzle, no dot lies beyond twice the first crease of its axis. A crease is NULL if its
-- axis has no fold, and then any dot fits.
WITH edges AS (
    SELECT
        2 * GETVARIABLE('x_crease')::BIGINT AS last_x,
        2 * GETVARIABLE('y_crease')::BIGINT AS last_y
)

SELECT
    BOOL_OR(x > last_x OR y > last_y) IS NOT TRUE AS fits_as_written,
    BOOL_OR(y > last_x OR x > last_y) IS NOT TRUE AS fits_swapped
FROM paper CROSS JOIN edges;
