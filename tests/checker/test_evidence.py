"""An answer is judged or rejected, and "Wrong" is definitive only with evidence."""

import faulty_solvers
import pytest
from faulty_solvers import draw_dots
from sample_outputs import DOTS, FINAL_DOTS, FOLDS, PAPERS, PICTURE, ROWS
from shared_database import check_sample
from support import DATA, SAMPLE, import_optional, run_cli

from origami_sql import InputError

WRONG = draw_dots(FINAL_DOTS ^ {(1, 1), (7, 2)})
CELLS = [[int(cell == "#") for cell in row] for row in ROWS]


def get_headline(submission, step=None):
    return check_sample(submission, step).explanation.partition("\n")[0]


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["784", "8APERSQL"], 3),
        (["PAPERSQL", "700"], 1),
        (["PAPERSOL", "PAPERSQL"], 1),
        (["784", "picture.txt"], 1),
        (["784", ""], 1),
        (["784", "PAPER-SQL"], 1),
        ([DATA / "outputs/no-result.txt", "PAPERSQL"], 1),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_check_ignores_no_argument(arguments, status, tmp_path):
    (tmp_path / "picture.txt").write_text(WRONG)
    result = run_cli("check", SAMPLE, *arguments, cwd=tmp_path)
    assert (result.returncode, "Right" in result.stdout) == (status, False)


@pytest.mark.parametrize(
    "second",
    [98, 10**5000, "", [], set(), set(ROWS), [*"PAPERSQL"], [(1, 2), (3,)], SAMPLE],
    ids=lambda value: type(value).__name__,
)
def test_check_rejects_a_value_of_an_unknown_shape(second):
    with pytest.raises(InputError, match="expected letters, a picture or"):
        check_sample((784, second))


@pytest.mark.parametrize(
    "rows", [ROWS, CELLS, [*map(list, ROWS)], PICTURE.splitlines(keepends=True)]
)
def test_check_reads_a_list_of_rows_as_a_picture(rows):
    assert check_sample(rows).part2
    assert check_sample((784, rows)).part2
    assert check_sample(rows[::-1]).mistakes == ("upside-down",)
    assert get_headline((784, rows[:3])) == "Wrong: part 2."


def test_check_reads_an_array_as_a_picture_or_dots():
    array = import_optional("numpy").array
    for right in (array(CELLS), array(CELLS, bool), array(sorted(FINAL_DOTS), float)):
        assert check_sample(right).part2
        assert check_sample((784, right)).part2
        assert get_headline((784, right[2:])) == "Wrong: part 2."


def test_part_2_argument_replaces_that_of_the_output():
    assert check_sample(("Part 1: 784\nPart 2: PAPERSOL\n", "PAPERSQL\n"))
    assert check_sample((f"Part 1: 784\n{WRONG}", FINAL_DOTS))


@pytest.mark.parametrize(
    ("text", "explanation"),
    [
        ("Part 2: HKJUZCFG\n", "line 1 ('Part 2: HKJUZCFG') is your part 2"),
        ("fold 1: 784\nPart 1:\n98\n", "line 3 ('98') is your part 1"),
        (f"784\ndone\n{WRONG}", "lines 3 to 8 are your part 2"),
        (
            "784\n" + "".join(f"{dot}\n" for dot in DOTS[:60]),
            "lines 2 to 61 are your part 2",
        ),
        (
            "Part 1: 784\n" + draw_dots({(x // 9, y // 9) for x, y in PAPERS[1]}),
            "lines 2 to 101 are your part 2",
        ),
        (
            f"791\n{WRONG}",
            "line 1 ('791') is your part 1, or if lines 2 to 7 are your part 2",
        ),
    ],
    ids=["letters", "count", "picture", "debug print", "sheet", "both"],
)
def test_verdict_is_conditional_without_evidence(text, explanation):
    verdict = check_sample(text)
    assert not verdict.right
    assert verdict.explanation.startswith(f"Wrong, if {explanation}.\n")


@pytest.mark.parametrize(
    ("text", "step"),
    [
        (f"784\nPart 2:\n{WRONG}", None),
        (f"```\n{WRONG}```\n", None),
        (f"784\n{WRONG}", 12),
        ("784\n" + faulty_solvers.solve_with_flipped_array(DOTS, FOLDS, "xy"), None),
        ("0 0\n2 3\n6 3\n", None),
        ("[(0, 0), (2, 3), (6, 3)]\n", None),
    ],
    ids=["label", "all", "step", "mistake", "few dots", "few pairs"],
)
def test_drawing_is_definitively_wrong_with_evidence(text, step):
    assert get_headline(text, step) == "Wrong: part 2."


@pytest.mark.parametrize("text", ["900 784\n784 783\n", "784 783\n"])
def test_check_reads_a_few_counts_as_counts(text):
    assert get_headline(text) == "Right: part 1."


@pytest.mark.parametrize(("count", "fault"), [(785, "high"), (782, "low")])
def test_report_gives_the_direction_of_a_wrong_count(count, fault):
    assert f"is too {fault}." in check_sample(count).explanation
