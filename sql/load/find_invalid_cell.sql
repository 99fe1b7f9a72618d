-- Return one row for a value that parquet.sql has rejected. Reads the view parquet, with the
-- macros that the failed parquet.sql has left.
WITH cells AS (
    SELECT 'x' AS name, x::TEXT AS cell FROM parquet WHERE NOT is_coordinate(x)
    UNION ALL
    SELECT 'y' AS name, y::TEXT AS cell FROM parquet WHERE NOT is_coordinate(y)
)

SELECT name, COALESCE(cell, 'NULL') AS cell FROM cells ORDER BY ALL LIMIT 1;
