-- Return one row whose cell is text in a column that otherwise holds integers. Such a cell may
-- label a summary, like count or Max. Parameter: column. Reads cells.
WITH texts AS (SELECT x, y, cells.$column::TEXT AS cell FROM cells),

-- One row per cell. label is empty unless the cell is text.
parsed_cells AS (
    SELECT x, y, TRY_CAST(cell AS DOUBLE) AS number, IF(number IS NULL, TRIM(cell), '') AS label
    FROM texts
)

SELECT UNNEST(MIN({ 'label': label, 'x': x, 'y': y }) FILTER (WHERE label != ''))
FROM parsed_cells
HAVING
    COUNT_IF(label != '') BETWEEN 1 AND 10
    AND COUNT(number) > COUNT_IF(label != '')
    AND BOOL_AND(number = TRUNC(number));
