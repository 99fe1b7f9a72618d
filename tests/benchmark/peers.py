"""Other ways to fold: python peers.py NAME FILE.

Each prints part 1 and the number of dots left. They trust their input, and
neither draw nor read letters, so they do less than the product does.
"""

import sys


def parse_folds(text):
    words = (line.split()[-1] for line in text.splitlines())
    return [(word[0], int(word[2:])) for word in words]


def parse_puzzle(path):
    with open(path) as file:
        dots, folds = file.read().split("\n\n")
    numbers = map(int, dots.replace(",", " ").split())
    return zip(numbers, numbers, strict=True), parse_folds(folds)


def run_sets(path):
    dots, folds = parse_puzzle(path)
    counts = []
    for axis, c in folds:
        if axis == "x":
            dots = {(2 * c - x if x > c else x, y) for x, y in dots}
        else:
            dots = {(x, 2 * c - y if y > c else y) for x, y in dots}
        counts.append(len(dots))
    print(counts[0], counts[-1])


def run_polars(path):
    import polars as pl

    with open(path, "rb") as file:
        file.seek(max(0, file.seek(0, 2) - 65536))
        folds = parse_folds(file.read().decode().split("\n\n")[1])
    schema = {"x": pl.Int64, "y": pl.Int64}
    dots = pl.read_csv(path, has_header=False, schema=schema, ignore_errors=True)
    dots = dots.head(-len(folds) - 1).lazy()

    def pack_key(folds):  # Exact while coordinates stay under 2^31, as they do here.
        v = {"x": pl.col("x"), "y": pl.col("y")}
        for axis, c in folds:
            v[axis] = c - (c - v[axis]).abs()
        return v["x"] * 2**32 + v["y"]

    counts = [dots.select(pack_key(some).n_unique()) for some in (folds[:1], folds)]
    print(*(count.item() for count in pl.collect_all(counts)))


def run_sqlite(path):
    import sqlite3

    dots, folds = parse_puzzle(path)
    db = sqlite3.connect(":memory:")
    db.execute("CREATE TABLE dots (x, y)")
    db.execute("CREATE TABLE folds (step INTEGER PRIMARY KEY, axis, c)")
    db.executemany("INSERT INTO dots VALUES (?, ?)", dots)
    db.executemany("INSERT INTO folds (axis, c) VALUES (?, ?)", folds)
    query = """
        WITH RECURSIVE paper (n, x, y) AS (
            SELECT 0, x, y FROM dots
            UNION
            SELECT step, IIF(axis = 'x' AND x > c, 2 * c - x, x),
                IIF(axis = 'y' AND y > c, 2 * c - y, y)
            FROM paper JOIN folds ON step = n + 1
        )
        SELECT SUM(n = 1), SUM(n = ?) FROM paper"""
    print(*db.execute(query, [len(folds)]).fetchone())


def run_spark_bare(path):
    """One query that folds and counts."""
    with open(path.removesuffix("parquet") + "folds") as file:
        folds = parse_folds(file.read())

    def format_count(folds):
        v = {"x": "x", "y": "y"}
        for axis, c in folds:
            v[axis] = f"{c} - ABS({c} - ({v[axis]}))"
        return f"(SELECT COUNT(*) FROM (SELECT DISTINCT {v['x']}, {v['y']} FROM dots))"

    print(
        *run_spark_sql(
            path, f"SELECT {format_count(folds[:1])}, {format_count(folds)};"
        ).split()
    )


def run_spark_query(path):
    """No peer, but the product's own query."""
    import origami_sql

    with open(path.removesuffix("parquet") + "folds") as file:
        rows = [(n, *fold) for n, fold in enumerate(parse_folds(file.read()), 1)]
    values = ", ".join(map(str, rows))
    folds = f"CREATE TEMPORARY VIEW folds (step, axis, crease) AS VALUES {values};"
    printed = run_spark_sql(
        path, f"{folds}\n{origami_sql.query('spark', 'dots', 'folds')};"
    )
    part1, part2, dots, *_ = printed.split()
    assert part2 == "PAPERSQL"
    print(part1, dots)


def run_spark_sql(path, sql):
    """Return what spark-sql prints for `sql`, with the Parquet file `path` as the view
    dots."""
    import os
    import subprocess
    import tempfile
    from pathlib import Path

    programs = Path(sys.executable).parent
    sql = f"CREATE TEMPORARY VIEW dots USING parquet OPTIONS (path '{path}');\n{sql}"
    client = [programs / "spark-sql", "--master", "local[2]", "--driver-memory", "4g"]
    for setting in ("ui.enabled=false", "sql.catalogImplementation=in-memory"):
        client += ["--conf", f"spark.{setting}"]
    env = {"SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": sys.executable}
    with tempfile.TemporaryDirectory() as directory:
        Path(directory, "all.sql").write_text(sql)
        return subprocess.check_output(
            [*client, "-f", "all.sql"],
            cwd=directory,
            env=os.environ | env,
            stderr=subprocess.DEVNULL,
            text=True,
        )


def run_startup(path):
    """No solver: a Typer command that only opens DuckDB."""
    import duckdb
    import typer

    def open_database(path: str):
        duckdb.connect().close()

    sys.argv[1:] = [path]
    typer.run(open_database)


if __name__ == "__main__":
    globals()[f"run_{sys.argv[1]}"](*sys.argv[2:])
