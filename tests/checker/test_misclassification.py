"""Neither a sparse picture, nor an echo, nor a log changes what is judged."""

import faulty_solvers
import oracle
import pytest
from faulty_solvers import draw_dots
from sample_outputs import DOTS, FINAL_DOTS, FOLDS, PAPERS, PICTURE, ROWS
from shared_database import check_sample
from support import DATA, EXAMPLE, SAMPLE, require_shared_path

from origami_sql import InputError, check

FEW = oracle.parse_picture(
    (DATA / "verdicts/few-right-dots.txt").read_text().split()[2:]
)


@pytest.mark.parametrize("marks", ["#.", "X.", "10", "█░", "xo"])
def test_check_keeps_the_foreground_of_a_sparse_picture(marks):
    verdict = check_sample(draw_dots(FEW, 40, 6).translate(str.maketrans("#.", marks)))
    assert (len(FEW), verdict.missing, verdict.extra) == (11, 87, 0)


@pytest.mark.parametrize("name", ["02", "07", "11"])
def test_check_counts_the_missing_dots_of_a_sparse_real_picture(name):
    path = require_shared_path(f"inputs/real/{name}.txt")
    puzzle = oracle.parse_puzzle(path.read_text())
    submission, right = (
        faulty_solvers.add_halves(*puzzle),
        oracle.compute_steps(*puzzle)[-1],
    )
    verdict = check(path, draw_dots(submission, 40, 6))
    assert (verdict.missing, verdict.extra) == (len(right - submission), 0)


def test_full_stop_is_the_foreground_only_if_exactly_right():
    inverted = str.maketrans("#.", ".#")
    assert check_sample(draw_dots(PAPERS[11]).translate(inverted))
    nearly = draw_dots(FINAL_DOTS - {(0, 0)}, 40, 6).translate(inverted)
    verdict = check_sample(nearly)
    assert (verdict.missing, verdict.extra) == (97, 142)


@pytest.mark.parametrize(
    "form",
    ["coord x {x} y {y}", "row {y} col {x}", "{x} {y}", "{{{x} {y}}}", "{n}: {x},{y}"],
)
def test_extraction_ignores_an_input_echo(attempt_finder, form):
    echo = "".join(form.format(n=n, x=x, y=y) + "\n" for n, (x, y) in enumerate(DOTS))
    assert "784" in echo
    attempts = attempt_finder(f"{echo}Part 1: 899\n")
    assert [(a.count, a.evidence) for a in attempts.values()] == [(899, {"label"})]
    assert [a.count for a in attempt_finder(f"{echo}Visible 899\n").values()] == [899]
    assert [a.line for a in attempt_finder(f"784\n{echo}").values()] == [1]


def test_extraction_ignores_a_single_line_echo(attempt_finder):
    echo = " ".join(f"[{x} {y}]" for x, y in DOTS)
    assert [a.count for a in attempt_finder(f"{echo}\n899\n").values()] == [899]


def test_extraction_finds_a_count_beside_its_dots(attempt_finder):
    assert PAPERS[1] & PAPERS[0]
    assert attempt_finder(f"784 {PAPERS[1]}\n")["count"].count == 784


def test_echo_detection_ignores_times_and_labels():
    assert {(6, 10), (3, 4)} < set(oracle.parse_puzzle(EXAMPLE.read_text())[0])
    assert check(EXAMPLE, "06:10:00 Part 1: 17 in 3.4 ms\n").part1
    assert check(EXAMPLE, "Day 6, part 1: 10\n").part1 is False


def test_input_dots_are_an_attempt_only_alone_or_at_step_0():
    def get_steps(submission, step=None, puzzle=SAMPLE):
        return [result.step for result in check(puzzle, submission, step).results]

    assert get_steps(f"{DOTS}\n") == [0]
    assert get_steps(DATA / "tables/dots.csv", puzzle=EXAMPLE) == [0]
    assert get_steps(f"{DOTS}\n784\n") == [1]
    assert get_steps(f"{DOTS}\n784\n", 0) == [0, 1]
    assert get_steps(f"{PAPERS[3]}\nread again:\n{DOTS}\n") == [3]
    sheet = draw_dots(oracle.parse_puzzle(EXAMPLE.read_text())[0])
    assert get_steps(f"{sheet}17\n", puzzle=EXAMPLE) == [1]
    with pytest.raises(InputError, match="no result"):
        check_sample(oracle.format_puzzle(DOTS, FOLDS))


@pytest.mark.parametrize("line", ["after fold: 899", "11", "=====", "ok"])
@pytest.mark.parametrize("dots", [set(), FEW], ids=["blank", "few"])
def test_extraction_separates_a_picture_from_similar_log_lines(
    attempt_finder, line, dots
):
    picture = attempt_finder(f"{line}\n" * 30 + draw_dots(dots, 40, 6) + "99\n" * 30)[
        "picture"
    ]
    assert picture.lines == range(31, 37)
    assert dots in map(set, picture.interpretations.values())


@pytest.mark.parametrize(
    "value",
    [
        ["Part 1: 791", *ROWS],
        [*ROWS, "788"],
        [*ROWS, "PAPERSOL"],
        f"Part 1: 791\n{PICTURE}".split("\n"),
        {(x, y): (x, y) in FINAL_DOTS for x in range(40) for y in range(6)},
        dict.fromkeys(FINAL_DOTS, False),
        [dict(enumerate(row)) for row in ROWS],
    ],
    ids=range(7),
)
def test_check_rejects_a_value_with_more_than_a_drawing(value):
    for submission in (value, (784, value)):
        with pytest.raises(InputError, match="expected letters, a picture or"):
            check_sample(submission)


def test_check_accepts_a_heading_and_empty_rows_in_a_picture():
    assert check_sample(["Part 2:", *ROWS, "." * 40, ""]).part2
