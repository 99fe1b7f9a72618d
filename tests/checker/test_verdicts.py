"""Each part gets its verdict, whatever is printed around it."""

import json
import random

import pytest
from engines import find_program
from sample_outputs import (
    FINAL_DOTS,
    PAPERS,
    PICTURE,
    format_random_dots,
    format_random_picture,
    generate_log,
)
from shared_database import check_sample
from support import (
    DATA,
    SAMPLE,
    capture_stdout,
    read_expectations,
    run_cli,
    run_process,
)

from origami_sql import InputError

VERDICTS = read_expectations("verdicts")
WORDS = {True: "right", False: "wrong", None: "not found"}


def judge_parts(submission, step=None):
    verdict = check_sample(submission, step)
    return verdict.right, verdict.part1, verdict.part2


@pytest.mark.parametrize("name", VERDICTS)
def test_check_matches_the_expected_verdicts(name):
    row = VERDICTS[name]
    right, *each = judge_parts(DATA / "verdicts" / name)
    assert [WORDS[part] for part in each] == [row["part1"], row["part2"]]
    assert row["status"] == ("0" if right else "3")


# The last file with each outcome.
KINDS = {(row["part1"], row["part2"]): name for name, row in VERDICTS.items()}


@pytest.mark.parametrize("name", KINDS.values())
def test_check_command_reports_each_outcome(name):
    row = VERDICTS[name]
    result = run_cli("check", SAMPLE, DATA / "verdicts" / name, "--json")
    found = json.loads(result.stdout)
    assert WORDS[found["part1"]] == row["part1"]
    assert WORDS[found["part2"]] == row["part2"]
    assert result.returncode == int(row["status"])


@pytest.mark.parametrize(
    ("submission", "expected"),
    [
        ((784, "PAPERSQL"), (True, True, True)),
        (["784", "papersql"], (True, True, True)),
        ((784, "ABC"), (False, True, False)),
        ((98, "PAPERSQL"), (False, False, True)),
        ((784, PICTURE), (True, True, True)),
        ((784, PAPERS[11]), (False, True, False)),
        ((784, frozenset(FINAL_DOTS)), (True, True, True)),
        ((DATA / "outputs/both-parts.txt", "ABC"), (False, True, False)),
        ((784, None), (True, True, None)),
        ("Part 1: 784", (True, True, None)),
        ("part1=791", (False, False, None)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_check_judges_values(submission, expected):
    assert judge_parts(submission) == expected


def test_check_accepts_both_parts_as_arguments():
    assert run_cli("check", SAMPLE, 784, "PAPERSQL").returncode == 0
    assert run_cli("check", SAMPLE, 784, "PAPERSOL").stdout.startswith("Wrong: part 2.")


@pytest.mark.parametrize("name", ["out.txt", "out", "my output 1.txt", "day 13/out"])
def test_check_rejects_a_missing_file(name):
    with pytest.raises(InputError, match="no such file"):
        check_sample(name)


@pytest.mark.parametrize("text", ["\n", "height: 6\nfolds: 12\n", "1.5\n", "bye\n"])
def test_check_rejects_an_output_without_a_result(text):
    with pytest.raises(InputError, match="no result"):
        check_sample(text)


@pytest.mark.parametrize("seed", range(40))
def test_check_judges_answers_among_random_logs(seed):
    rng = random.Random(seed)
    damaged = rng.choice([None, None, "count", "drawing", "letters"])
    count = 784 + (damaged == "count") * rng.choice([-1, 1, 116, -686])
    label = rng.choice(["Part 1: {}", "Day 13, part one = {} (4 ms)", "p1 is {} cells"])
    dots, letters = set(FINAL_DOTS), list("PAPERSQL")
    if damaged == "drawing":
        dots ^= {(rng.randrange(40), rng.randrange(6))}
    if damaged == "letters":
        letters[rng.randrange(8)] = rng.choice(["", "Z", "?", "KK"])
    reference = [
        label.format(count) + "\n",
        rng.choice([format_random_picture, format_random_picture, format_random_dots])(
            rng, dots
        ),
        rng.choice(["{}\n", "Part 2: {}\n", "code = '{}'\n"]).format("".join(letters)),
    ]
    text = "".join(f"{generate_log(rng)}\n{answer}\n" for answer in reference)
    verdict = check_sample(text + generate_log(rng))
    assert verdict.part1 == (damaged != "count"), text
    if damaged == "drawing":  # It is not found unless it is plain, and is never right.
        drawings = [r for r in verdict.results if r.kind in ("picture", "dots")]
        assert not any(drawing.right for drawing in drawings), text
    else:
        assert verdict.part2 == (damaged != "letters"), text


@pytest.mark.parametrize("path", sorted(DATA.glob("printers/*")), ids=lambda p: p.stem)
def test_check_reads_the_output_of_other_languages(path):
    is_in_strips = path.stem == "r"
    assert judge_parts(path) == (True, True, None if is_in_strips else True)


def test_check_reads_the_output_of_the_exported_query():
    sql = capture_stdout("export", SAMPLE, "--query", "--dialect=sqlite")
    assert judge_parts(run_process([find_program("sqlite3")], input=sql).stdout) == (
        True,
        True,
        True,
    )


def test_check_prefers_a_labelled_picture_only_to_an_unlabelled_right_one():
    wrong = PICTURE.replace("#", ".", 1)
    assert check_sample(f"{PICTURE}Part 2:\n{wrong}").part2 is False
    assert check_sample(f"Part 2:\n{PICTURE}Part 2:\n{wrong}").part2
    assert check_sample(f"{PICTURE}Part 2:\n{PICTURE}\n{wrong}").part2
    assert check_sample(f"{PICTURE}again:\n{wrong}").part2
