-- Create the tables of the reference solution. Reads paper. Writes dots, step_bounds, dots_0
-- and paper. The caller then runs ../02_fold.sql as often as needed, and record.sql after each.

-- One row per expected dot and recorded step.
CREATE TABLE dots (step INTEGER, x BIGINT, y BIGINT);

-- One row per recorded step, with its dot count and its bounding box.
CREATE TABLE step_bounds (
    step INTEGER, dots BIGINT, min_x BIGINT, max_x BIGINT, min_y BIGINT, max_y BIGINT
);

-- A dot that the input repeats counts once.
CREATE TABLE dots_0 AS SELECT DISTINCT x, y FROM paper;
CREATE OR REPLACE TABLE paper AS SELECT x, y FROM dots_0;
