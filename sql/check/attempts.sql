-- Create the tables for the user's attempts. Parameter: path, a CSV file of the submitted dots.
-- Writes attempts, submitted_dots, interpretations, causes and explanations.

-- One row per attempt, which the caller inserts. A drawing whose step is NULL may be right for
-- any step. select_drawing.sql evaluates role.
CREATE TABLE attempts (
    attempt_id INTEGER,
    kind VARCHAR,
    step INTEGER,
    claimed_count BIGINT,
    letters VARCHAR,
    is_alone BOOLEAN,
    role VARCHAR
);

-- One row per submitted dot. A picture has one interpretation for each symbol that may be its
-- foreground, named after that symbol. An interpretation without dots has a row of NULLs.
CREATE TABLE submitted_dots AS
SELECT attempt_id, interpretation, x, y, COUNT(x) AS copies
FROM
    READ_CSV(
        $path,
        columns = {
            'attempt_id': 'INTEGER', 'interpretation': 'TEXT', 'x': 'BIGINT', 'y': 'BIGINT'
        },
        header = FALSE, auto_detect = FALSE, hive_partitioning = FALSE
    )
GROUP BY attempt_id, interpretation, x, y;

-- One row per interpretation, with its dot count and the corner of its bounding box. A
-- degenerate drawing matches so many mistakes that none is named.
CREATE TABLE interpretations AS
SELECT
    attempt_id, interpretation, SUM(copies)::BIGINT AS actual_count,
    MIN(x) AS actual_min_x, MIN(y) AS actual_min_y,
    CASE
        WHEN actual_count = 0 THEN 'has no dots'
        WHEN actual_count < 5 THEN 'has fewer than five dots'
        WHEN COUNT(*) = (MAX(x) - actual_min_x + 1)::HUGEINT * (MAX(y) - actual_min_y + 1)
            THEN 'is a solid block'
    END AS degeneracy
FROM submitted_dots
GROUP BY attempt_id, interpretation;

-- One row per wrong attempt and faulty solver that reproduces it at that step. It is filled by
-- wrong_step.sql and match_faulty_outputs.sql.
CREATE TABLE causes (attempt_id INTEGER, step INTEGER, solver INTEGER);

-- One row per wrong attempt and named mistake. It is filled by explain.sql.
CREATE TABLE explanations (
    attempt_id INTEGER, kind VARCHAR, name VARCHAR, stage VARCHAR, advice VARCHAR
);
