--! The body of a CTE. Parameters: cte_name, and query, whose rows it returns.
-- MariaDB evaluates a CTE once per reference, unless the CTE is recursive. The last SELECT
-- makes this one recursive, and adds no row.
SELECT * FROM (
    $query
) AS materialized_rows
UNION ALL
SELECT * FROM $cte_name WHERE FALSE
