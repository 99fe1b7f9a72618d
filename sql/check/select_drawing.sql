-- Keep one drawing of an output as an attempt, and record what all of its drawings show. Reads
-- attempts and comparisons. Writes output_drawings and verified_steps, and deletes from attempts.

-- One row per drawing, before the selection.
CREATE TABLE output_drawings AS
SELECT attempt_id, kind FROM attempts WHERE kind IN ('dots', 'picture');

-- One row per drawing and step for which it is exactly right.
CREATE TABLE verified_steps AS
SELECT DISTINCT attempt_id, step FROM comparisons WHERE missing + extra = 0;

-- The candidate that is most similar to its step remains. Of equals, that is the last one that
-- is not right for another step.
DELETE FROM attempts
WHERE
    role != 'attempt'
    AND attempt_id IS DISTINCT FROM (
        SELECT attempt_id
        FROM comparisons
        INNER JOIN attempts USING (attempt_id, step)
        WHERE role = 'candidate'
        ORDER BY
            similarity DESC,
            attempt_id IN (SELECT verified_steps.attempt_id FROM verified_steps) ASC,
            attempt_id DESC
        LIMIT 1
    );
