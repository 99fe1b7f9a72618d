"""Generated puzzles are valid, repeatable, and solve to their text."""

import string
from itertools import pairwise

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import SAMPLE, capture_stdout, run_cli

from origami_sql import UsageError, generate, solve_text

pytestmark = pytest.mark.usefixtures("shared_session")


@given(
    st.text(string.ascii_uppercase + " ", min_size=1, max_size=9).filter(str.strip),
    st.integers(1, 4) | st.integers(1, 60),
    st.integers(),
    st.data(),
)
def test_generate_returns_a_valid_puzzle(text, folds, seed, data):
    message_dot_count = len(oracle.render_text(text))
    max_dots = min(message_dot_count << folds, 2000)
    count = data.draw(st.integers(message_dot_count, max_dots) | st.just(max_dots))
    puzzle = generate(text, dots=count, folds=folds, seed=seed)
    dots, creases = oracle.parse_puzzle(puzzle)
    assert puzzle == oracle.format_puzzle(dots, creases)
    assert (len(dots), len(set(dots)), len(creases)) == (count, count, folds)
    assert oracle.find_creased_folds(dots, creases) == []
    assert oracle.compute_steps(dots, creases)[-1] == oracle.render_text(text.strip())
    assert solve_text(puzzle, strategy="fused").part2 == text.strip()


def test_generate_round_trips_every_letter():
    for text in (*string.ascii_uppercase, string.ascii_uppercase, "AZ" * 200):
        assert solve_text(generate(text), part=2, strategy="fused").part2 == text


def test_generate_is_deterministic_for_seed():
    puzzle = generate("SEED", dots=300_000, folds=20, seed=7, threads=1)
    assert puzzle == generate("SEED", dots=300_000, folds=20, seed=7, threads=4)
    assert puzzle != generate("SEED", dots=300_000, folds=20, seed=8)


def test_generate_defaults_to_the_size_of_a_real_input():
    puzzle = generate("PAPERSQL")
    assert capture_stdout("generate", "papersql") == puzzle
    dots, folds = oracle.parse_puzzle(puzzle)
    assert (len(dots), folds) == (900, oracle.parse_puzzle(SAMPLE.read_text())[1])
    assert len(oracle.compute_steps(dots, folds)[1]) < 850
    assert 350 < sum(a < b for a, b in pairwise(dots)) < 550


@pytest.mark.parametrize("text", ["SQL", "CLASS", "PAPERSQL", "LONG TEXT " * 40])
def test_generate_needs_every_fold_and_varies_part_1(text):
    part1_counts = set()
    for seed in range(5):
        papers = oracle.compute_steps(*oracle.parse_puzzle(generate(text, seed=seed)))
        assert all(len(before) > len(after) for before, after in pairwise(papers))
        assert not papers[-1] <= papers[-2]
        assert oracle.read_letters(papers[-2]) is None
        part1_counts.add(len(papers[1]))
    assert len(part1_counts) >= 4


def test_generate_gives_the_same_puzzle_under_a_memory_limit():
    options = {"dots": 1_500_000, "folds": 30}
    limited = generate("LIMIT", **options, memory_limit="60MB", threads=2)
    assert hash(limited) == hash(generate("LIMIT", **options, threads=1))


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["R2"], "not '2'"),
        ([" "], "1 to 400"),
        (["L", "--folds=61"], "1 to 60"),
        (["L", "--dots=8"], "9 to 36,864 dots"),
        (["L", "--dots=19", "--folds=1"], "9 to 18 dots"),
    ],
)
def test_generate_rejects_out_of_range_options(args, message):
    result = run_cli("generate", *args)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr


@pytest.mark.parametrize("wrong", [{"text": 5}, {"dots": 900.5}, {"folds": "3"}])
def test_generate_rejects_arguments_of_the_wrong_type(wrong):
    with pytest.raises(UsageError):
        generate(**{"text": "A"} | wrong)
