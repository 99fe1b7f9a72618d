-- An expression: the value of the column v, of any type, as an integer, or NULL if it is none.
-- A cast alone would round. A float is validated by its value, because its text is rounded too.
-- The text 1.000 may mean 1 or 1000, and large numbers may be written like 1.5e+16.
CASE
    WHEN PG_TYPEOF($v)::TEXT ~ '^(real|float|double|double precision)$'
        THEN CASE
            WHEN ABS($v::FLOAT8) > 9e18 THEN NULL
            WHEN $v::FLOAT8 = FLOOR($v::FLOAT8) THEN $v::FLOAT8::BIGINT
        END
    WHEN
        $v::TEXT ~ '^ *[+]?[1-9][0-9]{0,2}[.]000 *$'
        AND PG_TYPEOF($v)::TEXT !~ '^(numeric|decimal).*'
        THEN NULL
    WHEN $v::TEXT ~ '^ *[-+]?[0-9]{1,19}([.]0*)? *$' THEN $v::TEXT::DECIMAL(19)
    WHEN $v::TEXT !~ '^[0-9]([.][0-9]{1,17})?e[+](0[0-9]|1[0-8])$' THEN NULL
    WHEN $v::TEXT::DECIMAL(38, 18) = $v::TEXT::DECIMAL(19)
        THEN $v::TEXT::DECIMAL(19)
END
