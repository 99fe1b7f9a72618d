-- Create the tables that record.sql fills. Reads dots_0. Writes dots, steps and paper.
CREATE TABLE dots (step INTEGER, x BIGINT, y BIGINT);

CREATE TABLE steps (
    step INTEGER,
    axis VARCHAR,
    crease BIGINT,
    dots BIGINT,
    moved BIGINT,
    merged BIGINT,
    width BIGINT,
    height BIGINT
);

-- A dot that the input repeats counts once.
CREATE OR REPLACE TABLE paper AS SELECT x, y FROM dots_0;
