"""The count and the letters are found among other numbers and words."""

import random

import pytest
from sample_outputs import NOISE, PICTURE

from origami_sql.checker.compare import Outcome


def is_conditional(attempt):
    """Whether it would be only "Wrong, if"."""
    return not Outcome(attempt, 0, None, attempt.step, "is wrong").is_definitive


@pytest.mark.parametrize("count", [784, 791, 98, 900, 5000, -791])
@pytest.mark.parametrize(
    "form",
    [
        "Part 1: {} cells",
        "Part 1: {}.0, 12 ms",
        "Part 1 results in {}.",
        "part1 took 78 ms and found {}",
        "Part 1: {}, 12 folds read",
        "Part 1: 900 dots became {}",
        "=== Part 1 of day 13 ===\n\n{}",
        "INFO | day13:part1:37 - {}",
        "Part 1: {} with (640, 12) last",
        "Part 1, after 1 fold (x=655): {}",
        "Part 1: 17\nPart 1: {}",
        "after fold 1: 785\np1 = {}\nPart 2: 786",
        "2021-12-13 06:01:02,123 INFO Part One: {}",
        '{{"day": 13, "part1": {}, "part2": 786}}',
    ],
)
def test_labelled_count_is_definitive(attempt_finder, form, count):
    attempt = attempt_finder(form.format(count))["count"]
    assert (attempt.count, is_conditional(attempt)) == (count, False)


@pytest.mark.parametrize(
    "text",
    [
        "901\n784\n17",
        "784 is the answer to part 1",
        'File "part1.py", line 31\n784',
        "Part 1: 784\nPart 1 (example): 17",
        "(784, 'PAPERSQL')",
        "Part 1: 784\n791",
        "Part 1: 784, 783, 780",
        "Part 1 and part 2\n98\nfirst 784",
    ],
)
def test_extraction_finds_the_expected_count(attempt_finder, text):
    assert attempt_finder(text)["count"].count == 784


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("Day 13\nAantal: 791\nsize 3", 791),
        ("17\n791\n12", 791),
        ("".join(f"left: {n}\n" for n in (783, 781, 700, 500, 410, 99)), 783),
        ("5000", 5000),
        ("at 962, 784 in 784 ms on 2021-12-784, x=784 or 0.784 or a784", None),
        ("height: 6\nwidth: 655", None),
        ("Dots: 900\n98", None),
        ("".join(f"count: {n}\n" for n in range(500, 520)), None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_unlabelled_count_is_conditional(attempt_finder, text, guess):
    attempt = attempt_finder(f"{text}\n{PICTURE}").get("count")
    assert (attempt and is_conditional(attempt) and attempt.count) == guess


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("Part 1: expected 784, got 791", 791),
        ("Part 1: got 783, expected 784", 783),
        ("Part 1: 791\n784", 791),
        ("fold 1: 784\nPart 1:\n98", 98),
        ("900 784 783 780\nPart 1: 98", 98),
    ],
)
def test_count_beside_the_expected_count_is_conditional(attempt_finder, text, guess):
    attempt = attempt_finder(text)["count"]
    assert (attempt.count, is_conditional(attempt)) == (guess, True)


FORMS = ["{}", "Part 1: {}", "p1 {} of {}", "({}, {})", "{},{}", "[{}, {}, {}, {}]"]
FORMS += ["Part 2: {}", "Part 1:", "fold {}: {} dots", "took {} ms", "{} {}", *NOISE]


@pytest.mark.parametrize("seed", range(20))
def test_output_with_the_expected_count_is_never_definitively_wrong(
    attempt_finder, seed
):
    rng = random.Random(seed)
    for _ in range(50):
        pieces = ["{}", *rng.choices(FORMS, k=rng.randrange(6))]
        rng.shuffle(pieces)
        form = rng.choice(["\n", "\n", " "]).join(pieces)
        numbers = rng.choices([1, 12, 98, 655, 783, 791, 900], k=form.count("{}"))
        numbers[rng.randrange(len(numbers))] = 784
        attempt = attempt_finder(text := form.format(*numbers)).get("count")
        assert not attempt or attempt.count == 784 or is_conditional(attempt), text


@pytest.mark.parametrize(("text", "guess"), [("dots: 98", 98), ("655", 655)])
def test_extraction_takes_the_only_number_as_the_count(attempt_finder, text, guess):
    assert attempt_finder(text)["count"].count == guess


@pytest.mark.parametrize(
    ("text", "letters"),
    [
        ("Part 2: papersql", "PAPERSQL"),
        ("P A P E R S Q L", "PAPERSQL"),
        ("PAPERSOL\nPAPERSQL\nPAPERSOL", "PAPERSQL"),
        ("The code is PAPERSOL (3 ms)", "PAPERSOL"),
        ("Part 2: PAPERSOL, expected PAPERSQL", "PAPERSOL"),
        ("PAERSQL", "PAERSQL"),
        ("RAPFRSOL", "RAPFRSOL"),
        ("RAPFKSOL", None),
        ("PAPERSQLL", "PAPERSQLL"),
        ("SOLUTION\nPart 2: rendered\npaper", None),
    ],
)
def test_extraction_finds_similar_letters(attempt_finder, text, letters):
    attempt = attempt_finder(text).get("letters")
    assert (attempt and attempt.letters) == letters


@pytest.mark.parametrize(
    ("text", "guess"),
    [
        ("Part 2: HKJUZCFG", "HKJUZCFG"),
        ("PART 2 SOLUTION: HKJUZCFG\nFINISHED", "HKJUZCFG"),
        ("Part 2\n------\nAnswer: HKJUZCFG", "HKJUZCFG"),
        ("papersize is A4", "PAPERSIZE"),
        ("HKJUZCFG\nPart 2: 3", None),
        ("Part 2: ?\nPart 1: FINISHED", None),
        ("Part 2: HKJUZCF or HKJUZCFGH or Hkjuzcfg", None),
        ("Part 2:\n" + "XXXXXXXX X\n" * 6, None),
        (f"Part 2: SOLUTION\n{PICTURE}", None),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_dissimilar_letters_are_conditional(attempt_finder, text, guess):
    attempt = attempt_finder(text).get("letters")
    assert (attempt and is_conditional(attempt) and attempt.letters) == guess


def test_extraction_prefers_a_later_count_to_the_input_count(attempt_finder):
    assert attempt_finder("Part 1: 98 of 900 dots after 12 folds")["count"].count == 98


@pytest.mark.parametrize("noise", NOISE)
def test_extraction_ignores_noise(attempt_finder, noise):
    attempts = attempt_finder(f"{noise}\n784\n{noise}\n{PICTURE}{noise}\n")
    assert {k: each.line for k, each in attempts.items()} == {"count": 2, "picture": 4}


def test_extraction_reads_every_line_of_a_long_log(attempt_finder):
    log = "".join(f"moved dot {n} to {n % 700}\n" for n in range(1000, 9000))
    attempts = attempt_finder(f"{log}Part 1: 791\n{log}{PICTURE}{log}")
    assert (attempts["count"].line, attempts["picture"].line) == (8001, 16002)


CROWDS = {
    "one line": " ".join(f"({n}+1j)" for n in range(770, 800)),
    "one shape": "".join(f"seen {n:5}\n" for n in range(770, 800)),
    "negative pairs": "(784, -3) and (-5, 784)",
}


@pytest.mark.parametrize("crowd", CROWDS.values(), ids=CROWDS)
def test_extraction_ignores_the_expected_count_in_a_crowd(attempt_finder, crowd):
    assert "count" not in attempt_finder(f"{crowd}\n{PICTURE}")
    assert attempt_finder(f"{crowd}\n791\n")["count"].count == 791
    assert attempt_finder(f"{crowd}\nleft: 784\n")["count"].count == 784


def test_extraction_finds_a_labelled_count_in_a_crowd(attempt_finder):
    text = "".join(f"part {n - 783}: {n}\n" for n in range(784, 810))
    assert attempt_finder(text)["count"].count == 784
