-- Read input.txt as origami_dots and origami_folds, or stop at its first bad line.
-- psql would end the text at a zero byte, so it travels as base64.
\set content `base64 < input.txt`
\set ON_ERROR_STOP on
SET jit = off; -- Compiling the query would take far longer than running it.
-- Temporary tables come before the user's own only if the path does not list them.
SELECT SET_CONFIG('search_path', REGEXP_REPLACE(setting, 'pg_temp', 'no_such_schema', 'gi'), FALSE)
FROM pg_settings WHERE name = 'search_path' \gset

-- One row per line that is not blank. The folds run from the first of them to the end.
CREATE TEMP TABLE origami_lines AS
SELECT n, REGEXP_REPLACE(line, '[^ -~]', '?', 'g') AS line,
    CASE WHEN BOOL_OR(line LIKE 'fold%') OVER (ORDER BY n) THEN 'fold' ELSE 'dot' END AS kind
FROM ENCODE(DECODE(:'content', 'base64'), 'escape') AS text, REGEXP_SPLIT_TO_TABLE(
    REGEXP_REPLACE(text, '^\\357\\273\\277', ''), '\r?\n|\r$'
) WITH ORDINALITY AS numbered (line, n)
WHERE TRIM(line) != '';

DO $$ DECLARE fault TEXT := COALESCE(
    (SELECT FORMAT('input.txt, line %s: expected a %s, not "%s"', n, kind, LEFT(line, 40))
    FROM origami_lines
    WHERE kind = 'dot' AND line !~ '^ *([0-9]{1,18}|10{18}) *, *([0-9]{1,18}|10{18}) *$'
        OR kind = 'fold' AND line !~ '^fold along [xy]= *([0-9]{1,18}|10{18}) *$'
    ORDER BY n LIMIT 1),
    (SELECT 'input.txt is missing, or lacks dots or folds'
    FROM origami_lines HAVING COUNT(DISTINCT kind) < 2)
); BEGIN IF fault IS NOT NULL THEN RAISE '%', fault; END IF; END $$;

CREATE TEMP TABLE origami_dots (x, y) AS
SELECT SPLIT_PART(line, ',', 1)::BIGINT, SPLIT_PART(line, ',', 2)::BIGINT
FROM origami_lines WHERE kind = 'dot';

CREATE TEMP TABLE origami_folds (step, axis, crease) AS
SELECT ROW_NUMBER() OVER (ORDER BY n), SUBSTR(line, 12, 1), SUBSTR(line, 14)::BIGINT
FROM origami_lines WHERE kind = 'fold';
