"""The benchmark's inputs, each named SIZE or SIZE.FORM."""

import subprocess
import sys
from itertools import islice

from peers import parse_puzzle

SIZES = {"real": (900, 12), "1M": (10**6, 30), "10M": (10**7, 30), "100M": (10**8, 30)}
SIZES["folds"] = SIZES["real"]
SIZES |= {f"{n}K": (1000 * n, 12) for n in (20, 30, 200)}
FORMS = {
    "crlf": "{x},{y}\r\n",
    "spaces": "{x}, {y}\n",
    "tabs": "{x}\t{y}\n",
    "semicolons": "{x};{y}\n",
    "quotes": '"{x}","{y}"\n',
    "decimals": "{x}.0,{y}.0\n",
    "tuples": "({x}, {y})\n",
    "pandas": "{n},{x},{y}\n",
}
_PARQUET = """import duckdb, sys
dots = duckdb.read_csv(sys.argv[1], columns={"x": "BIGINT", "y": "BIGINT"},
    header=False, auto_detect=False, ignore_errors=True)
dots.filter("x IS NOT NULL").write_parquet(sys.argv[2])"""


def make_input(path):
    """The work is streamed or done in a child, whose memory the next child must not
    inherit."""
    if path.exists():
        return path
    (dots, folds), form = SIZES[path.stem], path.suffix[1:]
    if not form:
        size = [f"--dots={dots}", f"--folds={folds}"]
        run_python("-m", "origami_sql", "generate", "PAPERSQL", *size, "-o", path)
        with path.open() as lines:
            creases = [line for line in lines if "=" in line]
        path.with_suffix(".folds").write_text("".join(creases))
        if path.stem == "folds":  # `generate` makes at most 60, so repeat the last.
            with path.open("a") as out:
                out.writelines(creases[-1:] * (1000 - folds))
        if dots <= 10**6:
            make_outputs(path)
        if path.stem == "real":
            make_dot_lists(path)
    elif form == "parquet":
        run_python("-c", _PARQUET, make_input(path.with_suffix("")), path)
    else:
        with make_input(path.with_suffix("")).open() as lines, path.open("w") as out:
            out.write(",x,y\n" if form == "pandas" else "")
            for n, line in enumerate(islice(lines, dots)):
                x, y = line[:-1].split(",")
                out.write(FORMS[form].format(n=n, x=x, y=y))
            out.writelines([] if form == "pandas" else lines)
    return path


def make_outputs(path):
    """For `check`: the right count, a picture that is none, a long log above the right
    answers, and a huge picture below a wrong count."""
    with path.with_suffix(".right").open("w") as out:
        run_python("-m", "origami_sql", "solve", path, "--part=1", stdout=out)
    path.with_suffix(".picture").write_text(("#..#." * 8 + "\n") * 6)
    with path.with_suffix(".log").open("w") as out:
        for n in range(200_000):
            out.write(f"06:01:02,123 DEBUG moving ({n % 1311}, {n % 895}), {n} done\n")
        out.flush()
        run_python("-m", "origami_sql", "solve", path, stdout=out)
    with path.with_suffix(".solid").open("w") as out:
        out.writelines(["Part 1: 1\n", *["#" * 3000 + "\n"] * 3000])


def make_dot_lists(path):
    """Write the dots after each fold of `path`, with one missing from fold 8 on."""
    dots, folds = parse_puzzle(path)
    with path.with_suffix(".lists").open("w") as out:
        for step, (axis, c) in enumerate(folds, 1):
            if axis == "x":
                dots = {(min(x, 2 * c - x), y) for x, y in dots}
            else:
                dots = {(x, min(y, 2 * c - y)) for x, y in dots}
            out.write(f"after fold {step}\n")
            out.writelines(f"{x},{y}\n" for x, y in sorted(dots)[step >= 8 :])


def run_python(*args, **options):
    subprocess.run([sys.executable, *args], check=True, **options)
