"""The next step of each report leads to the first wrong fold."""

import json
import random
import re

import faulty_solvers
import pytest
from sample_outputs import DOTS, FOLDS, PAPERS, PICTURE, ROWS
from shared_database import check_sample
from support import DATA, SAMPLE, run_cli

from origami_sql import InputError

STEPS = DATA / "steps"
STYLES = {
    "lines": lambda dots: "\n".join(f"{x},{y}" for x, y in dots),
    "spaces": lambda dots: "\n".join(f"{x} {y}" for x, y in dots),
    "set": lambda dots: str(set(dots)),
    "JSON": json.dumps,
    "strings": lambda dots: str([f"{x},{y}" for x, y in dots]),
    "numpy": lambda dots: re.sub(r"-?\d+", r"np.int64(\g<0>)", str(dots)),
}
HEADINGS = [
    "after fold {n}:",
    "---",
    "FOLD",
    "fold along {axis}={crease}",
    "folding...",
]
HEADINGS += ["{n}", "fold {n}: {count} dots", "('{axis}', {crease})"]
FORMULAS = [
    *faulty_solvers.FORMULAS.values(),
    lambda v, c, last: v,
    lambda v, c, last: v + c,
    lambda v, c, last: 2 * c - v + 3,
    lambda v, c, last: None if v % 50 == 0 else 2 * c - v,
]


def format_output(papers, style="lines", heading=HEADINGS[0]):
    """Return the dots after every fold, and then both parts."""
    text = ""
    for n, (dots, (axis, crease)) in enumerate(zip(papers, FOLDS, strict=False), 1):
        text += heading.format(n=n, axis=axis, crease=crease, count=len(dots))
        text += f"\n{STYLES[style](list(dots))}\n"
    picture = faulty_solvers.draw_dots(papers[-1], 40, 6)
    return f"{text}Part 1: {len(papers[0])}\nPart 2:\n{picture}"


def find_next_step(verdict):
    steps = re.findall(r"--step (\d+)", verdict.explanation)
    return int(steps[0]) if steps else None


def find_blamed_fold(verdict):
    folds = re.findall(r"fold (\d+) is the first wrong fold", verdict.explanation)
    return int(folds[0]) if folds else None


def fold_faultily(rng):
    """Return the dots after each fold, for a solver that fails at a random fold."""
    papers, first = PAPERS[1:], rng.randrange(12)
    while papers == PAPERS[1:]:
        papers, formula, dots = [], rng.choice(FORMULAS), DOTS
        last = rng.choice([first, 11])
        for index, fold in enumerate(FOLDS):
            axes = "xy" if first <= index <= last else ""
            dots = faulty_solvers.fold_set(dots, [fold], axes, formula)
            papers.append(dots)
    return papers


@pytest.mark.parametrize("seed", range(30))
def test_advice_leads_to_the_first_wrong_fold_in_two_runs(seed):
    rng = random.Random(seed)
    papers = fold_faultily(rng)
    first_wrong = next(n for n, dots in enumerate(papers, 1) if dots != PAPERS[n])
    output = format_output(papers, [*STYLES][seed % 6], rng.choice(HEADINGS))
    verdict = check_sample(output, 1)
    if find_blamed_fold(verdict) is None:
        verdict = check_sample(output, find_next_step(verdict))
    assert (find_blamed_fold(verdict), find_next_step(verdict)) == (first_wrong, None)


@pytest.mark.parametrize("seed", range(18))
def test_right_solver_is_never_definitively_wrong(seed):
    rng = random.Random(seed)
    papers = PAPERS[1 : rng.choice([13, rng.randrange(2, 13)])]
    output = format_output(papers, [*STYLES][seed % 6], rng.choice(HEADINGS))
    output = output.partition("Part 2")[0] + rng.choice(["", PICTURE])
    step = rng.randrange(1, 13)
    verdict = check_sample(output, step)
    assert verdict.right or step > len(papers)
    assert verdict.explanation.startswith(("Right", "Wrong, if"))
    assert "so fold" not in verdict.explanation
    if len(papers) == 12:
        assert find_next_step(verdict) is None


def test_report_blames_a_fold_conditionally_without_the_step_before():
    wrong = PAPERS[5] - {min(PAPERS[5])}
    alone = check_sample(f"{wrong}\n", 5)
    assert "If your earlier folds are right, fold 5 is the" in alone.explanation
    assert find_next_step(alone) == 1
    assert find_next_step(check_sample(f"{PAPERS[2]}\n{wrong}\n", 5)) == 3
    proven = check_sample(f"{PAPERS[4]}\n{wrong}\n", 5)
    assert "Step 4 is right, so fold 5 is the" in proven.explanation
    assert find_next_step(proven) is None


def test_report_names_an_earlier_error_that_a_later_fold_has_hidden():
    papers = [p - {min(p)} if n in (3, 8) else p for n, p in enumerate(PAPERS)]
    verdict = check_sample(format_output(papers[1:]), 8)
    assert "so fold 8" not in verdict.explanation
    assert find_next_step(verdict) == 3


def test_next_step_skips_the_verified_steps_without_a_step_option():
    papers = [*PAPERS[1:6], *(dots - {min(dots)} for dots in PAPERS[6:])]
    assert find_next_step(check_sample(format_output(papers))) == 6


def test_report_blames_no_fold_for_a_printing_mistake():
    verdict = check_sample("\n".join(ROWS[::-1]), 12)
    assert (verdict.mistakes, find_blamed_fold(verdict)) == (("upside-down",), None)


@pytest.mark.parametrize("heading", ["", "fold {n} {count}"])
def test_lists_end_at_an_empty_line_or_a_heading_with_a_pair(heading):
    verdict = check_sample(format_output(PAPERS[1:], heading=heading), 1)
    assert (verdict.right, find_next_step(verdict)) == (True, None)


@pytest.mark.parametrize("ending", [", ...]", ",\n  ... 784 more items\n]", " …]"])
def test_check_reports_a_truncated_list(ending):
    truncated = str([(784, 1), *PAPERS[1]][:99])[:-1] + ending
    with pytest.raises(InputError, match=r"truncated.*one x,y per line"):
        check_sample(f"{truncated}\n", 1)
    verdict = check_sample(f"{truncated}\nPart 1: 784\n", 8)
    assert [(result.kind, result.step) for result in verdict.results] == [("count", 1)]
    assert "truncated" in verdict.explanation


def list_expected_steps():
    """Return the rows of expected.tsv, in which a file may occur twice."""
    _, *lines = (STEPS / "expected.tsv").read_text().splitlines()
    return [line.split("\t") for line in lines]


@pytest.mark.parametrize(("name", "step", "status", "claims"), list_expected_steps())
def test_check_matches_the_expected_steps(name, step, status, claims):
    result = run_cli("check", SAMPLE, STEPS / name, "--step", step)
    assert str(result.returncode) in status.split(" or ")
    for claim in claims.split("; "):
        match claim.replace(",", "").split():
            case ["the", "dots", "are", "judged", "right"]:
                assert f"Step {step}: right, the set of dots" in result.stdout
            case ["the", "next", "step", "is", next_step]:
                assert f"--step {next_step}." in result.stdout
            case ["missing", missing, "extra", extra]:
                verdict = check_sample(STEPS / name, int(step))
                assert (verdict.missing, verdict.extra) == (int(missing), int(extra))
            case ["fold", *_]:
                assert f"so {claim}." in result.stdout
            case ["part", "1", "is", "not", "right"]:
                assert "Part 1: right" not in result.stdout
            case _:
                assert claim == "the message says that the list is truncated"
                assert "truncated with" in result.stderr
