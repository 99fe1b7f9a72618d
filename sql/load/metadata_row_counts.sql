-- Return one row per column chunk that Dask's _metadata lists, in file order. Parameter: path.
-- Each row group is counted once, at its second column, because the path of a first column is
-- harder to extract.
SELECT IF(column_id = 1, row_group_num_rows, 0) AS row_count
FROM PARQUET_METADATA($path)
ORDER BY row_group_id, column_id;
