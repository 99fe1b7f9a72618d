-- Read input.txt as origami_dots and origami_folds, or print its first bad line and stop.
.bail on
-- SQLite's text ends at a zero byte, so a marker replaces what follows one.
CREATE TEMP TABLE origami_text AS
SELECT REPLACE(LTRIM(PRINTF('%s', file), CHAR(65279)), CHAR(65279), '<byte order mark>')
    || IIF(INSTR(file, X'00'), '<zero byte>', '') AS text
FROM (SELECT READFILE('input.txt') AS file);

-- One row per line that is not blank. The folds run from the first of them to the end.
-- SQLite cannot split text, so the lines become a JSON array, in which \ has a meaning.
CREATE TEMP TABLE origami_lines AS
SELECT key + 1 AS n, RTRIM(value, CHAR(13)) AS line, CAST(value AS INTEGER) AS first_number,
    CAST(SUBSTR(value, INSTR(value, ',') + INSTR(value, '=') + 1) AS INTEGER) AS last_number,
    IIF(MAX(value GLOB 'fold*') OVER (ORDER BY key), 'fold', 'dot') AS kind
FROM origami_text,
    JSON_EACH('[' || REPLACE(REPLACE(JSON_QUOTE(text), '\\', '\u005c'), '\n', '","') || ']')
WHERE TRIM(line) != '';

-- With the numbers trimmed off its ends, a good line is a comma or the words of a fold.
CREATE TEMP TABLE origami_fault AS SELECT COALESCE(
    (SELECT PRINTF('input.txt, line %d: expected a %s, not %s', n, kind, REPLACE(start, '\\', '\'))
    FROM (SELECT *, JSON_QUOTE(PRINTF('%.40s', line)) AS start FROM origami_lines)
    WHERE line NOT GLOB IIF(kind = 'dot', '*[0-9]*,*[0-9]*', 'fold*[0-9]*')
        OR TRIM(TRIM(TRIM(line), '0123456789')) NOT GLOB IIF(kind = 'dot', ',', 'fold along [xy]=')
        OR MAX(first_number, last_number) > 1000000000000000000
    ORDER BY n LIMIT 1),
    IIF((SELECT COUNT(DISTINCT kind) FROM origami_lines) < 2,
        'input.txt is missing, or lacks dots or folds', NULL)
) AS fault;
SELECT fault FROM origami_fault WHERE fault IS NOT NULL;
CREATE TEMP TABLE origami_stop (fault CONSTRAINT "input.txt must be sound" CHECK (fault IS NULL));
INSERT INTO origami_stop SELECT fault FROM origami_fault;

CREATE TEMP VIEW origami_dots (x, y) AS SELECT first_number, last_number
FROM origami_lines, origami_fault WHERE kind = 'dot' AND fault IS NULL;

CREATE TEMP VIEW origami_folds (step, axis, crease) AS
SELECT ROW_NUMBER() OVER (ORDER BY n), SUBSTR(line, 12, 1), last_number
FROM origami_lines WHERE kind = 'fold';
