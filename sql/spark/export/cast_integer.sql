-- ../../export/cast_integer.sql for Spark, whose casts truncate a fraction, and round a float
-- that becomes a decimal. Integers skip the slow arithmetic. The text 1.000 may mean 1 or 1000.
CASE
    WHEN TYPEOF($v) IN ('int', 'bigint') THEN TRY_CAST($v AS BIGINT)
    WHEN MOD(TRY_CAST($v AS DOUBLE), 1) != 0 THEN NULL
    WHEN TYPEOF($v) IN ('float', 'double') THEN TRY_CAST($v AS BIGINT)
    WHEN
        NOT STARTSWITH(TYPEOF($v), 'decimal')
        AND REGEXP_LIKE($v, '^ *[+]?[1-9][0-9]{0,2}[.]000 *$')
        THEN NULL
    WHEN MOD(TRY_CAST($v AS DECIMAL(38, 19)), 1) = 0
        THEN TRY_CAST(TRY_CAST($v AS DECIMAL(38, 19)) AS BIGINT)
END
