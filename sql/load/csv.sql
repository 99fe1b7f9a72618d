-- Load the dots of the file path, in which the reader has validated each line as digits, a
-- comma and digits. Writes paper.
-- A comma alone is a spreadsheet's empty row. A missing or too large number raises an error,
-- and the reader then locates the line.
--
-- With auto-detection, DuckDB would read a dot as a header and a directory x=5 as a column.
-- buffer_size splits the file into eight parts, which the threads share evenly.
INSERT INTO paper
SELECT x, y
FROM
    READ_CSV(
        $path, columns = { 'x': 'BIGINT', 'y': 'BIGINT' },
        header = FALSE, auto_detect = FALSE, hive_partitioning = FALSE,
        quote = '', escape = '', max_line_size = 4100, buffer_size = 2100000
    )
WHERE CASE
    WHEN x <= 1000000000000000000 AND y <= 1000000000000000000 THEN TRUE
    WHEN x IS NULL AND y IS NULL THEN FALSE
    ELSE ERROR('a number is missing or too large')
END;
