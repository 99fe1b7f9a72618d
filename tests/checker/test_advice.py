"""Advice is a mistake that gives the result, a fact about it, or one next step."""

import io
import re

import faulty_solvers
import oracle
import pytest
from sample_outputs import (
    COUNTS,
    DOTS,
    FINAL_DOTS,
    FIRST_STEP_HINT,
    FOLDS,
    PAPERS,
    PICTURE,
    ROWS,
)
from shared_database import check_sample

from origami_sql import check

WRONG = "Part 2:\n" + faulty_solvers.draw_dots(FINAL_DOTS ^ {(1, 1)})
ARRAY = "If you size an array from the dots, it is too short. It needs "
ALONG_X, ALONG_Y = "2 * 655 + 1 cells along x", "2 * 447 + 1 cells along y"


def get_report_lines(submission, step=None):
    return check_sample(submission, step).explanation.splitlines()


def format_next_step(fold):
    return FIRST_STEP_HINT.replace("--step 1", f"--step {fold}")


def find_array_hints(lines):
    return [line.strip() for line in lines if "array" in line]


def test_array_hint_names_both_short_axes():
    lines = get_report_lines(faulty_solvers.zip_halves(DOTS, FOLDS))
    assert find_array_hints(lines) == [f"{ARRAY}{ALONG_X} and {ALONG_Y}."]


def test_array_hint_names_only_a_short_folded_axis():
    assert find_array_hints(get_report_lines(799)) == [f"{ARRAY}{ALONG_X}."]
    for edges, hints in {1: [f"{ARRAY}{ALONG_Y}."], 2: []}.items():
        full = oracle.format_puzzle([*DOTS, (1310, 0), (0, 894)][: 900 + edges], FOLDS)
        explanation = check(io.StringIO(full), WRONG).explanation
        assert find_array_hints(explanation.splitlines()) == hints


def test_report_gives_the_array_hint_and_the_next_step_once():
    count, dots = (
        faulty_solvers.skip_header_lines(DOTS, FOLDS[:n], 700) for n in (1, 12)
    )
    lines = get_report_lines((len(count), faulty_solvers.draw_dots(dots)))
    assert find_array_hints(lines) == [f"{ARRAY}{ALONG_X} and {ALONG_Y}."]
    assert [line for line in lines if "--step" in line] == [format_next_step(1)]


def test_report_ignores_a_duration():
    upside_down = "\n".join(["Part 1: 784", *ROWS[::-1], "Elapsed (ms): 412"])
    assert get_report_lines(upside_down)[2:] == [
        "Part 2: wrong, your picture of step 12 lacks dots and has extra dots "
        "(lines 2 to 7).",
        "  upside-down: These are the right dots, upside down. Let y grow downward.",
        "Ignored: line 8 'Elapsed (ms): 412'.",
    ]


def test_report_infers_no_fold_from_a_log_of_counts():
    papers = [faulty_solvers.measure_distances(DOTS, FOLDS[:n]) for n in range(1, 13)]
    log = "".join(f"{len(paper)} dots\n" for paper in papers)
    assert len(papers[0]) == COUNTS[1]
    lines = get_report_lines(f"{log}Part 2:\n{faulty_solvers.draw_dots(papers[-1])}")
    assert [line for line in lines if re.search("(?i)fold", line)] == [
        format_next_step(1)
    ]
    assert get_report_lines(papers[0], 1)[0] == "Wrong: step 1."


def test_report_explains_a_wrong_count_beside_a_right_picture():
    count, dots = (faulty_solvers.skip_header_lines(DOTS, FOLDS[:n]) for n in (1, 12))
    assert get_report_lines((len(count), faulty_solvers.draw_dots(dots))) == [
        "Wrong: part 1.",
        "Part 1: wrong, your count of step 1 is too low.",
        "  A count is weak evidence, but it is the one that you would get with:",
        "  wrong-step: That is right for step 2. Check how many folds you make.",
        "Part 2: right, the picture of step 12.",
        format_next_step(1),
    ]
    assert f"from {DOTS[0][0]},{DOTS[0][1]}." in "".join(get_report_lines(count, 1))


@pytest.mark.parametrize(
    ("submission", "step", "fold"),
    [
        (799, None, 1),
        ((799, PICTURE), None, 1),
        ((799, ROWS[::-1]), None, 1),
        (PAPERS[2] ^ {(1, 1)}, 2, 1),
        (PAPERS[1], 1, 2),
        ((799, PAPERS[1]), 1, 2),
        (PAPERS[2], None, 3),
        (PAPERS[1] ^ {(1, 1)}, None, None),
        ((799, PAPERS[1] ^ {(1, 1)}), 1, None),
        (f"{PAPERS[1]}\nPAPERSQL\n", None, None),
        (FINAL_DOTS, 12, None),
        (784, None, None),
    ],
    ids=lambda value: type(value).__name__,
)
def test_next_step_omits_what_was_submitted(submission, step, fold):
    asked = [line for line in get_report_lines(submission, step) if "--step" in line]
    assert asked == ([format_next_step(fold)] if fold else [])


def test_report_asks_to_recount_right_dots():
    assert (
        get_report_lines((799, PAPERS[1]), 1)[2]
        == "  Your dots are right, so count them again."
    )


def test_report_with_a_step_lists_no_missing_part():
    assert get_report_lines(783, 2) == [
        "Right: step 2.",
        "Step 2: right, the count of step 2.",
    ]


@pytest.mark.parametrize(
    ("drawing", "what"),
    [
        (faulty_solvers.draw_empty_sheet(DOTS, FOLDS), "has no dots"),
        ((". " * 40 + "\n") * 6, "has no dots"),
        (("#" * 40 + "\n") * 6, "is a solid block"),
        (
            faulty_solvers.draw_dots({(0, 0), (5, 1), (9, 2), (3, 3)}, 40, 6),
            "has fewer than five dots",
        ),
        ("0,0\n2,3\n", "has fewer than five dots"),
    ],
    ids=["blank", "spaced", "solid", "four", "two"],
)
def test_degenerate_drawing_gets_no_mistake(drawing, what):
    verdict = check_sample(drawing)
    assert (verdict.part2, verdict.mistakes) == (False, ())
    assert f"of step 12 {what} (" in verdict.explanation
    assert "mistakes" not in verdict.explanation


def test_nearly_solid_picture_is_reported_with_extra_dots():
    solid = {(x, y) for x in range(40) for y in range(6)}
    assert (
        "has extra dots"
        in check_sample(faulty_solvers.draw_dots(solid - {(4, 1)})).explanation
    )


@pytest.mark.parametrize(
    "submission",
    [901, PAPERS[1] ^ {(1, 1)}, (799, PAPERS[2] ^ {(1, 1)})],
    ids=["above the input", "dots", "count beside dots"],
)
def test_array_hint_is_omitted_where_it_cannot_apply(submission):
    lines = get_report_lines(submission)
    assert any("None of the mistakes" in line for line in lines)
    assert find_array_hints(lines) == []
