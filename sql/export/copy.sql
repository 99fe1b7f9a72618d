--! Parameters: source, and integer_x and integer_y from cast_integer.sql. Writes folding.
-- Copy the dots from the source table into folding. An invalid row is skipped here, and fails
-- the row count below.
INSERT INTO folding (x, y)
WITH numbers AS (
    SELECT
        $integer_x AS x,
        $integer_y AS y
    FROM $source
)

SELECT x, y FROM numbers
WHERE x BETWEEN 0 AND 1000000000000000000 AND y BETWEEN 0 AND 1000000000000000000;
