--! ../../export/begin.sql for MySQL. Parameter: tables. Reads information_schema.tables.
-- MySQL cannot roll back CREATE TABLE, so fail early if one of these tables exists. The error
-- message is carried as a column name.
SET @origami_conflict = (
    SELECT COALESCE(CONCAT('DO `table ', MIN(table_name), ' already exists`'), 'DO 0')
    FROM information_schema.tables
    WHERE table_schema = DATABASE() AND table_name IN ($tables)
);
PREPARE origami_conflict FROM @origami_conflict;
