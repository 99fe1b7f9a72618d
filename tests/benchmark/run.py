"""Time whole processes side by side: python tests/benchmark/run.py --help."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from inputs import FORMS, make_input

CLI = [sys.executable, "-P", "-m", "origami_sql"]
PEERS = [sys.executable, str(Path(__file__).with_name("peers.py"))]
LIMITED, STEPS, DATABASE = (
    f"solve {options}"
    for options in (
        "--memory-limit 200MB",
        "--strategy steps",
        "--db steps.duckdb --force",
    )
)
OUTPUTS = ("900", "picture", "log", "solid", "lists --step=8")
# Each group is a list of (input, command). Ratios are to the group's first.
GROUPS = {
    "small": [("real", c) for c in ("startup", "solve", "sets", "polars", "sqlite")],
    "large": [
        ("10M", "polars"),
        ("10M", "solve"),
        ("10M.parquet", "solve"),
        ("10M", LIMITED),
    ],
    "forms": [("1M", "solve"), *((f"1M.{form}", "solve") for form in FORMS)],
    "check": [
        ("real", "solve"),
        *(("real", f"check {submission}") for submission in OUTPUTS),
    ],
    "check-1M": [("1M", c) for c in ("solve", "check right", "check 1")],
    "check-folds": [("folds", c) for c in ("solve", "check right")],
    "steps": [("1M", c) for c in (STEPS, DATABASE, "sets")],
}
# These run only when they are named.
SLOW = {
    "spark": [("10M.parquet", c) for c in ("spark_bare", "spark_query")],
    "huge": [("100M", LIMITED)],
    **{
        f"release-{name}": [(size, f"release {command}"), (size, command)]
        for name, size, command in [
            ("real", "real", "solve"),
            ("10M", "10M", "solve"),
            ("steps", "1M", STEPS),
            ("db", "1M", DATABASE),
        ]
    },
}


def build_command_line(command, path, release):
    name, *options = command.split()
    folds = path.with_suffix(".folds")
    folds_option = (
        ["--folds-file", folds] if path.suffix in (".pandas", ".parquet") else []
    )
    if name == "check":
        submission = path.with_suffix(f".{options[0]}")
        argument = submission if submission.exists() else options[0]
        return [*CLI, "check", path, *options[1:], argument, "--json"]
    if name == "release":
        return [release, *options, path, "--json"]
    return (
        [*CLI, name, *options, path, *folds_option, "--json"]
        if name == "solve"
        else [*PEERS, name, path]
    )


def measure_process(argv, directory):
    """Seconds, peak resident MiB, and part 1 if the command prints it."""
    start = time.perf_counter()
    with subprocess.Popen(
        argv, cwd=directory, stdout=subprocess.PIPE, text=True
    ) as run:
        out = run.stdout.read()
        _, status, usage = os.wait4(run.pid, 0)
    seconds = time.perf_counter() - start
    wrong = "check" in argv and not str(argv[-2]).endswith((".right", ".log"))
    assert os.waitstatus_to_exitcode(status) == (3 if wrong else 0), argv
    if "--json" in argv:
        found = json.loads(out)
        assert "check" in argv or found["part2"] == "PAPERSQL"
        out = "" if "check" in argv else f"{found['part1']} {found['dots']}"
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return seconds, usage.ru_maxrss / unit, out.strip()


def print_report(groups, directory, runs, release):
    answers = {}
    print("| Input | Command | Median s | Ratio | Peak MiB |\n" + "| --- " * 5 + "|")
    for group in groups:
        results = {job: [] for job in (GROUPS | SLOW)[group]}
        for _ in range(runs):  # In turns, so that drift hits all alike.
            for (name, command), each in results.items():
                argv = build_command_line(
                    command, make_input(directory / name), release
                )
                *figures, answer = measure_process(argv, directory)
                each.append(figures)
                if answer:
                    known = answers.setdefault(name.split(".")[0], answer)
                    assert answer == known, f"{command}: {answer}, not {known}"
        first = None
        for (name, command), each in results.items():
            seconds, peak = median(s for s, _ in each), max(m for _, m in each)
            first = first or seconds
            figures = f"{seconds:.2f} | {seconds / first:.2f} | {peak:.0f}"
            print(f"| {name} | {command} | {figures} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", nargs="*", help=f"of {', '.join(GROUPS | SLOW)}, sql")
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--release", help="the path of another release's origami-sql")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        if groups := [group for group in args.groups or GROUPS if group != "sql"]:
            print_report(groups, Path(directory), args.runs, args.release)
        if "sql" in args.groups:
            import clients  # Last, or its memory would count for each child above.

            clients.print_report(Path(directory), args.runs)


if __name__ == "__main__":
    main()
