-- Return the reason why a Parquet file has no usable columns x and y, if there is one.
-- Parameter: path. Reads the view parquet, which is that file.
WITH file_columns AS (SELECT name, precision AS digits FROM PARQUET_SCHEMA($path)),

view_columns AS (SELECT column_name AS name FROM DUCKDB_COLUMNS() WHERE table_name = 'parquet'),

required (name) AS (VALUES ('x'), ('y'))

SELECT 1 AS priority, 'no column named ' || STRING_AGG(name, ' or ' ORDER BY name) AS reason
FROM required
WHERE name NOT IN (SELECT LOWER(view_columns.name) FROM view_columns)
HAVING COUNT(*) > 0
UNION ALL
-- DuckDB reads a decimal of over 38 digits as a float.
SELECT
    2 AS priority,
    FORMAT('column {} is a decimal of {} digits, which DuckDB cannot read exactly', name, digits)
    || CHR(10) || 'Write it again as 64-bit integers.' AS reason
FROM file_columns
WHERE LOWER(name) IN ('x', 'y') AND digits > 38
UNION ALL
-- DuckDB renames the second of X and x to x_1.
SELECT 3 AS priority, 'two columns named ' || LOWER(name[1]) || CHR(10) || 'Keep one.' AS reason
FROM view_columns
WHERE name ~ '[xyXY](_[0-9]+)+' AND name NOT IN (SELECT file_columns.name FROM file_columns)
ORDER BY priority, reason
LIMIT 1;
