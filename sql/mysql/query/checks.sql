--! Rows for the CTE problems. Reads sheet, message_text, letters, grid and frame.
-- MariaDB ends a recursion at its limit, and only warns.
UNION ALL
SELECT 5 AS priority, 'the engine truncated the recursion: raise its limit' AS problem
FROM sheet
WHERE dots = 0
-- The last SELECT raises MySQL's limit on GROUP_CONCAT, but a view ignores that.
UNION ALL
SELECT 6 AS priority, 'the engine truncated a line: raise group_concat_max_len' AS problem
FROM message_text
WHERE
    LENGTH(message) < (SELECT SUM(blanks + 1) FROM letters)
    OR EXISTS (SELECT 1 FROM grid CROSS JOIN frame WHERE LENGTH(line) < width)
