"""Every ordinary form gives the clean result; all else is rejected by line."""

import gzip
import io
import os
import pty
import re
import threading
import tracemalloc
from itertools import groupby

import oracle
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from support import (
    DATA,
    EXAMPLE,
    HUGE,
    SAMPLE,
    SMALL,
    capture_stdout,
    catch_input_error,
    load_dots_and_folds,
    parse_bytes,
    read_expectations,
    require_shared_path,
    run_cli,
)

from origami_sql import InputError, solve, solve_text
from origami_sql.errors import ParseError
from origami_sql.model import Dot, Fold
from origami_sql.puzzle import text_parser
from origami_sql.puzzle.grammar import Title, normalize_line, parse_line

pytestmark = pytest.mark.usefixtures("shared_session")
FORMS = DATA / "forms"
TEXT = EXAMPLE.read_text()
TITLES = [
    "--- Day 13: Transparent Origami ---",
    "Advent of Code 2021, day 13",
    "Day 13",
    "December 13, 2021",
    "Exported 2021-12-13 10:30",
    "Données d'entrée",
    "День 13",
    "第13天",
    "==========",
]


CASES = {
    f"{directory}/{name}": (DATA / directory, row)
    for directory in ("forms", "wrapped", "tables", "traps")
    for name, row in read_expectations(directory).items()
}


@pytest.mark.parametrize("case", CASES)
def test_reader_matches_the_expected_outcome_of_each_file(case, example_puzzle):
    directory, row = CASES[case]
    path, folds_file = directory / row["file"], row.get("folds_file") or None
    folds_file = folds_file and directory / folds_file
    expect, _, word = row["expect"].partition(" ")
    try:
        solution = solve(path, folds_file=folds_file, part=1)
    except InputError as caught:
        solution, error = None, caught
    if solution:
        dots, folds = load_dots_and_folds(path, folds_file)
        assert (expect, sorted(set(dots)), folds) == ("same", *example_puzzle)
        assert solution.warnings == ()
    else:
        assert "refuse" in row["expect"]
        assert expect == "same" or f"'{word}'" in str(error) or not word
        assert not row["line"] or error.line == int(row["line"])
        assert str(error).startswith((str(path), str(folds_file)))


@st.composite
def generate_encoded_puzzle(draw):
    """A puzzle, and its bytes in a random combination of forms."""

    def draw_choice(*choices):
        return draw(st.sampled_from(choices))

    def format_number(n):
        return draw_choice(f"{n}", f"{n}.0", f"{n}e0", f"{n}0E-1", f"0{n}")

    delimiter = draw_choice(",", ";", "\t", " ", " , ", "\xa0")

    def format_dot(x, y):
        quote = draw_choice("", '"', "'")
        return delimiter.join(quote + format_number(n) + quote for n in (x, y))

    def format_fold(axis, crease):
        words = draw_choice("fold along ", "Fold\xa0Along  ", "") + draw_choice(
            axis, axis.upper()
        )
        return words + draw_choice("=", " = ", " ") + format_number(crease)

    dots, folds = draw(SMALL | HUGE)
    blocks = [[format_dot(*d) for d in dots[:8]], [format_fold(*f) for f in folds]][
        :: draw_choice(1, -1)
    ]
    lines = [
        draw_choice("", *TITLES),
        draw_choice("", f"x{delimiter}y", f'"X"{delimiter}"Y"'),
    ]
    for line in blocks[0] + blocks[1]:
        lines.append(
            draw_choice("", " \t") + line + draw_choice("", " ", ",,", ";", " # 1,2")
        )
        lines += draw_choice([], [], [""], [",,"], ["# 3,4"], ["```"])
    text = "".join(line + draw_choice("\n", "\r\n", "\r") for line in lines)
    text = draw_choice(text, text.rstrip("\r\n"))
    encoding = draw_choice(
        "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"
    )
    if encoding == "cp1252" and max(text) > "\xff":
        encoding = "utf-8"
    data = ("\ufeff" * (encoding == "utf-16-be") + text).encode(encoding)
    return (sorted(dots[:8]), folds), draw_choice(bytes, gzip.compress)(data)


@settings(max_examples=100)
@given(generate_encoded_puzzle())
def test_reader_parses_any_combination_of_forms(case):
    puzzle, data = case
    assert parse_bytes(data) == puzzle


def parse_line_by_line(data):
    """The grammar's reading of each line alone, or the first line that it rejects."""
    found = []
    for number, line in enumerate(re.split(rb"\r\n?|\n", data), 1):
        try:
            found_here = parse_line(
                normalize_line(line.decode(errors="surrogateescape"))
            )
        except ParseError:
            return number
        kinds = [kind for kind, _ in groupby(map(type, [*found, found_here]))]
        if len(line) > 4096 or (
            isinstance(found_here, Title) and (found or b"\0" in line)
        ):
            return number
        if isinstance(found_here, Dot | Fold):
            if len(kinds) > 2:
                return number
            found.append(found_here)
    dots = sorted(dot for dot in found if isinstance(dot, Dot))
    return dots, [fold for fold in found if isinstance(fold, Fold)]


DAMAGE = [*(bytes([b]) for b in b"019,,\n\n\r .-_e#x\0\xff"), b"", b"", b"", b"\n,\n"]
DAMAGE += [b"9" * 18, b"9" * 19, b"0" * 70, b"0" * 5000, b"\n1000000000000000001,0\n"]


@settings(max_examples=120)
@given(
    st.lists(
        st.tuples(st.integers(0, 115), st.integers(0, 2), st.sampled_from(DAMAGE)),
        max_size=3,
    )
)
def test_bulk_path_matches_the_grammar(edits):
    data = bytearray(TEXT.encode())
    for at, length, new in edits:
        data[at : at + length] = new
    data = b"1,1\n" + data
    try:
        outcome = load_dots_and_folds(io.BytesIO(data), require_folds=False)
    except InputError as error:
        outcome = error.line
        # The grammar alone lacks the rules that compare a line with the others.
        assume(not re.search("in one format|delimit", str(error)))
    assert outcome == parse_line_by_line(data)


SHAPES = ["{},{}", "{}, {}", "{}\t{}", "{};{}", '"{}","{}"', "{}.0,{}.0", "  ({}, {}),"]


@pytest.mark.parametrize("shape", SHAPES)
def test_grammar_parses_a_template_once(shape, monkeypatch):
    parsed_lines, dots = [], [(n, 10**17 + n) for n in range(9000)]
    monkeypatch.setattr(
        text_parser, "parse_line", lambda s: parsed_lines.append(s) or parse_line(s)
    )
    lines = [shape.format(*dot) for dot in dots]
    assert parse_bytes("\r\n".join([*lines, "x=5"]).encode()) == (dots, [("x", 5)])
    assert len(parsed_lines) < 6


@pytest.mark.parametrize(
    ("shape", "last", "dot"),
    [
        ("{}e1,{}", "6e1,2", (60, 2)),
        ("{}.5e1,{}", "6.5e1,2", (65, 2)),
        ("{}.000,{}", "6.000,2", None),
        ("{}.0,{}", "6.5,2", None),
        ("{},{}", f"{10**18},2", (10**18, 2)),
        ("{},{} # 3,4", "6,2 # 5,5", (6, 2)),
    ],
)
def test_template_preserves_the_parsed_values(shape, last, dot):
    data = (f"{shape.format(1234, 1)}\n" * 3 + f"{last}\nx=1").encode()
    assert dot in parse_bytes(data)[0] if dot else catch_input_error(data).line == 4


@pytest.mark.parametrize("title", TITLES)
def test_reader_ignores_titles(title):
    solution = solve_text(f"{title}\n{TEXT}", part=1)
    assert (solution.part1, solution.warnings) == (17, ())


@pytest.mark.parametrize(
    "line",
    [
        *("6,1o", "l0,4", "six,10", "6,ten", "6 ten", "n/a, 10", "6", "6,", ",10"),
        *(
            "(6,1",
            "6,1)",
            "(6,)",
            "(,)",
            "[6,10,3]",
            "a = `6,",
            "y=`;",
            'fold along x="',
            "6:10",
            "6x10",
            '6"10',
            "NaN,NaN",
            "#N/A,10",
            "6,#REF!",
            "6,1#0",
        ),
        "###,10",
        *("6\t10\tfirst dot", "6 10 // first", "first: 6 10 (top)", "6. 10. first"),
        *("dots: 6,10", "Day 13 6 10", "x=6,y=10", "\uff16,\uff11", "NA;NA"),
        *("flod along y=7", "fold along", "fold y7", "fold alng z=7", "y7", "y=-7"),
        "y,",
        *("1.000,4", "1e999999999,4", "1e-999999999,4", "1e19,4", "6,,10"),
    ],
)
def test_reader_rejects_damaged_data_as_a_title(line):
    assert catch_input_error(f"# first\n{line}\n{TEXT}".encode()).line == 2
    assert catch_input_error(f"1,1\n{line}\n{TEXT}".encode()).line == 2


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \n", "empty"),
        (b"x,y\n", "only a header"),
        (b"id,x,y\n", "only a header"),
        (b"1,2\n", "--folds-file"),
        (b"x=2\n", "no dots"),
        (b"Please log in to get your puzzle input.\n", "failed download"),
        (b"<!DOCTYPE html>\n<html>\n<td width=5>", "failed download"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"PK\x03\x04\x14\0\0\0", "binary"),
        (gzip.compress(TEXT.encode(), mtime=0)[:-5], "truncated"),
        (b"a title\n" * 11 + TEXT.encode(), "line 11"),
        (b"[" * 5000, "closed"),
        (b"y=1\n1,2\ny=1\n", "second"),
        (b"1,2\n" + b"x=1\n" * 1001, "line 1002"),
        (b"1,2\n\x1b[2J[/x]" + b"z" * 200, r"'\x1b[2J[/x]" + "z" * 46 + "...'"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_input_error_names_the_cause(data, cause):
    assert cause in str(catch_input_error(data))


@pytest.mark.parametrize(
    "header", ["# y,x", "#Y X", "# y\tx", '# "y";"x"', "// y,x", "# (y, x)"]
)
def test_reader_takes_a_header_from_a_comment(header):
    dots, _ = parse_bytes(f"{header}\n1 2\n3 4\n# x,y\n5 6\nx=9".encode())
    assert dots == [(2, 1), (4, 3), (6, 5)]


@pytest.mark.parametrize("start", ["dots = [\n  # y, x\n", "dots = [  # y, x\n"])
def test_reader_takes_a_header_from_a_comment_in_a_list(start):
    assert parse_bytes(f"{start}(1, 2),  # x, y\n(3, 4)]".encode())[0] == [
        (2, 1),
        (4, 3),
    ]


def test_reader_takes_a_header_from_the_second_list_of_an_object():
    text = '{\n"folds": ["x=9"],  # x, y\n"dots": [  # y, x\n[1, 2], [3, 4]]}'
    assert parse_bytes(text.encode())[0] == [(2, 1), (4, 3)]


def format_under_text(words, dot, puzzle=SAMPLE):
    """The puzzle below a first line and these words, with each dot in this shape."""
    dots, folds = oracle.parse_puzzle(puzzle.read_text())
    lines = [dot.format(x=x, y=y) for x, y in dots] + ["]"] * ("[" in words)
    lines += [f"fold along {axis}={crease}" for axis, crease in folds]
    return "\n".join(["=====", words, *lines])


@pytest.mark.parametrize("puzzle", [EXAMPLE, SAMPLE], ids=["example", "sample"])
@pytest.mark.parametrize(
    ("words", "dot"),
    [
        ("row index, column index", "{},{}"),
        ("row,col", "{} {}"),
        ("posY posX\n---- ----", "{} {}"),
        ("Y (px)\tX (px)", "{}\t{}"),
        ("# format: y,x", "{},{}"),
        ("# x,y coordinates", "{},{}"),
        ("# my input", "{} {}"),
        ("Zeile und Spalte", "{};{}"),
        ("rows_and_columns = [", "({}, {}),"),
        ("dots = [  # down and then across", "({}, {}),"),
    ],
)
def test_folds_decide_the_column_order_under_free_text(words, dot, puzzle):
    x_first, y_first = dot.format("{x}", "{y}"), dot.format("{y}", "{x}")
    assert load_dots_and_folds(
        io.StringIO(format_under_text(words, x_first, puzzle))
    ) == load_dots_and_folds(puzzle)
    error = catch_input_error(format_under_text(words, y_first, puzzle).encode())
    assert (error.line, "x and y swapped" in str(error)) == (2, True)


@pytest.mark.parametrize(
    ("text", "is_rejected"),
    [
        ("# my dots\n11,1\nx=5\ny=6", True),
        ("# my dots\n11,1\nx=5", True),
        ("# my dots\n10,1\nx=5\nx=1", False),  # Only the first crease counts.
        ("# my dots\n13,1\nx=5\ny=6", False),  # They fit in neither way.
        ("# my dots\nx,y\n11,1\nx=5\ny=6", False),
        ("# 1\n11,1\n# my dots\nx=5\ny=6", False),
        ("x=5\ny=6\n11,1", False),
    ],
    ids=ascii,
)
def test_axis_order_is_tested_only_under_free_text(text, is_rejected):
    if is_rejected:
        assert catch_input_error(text.encode()).line == 1
    else:
        assert load_dots_and_folds(io.StringIO(text))[0][0][1] == 1


@pytest.mark.parametrize("number", range(1, 16))
def test_real_input_fits_only_one_column_order(number):
    real = require_shared_path(f"inputs/real/{number:02}.txt")
    assert load_dots_and_folds(
        io.StringIO(format_under_text("My input", "{x},{y}", real))
    ) == load_dots_and_folds(real)
    assert (
        catch_input_error(format_under_text("My input", "{y},{x}", real).encode()).line
        == 2
    )


# The dot 9,1 fits these folds in one way, in both or in neither. None are for a table.
CONFIRMING, SILENT = "x=5\ny=4", ["x=5\ny=5", "x=5", "x=4\ny=4", ""]


@pytest.mark.parametrize(
    ("above", "delimiter"),
    [
        *[("row,col", ","), ("row, col", ","), ("# row,col", ", "), ("# (i, j)", ",")],
        *[("row\tcol", "\t"), ('"top";"left"', ";"), ("x_pos,y_pos", ",")],
        *[("row,col\n---,---", ","), ("row,col\n# Exported by me\n", ",")],
        *[("row index,column index", ","), ("# columns: y, x", ","), ("a,b,,", ",")],
        *[("y_pos x_pos", " "), ("# my dots", " "), ("Y (px)\tX (px)", "\t")],
    ],
)
def test_two_delimited_names_require_the_folds_to_confirm_x_first(above, delimiter):
    dots = f"9{delimiter}1\n3{delimiter}4\n"
    assert load_dots_and_folds(io.StringIO(f"{above}\n{dots}{CONFIRMING}"))[0] == [
        (3, 4),
        (9, 1),
    ]
    for folds in SILENT:
        with pytest.raises(InputError, match="column order") as caught:
            load_dots_and_folds(
                io.StringIO(f"{above}\n{dots}{folds}"), require_folds=False
            )
        assert caught.value.line == 1
    headed = f"{above}\nx{delimiter}y\n{dots}{SILENT[0]}"
    assert load_dots_and_folds(io.StringIO(headed))[0] == [(3, 4), (9, 1)]


@pytest.mark.parametrize(
    ("above", "delimiter"),
    [
        *[("Transparent Origami", ","), ("# my dots", "\t"), ("Day 13", " ")],
        *[("# dots, gap, folds", ","), ("# y > x", " "), ("hello; world", ",")],
        *[("December 13, 2021", ","), ("Hello, world\nDay 13", ","), ("Dots,,", ",")],
    ],
)
def test_other_titles_require_only_no_contradiction(above, delimiter):
    text = f"{above}\n9{delimiter}1\n3{delimiter}4\n{SILENT[0]}"
    assert load_dots_and_folds(io.StringIO(text))[0] == [(3, 4), (9, 1)]


@pytest.mark.parametrize("words", ["y, x", "row, col"])
@pytest.mark.parametrize(
    "folds",
    [
        "folds = [('y', 7), ('x', 7)]  # {}",
        "folds = [  # {}\n('y', 7),\n('x', 7)]",
        "folds = [\n('y', 7),  # {}\n('x', 7)]",
        "folds = [\n('y', 7),\n('x', 7),\n# {}\n]",
        "folds = [\n('y', 7),\n('x', 7),\n]  # {}",
        "[  # {}\n['y', 7], ['x', 7]]",
        "'y=7'\n'x=7'  # {}",
        "y=7\nx=7  # {}",
    ],
    ids=ascii,
)
def test_comment_on_the_folds_is_not_a_header(folds, words):
    folds = folds.format(words)
    assert load_dots_and_folds(io.StringIO(f"{folds}\ndots = [(1, 2), (3, 4)]"))[0][
        0
    ] == (1, 2)
    for header in ("# y, x\ndots = [", "dots = [  # y, x\n"):
        assert parse_bytes(f"{folds}\n{header}(1, 2), (3, 4)]".encode())[0][0] == (2, 1)


@pytest.mark.parametrize(
    ("first", "delimiter"), [("9 7", ","), ("9;7", ","), ("9,7", " "), ("9 7", "\t")]
)
def test_reader_rejects_a_first_pair_with_another_delimiter(first, delimiter):
    data = f"{first}\n1{delimiter}2\n3{delimiter}4\nx=9".encode()
    assert catch_input_error(data).line == 1
    assert parse_bytes(b"x,y\n" + data)[0] == [(1, 2), (3, 4), (9, 7)]


@pytest.mark.parametrize("first", ["0,1", "0\t1", '"0","1"'])
def test_reader_rejects_the_default_pandas_header(first):
    rows = f"{first}\n{first.replace('0', '5')}\n"
    assert "pandas" in str(
        catch_input_error(rows.encode(), folds_file=io.StringIO("x=9"))
    )
    assert parse_bytes(f"# x,y\n{rows}".encode())[0] == [(0, 1), (5, 1)]
    assert parse_bytes(f"{rows}x=9".encode())[0] == [(0, 1), (5, 1)]
    assert parse_bytes(b"[[0, 1], [5, 1]]")[0] == [(0, 1), (5, 1)]


@pytest.mark.parametrize(
    "rows",
    [
        "x;y\n6;10\n1,5;",
        'x,y\n6,10\n0,14\n"1,115"',
        "x,y\n6,10\n0,14\n1 115",
        "6;10\n0;14\n1,5",
        "6\t10\n0\t14\n1,5\t",
        "6,10\n0,14\n1 115,",
        '6,10\n0,14\n"1,115",',
    ],
)
def test_reader_rejects_a_row_that_may_lack_a_cell(rows):
    assert catch_input_error(f"{rows}\nx=9".encode()).line == rows.count("\n") + 1


def test_reader_reports_an_unreadable_path(tmp_path):
    assert "no such file" in str(catch_input_error(tmp_path / "none"))
    assert "directory" in str(catch_input_error(tmp_path))
    assert "cannot be read" in str(catch_input_error(EXAMPLE / "inside"))


def test_reader_limits_a_line_to_1_mib():
    assert solve_text("#" * 2**20 + "\n" + TEXT).part1 == 17
    assert catch_input_error(("#" + "é" * 2**19 + "\n" + TEXT).encode()).line == 1


def test_reader_rejects_a_huge_line_in_bounded_memory():
    data = gzip.compress(b"1" * 2**20) * 500
    solve(EXAMPLE, part=1)  # Leaves no import to be counted.
    tracemalloc.start()
    error = catch_input_error(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "1 MiB" in str(error)
    assert peak < 8 * 2**20


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_reader_detects_utf16_without_a_bom(encoding, example_puzzle):
    assert load_dots_and_folds(io.BytesIO(TEXT.encode(encoding))) == example_puzzle


def test_solve_accepts_special_characters_in_paths(tmp_path):
    directory = tmp_path / "x=5" / 'it\'s "день" [1]*'
    directory.mkdir(parents=True)
    (directory / "in1.gz").write_text("0,0\nx=1")
    (directory / "in[1].gz").write_text(TEXT)
    env = {**os.environ, "TMPDIR": str(directory)}
    assert (
        capture_stdout("solve", directory / "in[1].gz", "--part=1", env=env) == "17\n"
    )


def test_reader_reads_a_named_pipe(tmp_path, example_puzzle):
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_text, args=[TEXT], daemon=True).start()
    assert load_dots_and_folds(pipe) == example_puzzle


@pytest.mark.parametrize(
    "name", ["compressed.txt.gz", "utf16-powershell.txt", "cr.txt"]
)
def test_solve_reads_standard_input(name):
    data = (FORMS / name).read_bytes()
    assert capture_stdout("solve", "-", "--part=1", input=data, text=False) == b"17\n"


def test_solve_takes_only_folds_from_the_folds_file():
    dots, folds = FORMS / "dots-only.txt", FORMS / "folds-only.txt"
    assert capture_stdout("solve", dots, "--folds-file", folds, "--part=1") == "17\n"
    assert catch_input_error(EXAMPLE, folds_file=folds).line == 20
    assert "example.txt, line 1" in str(catch_input_error(dots, folds_file=EXAMPLE))
    assert run_cli("solve", "-", "--folds-file", "-", input="").returncode == 2


def test_reader_reads_a_pipe_byte_by_byte(example_puzzle):
    read_fd, write_fd = os.pipe()

    def write_bytewise():
        with open(write_fd, "wb", buffering=0) as pipe:
            for byte in gzip.compress(TEXT.encode("utf-16")):
                pipe.write(bytes([byte]))

    threading.Thread(target=write_bytewise, daemon=True).start()
    with open(read_fd, "rb") as pipe:
        assert load_dots_and_folds(pipe) == example_puzzle


def test_solve_ends_terminal_input_at_one_ctrl_d():
    keyboard, terminal = pty.openpty()
    os.write(keyboard, TEXT.encode() + b"\x04")
    assert (
        capture_stdout("solve", "-", "--part=1", stdin=terminal, timeout=60) == "17\n"
    )


@pytest.mark.parametrize("delimiter", ",;\t")
def test_reader_rejects_the_pandas_header_above_folds_with_an_empty_cell(delimiter):
    data = "0,1\n5,1.0\nfold along x=9,\n".replace(",", delimiter).encode()
    assert "pandas" in str(catch_input_error(data))
    assert parse_bytes(b"0,1\n5,1\nfold along x=9 \n")[0] == [(0, 1), (5, 1)]


@pytest.mark.parametrize(
    "dots",
    ["1,9  # y,x\n4,3", "[(1, 9),  # y, x\n(4, 3)]", "dots = [(1, 9), (4, 3)]  # Y, X"],
)
def test_reader_takes_a_header_from_a_comment_after_the_first_dot(dots):
    source = io.StringIO(f"{dots}\n{CONFIRMING}")
    assert load_dots_and_folds(source)[0] == [(3, 4), (9, 1)]


def test_reader_rejects_a_header_comment_below_the_first_dot():
    assert catch_input_error(b"1,9\n# y,x\n4,3\nx=5").line == 2


@pytest.mark.parametrize(
    "dots", ["# y,x\n9,1\n3,4", "9,1  # y,x\n3,4", "# x,y\n1,9\n4,3", "// y,x\n9,1"]
)
def test_folds_test_a_header_from_a_comment(dots):
    error = catch_input_error(f"{dots}\n{CONFIRMING}".encode())
    assert (error.line, "x and y swapped" in str(error)) == (1, True)


@pytest.mark.parametrize("header", ["y,x", "# y,x\ny,x", "y,x\n# y,x"])
def test_folds_do_not_test_a_header_line(header):
    source = io.StringIO(f"{header}\n9,1\n{CONFIRMING}")
    assert load_dots_and_folds(source)[0] == [(1, 9)]
