"""A directory is read only if it is exactly one set of Parquet parts."""

import shutil

import duckdb
import pytest
from support import DATA, assert_rejected, catch_input_error, load_dots_and_folds

DOTS, FOLDS = DATA / "tables/dots.csv", DATA / "tables/folds.csv"


def write_parquet(path, rows="SELECT 99 x, 99 y"):
    path.parent.mkdir(parents=True, exist_ok=True)
    duckdb.execute(f"COPY ({rows}) TO '{path}' (FORMAT parquet)")


def get_error_message(directory):
    return str(catch_input_error(directory, folds_file=FOLDS))


@pytest.fixture
def directory(tmp_path):
    """The example's dots in two parts of one partition, as Spark leaves them."""
    directory = tmp_path / "table/data"
    for n, half in enumerate(["x < 5", "x >= 5"]):
        index = "ROW_NUMBER() OVER () AS __null_dask_index__"
        rows = f"SELECT *, {index} FROM '{DOTS}' WHERE {half}"
        write_parquet(directory / f"_day=13/{n}.parquet", rows)
    for name in ("_SUCCESS", "_day=13/.0.parquet.crc"):
        (directory / name).write_text("no data")
    return directory


def test_load_dataset_reads_every_part(directory, example_puzzle):
    (directory / "_temporary/0").mkdir(parents=True)
    assert load_dots_and_folds(directory, FOLDS) == example_puzzle
    part = directory / "_day=13/0.parquet"
    args = ["solve", directory, "--folds-file", FOLDS, "--force", "--db", part]
    assert_rejected(part.parent, "is the input", *args)


def test_load_dataset_validates_every_part(directory):
    write_parquet(directory / "_day=13/z.parquet", "SELECT 1.5 x, 1 y")
    assert "z.parquet, column x: '1.5'" in get_error_message(directory)


@pytest.mark.parametrize("name", ["_day=13/_b.parquet", ".c/d.parquet"])
def test_load_dataset_rejects_a_hidden_part(directory, name):
    write_parquet(directory / name)
    assert f"{name} is hidden" in get_error_message(directory)


@pytest.mark.parametrize(
    "other", [".", "_day=13/old", "_day=14", "puzzle=day%2013", "large", "old"]
)
def test_load_dataset_rejects_parts_in_two_directories(
    directory, other, example_puzzle
):
    write_parquet(directory / other / "a.parquet")
    assert "Name one directory" in get_error_message(directory)
    assert "write the dots again without partitions" in get_error_message(directory)
    if "/" not in other:
        assert load_dots_and_folds(directory / "_day=13", FOLDS) == example_puzzle


@pytest.mark.parametrize("names", [("old", "new"), ("small", "large")])
def test_load_dataset_rejects_partitions_named_by_value(tmp_path, names):
    for name in names:
        write_parquet(tmp_path / name / "part-0.parquet")
    assert all(str(tmp_path / name) in get_error_message(tmp_path) for name in names)


@pytest.mark.parametrize("is_empty", [False, True])
def test_load_dataset_rejects_an_unfinished_job(directory, is_empty):
    write_parquet(part := directory / "_temporary/0/task_1/_day=13/2.snappy.parquet")
    if is_empty:
        part.write_bytes(b"")
    for named in (directory.parent, directory, directory / "_day=13"):
        assert "an unfinished job" in get_error_message(named)


@pytest.mark.parametrize("index", ["__index_level_0__", "__null_dask_index__"])
def test_load_dataset_rejects_a_text_index_that_groups_the_parts(tmp_path, index):
    for name in ("small", "large"):
        rows = f"SELECT *, '{name}' AS {index} FROM '{DOTS}'"
        write_parquet(tmp_path / f"{name}.parquet", rows)
    assert f"column '{index}' partitions the rows into groups" in get_error_message(
        tmp_path
    )


def test_load_dataset_rejects_a_column_that_groups_the_parts(tmp_path):
    for n in (1, 2):
        write_parquet(
            tmp_path / f"{n}.parquet", f"SELECT *, {n} AS puzzle FROM '{DOTS}'"
        )
    assert "column 'puzzle' partitions the rows into groups" in get_error_message(
        tmp_path
    )


@pytest.mark.parametrize(
    ("log", "table"),
    [
        ("_delta_log/0.json", "Delta"),
        (".hoodie/x", "Hudi"),
        ("metadata/00001-a.metadata.json.gz", "Iceberg"),
        ("metadata/00001-a.metadata.json", "Iceberg"),
        ("_spark_metadata/0", "Spark stream"),
    ],
)
def test_load_dataset_rejects_a_log_in_or_above_the_directory(directory, log, table):
    (directory.parent / log).parent.mkdir(exist_ok=True)
    (directory.parent / log).write_text("{}")
    for named in (directory.parent, directory, directory / "_day=13"):
        assert table in get_error_message(named)
        assert "export --query --dots-from" in get_error_message(named)


@pytest.mark.parametrize(
    ("marker", "table"),
    [
        ("_committed_1", "Databricks"),
        ("_started_reading.txt", "Databricks"),
        ("ducklake-0198.parquet", "DuckLake"),
    ],
)
def test_load_dataset_rejects_a_marker_only_beside_the_parts(
    directory, marker, table, example_puzzle
):
    (directory.parents[1] / marker).touch()
    assert load_dots_and_folds(directory, FOLDS) == example_puzzle
    (directory / "_day=13" / marker).touch()
    assert table in get_error_message(directory)


def test_load_dataset_compares_the_row_count_with_metadata(directory, example_puzzle):
    write_parquet(directory / "_metadata", f"FROM '{DOTS}'")
    write_parquet(directory / "_common_metadata", f"FROM '{DOTS}' LIMIT 0")
    assert load_dots_and_folds(directory, FOLDS) == example_puzzle
    write_parquet(directory / "_day=13/old.parquet")
    for named in (directory, directory.parent):
        assert "lists 18 rows, and the parts hold 19" in get_error_message(named)


@pytest.fixture
def dask(tmp_path):
    """The example as day=13 and five of its dots as day=1, as Dask wrote them."""
    return shutil.copytree(DATA / "dask", tmp_path / "data")


def test_load_dataset_accepts_one_valid_partition_of_several(dask, example_puzzle):
    write_parquet(dask / "day=1/old.parquet")
    assert load_dots_and_folds(dask / "day=13", FOLDS) == example_puzzle
    assert "lists 5 rows, and the parts hold 6" in get_error_message(dask / "day=1")


def test_load_dataset_rejects_a_stale_part_below_metadata(dask, monkeypatch):
    write_parquet(dask / "day=13/part.3.parquet")
    monkeypatch.chdir(dask / "day=13")
    for named in (dask / "day=13", "."):
        assert (
            "data/_metadata lists 18 rows, and the parts hold 19"
            in get_error_message(named)
        )
    assert len(load_dots_and_folds(dask / "day=1", FOLDS)[0]) == 5


def test_load_dataset_rejects_a_missing_part_below_metadata(dask):
    (dask / "day=13/part.0.parquet").unlink()
    assert "lists 18 rows, and the parts hold 10" in get_error_message(dask / "day=13")


def test_load_dataset_ignores_metadata_that_lists_no_part_here(dask):
    write_parquet(dask / "mine/a.parquet")
    (dask.parent / "_metadata").write_text("of another tool")
    assert load_dots_and_folds(dask / "mine", FOLDS)[0] == [(99, 99)]


def test_load_dataset_rejects_partitioning_by_a_coordinate(tmp_path):
    write_parquet(tmp_path / "x=1/a.parquet", "SELECT 2 y")
    assert "no column named x" in get_error_message(tmp_path)


@pytest.mark.parametrize("partition", ["day=13", "only"])
def test_load_dataset_names_damaged_metadata(dask, partition):
    metadata = dask / "_metadata"
    damaged = metadata.read_bytes()[:-9]
    if partition == "only":
        write_parquet(dask / partition / "a.parquet")
        metadata = dask / partition / "_metadata"
    metadata.write_bytes(damaged)
    message = get_error_message(dask / partition)
    assert message.startswith(f"{metadata}: a damaged Parquet file")
    assert "DuckDB" not in message
