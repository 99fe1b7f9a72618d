"""Render the steps as an SVG. SQL bins the dots and writes their paths."""

from itertools import batched

from ...engine.database_file import REBUILD_HINT
from ...engine.quoting import format_variables
from ...engine.templates import load_script
from ...errors import RunError, UsageError
from ...model import Source
from ..step_source import StepSource
from .animation import render_animation
from .panel import CAPTION_HEIGHT, MARGIN, Panel, Svg, render_document

_PANELS_PER_ROW = 4


def svg(
    source: Source,
    step: int | None = None,
    animate: bool = False,
    *,
    folds_file: Source | None = None,
) -> Svg:
    """Return a picture of `source`, a puzzle or a database file: all steps side by
    side, only `step`, or an animation if `animate`. A notebook displays the returned
    text as the picture."""
    return render_picture(StepSource(source, folds_file), step, animate)


def render_picture(step_source: StepSource, step: int | None, animate: bool) -> Svg:
    if animate and step is not None:
        raise UsageError("--animate shows every step, so it takes no --step")
    area = (640, 300) if animate else (246, 168) if step is None else (820, 560)
    pixels_per_bin = 3 if area[0] < 800 else 4
    with step_source.open_steps(step) as db:
        if db.run_scripts(load_script("inspect/check_integrity")):
            raise RunError(
                f"the table steps does not match the table dots\n{REBUILD_HINT}"
            )
        bins = format_variables(
            max_columns=area[0] // pixels_per_bin, max_rows=area[1] // pixels_per_bin
        )
        rows = db.fetch_rows(
            bins, load_script("inspect/picture"), progress_label="drawing"
        )
    panels = [Panel(**vars(row)) for row in rows]
    return (render_animation if animate else _render_panels)(panels, *area)


def _render_panels(panels: list[Panel], area_width: int, area_height: int) -> Svg:
    parts, top = [], MARGIN
    for row in batched(panels, _PANELS_PER_ROW, strict=False):
        max_height = 0
        for column, panel in enumerate(row):
            scale = min(
                area_width // panel.bin_columns,
                area_height // panel.bin_rows,
                area_width // 12,
            )
            left = MARGIN + column * (area_width + MARGIN)
            parts.append(
                f'<g transform="translate({left} {top})">'
                f"{panel.render_caption(area_width)}"
                f'<g transform="translate(0 {CAPTION_HEIGHT}) scale({scale})">'
                f"{panel.render_sheet(scale)}{panel.render_dots(moving=False)}"
                f"{panel.render_dots(moving=True)}{panel.render_crease(scale)}</g></g>\n"
            )
            max_height = max(max_height, panel.bin_rows * scale)
        top += CAPTION_HEIGHT + max_height + MARGIN
    width = MARGIN + min(len(panels), _PANELS_PER_ROW) * (area_width + MARGIN)
    return render_document(width, top, "".join(parts), panels)
