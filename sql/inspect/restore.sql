-- Restore the tables of ../01_schema.sql to their state after :step, so that the numbered files
-- can draw that step. Reads steps_db. Writes paper, folds, folds_made and dots_0.
INSERT INTO paper SELECT x, y FROM steps_db.dots WHERE step = GETVARIABLE('step');

INSERT INTO folds SELECT step, axis, crease FROM steps_db.folds;

INSERT INTO folds_made
SELECT step, FALSE AS dot_on_crease FROM folds WHERE step <= GETVARIABLE('step');

CREATE VIEW dots_0 AS SELECT x, y FROM steps_db.dots_0;
