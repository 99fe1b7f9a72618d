"""`check` reports on each attempt, and reveals no answer."""

import io
import json
from dataclasses import FrozenInstanceError
from decimal import Decimal

import oracle
import pytest
from faulty_solvers import draw_dots
from sample_outputs import FIRST_STEP_HINT
from shared_database import check_sample
from support import DATA, EXAMPLE, SAMPLE, read_expectations, run_cli

from origami_sql import InputError, RunError, Verdict, check

PAPERS = oracle.compute_steps(*oracle.parse_puzzle(SAMPLE.read_text()))
PICTURE = draw_dots(PAPERS[12])
OUTPUTS = read_expectations("outputs")


def summarize_results(submission, step=None):
    return [(r.kind, r.step, r.right) for r in check_sample(submission, step).results]


@pytest.mark.parametrize("name", OUTPUTS)
def test_check_matches_the_expected_outputs(name):
    row = OUTPUTS[name]
    path = DATA / "outputs" / name
    if row["expect"] == "refuse":
        assert run_cli("check", SAMPLE, path).returncode == 1
        return
    verdict = check_sample(path)
    assert verdict.right == (row["expect"] == "right")
    assert not row["mistake"] or verdict.mistakes == (row["mistake"],)


def test_report_lists_each_result_and_the_ignored_lines():
    text = f"--- Day 13 ---\nPart 1: 999\nPart 2:\n{PICTURE}PAPERSOL\n3 ms\nbye\n"
    assert check_sample(text).explanation.splitlines() == [
        "Wrong: part 1 and part 2.",
        "Part 1: wrong, your count of step 1 is too high (line 2: 'Part 1: 999').",
        "  None of the mistakes that were tried gives this result.",
        "Part 2: right, the picture of step 12 (lines 4 to 9).",
        "Part 2: wrong, your letters differ at position 7 (line 10: 'PAPERSOL').",
        "  Your dots are right, so read them again.",
        FIRST_STEP_HINT,
        "Ignored: line 1 '--- Day 13 ---', line 11 '3 ms', and 1 more.",
    ]


def test_verdict_fields_describe_the_main_attempt():
    result = run_cli("check", SAMPLE, "-", "--json", input=f"{PICTURE}Part 1: 784\n")
    assert json.loads(result.stdout) == {
        **{"right": True, "part1": True, "part2": True},
        **{"step": 12, "mistakes": [], "missing": 0, "extra": 0},
        "results": [
            {"kind": "picture", "line": 1, "right": True, "step": 12, "mistakes": []},
            {"kind": "count", "line": 7, "right": True, "step": 1, "mistakes": []},
        ],
    }
    verdict = check_sample(f"{PICTURE}Part 1: 3\nPart 2: PAPERS?L\n")
    assert (bool(verdict), verdict.step, verdict.missing) == (False, 1, None)
    assert isinstance(verdict, Verdict)
    with pytest.raises(FrozenInstanceError):
        verdict.right = True


def test_check_sets_the_exit_status_for_a_count(db_path, tmp_path):
    (tmp_path / "output").write_text("Part 1: 17\n", encoding="utf-16")
    for submission, location in (
        ("17", ""),
        (tmp_path / "output", " (line 1: 'Part 1: 17')"),
    ):
        result = run_cli("check", db_path, submission)
        assert result.returncode == 0
        assert result.stdout == (
            f"Right: part 1.\nPart 1: right, the count of step 1{location}.\n"
            "Part 2: not found.\n"
        )
    result = run_cli("check", db_path, 3, "--json")
    expected = {
        "right": False,
        "step": 1,
        "mistakes": [],
        "missing": None,
        "extra": None,
    }
    assert result.returncode == 3
    assert json.loads(result.stdout).items() > expected.items()
    assert run_cli("check", db_path, 17, "--step=9").returncode == 1
    assert run_cli("check", "-", "-").returncode == 2


@pytest.mark.parametrize("count", [17.0, Decimal(17), "17.0", "17.0\n"], ids=repr)
def test_check_accepts_a_count_of_any_numeric_type(count):
    assert check(EXAMPLE, count)


@pytest.mark.parametrize(
    ("letters", "verdict"),
    [
        ("PAPERSQL", "right, the letters."),
        ("RAPERSOL", "wrong, your letters differ at positions 1, 7."),
        ("PAPERSQ", "wrong, your letters are too few."),
        ("PAP?RSQLA", "wrong, your letters are too many, and differ at position 4."),
    ],
)
def test_check_compares_a_letters_argument(letters, verdict):
    is_right = letters == "PAPERSQL"
    advice = ["  Check your picture too, to see whether you have only misread it."]
    assert check_sample(letters).explanation.splitlines() == [
        "Right: part 2." if is_right else "Wrong: part 2.",
        "Part 1: not found.",
        f"Part 2: {verdict}",
        *([] if is_right else advice),
    ]


def test_check_prefers_a_file_name_to_letters(tmp_path):
    (tmp_path / "OUT").write_text("17")
    assert run_cli("check", EXAMPLE, "OUT", cwd=tmp_path).returncode == 0


def test_check_rejects_letters_if_the_answer_is_unreadable():
    with pytest.raises(InputError, match="cannot be judged"):
        check(EXAMPLE, (17, "O"))
    half_read = oracle.render_text("HI") | {(12, 0)}, [("y", 9)]
    with pytest.raises(InputError, match="cannot be judged"):
        check(io.StringIO(oracle.format_puzzle(*half_read)), "HI?")


def test_check_translates_a_picture_but_not_dots():
    moved = {(x + 1, y + 1) for x, y in PAPERS[12]}
    assert not check_sample(moved)
    assert check_sample(draw_dots(moved, 42, 8))


def test_check_reports_an_earlier_step_as_not_part_2():
    for submission, step in (
        (draw_dots(PAPERS[11]), 11),
        (PAPERS[0], 0),
        (f"{PAPERS[3]}\n", 3),
    ):
        verdict = check_sample(submission)
        assert (verdict.right, verdict.part2, verdict.step) == (True, None, step)
        assert verdict.explanation.startswith(f"Right: step {step}.\n")
        assert "not yet part 2" in verdict.explanation
    assert check_sample(f"Part 2:\n{draw_dots(PAPERS[11])}").mistakes == ("wrong-step",)
    both = check_sample(f"Part 2:\n{draw_dots(PAPERS[11])}\n{PICTURE}")
    assert both
    assert "not yet" not in both.explanation


def test_check_compares_with_the_given_step():
    assert summarize_results("Part 1: 783\n", 2) == [("count", 2, True)]
    assert summarize_results(f"784\n{PICTURE}", 11) == [
        ("count", 1, True),
        ("picture", 11, False),
    ]
    assert summarize_results("after fold 2: 783\n780 dots after fold 3\n", 3) == [
        ("count", 3, True)
    ]
    assert summarize_results(f"{PICTURE}{PAPERS[3]}\n", 3) == [("dots", 3, True)]
    assert summarize_results(f"{draw_dots(PAPERS[10])}\n{PICTURE}", 10) == [
        ("picture", 10, True)
    ]
    assert summarize_results((784, PAPERS[3]), 3) == [
        ("count", 1, True),
        ("dots", 3, True),
    ]
    verdict = check_sample(DATA / "outputs/count-after-each-fold.txt", 3)
    assert verdict.explanation.startswith(
        "Wrong, if line 12 ('after fold y=6: 98 dots') is your count of step 3.\n"
    )


def test_check_accepts_an_uncleared_array():
    uncleared = set().union(*PAPERS)
    pictures = [
        draw_dots(dots, 1311, 895)
        for dots in (PAPERS[12], uncleared, uncleared | {(50, 50)})
    ]
    assert [check_sample(picture).right for picture in pictures] == [True, True, False]


def test_check_compares_a_wrong_uncleared_array_with_a_real_step():
    steps = oracle.compute_steps(*oracle.parse_puzzle(EXAMPLE.read_text()))
    submission = set().union(*steps) | {(7, 7)}
    verdict = check(EXAMPLE, draw_dots(submission))
    assert verdict.extra == len(submission - steps[verdict.step])


def test_check_accepts_negative_coordinates():
    path = DATA / "edges/flap-overhangs.txt"
    dots = oracle.compute_steps(*oracle.parse_puzzle(path.read_text()))[-1]
    assert check(path, dots)
    assert check(path, draw_dots(dots))


@pytest.mark.parametrize(
    "submission",
    ["Day 13 Part 1: 700\n", [(0, 65)], [(1, 1)], sorted(PAPERS[1]) * 2, "AAAAAAAA"],
    ids=["count", "one right dot", "one wrong dot", "every dot twice", "letters"],
)
def test_report_reveals_no_answer(submission):
    explanation = check_sample(submission, step=1).explanation
    assert explanation.startswith("Wrong")
    assert [s for s in ("784", "783", "PAPERSQL") if s in explanation] == []


def test_report_omits_the_number_of_differences():
    one, many = (check_sample(sorted(PAPERS[1])[lost:]) for lost in (1, 300))
    assert (one.missing, many.missing) == (1, 300)
    assert "your set of dots of step 1 lacks dots." in one.explanation
    assert one.explanation.count("\n") == many.explanation.count("\n")
    assert "1 missing" not in one.explanation


def test_check_rejects_out_of_range_numbers_and_sizes():
    for submission in (
        10**5000,
        [(10**5000, 1)],
        10**19,
        "9" * 5000,
        1.5,
        {(1, 2.5)},
        {(1, 2, 3)},
        [],
    ):
        with pytest.raises(InputError):
            check(EXAMPLE, submission)
    with pytest.raises(RunError, match="no such step"):
        check(EXAMPLE, 17, 10**5000)
    for text in ("#" * (2**26 + 1), "\n" * 2_000_001):
        with pytest.raises(InputError, match="over"):
            check(EXAMPLE, io.StringIO(text))


def test_report_words_a_guess_conditionally():
    result = run_cli(
        "check", SAMPLE, DATA / "verdicts/bare-input-count-and-picture.txt"
    )
    assert result.returncode == 3
    assert result.stdout.splitlines()[:2] == [
        "Wrong, if line 1 ('900') is your part 1.",
        "Part 1: if 900 is your count of step 1, it is too high (line 1: '900').",
    ]
    assert check_sample("900\nPAPERSOL\n").explanation.startswith("Wrong: part 2.\n")
    for definitive in (900, "Part 1: 900\n"):
        assert check_sample(definitive).explanation.startswith("Wrong: part 1.\n")


def test_report_explains_the_picture_format():
    framed = "".join(f"|{row}|\n" for row in draw_dots(PAPERS[11]).split())
    verdict = check_sample(f"Part 1: 784\n{framed}")
    assert (verdict.right, verdict.part2) == (True, None)
    assert "# for a dot" in verdict.explanation
    with pytest.raises(InputError, match="# for a dot"):
        check_sample(framed)


def test_check_compares_spacing_if_the_answer_is_not_letters():
    square = "#####\n#...#\n#...#\n#...#\n#####\n"
    assert check(EXAMPLE, square).part2
    digits = check(EXAMPLE, square.replace("#", "1").replace(".", "0"))
    assert (digits.part1, digits.part2) == (None, True)  # 11111 is no count.
    assert (
        check(EXAMPLE, "#.#.#.#.#\n" + "#.......#\n" * 3 + "#.#.#.#.#\n").part2 is False
    )


def test_check_compares_every_position_of_a_long_message():
    text = "HELP" * 500
    puzzle = oracle.format_puzzle(oracle.render_text(text), [("y", 9)])
    verdict = check(io.StringIO(puzzle), f"{text[:-1]}Z\n")
    assert "your letters differ at position 2000 " in verdict.explanation
