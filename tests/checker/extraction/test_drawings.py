"""The right picture is found in any style, and a wrong drawing where it is plain."""

import json

import pytest
from faulty_solvers import draw_dots
from sample_outputs import DOTS, FINAL_DOTS, PAPERS, PICTURE, ROWS, format_rows

WRONG = FINAL_DOTS ^ {(1, 1)}


def split_rows(picture):
    return picture.splitlines()


def replace_symbols(picture, foreground, background):
    return picture.translate({ord("#"): foreground, ord("."): background})


def shows_dots(attempt, paper):
    return any(
        dots and draw_dots(set(dots)) == draw_dots(paper)
        for dots in attempt.interpretations.values()
    )


PLAIN = {
    "colours": lambda p: replace_symbols(p, "\x1b[1m#\x1b[0m", "."),
    "painted spaces": lambda p: replace_symbols(p, "\x1b[47m \x1b[0m", " "),
    "inverted": lambda p: replace_symbols(p, ".", "#"),
    "wide": lambda p: replace_symbols(p, "██", "  "),
    "x and o": lambda p: replace_symbols(p, "x ", "o "),
    "ones and spaces": lambda p: replace_symbols(p, "1", " "),
    "floats": lambda p: replace_symbols(p, "1.000e+00 ", "0.000e+00 "),
    "booleans": lambda p: str([[c == "#" for c in row] for row in split_rows(p)]),
    "lists with spaces": lambda p: str(
        [*map(list, split_rows(replace_symbols(p, "#", " ")))]
    ),
    "a list of strings": lambda p: str(split_rows(replace_symbols(p, "#", " "))),
    "indented JSON": lambda p: json.dumps([*map(list, split_rows(p))], indent=2),
    "one string": repr,
    "on the label's line": lambda p: f"Part 2: {replace_symbols(p, '#', ' ')}",
    "between rules": lambda p: (
        f"{'=' * 60}\n{replace_symbols(p, '#', ' ')}{'=' * 60}\n"
    ),
    "below the example's": lambda p: "#####\n" + "#...#\n" * 3 + "#####\n" + p,
    "between counts": lambda p: f"Part 1: 788\n{p}99\n",
    "logged": lambda p: format_rows("2021/12/13 06:00:0{n} {row}", split_rows(p)),
    "double spaced": lambda p: format_rows("{row}\n", split_rows(p)),
    "double spaced, on spaces": lambda p: replace_symbols(p, "#", " ").replace(
        "\n", "\n\n"
    ),
    "numbered": lambda p: format_rows("{n}: {row}", split_rows(p)),
}
OTHER = {
    "boxes": lambda p: replace_symbols(p, "[]", "  "),
    "inverted blocks": lambda p: replace_symbols(p, " ", "█"),
    "emoji and two spaces": lambda p: replace_symbols(p, "🎄", "  "),
    "layers": lambda p: "".join(
        " ".join(f"{(n + 7) * (c == '#'):2}" for n, c in enumerate(row)) + "\n"
        for row in split_rows(p)
    ),
    "after print's space": lambda p: f"Part 2:\n {replace_symbols(p, '#', ' ')}",
    "in a tuple": lambda p: str((784, p)),
    "in a frame": lambda p: format_rows("|{row}|", split_rows(p)),
    "with wider gaps": lambda p: format_rows(
        "{row}",
        [".".join(r[x : x + 5] for x in range(0, 40, 5)) for r in split_rows(p)],
    ),
    "one letter at a time": lambda p: "".join(
        f"Letter {x // 5}\n"
        + format_rows("{row}", [r[x : x + 5] for r in split_rows(p)])
        for x in range(0, 40, 5)
    ),
}
STYLES = PLAIN | OTHER


@pytest.mark.parametrize("style", STYLES)
def test_extraction_finds_only_the_expected_picture_as_right(attempt_finder, style):
    assert shows_dots(attempt_finder(STYLES[style](PICTURE))["picture"], FINAL_DOTS)
    attempt = attempt_finder(STYLES[style](draw_dots(WRONG))).get("picture")
    assert not (attempt and shows_dots(attempt, FINAL_DOTS))


@pytest.mark.parametrize("style", PLAIN)
def test_extraction_reads_a_plain_picture_exactly(attempt_finder, style):
    assert shows_dots(attempt_finder(PLAIN[style](draw_dots(WRONG)))["picture"], WRONG)


@pytest.mark.parametrize("trim", [str, str.rstrip])
def test_extraction_keeps_empty_rows_inside_a_picture(attempt_finder, trim):
    rows = split_rows(replace_symbols(draw_dots(PAPERS[11]), "#", " "))
    assert shows_dots(attempt_finder("\n".join(map(trim, rows)))["picture"], PAPERS[11])


def format_dots(form, delimiter="\n"):
    return delimiter.join(form.format(x=x, y=y) for x, y in WRONG)


LISTS = {
    "a Python set": str(WRONG),
    "JSON": json.dumps(sorted(WRONG), indent=1),
    "objects": json.dumps([{"x": x, "y": y} for x, y in WRONG]),
    "a dictionary": str(dict.fromkeys(WRONG, True)),
    "lines": "x,y\n" + format_dots("{x},{y}"),
    "spaces": format_dots("{x} {y}"),
    "savetxt": format_dots("{x:.18e} {y:.18e}"),
    "strings": format_dots("'{x},{y}'", ", "),
    "a list of strings": str([f"{x},{y}" for x, y in WRONG]),
    "JSON strings": json.dumps([f"{x},{y}" for x, y in WRONG]),
    "numpy scalars": format_dots("(np.int64({x}), np.float32({y}.0))", ", "),
    "named": "Step 12: " + format_dots("Point {{ x: {x}, y: {y} }}", " "),
    "below another list": f"{PAPERS[3]}\n{WRONG}\nsize: 40, 6",
}


@pytest.mark.parametrize("style", LISTS)
def test_extraction_takes_the_last_list_of_dots(attempt_finder, style):
    assert sorted(
        *attempt_finder(LISTS[style])["dots"].interpretations.values()
    ) == sorted(WRONG)


@pytest.mark.parametrize(
    "text",
    [
        "[[0 0 0 ... 0 0 0]\n" * 3 + " ...\n" + " [0 0 0 ... 0 0 0]\n" * 3,
        "[" + ", ".join(map(str, DOTS[:99])) + ", ...]\n",
        "".join(f"marking {dot}\n" for dot in DOTS[:99]),
        "".join(f"{dot} -> {dot[::-1]}\n" for dot in DOTS[:99]),
        "ok\n" * 9,
        "900 784 783 780 777\n" * 9,
        format_rows(
            "{n} {row}", [" ".join(replace_symbols(row, "1", "0")) for row in ROWS]
        ),
        ("#." * 200 + "\n") * 400,
    ],
    ids=lambda text: text[:12],
)
def test_extraction_ignores_an_ambiguous_drawing(attempt_finder, text):
    assert attempt_finder(text).keys() <= {"count"}
