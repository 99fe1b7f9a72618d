"""The group `sql`: from input.txt to the answer, as whole runs of each stock client."""

import shutil
import sys
import time
from pathlib import Path
from statistics import median

from inputs import make_input

sys.path.append(str(Path(__file__).parents[1]))
import engines
from queries import read_committed_sql

PEER = Path(__file__).with_name("peer.sql").read_text()
LIMIT = "SET memory_limit = '200MB'; SET temp_directory = '';\n"
COLUMNS = ["Engine", "Load 20K", "Load 200K", "Ratio", "Peer 30K", "Query 30K", "Ratio"]


def print_report(directory, runs):
    print(f"\n| {' | '.join(COLUMNS)} |\n" + "| --- " * len(COLUMNS) + "|")
    for dialect in ("duckdb", "sqlite", "postgres", "mysql-mariadb", "mysql"):
        with engines.start_engine(dialect) as engine:
            turns = [measure_round(engine, directory) for _ in range(runs)]
        few, many, peer, query = map(median, zip(*turns, strict=True))
        figures = few, many, many / few, peer, query, query / peer
        print(f"| {dialect} | {' | '.join(f'{n:.2f}' for n in figures)} |", flush=True)
    with engines.start_engine("duckdb") as engine:
        limited = LIMIT + read_committed_sql("duckdb", "input.sql")
        seconds, _ = measure_script(engine, directory / "1M", limited)
    print(f"\nDuckDB's input.sql, 1M in 200 MB without spilling: {seconds:.2f} s")


def measure_round(engine, directory):
    load = read_committed_sql(engine.dialect, "input.sql")
    few, _ = measure_script(engine, directory / "20K", load)
    many, _ = measure_script(engine, directory / "200K", load)
    peer, counts = measure_script(engine, directory / "30K", load + PEER)
    query, grid = measure_script(
        engine, directory / "30K", load + read_committed_sql(engine.dialect)
    )
    assert grid[0][:3] == [counts[1][1], "PAPERSQL", counts[-1][1]]
    return few, many, peer, query


def measure_script(engine, puzzle, sql):
    """Seconds, and the rows that the client prints."""
    engine.reset_database()
    shutil.copy(make_input(puzzle), engine.directory / "work/input.txt")
    start = time.perf_counter()
    rows = engine.fetch_rows(sql)
    return time.perf_counter() - start, rows
