"""Real engines behind their stock clients. Servers live for one `with` block, in
a temporary directory, on a socket and no network."""

import glob
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import duckdb
import pytest
from support import PATH, import_optional, run_process, skip_missing, slow


def parametrize_engines(*dialects):
    """Run a test on each of these engines. Those that need a server count as slow.
    The dialect mysql runs on MySQL and on MariaDB."""
    dialects += ("mysql-mariadb",) * ("mysql" in dialects)
    embedded = ("duckdb", "sqlite")
    each = [d if d in embedded else pytest.param(d, marks=slow) for d in dialects]
    return pytest.mark.parametrize("engine", each, indirect=True)


on_fast_engines = parametrize_engines("duckdb", "sqlite", "postgres", "mysql")
on_mysql_server = pytest.mark.parametrize(
    "engine", [pytest.param("mysql", marks=slow)], indirect=True
)
on_all_engines = parametrize_engines("duckdb", "sqlite", "postgres", "mysql", "spark")


def find_program(name, *extra_directories):
    path = os.pathsep.join([PATH, *extra_directories])
    return shutil.which(name, path=path) or skip_missing(name)


@dataclass
class Engine:
    """`client` reaches the database named origami, and changes no other default."""

    dialect: str
    client: list
    directory: Path
    admin: list | None = None

    def reset_database(self):
        """Start again from an empty database."""
        if self.admin:
            run_process(self.admin, input=_RESET[self.dialect], check=True)
        shutil.rmtree(self.directory / "work", ignore_errors=True)
        (self.directory / "work").mkdir()

    def pipe_script(self, sql, *options, **more):
        """Pipe a script to the client."""
        env = {**os.environ, "PATH": PATH, "SPARK_LOCAL_IP": "127.0.0.1"}
        env["SQLITE_HISTORY"] = os.devnull
        work = self.directory / "work"
        argv = [*self.client, *options]
        return run_process(argv, input=sql, cwd=work, env=env, errors="replace", **more)

    def run_script(self, sql):
        """Run a script as the manual does, so that an error stops it."""
        if self.dialect != "spark":
            return self.pipe_script(sql, *PLAIN_OUTPUT_FLAGS[self.dialect])
        script = self.directory / "script.sql"
        script.write_text(sql)
        return self.pipe_script("", "-f", script)

    def fetch_lines(self, sql):
        """What a script prints, without headings. It must succeed."""
        result = self.run_script(sql)
        assert result.returncode == 0, result.stderr[-3000:]
        return result.stdout.splitlines()

    def run_ignoring_errors(self, sql, *options):
        """What a script prints if the client runs on after errors, as at its prompt."""
        if self.dialect == "sqlite":  # The prompt echoes, so answers go to a file.
            self.pipe_script(f".output printed\n{sql}", "-interactive")
            return (
                (self.directory / "work/printed").read_text().rstrip("\n").splitlines()
            )
        if self.dialect == "duckdb":  # Its errors would also undo the transaction.
            sql = re.sub(r"(?m)^(\.bail on|BEGIN;|COMMIT;)", "", sql)
        elif self.dialect == "postgres":  # At the prompt, STOP only ends the line.
            sql = sql.replace("ON_ERROR_STOP on", "ON_ERROR_ROLLBACK on")
        else:
            options += ("--force",)
        return self.pipe_script(
            sql, *PLAIN_OUTPUT_FLAGS[self.dialect], *options
        ).stdout.splitlines()

    def fetch_rows(self, sql):
        """What a query prints, with None for NULL."""
        lines = (re.split("[|\t]", line) for line in self.fetch_lines(sql))
        return [[None if v in ("", "NULL") else v for v in line] for line in lines]

    @contextmanager
    def connect_driver(self):
        """The same database through the engine's usual Python driver."""
        file = self.directory / "work/origami.db"
        if self.dialect == "postgres":
            options = {"host": self.directory, "user": "postgres", "dbname": "origami"}
            connection = import_optional("psycopg").connect(**options, autocommit=True)
        elif self.dialect == "mysql":
            options = {"unix_socket": f"{self.directory}/socket", "user": "root"}
            connection = import_optional("pymysql").connect(
                **options, database="origami", autocommit=True
            )
        elif self.dialect == "sqlite":
            connection = sqlite3.connect(file, isolation_level=None)
        else:
            connection = duckdb.connect(file)
        with closing(connection):
            yield connection

    def list_tables(self):
        """The names of all the tables and views."""
        query = {
            "sqlite": "SELECT name FROM sqlite_master;",
            "postgres": "SELECT relname FROM pg_class "
            "WHERE relnamespace = 'public'::regnamespace;",
        }
        return set(self.fetch_lines(query.get(self.dialect, "SHOW TABLES;")))


_RESET = {
    "postgres": "DROP SCHEMA public CASCADE; CREATE SCHEMA public;",
    "mysql": "DROP DATABASE IF EXISTS origami; CREATE DATABASE origami;",
}
PLAIN_OUTPUT_FLAGS = {
    "duckdb": ["-list", "-noheader"],
    "sqlite": [],
    "postgres": ["-qAt"],
    "mysql": ["-N"],
}


@contextmanager
def start_engine(dialect):
    memory = "/dev/shm" if dialect != "spark" and _has_free_space("/dev/shm") else None
    with tempfile.TemporaryDirectory(prefix="engine-", dir=memory) as name:
        directory = Path(name)
        if dialect == "postgres":
            yield from _start_postgres(directory)
        elif dialect.startswith("mysql"):
            yield from _start_mysql(directory, is_mariadb=dialect.endswith("mariadb"))
        elif dialect == "spark":
            yield _configure_spark(directory)
        else:
            shell = find_program({"duckdb": "duckdb", "sqlite": "sqlite3"}[dialect])
            yield Engine(dialect, [shell, "origami.db"], directory)


def _has_free_space(directory):
    """Creating a table waits for the disk, so a directory in memory is much faster."""
    return os.path.isdir(directory) and shutil.disk_usage(directory).free > 2**30


def _start_postgres(directory):
    debian = sorted(glob.glob("/usr/lib/postgresql/*/bin"), reverse=True)
    initdb, pg_ctl, psql = (
        find_program(p, *debian) for p in ("initdb", "pg_ctl", "psql")
    )
    user = "nobody" if os.geteuid() == 0 else None  # It does not run as root.
    if user:
        shutil.chown(directory, user)
    options = {"user": user, "cwd": directory, "check": True}
    run_process(
        [initdb, "-A", "trust", "-U", "postgres", "--no-sync", "data"], **options
    )
    control = [pg_ctl, "-w", "-D", "data", "-l", "log"]
    flags = f"-c listen_addresses='' -c fsync=off -k {directory}"
    run_process([*control, "-o", flags, "start"], **options)
    try:
        admin = [psql, "-X", "-h", directory, "-U", "postgres"]
        run_process([*admin, "-c", "CREATE DATABASE origami"], check=True)
        client = [*admin, "-d", "origami"]
        yield Engine("postgres", client, directory, client)
    finally:
        run_process([*control, "-m", "immediate", "stop"], **options)


def _start_mysql(directory, is_mariadb):
    root = ["--user=root"] if os.geteuid() == 0 else []
    common = ["--no-defaults", f"--datadir={directory}/data"]
    common.append(f"--tmpdir={directory}")  # A starting server clears its tmpdir.
    if not is_mariadb:
        programs = os.environ.get("ORIGAMI_MYSQL", f"{sys.prefix}/mysql/bin")
        if not os.path.exists(f"{programs}/mysqld"):
            skip_missing(f"MySQL ({programs}/mysqld)")
        server = [f"{programs}/mysqld", *common, *root, "--mysqlx=OFF"]
        server.append("--local-infile")  # input.sql needs it, and MariaDB has it on.
        install, client = [*server, "--initialize-insecure"], f"{programs}/mysql"
    else:
        server = [find_program("mariadbd", "/usr/sbin"), *common, *root]
        install = [find_program("mariadb-install-db"), *common]
        install.append("--auth-root-authentication-method=normal")
        client = find_program("mariadb")
    run_process(install, check=True)
    socket = f"--socket={directory}/socket"
    admin = [client, "--no-defaults", "--local-infile", socket, "-uroot"]
    argv = [*server, "--skip-networking", socket]
    with subprocess.Popen(argv, stderr=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + 60
            while run_process(admin, input="SELECT 1").returncode:
                assert time.monotonic() < deadline, "the server did not start"
                time.sleep(0.2)
            yield Engine("mysql", [*admin, "-Dorigami"], directory, admin)
        finally:
            process.kill()


def _configure_spark(directory):
    find_program("java")
    client = [find_program("spark-sql"), "--master", "local[2]"]
    # The data is tiny, so Java's optimizing compiler would only slow it down.
    java = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=512m -XX:+UseSerialGC"
    client += ["--driver-java-options", java]
    for setting in (
        "spark.ui.enabled=false",
        "spark.sql.catalogImplementation=in-memory",
        "spark.sql.shuffle.partitions=2",
    ):
        client += ["--conf", setting]
    return Engine("spark", client, directory)
