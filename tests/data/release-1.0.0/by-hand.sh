dialect=sqlite
use() { cat "sql/$dialect/$1" 2>/dev/null || cat "sql/$1"; }
{
  use 01_schema.sql
  echo "INSERT INTO paper VALUES
    (0, 0), (0, 1), (0, 2), (0, 9), (8, 4), (0, 5), (1, 7), (6, 5), (5, 7);
    INSERT INTO folds VALUES (1, 'x', 4), (2, 'y', 6);
    CREATE TABLE dots_0 AS SELECT DISTINCT x, y FROM paper;"
  for n in 1 2; do
    use 02_fold.sql
    echo "CREATE TABLE dots_$n AS SELECT x, y FROM paper;"
  done
  for file in sql/0[3-9]_*.sql; do use "${file#sql/}"; done
} > all.sql
