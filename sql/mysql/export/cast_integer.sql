-- ../../export/cast_integer.sql for MySQL, whose casts round, convert any text to 0, and
-- convert an ENUM to its index. So a number, whose character set is binary, is validated by its
-- value, and all other types by their text. The text 1.000 may mean 1 or 1000, and large
-- numbers may be written like 1.5e16. In a view, CONCAT of a number may conflict with a
-- literal's collation.
CASE
    WHEN
        CAST($v AS CHAR)
        NOT REGEXP '^ *[-+]?([0-9]{1,19}([.]0*)?|[1-9]([.][0-9]{1,16})?e1[5-8]) *$'
        THEN NULL
    WHEN CHARSET($v) = 'binary'
        THEN CASE WHEN $v = CAST($v AS SIGNED) THEN CAST($v AS SIGNED) END
    WHEN CAST($v AS CHAR) REGEXP '^ *[+]?[1-9][0-9]{0,2}[.]000 *$' THEN NULL
    WHEN
        CAST(CAST($v AS CHAR) AS DECIMAL(38, 18))
        = CAST(CAST($v AS CHAR) AS DECIMAL(19))
        THEN CAST(CAST($v AS CHAR) AS DECIMAL(19))
END
