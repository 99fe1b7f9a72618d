-- Load the dots of a Parquet file. Parameter: the expression of ../export/cast_integer.sql over
-- v. Reads the view parquet, and drops it. Writes paper.
-- An invalid coordinate raises the error text that engine/parquet_loader.py matches, and
-- find_invalid_cell.sql then locates it. Floats and integers are validated by arithmetic, which
-- is fast, and all other types as text.
CREATE MACRO cast_integer(v) AS
CASE
    WHEN REGEXP_MATCHES(TYPEOF(v), '^U?[A-Z]*INT(EGER)?$') THEN TRY_CAST(v AS BIGINT)
    WHEN TYPEOF(v) NOT IN ('FLOAT', 'DOUBLE') THEN TRY_CAST($cast_expression AS BIGINT)
    WHEN TRY_CAST(v AS DOUBLE) = TRUNC(TRY_CAST(v AS DOUBLE)) THEN TRY_CAST(v AS BIGINT)
END;

CREATE MACRO is_coordinate(v) AS
(cast_integer(v) BETWEEN 0 AND 1000000000000000000) IS TRUE;

INSERT INTO paper
SELECT cast_integer(x) AS x, cast_integer(y) AS y
FROM parquet
WHERE IF(is_coordinate(x) AND is_coordinate(y), TRUE, ERROR('invalid coordinate'));

DROP VIEW parquet;
DROP MACRO is_coordinate;
DROP MACRO cast_integer;
