"""Both strategies give the known answers, and the oracle's."""

import random
import re

import oracle
import pytest
from hypothesis import given
from support import (
    DATA,
    EDGES,
    EXAMPLE,
    HUGE,
    SMALL,
    SQUARE,
    extract_fields,
    generate_messages,
    require_shared_path,
    slow,
)

from origami_sql import solve, solve_text

pytestmark = pytest.mark.usefixtures("shared_session")
each_strategy = pytest.mark.parametrize("strategy", ["steps", "fused"])


def parse_creased_folds(solution):
    return [int(n) for n in re.findall(r"fold (\d+) ", " ".join(solution.warnings))]


def assert_matches_oracle(dots, folds):
    text = oracle.format_puzzle(dots, folds)
    solution = solve_text(text, strategy="steps")
    assert extract_fields(solution) == oracle.solve_puzzle(dots, folds)
    assert parse_creased_folds(solution) == oracle.find_creased_folds(dots, folds)
    assert solve_text(text, strategy="fused") == solution


@each_strategy
def test_solve_returns_the_example_answers(strategy):
    expected = {"part1": 17, "part2": None, "dots": 16, "grid": SQUARE}
    assert extract_fields(solve(EXAMPLE, strategy=strategy)) == expected


@each_strategy
def test_solve_returns_the_published_answers(strategy):
    directory = require_shared_path("inputs/real")
    rows = [s.split("\t") for s in (directory / "answers.tsv").read_text().splitlines()]
    assert len(rows) > 1
    for name, part1, part2, *_ in rows[1:]:
        solution = solve(directory / name, strategy=strategy)
        assert (solution.part1, solution.part2) == (int(part1), part2), name


@each_strategy
@pytest.mark.parametrize("name", EDGES)
def test_solve_returns_the_edge_case_answers(name, strategy):
    solution = solve(DATA / "edges" / name, strategy=strategy)
    assert (
        extract_fields(solution)
        | {"dot_on_crease": bool(parse_creased_folds(solution))}
        == EDGES[name]
    )


@pytest.mark.parametrize(
    "kind", [SMALL, HUGE, generate_messages()], ids=["small", "huge", "abc"]
)
def test_solve_matches_the_oracle_on_random_puzzles(kind):
    given(kind)(lambda puzzle: assert_matches_oracle(*puzzle))()


@pytest.mark.parametrize(
    ("axes", "size"), [pytest.param("x", 3000, marks=slow), ("xy", 10**18)]
)
def test_solve_matches_the_oracle_on_1000_folds(axes, size):
    rng = random.Random(13)
    creases = sorted((rng.randrange(size) for _ in range(1000)), reverse=True)
    dots = [(rng.randrange(size), rng.randrange(size)) for _ in range(50)]
    assert_matches_oracle(
        [*dots, (creases[900],) * 2], [(rng.choice(axes), c) for c in creases]
    )


@pytest.mark.parametrize("idle", [63, 64, 65], ids="after {} folds".format)
def test_fused_strategy_applies_every_fold_at_the_chain_limit(idle):
    assert_matches_oracle([(5, 0)], [("x", 9)] * idle + [("x", 3)])


@each_strategy
@given(SMALL)
def test_solve_part_1_applies_only_the_first_fold(strategy, puzzle):
    dots, folds = puzzle
    solution = solve_text(oracle.format_puzzle(dots, folds), part=1, strategy=strategy)
    assert solution.part1 == len(oracle.compute_steps(dots, folds)[1])
    assert parse_creased_folds(solution) == oracle.find_creased_folds(dots, folds[:1])


@each_strategy
@pytest.mark.parametrize(
    ("options", "work"),
    [
        ({"part": 1}, {"AS part1"}),
        ({"part": 2}, {"TABLE letters"}),
        ({"grid": True}, {"TABLE strokes"}),
    ],
)
def test_solve_runs_only_the_sql_of_the_requested_part(strategy, options, work):
    ran = []
    path = DATA / "edges/letters-that-touch.txt"
    solve(path, strategy=strategy, echo=ran.append, **options)
    assert set(re.findall("AS part1|TABLE letters|TABLE strokes", str(ran))) == work


@pytest.mark.parametrize(
    ("dots", "folds", "updates"),
    [(50_000, 1, True), (50_001, 1, False), (1, 100, True), (1, 101, False)],
)
def test_auto_strategy_fuses_above_50_000_dots_or_100_folds(dots, folds, updates):
    ran = []
    text = oracle.format_puzzle([(x, 0) for x in range(dots)], [("y", 1)] * folds)
    assert solve_text(text, echo=ran.append).part1 == dots
    assert any("UPDATE paper" in sql for sql in ran) == updates


def test_solve_warns_about_a_cropped_or_omitted_grid():
    cropped = solve_text("5000,7\n5002,8\nfold along y=99")
    assert cropped.grid == ("#..", "..#")
    assert "corner is 5000,7" in cropped.warnings[0]
    assert "2,001 x 1 cells" in solve_text("0,0\n2000,0\ny=9").warnings[0]
