-- ../../export/cast_integer.sql for SQLite, which compares text with a number as a float, and
-- so can hide a small fraction. The text 1.000 may mean 1 or 1000.
CASE
    WHEN TYPEOF($v) = 'text' AND $v GLOB '*.*[1-9]*' THEN NULL
    WHEN
        TYPEOF($v) = 'text' AND TRIM($v) GLOB '*.000'
        AND CAST($v AS INTEGER) BETWEEN 1 AND 999
        THEN NULL
    WHEN $v = CAST($v AS INTEGER) THEN CAST($v AS INTEGER)
END
