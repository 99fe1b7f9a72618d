-- Read input.txt as origami_dots and origami_folds, or stop at its first bad line.
-- Run it with spark-sql -f, for the prompt would carry on. Spark looks for the file on its
-- default file system. On a cluster that is not the current directory, so give a full path.
CREATE TEMP VIEW origami_text USING TEXT OPTIONS (path 'input.txt', wholetext 'true');

-- One row per line that is not blank. The folds run from the first of them to the end.
CREATE TEMP VIEW origami_lines AS
SELECT n + 1 AS n, REGEXP_REPLACE(line, '[^ -~]', '?') AS line,
    IF(BOOL_OR(line LIKE 'fold%') OVER (ORDER BY n), 'fold', 'dot') AS kind
FROM origami_text
LATERAL VIEW POSEXPLODE(SPLIT(REGEXP_REPLACE(value, '^\uFEFF', ''), '\r?\n|\r$')) AS n, line
WHERE TRIM(line) != '';

CACHE TABLE origami_faults AS SELECT fault FROM (SELECT COALESCE(
    (SELECT PRINTF('input.txt, line %s: expected a %s, not "%s"', n, kind, LEFT(line, 40))
    FROM origami_lines
    WHERE kind = 'dot' AND line NOT RLIKE '^ *([0-9]{1,18}|10{18}) *, *([0-9]{1,18}|10{18}) *$'
        OR kind = 'fold' AND line NOT RLIKE '^fold along [xy]= *([0-9]{1,18}|10{18}) *$'
    ORDER BY n LIMIT 1),
    (SELECT 'input.txt lacks dots or folds' FROM origami_lines HAVING COUNT(DISTINCT kind) < 2)
) AS fault) WHERE fault IS NOT NULL;
SELECT RAISE_ERROR(fault) FROM origami_faults;

CREATE TEMP VIEW origami_dots (x, y) AS
SELECT BIGINT(SPLIT_PART(line, ',', 1)), BIGINT(SPLIT_PART(line, ',', 2))
FROM origami_lines WHERE kind = 'dot' AND NOT EXISTS (SELECT 1 FROM origami_faults);

CREATE TEMP VIEW origami_folds (step, axis, crease) AS
SELECT ROW_NUMBER() OVER (ORDER BY n), SUBSTR(line, 12, 1), BIGINT(SUBSTR(line, 14))
FROM origami_lines WHERE kind = 'fold';
