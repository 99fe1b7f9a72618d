"""The SVG: side by side, and in motion."""

import io
import re
from xml.etree import ElementTree

import duckdb
import oracle
import pytest
from support import (
    DATA,
    EXAMPLE,
    SAMPLE,
    capture_stdout,
    run_cli,
)

from origami_sql import UsageError, solve, svg


def parse_bins(group):
    """The bins that a group's paths cover, each with its shade."""
    return {
        (int(x) + i, int(y)): float(path.get("opacity"))
        for path in group
        for x, y, length in re.findall(r"M(\d+) (\d+)h(\d+)", path.get("d"))
        for i in range(int(length))
    }


def parse_panels(text):
    """Each panel's staying cells, moving cells and crease."""
    panels = ElementTree.fromstring(text).iterfind("{*}g/{*}g")
    return [
        (
            set(parse_bins(staying)),
            set(parse_bins(moving)),
            line[0].get("d") if line else "",
        )
        for _, staying, moving, *line in panels
    ]


def test_svg_colors_the_moving_dots(db_path):
    start, middle, end = oracle.compute_steps(*oracle.parse_puzzle(EXAMPLE.read_text()))
    low, right = {d for d in start if d[1] > 7}, {d for d in middle if d[0] > 5}
    panels = [(start - low, low, "M0 7.5h11"), (middle - right, right, "M5.5 0v7")]
    assert parse_panels(capture_stdout("show", db_path, "--svg=-")) == [
        *panels,
        (end, set(), ""),
    ]
    assert (
        parse_panels(capture_stdout("show", db_path, "--svg=-", "--step=1"))
        == panels[1:]
    )


def test_svg_bins_a_huge_sheet(tmp_path):
    solve(DATA / "edges/largest-numbers.txt", db=tmp_path / "db")
    staying, moving, _ = parse_panels(
        capture_stdout("show", tmp_path / "db", "--svg=-")
    )[0]
    assert (staying, moving) == ({(0, 0)}, {(81, 0)})


def test_svg_draws_a_denser_bin_darker():
    dots = [(0, 0), (0, 1), (1, 0), (1, 1), (2, 0), (2, 1), (3, 0), (5, 0), (400, 0)]
    text = svg(io.StringIO(oracle.format_puzzle(dots, [("y", 5)])), step=0)
    shades = parse_bins(ElementTree.fromstring(text).find("{*}g/{*}g/{*}g"))
    assert 1 == shades[0, 0] > shades[1, 0] > shades[2, 0] == shades[200, 0] > 0.3


def test_animation_reflects_each_flap_and_ends_on_the_last_step():
    text = capture_stdout("show", EXAMPLE, "--svg=-", "--animate")
    assert text == svg(EXAMPLE, animate=True)._repr_svg_()
    assert not re.search("<script|href|url\\(", text)
    root, papers = (
        ElementTree.fromstring(text),
        oracle.compute_steps(*oracle.parse_puzzle(EXAMPLE.read_text())),
    )
    assert root.find("{*}style").text.startswith("@media (prefers-reduced-motion: no-")
    assert set(parse_bins(root.find("{*}g/{*}svg/{*}g/{*}g/{*}g"))) == papers[-1]
    scenes = root.findall(".//{*}g[@class='scene']")
    assert [scene.get("visibility") for scene in scenes] == ["hidden"] * 2
    for scene, after in zip(scenes, papers[1:], strict=True):
        _, staying, flap, _ = scene.find(".//{*}g[@class='view']")
        sx, sy, at, _ = map(float, re.findall(r"-?\d[\d.]*", flap.get("style")))
        landed = {  # A cell's middle is half a unit in.
            (at + sx * (x + 0.5 - at) - 0.5, at + sy * (y + 0.5 - at) - 0.5)
            for x, y in parse_bins(flap[1])
        }
        assert landed | set(parse_bins(staying)) == after


def test_animation_rejects_a_step():
    with pytest.raises(UsageError):
        svg(EXAMPLE, step=1, animate=True)
    assert run_cli("show", EXAMPLE, "--animate").returncode == 2


def edit_database(path, sql):
    with duckdb.connect(path) as db:
        db.execute(sql)


def test_show_escapes_text_from_a_database_file(db_path):
    text = "'<script>&' || CHR(27) || '[2J'"
    # Trails that followed such folds would leave the dots, which `trace` rejects.
    edit_database(
        db_path,
        "CREATE TABLE was AS FROM trails; CREATE OR REPLACE VIEW trails AS FROM was",
    )
    edit_database(
        db_path, f"UPDATE folds SET axis = {text}; UPDATE steps SET axis = {text}"
    )
    picture = ElementTree.fromstring(capture_stdout("show", db_path, "--svg=-"))
    assert "<script>&\\x1b[2J=7" in "".join(picture.itertext())
    for args in (["show", db_path], ["trace", db_path, "6,10"]):
        assert "<script>&\\x1b[2J" in capture_stdout(*args)


@pytest.mark.parametrize(
    "change",
    [
        *(f"UPDATE steps SET width = {width}" for width in (0, "NULL", -1)),
        "UPDATE steps SET dots = NULL",
        "DELETE FROM steps",
        "DELETE FROM dots WHERE step = 1",
        "ALTER TABLE steps ALTER dots TYPE VARCHAR",
    ],
)
def test_svg_rejects_a_corrupt_database_file(db_path, change):
    edit_database(db_path, change)
    result = run_cli("show", db_path, "--svg=-")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("error: ")


@pytest.mark.parametrize("path", [EXAMPLE, SAMPLE], ids=["example", "sample"])
def test_static_svg_has_strokes_of_a_fixed_pixel_width(path):
    text = svg(path)
    assert "vector-effect" not in text
    for panel in ElementTree.fromstring(text).iterfind("{*}g/{*}g"):
        scale = float(re.search(r"scale\((.*)\)", panel.get("transform"))[1])
        border, _, _, *crease = panel
        widths = [float(line.get("stroke-width")) * scale for line in (border, *crease)]
        assert widths == pytest.approx([1, 2][: len(widths)], rel=0.01)


def test_svg_legend_mentions_shading_only_if_there_is_any():
    assert "darker is denser" in svg(SAMPLE)
    assert "darker is denser" in svg(SAMPLE, animate=True)
    for text in (svg(SAMPLE, step=12), svg(EXAMPLE), svg(EXAMPLE, animate=True)):
        assert "darker" not in text
