"""The sample's results, as people's programs print them."""

import oracle
from faulty_solvers import draw_dots
from support import SAMPLE

DOTS, FOLDS = oracle.parse_puzzle(SAMPLE.read_text())
PAPERS = oracle.compute_steps(DOTS, FOLDS)
FINAL_DOTS, COUNTS = PAPERS[12], [len(paper) for paper in PAPERS]
PICTURE = draw_dots(FINAL_DOTS)
ROWS = PICTURE.split()
FIRST_STEP_HINT = (
    "Print your dots after every fold, one x,y per line, with a line of text between "
    "folds. Run check with --step 1."
)
NOISE = [
    *(
        "--- Day 13: Transparent Origami ---",
        "ADVENT OF CODE 2021",
        "==========",
        "```",
    ),
    *(
        "height: 6, width: 40",
        "(1311, 895)",
        "max x = 1310",
        "grid 40x6",
        "Done in 12 ms",
    ),
    *("moved (6, 10) to (6, 4)", "(6, 10) -> (6, 4)", "fold along x=655", "None", "OK"),
    *("100%|██████████| 12/12 [00:00<00:00]", "real\t0m0.031s", "loading...", ""),
    *("Process finished with exit code 0", "2021-12-13 06:00:00 INFO start"),
]


def format_rows(form, rows=ROWS):
    return "".join(form.format(n=n, row=row) + "\n" for n, row in enumerate(rows))


def format_random_picture(rng, dots):
    foreground, background = rng.choice(
        ["#.", "# ", "X.", "* ", "10", "█ ", "█░", "🟩⬜", "@_", ".#"]
    )
    width, delimiter = rng.choice(
        [(1, ""), (2, ""), (3, ""), (1, " "), (2, " "), (1, ","), (1, ", ")]
    )
    quote = rng.choice(["", "'"]) if "," in delimiter else ""
    row = rng.choice(
        [
            "{row}",
            "    {row}",
            "[{row}]",
            "{n}: {row}",
            "// {row}",
            "|{row}|",
            "{n:2} | {row}",
        ]
    )
    cells = {
        "#": quote + foreground * width + quote,
        ".": quote + background * width + quote,
    }
    rows = [
        delimiter.join(map(cells.get, line)) for line in draw_dots(dots, 40, 6).split()
    ]
    return rng.choice(["", "Part 2:\n", "--- part two ---\n\n"]) + format_rows(
        row, rows
    )


def format_random_dots(rng, dots):
    form = rng.choice(["({}, {})", "[{},{}]", "{{{} {}}}", "P(x={}, y={})", "{},{}"])
    delimiter = rng.choice(["\n", ", ", " "] if form != "{},{}" else ["\n", " "])
    return (
        rng.choice(["", "paper:\n"])
        + delimiter.join(form.format(*dot) for dot in dots)
        + "\n"
    )


def generate_log(rng):
    """Noise, or a line for each fold, or many lines about the dots."""
    per_fold = rng.choice(
        [
            "fold {axis}={crease}: {before} -> {after}",
            "{axis} {crease} {after}",
            "({crease}, {n})",
            "step {n} took {time} ms",
            "folding along {axis}={crease}",
            "dots before fold: {before}",
            "sheet is {crease}x{time}",
        ]
    )
    per_dot = rng.choice(["marking ({x}, {y})", "x={x} y={y} moves", "seen {x},{y} ok"])
    lines = rng.choice(
        [
            rng.sample(NOISE, rng.randrange(4)),
            [per_dot.format(x=x, y=y) for x, y in rng.sample(DOTS, rng.randrange(99))],
            [
                per_fold.format(
                    n=n + 1,
                    axis=axis,
                    crease=crease,
                    before=COUNTS[n],
                    after=COUNTS[n + 1],
                    time=rng.choice([784, rng.randrange(1000)]),
                )
                for n, (axis, crease) in enumerate(FOLDS)
            ],
        ]
    )
    return "".join(line + "\n" for line in lines)
