-- Read input.txt as origami_dots and origami_folds, or stop at its first bad line.
.bail on

-- One row per line that is not blank. The folds run from the first of them to the end.
-- As text, a BLOB shows each byte that is not printable like \x0A, which is the line end.
CREATE TEMP TABLE origami_lines AS
SELECT n, line, IF(BOOL_OR(line LIKE 'fold%') OVER (ORDER BY n), 'fold', 'dot') AS kind
FROM UNNEST((SELECT REGEXP_SPLIT_TO_ARRAY( -- A join would copy the whole file for each line.
    REGEXP_REPLACE(content::TEXT, '^\\xEF\\xBB\\xBF|\\x0D$', '', 'g'), '(\\x0D)?\\x0A'
) FROM READ_BLOB('input.txt'))) WITH ORDINALITY AS numbered (line, n)
WHERE TRIM(line) != '';

-- A number goes up to 10^18. If there is no fault, ERROR gets NULL and does nothing.
SET VARIABLE origami_fault = ERROR(COALESCE(
    (SELECT FORMAT('input.txt, line {}: expected a {}, not "{}"', n, kind, LEFT(line, 40))
    FROM origami_lines
    WHERE kind = 'dot' AND line !~ '^ *([0-9]{1,18}|10{18}) *, *([0-9]{1,18}|10{18}) *$'
        OR kind = 'fold' AND line !~ '^fold along [xy]= *([0-9]{1,18}|10{18}) *$'
    ORDER BY n LIMIT 1),
    (SELECT 'input.txt is missing, or lacks dots or folds'
    FROM origami_lines HAVING COUNT(DISTINCT kind) < 2)
));

CREATE TEMP TABLE origami_dots AS
SELECT SPLIT_PART(line, ',', 1)::BIGINT AS x, SPLIT_PART(line, ',', 2)::BIGINT AS y
FROM origami_lines WHERE kind = 'dot';

CREATE TEMP TABLE origami_folds AS
SELECT ROW_NUMBER() OVER (ORDER BY n) AS step, line[12] AS axis, line[14:]::BIGINT AS crease
FROM origami_lines WHERE kind = 'fold';
