-- Read input.txt as origami_dots and origami_folds, or print its first bad line and stop.
SET NAMES utf8mb4; -- The code page of a Windows console would clash with latin1_bin.
CREATE TEMPORARY TABLE origami_text (id SERIAL PRIMARY KEY, line LONGTEXT COLLATE latin1_bin);
LOAD DATA LOCAL INFILE 'input.txt' INTO TABLE origami_text CHARACTER SET binary
FIELDS TERMINATED BY X'0A' ESCAPED BY '' LINES TERMINATED BY X'0A' (line);
UPDATE origami_text SET line = TRIM(LEADING X'EFBBBF' FROM line) ORDER BY id LIMIT 1;

-- One row per line that is not blank. The folds run from the first of them to the end.
CREATE TEMPORARY TABLE origami_lines AS SELECT * FROM (
    SELECT ROW_NUMBER() OVER (ORDER BY id) AS n,
        REGEXP_REPLACE(TRIM(TRAILING X'0D' FROM line), '[^ -~]', '?') AS line,
        IF(SUM(line LIKE 'fold%') OVER (ORDER BY id), 'fold', 'dot') AS kind -- MAX is slow here.
    FROM origami_text
) AS numbered WHERE TRIM(line) != '';

SET @origami_fault = (
    SELECT CONCAT('input.txt, line ', n, ': expected a ', kind, ', not "', LEFT(line, 40), '"')
    FROM origami_lines
    WHERE kind = 'dot' AND line NOT RLIKE '^ *([0-9]{1,18}|10{18}) *, *([0-9]{1,18}|10{18}) *$'
        OR kind = 'fold' AND line NOT RLIKE '^fold along [xy]= *([0-9]{1,18}|10{18}) *$'
    ORDER BY n LIMIT 1);
SET @origami_fault = COALESCE(@origami_fault,
    (SELECT 'input.txt lacks dots or folds' FROM origami_lines HAVING COUNT(DISTINCT kind) < 2));
SELECT @origami_fault AS fault FROM DUAL WHERE @origami_fault IS NOT NULL;
CREATE TEMPORARY TABLE origami_stop (CONSTRAINT `input.txt must be sound` CHECK (fault IS NULL))
SELECT @origami_fault AS fault;

-- The query cannot read a temporary table on MySQL, so only MariaDB sees that word.
CREATE /*M! TEMPORARY */ TABLE origami_dots (x BIGINT, y BIGINT)
SELECT TRIM(SUBSTRING_INDEX(line, ',', 1)) AS x, TRIM(SUBSTRING_INDEX(line, ',', -1)) AS y
FROM origami_lines WHERE kind = 'dot' AND @origami_fault IS NULL;

CREATE /*M! TEMPORARY */ TABLE origami_folds (step INTEGER, axis CHAR(1), crease BIGINT)
SELECT ROW_NUMBER() OVER (ORDER BY n) AS step, SUBSTR(line, 12, 1) AS axis,
    TRIM(SUBSTR(line, 14)) AS crease
FROM origami_lines WHERE kind = 'fold';
