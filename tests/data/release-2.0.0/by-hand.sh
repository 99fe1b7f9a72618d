dialect=sqlite
use() { cat "sql/$dialect/$1" 2>/dev/null || cat "sql/$1"; }
lines() { LC_ALL=C tr -d '\r\357\273\277' < input.txt; }
if ! lines | grep -nvxE '[0-9]+,[0-9]+|fold along [xy]=[0-9]+| *' >&2; then
  use input.sql
  use 01_schema.sql
  echo "INSERT INTO paper (x, y)
    SELECT DISTINCT CAST(x AS DECIMAL(19)), CAST(y AS DECIMAL(19)) FROM origami_dots;
    INSERT INTO folds SELECT step, axis, CAST(crease AS DECIMAL(19)) FROM origami_folds;
    CREATE TABLE dots_0 AS SELECT x, y FROM paper;"
  for n in $(seq $(lines | grep -c fold)); do
    use 02_fold.sql
    echo "CREATE TABLE dots_$n AS SELECT x, y FROM paper;"
  done
  for file in sql/0[3-9]_*.sql; do use "${file#sql/}"; done
fi > all.sql
