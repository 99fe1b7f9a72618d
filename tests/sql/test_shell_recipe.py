"""The numbered files, put together by the manual's shell recipe."""

import os
import re
import shlex
import shutil
from collections import Counter
from functools import reduce

import oracle
import pytest
from engines import on_all_engines, on_fast_engines, parametrize_engines
from support import DATA, EXAMPLE, PATH, ROOT, SAMPLE, SQUARE, run_process

MANUAL = (ROOT / "sql/README.md").read_text()
[RECIPE] = re.findall(r"(?s)### The script by hand.*?```sh\n(.*?)```", MANUAL)


def run_recipe(engine, text, recipe=RECIPE):
    """Run a recipe, and then the manual's command for the engine's client."""
    work = engine.directory / "work"
    if not (work / "sql").exists():
        (work / "sql").symlink_to(ROOT / "sql")
    (work / "input.txt").write_bytes(text.encode())
    [command] = re.findall(rf"\| `{engine.dialect}` \|.*?`(.* all\.sql)`", MANUAL)
    # The client's name becomes a function that reaches the test's own server.
    name, client = command.split()[0], shlex.join(map(str, engine.client))
    reach = f'{name}() {{ command {client} "$@"; }}\n'
    if engine.dialect == "postgres":
        command = command.replace(" origami", "")
    recipe = recipe.replace("dialect=sqlite", f"dialect={engine.dialect}")
    env = {**os.environ, "PATH": PATH, "SPARK_LOCAL_IP": "127.0.0.1"}
    return run_process(["bash", "-ec", recipe + reach + command], cwd=work, env=env)


@on_all_engines
def test_recipe_solves_input_txt(engine):
    path = DATA / "letters/tight-i.txt" if engine.dialect == "spark" else SAMPLE
    text = path.read_text()
    answer = oracle.solve_puzzle(*oracle.parse_puzzle(text))
    result = run_recipe(engine, "\ufeff" + text.rstrip().replace("\n", "\r\n"))
    shown = [str(answer["part1"]), answer["part2"], *answer["grid"]]
    assert result.stdout.splitlines() == shown, result.stderr


@on_fast_engines
@pytest.mark.parametrize(
    ("good", "bad", "line"),
    [("0,14", "0,1.4", 2), ("0,14", "0,1\r4", 2), ("\nfold", "\n\ufefffold", 20)],
    ids=["fraction", "cr", "joined files"],
)
def test_recipe_prints_no_answer_for_a_damaged_line(engine, good, bad, line):
    result = run_recipe(engine, "\ufeff" + EXAMPLE.read_text().replace(good, bad, 1))
    assert (bool(result.returncode), "#" in result.stdout) == (True, False)
    assert f"input.txt, line {line}: " in result.stdout + result.stderr


@parametrize_engines("duckdb", "sqlite", "postgres")
def test_documented_edit_finds_the_thickest_position(engine):
    sql = shutil.copytree(ROOT / "sql", engine.directory / "work/sql")
    [diff] = re.findall(r"(?s)```diff\n(.*?)```", MANUAL)
    for name, old, new in re.findall(r"--- (.*)\n-(.*\n)((?:\+.*\n)+)", diff):
        text = (sql / name).read_text()
        assert text.count(old) == 1
        (sql / name).write_text(text.replace(old, re.sub(r"(?m)^\+", "", new)))
    dots, folds = oracle.parse_puzzle(SAMPLE.read_text())
    layers = Counter(reduce(oracle.reflect_dot, folds, dot) for dot in set(dots))
    (x, y), max_layers = min(layers.items(), key=lambda each: (-each[1], each[0]))
    printed = run_recipe(engine, SAMPLE.read_text()).stdout.splitlines()
    assert printed[:2] == [f"{x}|{y}|{max_layers}", "PAPERSQL"]


@on_all_engines
def test_recipe_of_release_1_0_0_still_works(engine):
    result = run_recipe(engine, "", (DATA / "release-1.0.0/by-hand.sh").read_text())
    shown = ["9", "L", *["#..."] * 5, "####"]
    assert result.stdout.splitlines() == shown, result.stderr


@on_all_engines
def test_recipe_of_release_2_0_0_still_works(engine):
    recipe = (DATA / "release-2.0.0/by-hand.sh").read_text()
    result = run_recipe(engine, EXAMPLE.read_text(), recipe)
    count, _, *grid = result.stdout.splitlines()
    assert (count, grid) == ("17", SQUARE), result.stderr
