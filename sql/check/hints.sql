-- Return the lines of text for each wrong count or drawing that no mistake explains.
-- Parameter: :first_hint. Reads unexplained, difference_hints and array_hints.
SELECT attempt_id, 0 AS priority, GETVARIABLE('first_hint') AS hint FROM unexplained
UNION ALL
SELECT attempt_id, priority, '  ' || hint FROM difference_hints
UNION ALL
SELECT attempt_id, 4 AS priority, '  ' || hint FROM array_hints
ORDER BY attempt_id, priority;
