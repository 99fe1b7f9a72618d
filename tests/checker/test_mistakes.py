"""`check` names the mistake of a buggy solver, and only one that gives its result."""

import io
import re
from functools import cache, partial
from itertools import chain
from textwrap import dedent

import faulty_solvers
import oracle
import pytest
from sample_outputs import FIRST_STEP_HINT
from shared_database import check_sample
from support import DATA, EXAMPLE, SAMPLE, require_shared_path, slow

from origami_sql import check
from origami_sql.checker import compare
from origami_sql.checker.reference_solution import ReferenceSolution
from origami_sql.checker.submission import parse_submission
from origami_sql.engine.loader import load_puzzle
from origami_sql.engine.session import Session, open_session

# Uneven on purpose: no dot is on the sheet's far edge, and nothing is symmetric.
DOTS = [(n * n * 7 % 37, n * n * n * 5 % 29) for n in range(1, 120)]
DOTS = sorted(
    {(x + 1, y + 1) for x, y in DOTS if x not in (8, 18, 28) and y not in (6, 14, 22)}
)
FOLDS = [("x", 19), ("y", 15), ("x", 9), ("y", 7)]
PAPERS = oracle.compute_steps(DOTS, FOLDS)
# Dots that no fold at 5 moves. With fewer than five, a drawing gets no name.
FIXED_DOTS = [(0, 4), (2, 1), (2, 3), (4, 1)]
SAMPLE_DOTS, SAMPLE_FOLDS = oracle.parse_puzzle(SAMPLE.read_text())
SAMPLE_PAPERS = oracle.compute_steps(SAMPLE_DOTS, SAMPLE_FOLDS)


def check_puzzle(submission, step=None, dots=DOTS, folds=FOLDS):
    return check(io.StringIO(oracle.format_puzzle(dots, folds)), submission, step)


def check_each(outputs, dots=DOTS, folds=FOLDS, step=None):
    """The outcome of each output's one attempt. Compared in one go, they are quick."""
    with open_session(threads=1) as db:
        reference = ReferenceSolution(
            db, load_puzzle(db, io.StringIO(oracle.format_puzzle(dots, folds)), None)
        )
        attempts = [
            parse_submission(submission, reference, step)[0] for submission in outputs
        ]
        outcomes = compare.compare_attempts([*chain.from_iterable(attempts)], reference)
    for outcome in outcomes:
        outcome.mistakes = tuple(outcome.mistakes)
    return outcomes


def get_mistake_name(solver):
    return re.match(r"[\w-]+", solver)[0]


REAL = [pytest.param(f"{n:02}", marks=slow) for n in range(1, 16)]


@cache
def draw_faulty_pictures(name):
    """A puzzle, and the picture that each wrong solver makes of it on each axis."""
    known = {"sample": (SAMPLE_DOTS, SAMPLE_FOLDS), "uneven": (DOTS, FOLDS)}
    puzzle = known.get(name) or oracle.parse_puzzle(
        require_shared_path(f"inputs/real/{name}.txt").read_text()
    )
    return puzzle, [
        (solver, axes, picture)
        for solver, solve in faulty_solvers.SOLVERS.items()
        for axes in ("xy", "x", "y")
        if len(picture := solve(*puzzle, axes)) > 2  # An empty box shows nothing.
    ]


@pytest.mark.parametrize("name", ["sample", "uneven", *REAL])
def test_check_names_every_faulty_solver_from_its_picture(name):
    (dots, folds), drawn = draw_faulty_pictures(name)
    right = [
        faulty_solvers.draw_dots(paper)
        for paper in oracle.compute_steps(dots, folds)[-3:]
    ]
    pictures = [
        each
        for each in drawn
        if faulty_solvers.draw_dots(oracle.parse_picture(each[2].split())) not in right
    ]
    assert len(pictures) > 60
    results = check_each([picture for *_, picture in pictures], dots, folds)
    for (solver, axes, picture), result in zip(pictures, results, strict=True):
        # Where largest-dot happens to fold rightly, only its lost column shows.
        is_only_cut = solver.endswith("cut") and result.mistakes == ("cut-off",)
        if len(oracle.parse_picture(picture.split())) < 5 or "." not in picture:
            assert result.mistakes == (), (solver, axes)
        else:
            assert get_mistake_name(solver) in result.mistakes or is_only_cut, (
                solver,
                axes,
            )
        assert len(result.mistakes) < 4


@pytest.mark.parametrize("step", [1, 4])
def test_check_names_every_formula_from_dots_and_count(step):
    made = {
        name: faulty_solvers.fold_set(DOTS, FOLDS[:step], reflect=formula)
        for name, formula in faulty_solvers.FORMULAS.items()
    }
    made["not-merged"] = faulty_solvers.fold_set(DOTS, FOLDS[:step], merge=list)
    lists = check_each(made.values(), step=step)
    counts = check_each(map(len, made.values()), step=step)
    for (name, dots), listed, counted in zip(made.items(), lists, counts, strict=True):
        assert listed.step == step
        assert set(listed.mistakes) == {
            get_mistake_name(n) for n in made if made[n] == dots
        }
        assert counted.right == (len(dots) == len(PAPERS[step]))
        assert counted.right or get_mistake_name(name) in counted.mistakes


def test_verdict_counts_missing_and_extra_dots():
    dots = faulty_solvers.fold_set(DOTS, FOLDS, reflect=faulty_solvers.FORMULAS["slid"])
    verdict = check_puzzle(dots)
    assert (verdict.missing, verdict.extra) == (
        len(PAPERS[4] - dots),
        len(dots - PAPERS[4]),
    )


# The last step of this puzzle touches no edge of its sheet, which is 9 by 8.
INSIDE = [(1, 2), (2, 2), (1, 3), (4, 6), (3, 5), (16, 2)], [("x", 9), ("y", 8)]
TRANSFORMS = {
    "transposed": lambda x, y: (y, x),
    "mirrored in the sheet": lambda x, y: (8 - x, y),
    "mirrored from 0": lambda x, y: (4 - x, y),
    "mirrored in the box": lambda x, y: (5 - x, y),
    "upside-down in the sheet": lambda x, y: (x, 7 - y),
    "upside-down from 0": lambda x, y: (x, 6 - y),
    "upside-down in the box": lambda x, y: (x, 8 - y),
    "rotated left": lambda x, y: (y, 8 - x),
    "rotated right": lambda x, y: (7 - y, x),
    "far-side of an array": lambda x, y: (8 - x, 7 - y),
}


@pytest.mark.parametrize(
    "form", [set, faulty_solvers.draw_dots], ids=["dots", "picture"]
)
def test_check_names_a_mirrored_or_rotated_drawing(form):
    paper = oracle.compute_steps(*INSIDE)[-1]
    turned = [form({turn(*dot) for dot in paper}) for turn in TRANSFORMS.values()]
    results = check_each(turned, *INSIDE)
    for turn, result in zip(TRANSFORMS, results, strict=True):
        # After one fold, its far side looks like a mirror image too.
        assert set(result.mistakes) | {"far-side"} == {
            get_mistake_name(turn),
            "far-side",
        }
        assert get_mistake_name(turn) in result.mistakes


def test_check_names_no_mistake_for_translated_dots():
    square = oracle.compute_steps(*oracle.parse_puzzle(EXAMPLE.read_text()))[2]
    assert check(EXAMPLE, {(x, y + 1) for x, y in square}).mistakes == ()


@pytest.mark.parametrize("name", ["dot-on-the-crease", "flap-overhangs"])
def test_dots_lost_suppresses_other_mistakes(name):
    dots, folds = oracle.parse_puzzle((DATA / f"edges/{name}.txt").read_text())
    dots += [(0, y) for y in range(20, 30, 2)]  # Too few get no name.
    remaining = {
        d for d in faulty_solvers.fold_set(dots, folds, strict=True) if min(d) >= 0
    }
    assert check_puzzle(remaining, None, dots, folds).mistakes[-1] == "dots-lost"
    assert "shifted" not in check_puzzle(remaining, None, dots, folds).mistakes


def test_faulty_array_keeps_a_dot_moved_off_the_crease():
    """With v >= 5 and 9 - v, the dot on the crease moves to 4, and 10 falls outside."""
    verdict = check_puzzle(
        [(4, 0), *FIXED_DOTS], 1, [(5, 0), (10, 1), *FIXED_DOTS], [("x", 5)]
    )
    assert verdict.mistakes == ("off-by-one",)


def test_check_names_the_wrong_step():
    assert "wrong-step" in check_puzzle(len(PAPERS[4])).mistakes
    assert check_puzzle(PAPERS[4], step=1).mistakes == ("wrong-step",)


@pytest.mark.parametrize(
    ("submission", "hints"),
    [
        (
            [(0, 0), (3, 1)],
            "largest-dot: Reflect about the crease, not about the largest coordinate.\n"
            "  Fold 2 (y=5): 0,8 should land on 0,2, but with this mistake it "
            "lands on 0,0.",
        ),
        (
            [(0, 0), (0, 2), (0, 0), (3, 3)],
            "not-merged: Dots that land on each other count once. Keep them in a set.\n"
            "  Fold 1 (x=5): 10,0 should land on 0,0, but with this mistake it "
            "does not merge.",
        ),
        (
            [(0, 0), (1, 0), (0, 2), (3, 3)],
            "off-by-one: Reflect to 2 * crease - coordinate. Yours is 1 more. "
            "Look at the x axis.\n"
            "  Fold 1 (x=5): 10,0 should land on 0,0, but with this mistake it "
            "lands on 1,0.",
        ),
    ],
    ids=["largest-dot", "not-merged", "one axis"],
)
def test_report_shows_the_first_wrong_fold_on_one_dot(submission, hints):
    dots = [(0, 0), (10, 0), (0, 8), (3, 7), *FIXED_DOTS]
    verdict = check_puzzle([*submission, *FIXED_DOTS], 2, dots, [("x", 5), ("y", 5)])
    assert dedent("\n".join(verdict.explanation.splitlines()[2:-1])) == hints


def test_not_merged_example_is_a_dot_that_should_merge():
    submission = [(0, 0), (4, 3), (0, 0), *FIXED_DOTS]
    verdict = check_puzzle(
        submission, 1, [(0, 0), (6, 3), (10, 0), *FIXED_DOTS], [("x", 5)]
    )
    assert "10,0 should land on 0,0, but" in verdict.explanation


def test_array_advice_gives_the_size():
    explanation = check_sample(DATA / "outputs/sized-once.txt").explanation
    assert "Size the array as 2 * the first crease + 1." in explanation


def test_report_calls_a_count_weak_evidence():
    slid = faulty_solvers.fold_set(
        SAMPLE_DOTS, SAMPLE_FOLDS[:1], "x", faulty_solvers.FORMULAS["slid"]
    )
    verdict = check_sample(len(slid))
    assert "weak evidence" in verdict.explanation
    assert "slid: " in verdict.explanation
    assert not re.search("lands on|axis", verdict.explanation)


def test_drawing_restricts_the_mistakes_of_a_count():
    slid = partial(
        faulty_solvers.fold_set, SAMPLE_DOTS, reflect=faulty_solvers.FORMULAS["slid"]
    )
    count, picture = (
        len(slid(SAMPLE_FOLDS[:1])),
        faulty_solvers.draw_dots(slid(SAMPLE_FOLDS)),
    )
    verdict = check_sample(f"Part 1: {count}\n{picture}")
    counted, drawn = (set(result.mistakes) for result in verdict.results)
    assert "slid" in counted
    assert counted <= drawn
    others = set(check_sample(count).mistakes) - drawn
    assert others
    assert not [name for name in others if name in verdict.explanation]


@pytest.mark.parametrize(
    "part_2", [SAMPLE_PAPERS[12], "PAPERSQL"], ids=["dots", "letters"]
)
def test_right_part_2_does_not_restrict_the_mistakes_of_a_count(part_2):
    """Part 1 may have code of its own."""
    count = len(
        faulty_solvers.fold_set(
            SAMPLE_DOTS, SAMPLE_FOLDS[:1], "x", faulty_solvers.FORMULAS["largest-dot"]
        )
    )
    assert "largest-dot" in check_sample((count, part_2)).mistakes


def test_unrelated_drawing_mistake_does_not_restrict_those_of_a_count():
    mirrored = {(39 - x, y) for x, y in SAMPLE_PAPERS[12]}
    results = check_sample((98, faulty_solvers.draw_dots(mirrored))).results
    assert [result.mistakes for result in results] == [("wrong-step",), ("mirrored",)]


def test_report_recognizes_the_input_count():
    verdict = check_sample(900)
    assert {"not-merged", "wrong-step"} < set(verdict.mistakes)
    assert verdict.explanation.splitlines() == [
        "Wrong: part 1.",
        "Part 1: wrong, your count of step 1 is too high.",
        "  That is the number of dots in the input, as if nothing had merged.",
        "Part 2: not found.",
        FIRST_STEP_HINT,
    ]


@pytest.mark.parametrize(("submission", "step"), [(98, 12), (SAMPLE_PAPERS[4], 4)])
def test_wrong_step_advice_names_the_matching_step(submission, step):
    assert f"That is right for step {step}." in check_sample(submission, 1).explanation


@pytest.mark.parametrize("name", ["sample", "01", "04", "09"])
def test_check_explains_unlabelled_dots_at_any_step(name):
    path = (
        SAMPLE if name == "sample" else require_shared_path(f"inputs/real/{name}.txt")
    )
    dots, folds = oracle.parse_puzzle(path.read_text())
    swapped = [("x" if axis == "y" else "y", c) for axis, c in folds[:4]]
    verdict = check(path, faulty_solvers.fold_set(dots, swapped))
    assert (verdict.step, verdict.mistakes) == (4, ("axes-swapped",))


def test_check_explains_an_unlabelled_picture_at_step_1():
    swapped = faulty_solvers.swap_axes(DOTS, FOLDS[:1], "xy")
    verdict = check_puzzle(swapped)
    assert (verdict.step, verdict.mistakes) == (1, ("axes-swapped",))


@pytest.mark.parametrize("turns", [1, 3])
def test_check_names_a_rotated_sample(turns):
    dots = SAMPLE_PAPERS[12]
    for _ in range(turns):
        dots = {(-y, x) for x, y in dots}
    assert check_sample(faulty_solvers.draw_dots(dots)).mistakes == ("rotated",)


@pytest.mark.parametrize(("axes", "edge"), [("x", "column"), ("y", "row")])
def test_cut_off_advice_names_the_edge(axes, edge):
    verdict = check_puzzle(faulty_solvers.crop_last_line(DOTS, FOLDS, axes))
    assert verdict.mistakes == ("cut-off",)
    assert f"The last {edge} is missing." in verdict.explanation
    assert "print loop stops early, or a fold loses" in verdict.explanation


def test_transposed_advice_fits_the_kind_of_drawing():
    transposed = {(y, x) for x, y in SAMPLE_PAPERS[12]}
    assert "in the order y,x" in check_sample(transposed).explanation
    picture = faulty_solvers.draw_dots(transposed)
    assert "Print a line per y" in check_sample(picture).explanation


def test_largest_dot_advice_mentions_a_lost_column():
    picture = faulty_solvers.SOLVERS["largest-dot, array, cut"](
        SAMPLE_DOTS, SAMPLE_FOLDS, "xy"
    )
    verdict = check_sample(picture)
    assert verdict.mistakes == ("largest-dot",)
    assert "The last column is missing too." in verdict.explanation


def test_check_names_no_mistake_for_one_extra_dot():
    blanks = [
        (x, y) for x in range(42) for y in range(6) if (x, y) not in SAMPLE_PAPERS[12]
    ]
    pictures = (faulty_solvers.draw_dots(SAMPLE_PAPERS[12] | {dot}) for dot in blanks)
    results = check_each(pictures, SAMPLE_DOTS, SAMPLE_FOLDS)
    assert [(r.right, r.step, r.mistakes) for r in results] == [(False, 12, ())] * len(
        blanks
    )


@pytest.mark.parametrize(
    "form", [set, faulty_solvers.draw_dots], ids=["dots", "picture"]
)
def test_report_shows_differences_without_a_known_mistake(db_path, form):
    square = oracle.compute_steps(*oracle.parse_puzzle(EXAMPLE.read_text()))[2]
    verdict = check(db_path, form(square - {(0, 0)} | {(2, 2)}))
    assert (verdict.step, verdict.mistakes, verdict.missing, verdict.extra) == (
        2,
        (),
        1,
        1,
    )
    assert (
        "missing is 0,0, from 0,14.\n    One that is extra is 2,2.\n"
        in verdict.explanation
    )


@pytest.mark.parametrize("name", ["sample", *REAL[:6]])
def test_reported_differences_match_the_oracle(name, monkeypatch):
    # A named mistake would hide them.
    monkeypatch.setattr(compare, "MAX_SIMULATED_MOVES", 0)
    (dots, folds), drawn = draw_faulty_pictures(name)
    papers, called = oracle.compute_steps(dots, folds), 0
    submission = [picture for *_, picture in drawn]
    for solve in faulty_solvers.UNNAMED_SOLVERS:
        last = solve(dots, folds)
        submission += [
            solve(dots, folds[:1]),
            last,
            faulty_solvers.draw_dots(last),
            faulty_solvers.draw_dots(last, 40, 6),
        ]
    submission = [each for each in submission if len(each) > 2]
    for drawing, outcome in zip(
        submission, check_each(submission, dots, folds), strict=True
    ):
        explanation, right = "".join(outcome.hints), papers[outcome.step]
        if isinstance(drawing, str):
            [(left, top)] = find_dots_after("starts at", explanation) or [(0, 0)]
            drawing = {
                (left + x, top + y) for x, y in oracle.parse_picture(drawing.split())
            }
        missing, extra = (
            find_dots_after(f"{w} is", explanation) for w in ("missing", "extra")
        )
        assert missing <= right - drawing, explanation
        assert extra <= drawing - right, explanation
        origins = find_dots_after("from", explanation)
        assert origins <= papers[0]
        assert faulty_solvers.fold_set(origins, folds[: outcome.step]) == missing
        called += len(missing | extra)
    assert called > 150


def find_dots_after(words, text):
    found = re.findall(rf"{words} (-?\d+),(-?\d+)", text)
    return {(int(x), int(y)) for x, y in found}


def test_report_gives_the_offset_of_a_translated_picture():
    rows = faulty_solvers.draw_dots(SAMPLE_PAPERS[12] | {(4, 1)}).split()
    explanation = check_sample([f"..{row}" for row in rows]).explanation
    assert (
        find_dots_after("starts at", explanation),
        find_dots_after("extra is", explanation),
    ) == (
        {(-2, 0)},
        {(4, 1)},
    )


def test_report_shows_at_most_one_difference_of_each_kind():
    picture = faulty_solvers.draw_dots(
        set(sorted(SAMPLE_PAPERS[12])[9:]) | {(4, y) for y in range(6)}
    )
    explanation = check_sample(picture).explanation
    assert (explanation.count("is missing"), explanation.count("is extra")) == (1, 1)


@pytest.mark.parametrize("step", [0, 3, 7])
def test_unexplained_drawing_is_compared_with_the_most_similar_step(step):
    dots = set(sorted(SAMPLE_PAPERS[step])[5:]) | {(n, 2000) for n in range(30)}
    assert check_sample(dots).step == step


def test_report_blames_no_axis_without_a_known_mistake():
    dots = faulty_solvers.fold_set(
        SAMPLE_DOTS, SAMPLE_FOLDS[:2], "x", lambda v, c, _: 2 * c - v + 3
    )
    assert "values fit" not in check_sample(dots, 2).explanation
    assert "values fit" not in check_sample(SAMPLE_PAPERS[12] | {(45, 2)}).explanation


def test_report_states_the_simulation_limit(monkeypatch):
    monkeypatch.setattr(compare, "MAX_SIMULATED_MOVES", 899)
    verdict = check_sample(900)
    assert verdict.mistakes == ("wrong-step",)
    assert "only wrong-step is tried" in check_sample(899).explanation


@pytest.mark.parametrize(
    ("count", "folds", "explains"), [(784, 1, False), (770, 5, True)]
)
def test_check_folds_and_simulates_only_as_needed(count, folds, explains, monkeypatch):
    ran, run = [], Session.run_scripts
    monkeypatch.setattr(
        Session, "run_scripts", lambda db, *s, **o: ran.extend(s) or run(db, *s, **o)
    )
    check(SAMPLE, count)
    assert sum("UPDATE paper" in sql for sql in ran) == folds
    assert any("faulty_trails" in sql for sql in ran) == explains


def test_simulation_does_not_overflow_on_the_largest_coordinates():
    puzzle = [(10**18, 0), (5, 10**18)], [("x", 0), ("x", 10**18), ("y", 0)] * 9
    assert not check_puzzle({(1, 1)}, None, *puzzle)
