"""Render one step as SVG elements, and the document around them."""

from html import escape
from typing import NamedTuple

from ...errors import escape_text

MARGIN, CAPTION_HEIGHT = 18, 42
# The picture has its own background, so that it is legible on any page.
BACKGROUND_COLOR = "#eef1f5"
_PAPER_COLOR, _BORDER_COLOR, _TEXT_COLOR = "#ffffff", "#aab3bf", "#1f2937"
_STATIC_COLOR, _MOVING_COLOR, _CREASE_COLOR = "#12356b", "#e05a00", "#00875a"
_SHADING_LEGEND = '<tspan dx="16">darker is denser</tspan>'


class Svg(str):
    """SVG text that a notebook displays as a picture."""

    def _repr_svg_(self) -> str:
        return str(self)


class Panel(NamedTuple):
    """A row of sql/inspect/picture.sql. The drawing's unit is the bin, and `scale` is
    its size in pixels. Strokes are divided by that, because librsvg ignores
    vector-effect."""

    step: int
    dot_count: int
    width: int
    height: int
    axis: str | None
    crease: int | None
    left_x: int
    top_y: int
    bin_size: int
    bin_columns: int
    bin_rows: int
    crease_position: float | None
    paths: list[tuple[bool, float, str]]

    def render_caption(self, max_width: int) -> str:
        size = f"{self.width} x {self.height}, "
        size += escape_text(f"next {self.axis}={self.crease}") if self.axis else "done"
        return (
            f'<text y="13" font-weight="bold">Step {self.step}: {self.dot_count:,} '
            f'dot{"s" * (self.dot_count != 1)}</text><text y="31" '
            f'font-size="{min(13, 1.6 * max_width / len(size)):.1f}">'
            f"{escape(size)}</text>"
        )

    def render_sheet(self, scale: float, flap: bool | None = None) -> str:
        """Return the whole sheet, or the flap if `flap`, or the rest if it is False."""
        corner, size = [0.0, 0.0], [float(self.bin_columns), float(self.bin_rows)]
        if flap is not None and (crease := self.crease_position) is not None:
            axis_index = self.axis != "x"
            corner[axis_index] = crease if flap else 0
            size[axis_index] = size[axis_index] - crease if flap else crease
        return (
            f'<rect x="{corner[0]:g}" y="{corner[1]:g}" width="{size[0]:g}" '
            f'height="{size[1]:g}" fill="{_PAPER_COLOR}" '
            f'fill-opacity="{0.4 if flap else 1}" '
            f'stroke="{_BORDER_COLOR}" stroke-width="{1 / scale:.4g}"/>'
        )

    def render_dots(self, moving: bool) -> str:
        paths = "".join(
            f'<path opacity="{opacity}" d="{path}"/>'
            for is_moving, opacity, path in self.paths
            if is_moving == moving
        )
        color = _MOVING_COLOR if moving else _STATIC_COLOR
        return f'<g transform="translate(0 .5)" stroke="{color}">{paths}</g>'

    def render_crease(self, scale: float) -> str:
        if (position := self.crease_position) is None:
            return ""
        line = (
            f"M{position} 0v{self.bin_rows}"
            if self.axis == "x"
            else f"M0 {position}h{self.bin_columns}"
        )
        dashes = f'stroke-width="{2 / scale:.4g}" stroke-dasharray="{5 / scale:.4g}"'
        return f'<path stroke="{_CREASE_COLOR}" {dashes} d="{line}"/>'


def render_document(width: int, height: int, body: str, panels: list[Panel]) -> Svg:
    """Return the SVG document: `body` on a background, above a legend for `panels`."""
    total_height = height + 24
    is_shaded = any(opacity < 1 for panel in panels for _, opacity, _ in panel.paths)
    return Svg(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" '
        f'height="{total_height}" viewBox="0 0 {width} {total_height}" '
        f'font-family="sans-serif" font-size="13" fill="{_TEXT_COLOR}">\n'
        "<title>The paper, fold by fold</title>\n"
        f'<rect width="100%" height="100%" rx="8" fill="{BACKGROUND_COLOR}"/>\n{body}'
        f'<text x="{MARGIN}" y="{height + 8}">'
        f'<tspan fill="{_STATIC_COLOR}">&#9632;</tspan> stays'
        f'<tspan dx="16" fill="{_MOVING_COLOR}">&#9632;</tspan> about to move'
        f'<tspan dx="16" fill="{_CREASE_COLOR}">- - -</tspan> next crease'
        f"{_SHADING_LEGEND * is_shaded}</text>\n</svg>\n"
    )
