"""The fonts, and what 05_letters.sql reads with them."""

from itertools import product

import duckdb
import oracle
import pytest
from engines import on_fast_engines
from hypothesis import given
from hypothesis import strategies as st
from support import (
    DATA,
    ROOT,
    capture_stdout,
    generate_integers_near,
    read_expectations,
    require_shared_path,
)

from origami_sql import solve

each_font = pytest.mark.parametrize(
    "font", [oracle.SMALL_FONT, oracle.LARGE_FONT], ids=["6", "10"]
)
CASES = read_expectations("letters")
ABC = oracle.render_text("ABC")


def run_files(db, *names):
    return db.execute("".join((ROOT / f"sql/{n}.sql").read_text() for n in names))


@pytest.fixture(scope="module")
def db():
    db = run_files(duckdb.connect(config={"threads": 1}), "01_schema", "04_font")
    db.execute("CREATE TABLE once AS FROM glyph_columns")
    db.execute("CREATE OR REPLACE VIEW glyph_columns AS FROM once")
    return db.execute("CREATE VIEW dots_0 AS FROM paper")


def read_message(db, paper):
    db.execute("DELETE FROM paper")
    for table in ("sheet", "letter_columns", "letters"):
        db.execute(f"DROP TABLE IF EXISTS {table}")
    columns = [",".join(map(str, values)) for values in zip(*paper, strict=True)]
    xs, ys = (f"UNNEST(SPLIT('{column}', ','))" for column in columns)
    db.execute(f"INSERT INTO paper SELECT {xs}, {ys}")
    return run_files(db, "03_sheet", "05_letters", "08_message").fetchall()[0][0]


def test_fonts_have_41_distinct_glyphs(db):
    assert sorted(db.execute("FROM glyphs").fetchall()) == sorted(oracle.GLYPHS)
    assert "".join(sorted(oracle.SMALL_FONT)) == "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    assert len({art for _, art in oracle.GLYPHS}) == 41
    sizes = {tuple(map(len, art.split())) for _, art in oracle.GLYPHS}
    assert sizes == {(5,) * 6, (6,) * 10}
    assert oracle.SMALL_FONT["L"] == "#.... #.... #.... #.... #.... ####."


@pytest.mark.parametrize("name", ["font.txt", "font-large.txt"])
def test_fonts_match_the_recorded_fonts(name):
    recorded = {
        (s[0], s[2:]) for s in require_shared_path(name).read_text().splitlines()
    }
    assert recorded < set(oracle.GLYPHS)


def test_letters_table_has_positions_and_spaces(db):
    read_message(db, oracle.render_text("IY  A", -7, 3))
    rows = db.execute("FROM letters ORDER BY x").fetchall()
    assert rows == [(-7, "I", 0), (-2, "Y", 0), (13, "A", 2)]


def test_letter_columns_table_has_a_row_per_column(db):
    read_message(db, oracle.render_text("P", 7, 3))
    rows = db.execute("FROM letter_columns ORDER BY x").fetchall()
    assert rows == [(x, "P", 5, 4, 7, 3) for x in range(7, 11)]


MESSAGES = {
    "a dot lost": (ABC - {(5, 0)}, "A?C"),
    "a column lost": (oracle.render_text("AHC") - {(6, 2)}, "A?C"),
    "two letters damaged": (ABC - {(5, 0), (11, 0)}, "A??"),
    "a dot above": (ABC | {(12, -4)}, "AB?"),
    "a dot far below": (ABC | {(7, 10**18)}, "A?C"),
    "dots above and below": (ABC | {(1, -2), (12, 8)}, "?B?"),
    "a dot to the left": (ABC | {(-3, 2)}, "?ABC"),
    "a dot between": (ABC | {(4, 9)}, "A?BC"),
    "a dot that touches an I": (oracle.render_text("AI") | {(5, 2)}, "A?I"),
    "dots around an I": (oracle.render_text("AI") | {(5, 2), (9, 2)}, "A?I"),
    "a letter out of line": (
        oracle.render_text("A C") | oracle.render_text("B", 5, 1),
        "A?C",
    ),
    "two fonts": (
        ABC | oracle.render_spaced_text(oracle.LARGE_FONT, "X", [0], 15),
        "ABC??",
    ),
    "a shared stroke": (oracle.render_text("H") | oracle.render_text("H", 3), "H?"),
    "two lines": (ABC | oracle.render_text("ABC", 0, 7), None),
    "far apart": (
        oracle.render_text("A") | oracle.render_text("B", 10**17),
        f"A{' ' * 400}B",
    ),
    "spaces": (
        oracle.render_spaced_text(oracle.SMALL_FONT, "ABCE", [4, 5, 14, 0]),
        "AB C  E",
    ),
    "large spaces": (
        oracle.render_spaced_text(oracle.LARGE_FONT, "ABCE", [7, 8, 16, 0]),
        "AB C  E",
    ),
    "long": (oracle.render_text("HE" * 500), "HE" * 500),
    "too much to be a line": (oracle.render_text("HE" * 500) | {(0, 10)}, None),
    "no letters": ({(0, 0), (1, 1)}, None),
}


@pytest.mark.parametrize("case", MESSAGES)
def test_message_marks_unrecognized_letters(db, case):
    assert read_message(db, MESSAGES[case][0]) == MESSAGES[case][1]


@each_font
@pytest.mark.parametrize("gap", [0, 1, 2], ids="gap of {}".format)
def test_message_reads_every_adjacent_pair(db, font, gap):
    text = "".join(a + b for a, b in product(font, repeat=2))
    assert (
        read_message(db, oracle.render_spaced_text(font, text, [gap, 3] * len(text)))
        == text
    )


def test_message_reads_every_pair_at_the_standard_pitch(db):
    text = "".join(f"{a}{b} " for a, b in product(oracle.SMALL_FONT, repeat=2))
    assert read_message(db, oracle.render_text(text)) == text.strip()


@each_font
@given(st.data())
def test_message_matches_the_oracle_with_one_dot_changed(db, font, data):
    text = data.draw(st.text(list(font), min_size=1, max_size=8))
    gaps = data.draw(st.lists(st.integers(1, 3), min_size=8, max_size=8))
    left, top = (data.draw(generate_integers_near(12, 10**17)) - 20 for _ in "xy")
    paper = oracle.render_spaced_text(font, text, gaps, left, top)
    assert read_message(db, paper) == text
    nearby = st.tuples(
        st.integers(left - 3, max(paper)[0] + 3), st.integers(top - 3, top + 12)
    )
    for dots in (nearby, st.sampled_from(sorted(paper))):
        changed = paper ^ {data.draw(dots)}
        found = read_message(db, changed) or "?"
        assert (None if "?" in found else found) == oracle.read_letters(changed)
        assert len(found.replace("?", "").replace(" ", "")) >= len(text) - 1


@pytest.mark.parametrize("name", CASES)
def test_solve_reads_other_fonts_and_spacings(name):
    assert (solve(DATA / "letters" / name).part2 or "") == CASES[name]["part2"]


@on_fast_engines
def test_every_engine_reads_the_same_letters(engine):
    for name in CASES:
        engine.reset_database()
        path = DATA / "letters" / name
        lines = engine.fetch_lines(
            capture_stdout("export", path, "--dialect", engine.dialect)
        )
        assert lines[1].replace("NULL", "") == (solve(path).message or "")
