"""Animate the folds with CSS alone.

The last step is the bottom layer, and the only one visible under reduced motion. Each
fold is a scene that covers it in turn: the flap is reflected, and the view zooms to the
remaining sheet, where the next scene starts.
"""

from itertools import pairwise
from string import Template

from .panel import BACKGROUND_COLOR, CAPTION_HEIGHT, MARGIN, Panel, Svg, render_document

_SECONDS_PER_FOLD, _MAX_SECONDS, _PAUSE_SECONDS = 1.4, 40, 4
# Each keyframe as a fraction of its scene. Scenes overlap, to prevent flicker.
_KEYFRAMES = {"lift": 0.15, "land": 0.65, "near": 1, "end": 1.02}
_STYLE = Template("""<style>@media (prefers-reduced-motion: no-preference) {
.$name .scene { animation: $name-scene $timing step-end }
.$name .flap { animation: $name-flap $timing ease-in-out }
.$name .view { animation: $name-view $timing ease-in-out }
.$name .view rect, .$name .view > path { vector-effect: non-scaling-stroke }
@keyframes $name-scene { 0% { visibility: visible } $end { visibility: hidden } }
@keyframes $name-flap { $lift { transform: none } $land, to { transform: var(--to) } }
@keyframes $name-view {
  0%, $land { transform: var(--from) } $near, to { transform: var(--to) }
}
}</style>""")


def render_animation(panels: list[Panel], area_width: int, area_height: int) -> Svg:
    fold_count = max(len(panels) - 1, 1)
    fold_seconds = min(_SECONDS_PER_FOLD, _MAX_SECONDS / fold_count)
    total_seconds = fold_seconds * fold_count + _PAUSE_SECONDS
    # The timing depends on the number of folds, and two pictures may share a page.
    name = f"origami-{fold_count}"

    keyframes = {
        key: f"{100 * fraction * fold_seconds / total_seconds:.4f}%"
        for key, fraction in _KEYFRAMES.items()
    }

    def compute_scale(panel: Panel) -> float:
        """Return the pixels per bin at which `panel` fits the area."""
        return min(
            area_width / max(panel.bin_columns, 12), area_height / panel.bin_rows
        )

    def format_transform(source: Panel, target: Panel) -> str:
        """Return the transform from the bins of `source` to a view of `target`."""
        fit_scale = compute_scale(target)
        x = (area_width - fit_scale * target.bin_columns) / 2
        x += fit_scale * (source.left_x - target.left_x) / target.bin_size
        y = (area_height - fit_scale * target.bin_rows) / 2
        y += fit_scale * (source.top_y - target.top_y) / target.bin_size
        scale = fit_scale * source.bin_size / target.bin_size
        return f"matrix({scale:.5g},0,0,{scale:.5g},{x:.5g},{y:.5g})"

    def render_scene(panel: Panel, drawing: str) -> str:
        """Return `drawing` with its caption, on an opaque background."""
        return (
            f'<rect x="-2" y="-2" width="{area_width + 4}" '
            f'height="{CAPTION_HEIGHT + area_height + 4}" fill="{BACKGROUND_COLOR}"/>'
            f'{panel.render_caption(area_width)}<svg x="-1" y="{CAPTION_HEIGHT - 1}" '
            f'width="{area_width + 2}" height="{area_height + 2}">'
            f'<g transform="translate(1 1)">{drawing}</g></svg>'
        )

    last = panels[-1]
    drawing = last.render_sheet(compute_scale(last)) + last.render_dots(moving=False)
    body = render_scene(
        last, f'<g transform="{format_transform(last, last)}">{drawing}</g>'
    )
    # A scene zooms, so its strokes have the scale 1, and CSS keeps their width.
    for index, (panel, next_panel) in enumerate(pairwise(panels)):
        drawing = panel.render_sheet(1, flap=False) + panel.render_dots(moving=False)
        if (crease := panel.crease_position) is not None:
            reflection = "scale(-1,1)" if panel.axis == "x" else "scale(1,-1)"
            flap_style = f"--to:{reflection};transform-origin:{crease}px {crease}px"
            flap = panel.render_sheet(1, flap=True) + panel.render_dots(moving=True)
            drawing += f'<g class="flap" style="{flap_style}">{flap}</g>'
            drawing += panel.render_crease(1)
        view_style = (
            f"--from:{format_transform(panel, panel)};"
            f"--to:{format_transform(panel, next_panel)}"
        )
        scene = render_scene(
            panel, f'<g class="view" style="{view_style}">{drawing}</g>'
        )
        delay = f"--delay:{index * fold_seconds:.3f}s"
        body += f'\n<g class="scene" visibility="hidden" style="{delay}">{scene}</g>'
    style = _STYLE.substitute(
        name=name, timing=f"{total_seconds:.3f}s var(--delay) infinite", **keyframes
    )
    group = f'<g class="{name}" transform="translate({MARGIN} {MARGIN})">{body}</g>'
    return render_document(
        area_width + 2 * MARGIN,
        CAPTION_HEIGHT + area_height + 2 * MARGIN,
        f"{style}\n{group}\n",
        panels,
    )
