--! The body of a CTE. Parameter: query, whose rows it returns.
-- Spark inlines a CTE at each reference, and reads the dots again for each. It evaluates a CTE
-- only once if that is nondeterministic, hence the RAND. The hint puts the result on one
-- worker, which saves each reader a shuffle.
SELECT /*+ REPARTITION(1) */ * FROM (
    $query
) AS materialized_rows
WHERE RAND() >= 0
