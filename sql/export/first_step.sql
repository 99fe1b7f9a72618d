--! Parameters: expected_count, and fail, which raises an error. Reads paper. Writes dots_0.
-- Store paper as dots_0, or fail if it is empty or lacks the expected number of rows.
CREATE TABLE dots_0 AS
WITH loaded AS (SELECT COUNT(*) AS dots FROM paper)

SELECT x, y FROM paper
UNION
SELECT $fail AS x, 0 AS y FROM loaded
WHERE dots = 0 OR dots != ($expected_count);
