"""A puzzle saved as code reads like a plain one, and its damage is still found."""

import json
import re

import oracle
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import SMALL, catch_input_error, parse_bytes

from origami_sql import InputError

LINES = ["'{}',", '  "{}",', "({})", "[{}],", "('{}'),", "{{{}}};"]
BLOCKS = [
    ("", ""),
    ("[", "]"),
    ("const sheet = [", "];"),
    ("export const INPUT: string[] = [", "]"),
    ("dots <- c(", ")"),
    ("let v = vec![", "];"),
    ("data = np.array([", "])"),
    ('{"lines": [', "]}"),
]
STRINGS = [
    ("const s = `", "`;"),
    ('s = """', '"""'),
    ("s = r'''", "'''"),
    ('s = "', '";'),
]
DOT_DAMAGE = [
    "{},",
    ",{}",
    "{}",
    "{0},{0},{0}",
    "{0}.5,{0}",
    "-{0},{0}",
    "{0},l{0}",
    "six,{}",
]
FOLD_DAMAGE = ["fold along y=", "fold along z={}", "flod along x={}", "y=", "x={}.5"]


@st.composite
def generate_code(draw):
    """A puzzle, its lines as code, and the number of any damaged line."""

    def draw_choice(choices):
        return draw(st.sampled_from(choices))

    dots, folds = draw(SMALL)
    data = [
        line.replace(",", draw_choice([",", ", "]))
        for line in oracle.format_puzzle(dots, folds).split("\n")
        if line
    ]
    if (
        damaged_index := draw_choice([None, *range(len(data))] + [None] * len(data))
    ) is not None:
        data[damaged_index] = draw_choice(
            DOT_DAMAGE if damaged_index < len(dots) else FOLD_DAMAGE
        ).format(7)
    lines, number = [], None
    for block in draw_choice(
        [[range(len(data))], [range(len(dots)), range(len(dots), len(data))]]
    ):
        start, end = draw_choice(BLOCKS + STRINGS)
        form = "{}" if (start, end) in STRINGS else draw_choice(LINES)
        lines += draw_choice([[start], [start, ""]])
        for n in block:
            lines[-1] += form.format(data[n])
            number = len(lines) if n == damaged_index else number
            lines += [""] if n != block[-1] else draw_choice([[], [""]])
        lines[-1] += end
    return (sorted(dots), folds), "\n".join(lines).encode(), number


@settings(max_examples=400)
@given(generate_code())
def test_reader_parses_random_code_or_reports_its_damaged_line(case):
    puzzle, data, damaged = case
    # The reader rejects an R assignment whose first line already contains a fold.
    assume(not re.search(rb"<- c\(.*(along|[xy]=)", data))
    try:
        outcome = parse_bytes(data)
    except InputError as error:
        outcome = error.line
    assert outcome == (damaged or puzzle)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("test = [\n(1, 2),\n(1, 3),\n]\nreal = [\n(3, 4),\n]\nx=1", 6),
        ("1,2\ntest = [\n'x=1',\n]\nreal = [\n'y=1']", 3),
        ("[\n(1, 2),\n(1, 3),\n(6, 1\n(3, 4),\n]\nx=1", 5),
        ("s = `1,2\nfold along x=1", 1),
    ],
    ids=["two lists of dots", "two lists of folds", "cut line", "cut file"],
)
def test_reader_rejects_two_lists_or_an_unclosed_one(text, line):
    assert catch_input_error(text.encode()).line == line


DOTS, FOLDS = [(0, 14), (6, 10), (9, 10)], [("y", 7), ("x", 5)]
TEXT = oracle.format_puzzle(DOTS, FOLDS)
BOTH = {"dots": DOTS, "folds": FOLDS}
AS_CODE = {
    "json": json.dumps(BOTH),
    "compact json": json.dumps(BOTH, separators=(",", ":")),
    "indented json": json.dumps(BOTH, indent=2),
    "a dict": str(BOTH),
    "two lists": f"{DOTS}\n{FOLDS}",
    "two names on a line": f"dots = {DOTS}; folds = {FOLDS}  # (1, 1), (2, 2)",
    "splitlines": str(TEXT.split("\n")),
    "readlines": str(TEXT.splitlines(keepends=True)),
    "split cells": str([line.split(",") for line in TEXT.splitlines()]),
    "a string": json.dumps(TEXT.replace("\n", "\r\n")),
    "a comment in a list": str(["# a note", *TEXT.splitlines()]),
    "a string commented out": f'# s = "1,1\\n2,2"\n{TEXT}',
    "joined strings": "String s = "
    + " +\n".join(map(json.dumps, TEXT.splitlines(True))),
    "braces": "int dots[][2] = {{0, 14}, {6, 10},\n{9, 10}};\ny=7\nx=5",
    "commas first": "dots = [ (0,14)\n , (6,10), (9,10)\n ]\ny=7\nx=5",
    "an empty column": "".join(f",{line}\n" for line in TEXT.splitlines()),
    "y first": "Y X\n(14, 0)\n(10, 6)\n(10, 9)\ny=7\nx=5",
}


@pytest.mark.parametrize("form", AS_CODE)
def test_reader_parses_serialized_puzzles(form):
    assert parse_bytes(AS_CODE[form].encode()) == (DOTS, FOLDS)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("[[1, 2], [3], [4], [5, 6]]", 1),
        ("[[1, 2], 3, 4]", 1),
        ("[3, 4, [1, 2]]", 1),
        ("[1, 2, 3, 4]", 1),
        ("['1,2', '3', '4']", 1),
        ("[[1, 2], [3, 4]", 1),
        ('"1,2\\n3\\n4"', 1),
        ('"1,310","1,005"', 1),
        ('[{"x": 1, "y": 2}, {"x": 3, "y": 4}]', 1),
        ("[\n[\n1,\n2\n],\n[\n3\n],\n[\n4\n]\n]", 7),
        ("[\n1,\n2,\n3,\n4\n]", 2),
        ("[\n1,\n2\n\n3,4\n]", 2),
        ("[\n[1, 2],\n[1, 2],\n3,\n4\n]", 4),
        ("1,2\n1,2\n1,2\nsize = (11, 15)", 4),
        ("size = (11, 15)\ndots = [(1, 2), (3, 4)]", 1),
        ('{"dots": [[1, 2], [3, 4]], "size": [11, 15]}', 1),
        ("sizes = [(11, 15), (5, 7)]\n1,2", 2),
        ("1,2\n1,2\n;3,4", 3),
        ("size = (11, 15)\n(1, 2)\n(3, 4)", 1),
        ("[[[6, 10], [0, 14]], [11, 15]]", 1),
        ("(11, 15)\n[(6, 10),\n(0, 14)]", 1),
        ("(11, 15)\n6,10\n0,14", 1),
        ("[(1, 2), (#3, 4)]", 1),
        ("[['1', '2'], ['#', '4']]", 1),
        ("[null, [1, 2]]", 1),
        ('1,2\nfold along y=""', 2),
        ("dots = [(1, 2)]\nfor x, y in dots:\n    print(x)", 2),
    ],
    ids=ascii,
)
def test_reader_rejects_code_that_would_give_a_false_dot(text, line):
    assert catch_input_error(f"{text}\nx=1".encode()).line == line


@pytest.mark.parametrize("name", ["int d[2][2]", "let d: [[i32; 2]; 2]", "int[2,2] d"])
def test_reader_ignores_the_sizes_in_a_declaration(name):
    assert parse_bytes(f"{name} = [[6, 10], [0, 14]];\nx=9".encode())[0] == [
        (0, 14),
        (6, 10),
    ]


@pytest.mark.parametrize(
    "text", ['[{"x":6,"y":10}]', '[\n {\n  "x": 6,\n  "y": 10\n }\n]', '{"x": [6, 0]}']
)
def test_reader_rejects_json_objects_by_name(text):
    assert "JSON objects are not read" in str(catch_input_error(text.encode()))


def test_reader_parses_a_long_line_and_quotes_its_invalid_item():
    dots = [(n, 7) for n in range(9000)]
    assert parse_bytes(f"{dots}\nx=1".encode())[0] == dots
    assert "line 1: '3,'" in str(catch_input_error(str([*dots, (3,), *dots]).encode()))


@st.composite
def generate_mixed_code(draw):
    """A puzzle in lines of several items and forms, one of which may be damaged. The
    damage leaves no other good puzzle, as the loss of one digit of two would."""

    def draw_choice(*choices):
        return draw(st.sampled_from(choices))

    def format_cells(cells):
        delimiter = "=" if cells[0] in ("x", "y") else draw_choice(",", ", ")
        return (
            repr(tuple(cells)),
            json.dumps(cells),
            repr(delimiter.join(map(str, cells))),
        )

    dots, folds = draw(SMALL)
    lines = []
    for rest in (dots, folds):
        form = draw_choice(0, 1, 2)
        while rest:
            count = draw_choice(1, 1, 2, 6)
            some, rest = [format_cells(cells) for cells in rest[:count]], rest[count:]
            plain = [forms[2][1:-1] for forms in some]
            listed = "[" + ", ".join(draw_choice(*forms) for forms in some) + "]"
            lines += [plain, [listed], [json.dumps("\n".join(plain))]][form]
    damaged_index = draw(st.integers(0, len(lines) - 1))
    token = draw_choice(*re.finditer(r"\d+|[^\d ]", line := lines[damaged_index]))
    damage = draw_choice(
        token[0], "", token[0] + ".5", "-" + token[0], "?", token[0] + ",7,"
    )
    lines[damaged_index] = line[: token.start()] + damage + line[token.end() :]
    text = draw_choice("\n", "\r\n").join(lines) + draw_choice("", "\n")
    return (sorted(dots), folds), text.encode(), damage == token[0]


@settings(max_examples=300)
@given(generate_mixed_code())
def test_reader_parses_or_rejects_mixed_forms(case):
    puzzle, data, intact = case
    try:
        outcome = parse_bytes(data)
    except InputError:
        outcome = None
    assert outcome == puzzle or (outcome is None and not intact)
