-- Load the rows of a CSV table. Parameters: path, columns and delimiter. Writes cells.
-- The reader has validated each x and y as an integer. The other cells are text.
INSERT INTO cells
FROM READ_CSV(
    $path, columns = $columns, delim = $delimiter, quote = '"', escape = '"',
    header = FALSE, auto_detect = FALSE, hive_partitioning = FALSE,
    max_line_size = 2000000, buffer_size = 2100000
);
