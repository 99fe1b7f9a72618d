"""Small solvers with the bugs that people have, written as people write them.

Each takes dots, folds and the axes whose branch has the bug, and returns its picture.
"""

from collections import Counter
from functools import partial


def draw_dots(dots, width=None, height=None):
    """The given sheet, or else the box around the dots."""
    xs, ys = ([dot[i] for dot in dots] or [0] for i in (0, 1))
    columns = range(width) if width else range(min(xs), max(xs) + 1)
    rows = range(height) if height else range(min(ys), max(ys) + 1)
    return "".join(
        "".join("#" if (x, y) in dots else "." for x in columns) + "\n" for y in rows
    )


def reflect_correctly(v, c, last):
    return 2 * c - v


def fold_set(
    dots, folds, axes="xy", reflect=reflect_correctly, strict=False, merge=set, ge=False
):
    """A strict solver has no branch for a dot on the crease. With `ge`, it moves."""
    for axis, c in folds:
        i = "xy".index(axis)
        largest = max((dot[i] for dot in dots), default=0)
        folded = []
        for dot in dots:
            v = dot[i]
            if v > c or (ge and v == c):
                v = (reflect if axis in axes else reflect_correctly)(v, c, largest)
            elif v == c and strict:
                continue
            if v is not None:
                folded.append((dot[0], v) if i else (v, dot[1]))
        dots = merge(folded)
    return dots


def solve_with_set(dots, folds, axes, show_sheet=False, **bug):
    sheet = [min((c for a, c in folds if a == axis), default=None) for axis in "xy"]
    return draw_dots(fold_set(dots, folds, axes, **bug), *(sheet if show_sheet else ()))


def solve_with_array(
    dots, folds, axes, reflect=reflect_correctly, size=None, shift=False, ge=False
):
    """`size` gives the length of a side from its largest coordinate."""
    sides, corner = [], []
    for i, axis in enumerate("xy"):
        values = [dot[i] for dot in dots]
        first_crease = next(c for a, c in folds if a == axis)
        is_faulty = size and axis in axes
        sides.append(size(max(values)) if is_faulty else 2 * first_crease + 1)
        corner.append(min(values) if shift and axis in axes else 0)
    grid = [[False] * sides[0] for _ in range(sides[1])]
    for x, y in dots:
        grid[y - corner[1]][x - corner[0]] = True
    for axis, c in folds:
        if axis == "x":
            grid = [list(column) for column in zip(*grid, strict=True)]
        folded = grid[:c]
        for v in range(c + (not ge), len(grid)):
            target = (reflect if axis in axes else reflect_correctly)(
                v, c, len(grid) - 1
            )
            if target is not None and 0 <= target < c and any(grid[v]):
                folded[target] = [
                    a or b for a, b in zip(folded[target], grid[v], strict=True)
                ]
        grid = (
            [list(row) for row in zip(*folded, strict=True)] if axis == "x" else folded
        )
    return "".join("".join(".#"[cell] for cell in row) + "\n" for row in grid)


def solve_with_flipped_array(dots, folds, axes):
    """Each row before the crease takes in the row as far from the array's end."""
    width, height = (
        max(dot[i] for dot in dots) + 1
        if axis in axes
        else 2 * max(c for a, c in folds if a == axis) + 1
        for i, axis in enumerate("xy")
    )
    grid = [[False] * width for _ in range(height)]
    for x, y in dots:
        grid[y][x] = True
    for axis, c in folds:
        if axis == "x":
            grid = [[row[x] or row[-1 - x] for x in range(c)] for row in grid]
        else:
            grid = [
                list(map(max, grid[y], grid[-1 - y], strict=False)) for y in range(c)
            ]
    return "".join("".join(".#"[cell] for cell in row) + "\n" for row in grid)


def fold_to_far_side(dots, folds, axes):
    for axis, c in folds:
        side = 1 if axis in axes else -1
        if axis == "x":
            dots = {(c + side * abs(x - c), y) for x, y in dots}
        else:
            dots = {(x, c + side * abs(y - c)) for x, y in dots}
    return draw_dots(dots)


def swap_axes(dots, folds, axes):
    other = {"x": "y", "y": "x"}
    return draw_dots(
        fold_set(dots, [(other[a] if a in axes else a, c) for a, c in folds])
    )


def crop_last_line(dots, folds, axes):
    dots = fold_set(dots, folds)
    width, height = (max(d[i] for d in dots) + ("xy"[i] not in axes) for i in (0, 1))
    return draw_dots(dots, width, height)


def drop_last_column(dots, folds, axes, solver):
    rows = solver(dots, folds, axes).split()
    last = max(row.rfind("#") for row in rows)
    return "".join(row[:last] + "\n" for row in rows)


FORMULAS = {
    "largest-dot": lambda v, c, last: last - v,
    "off-by-one +1": lambda v, c, last: 2 * c - v + 1,
    "off-by-one -1": lambda v, c, last: 2 * c - v - 1,
    "slid": lambda v, c, last: v - c - 1,
    "slid v - c": lambda v, c, last: v - c,
    "flap-dropped": lambda v, c, last: None,
}
_ARRAY_END = partial(solve_with_array, reflect=FORMULAS["largest-dot"])
# The first word of each key is the name that `check` should give.
SOLVERS = {
    "largest-dot, array": partial(_ARRAY_END, size=lambda maximum: maximum + 1),
    "largest-dot, odd array": partial(
        _ARRAY_END, size=lambda maximum: (maximum + 1) | 1
    ),
    "largest-dot, flipped array": solve_with_flipped_array,
    "shifted, array": partial(solve_with_array, shift=True),
    "far-side": fold_to_far_side,
    "axes-swapped": swap_axes,
    "cut-off": crop_last_line,
}
for _name in ("largest-dot, array", "largest-dot, flipped array"):
    SOLVERS[f"{_name}, cut"] = partial(drop_last_column, solver=SOLVERS[_name])
for _name in ("off-by-one +1", "off-by-one -1"):
    SOLVERS[f"{_name}, >="] = partial(solve_with_set, reflect=FORMULAS[_name], ge=True)
    SOLVERS[f"{_name}, >=, array"] = partial(
        solve_with_array, reflect=FORMULAS[_name], ge=True
    )
for _name, _formula in FORMULAS.items():
    SOLVERS[f"{_name}, set"] = partial(solve_with_set, reflect=_formula)
    SOLVERS[f"{_name}, strict set"] = partial(
        solve_with_set, reflect=_formula, strict=True
    )
    SOLVERS[f"{_name}, window"] = partial(
        solve_with_set, reflect=_formula, show_sheet=True
    )
    if _name != "largest-dot":
        SOLVERS[f"{_name}, array"] = partial(solve_with_array, reflect=_formula)


def zip_halves(dots, folds):
    """Sizes its array from the dots, and lets zip cut the halves to one length."""
    width, height = (max(dot[i] for dot in dots) + 1 for i in (0, 1))
    grid = [[False] * width for _ in range(height)]
    for x, y in dots:
        grid[y][x] = True
    for axis, _ in folds:
        if axis == "x":
            grid = list(zip(*grid, strict=True))
        middle = len(grid) // 2
        halves = zip(grid[:middle], grid[:middle:-1], strict=False)
        grid = [list(map(max, near, far, strict=False)) for near, far in halves]
        if axis == "x":
            grid = list(zip(*grid, strict=True))
    return "".join("".join(".#"[cell] for cell in row) + "\n" for row in grid)


def skip_header_lines(dots, folds, lines=1):
    """Skips the first `lines` dots as a header."""
    return fold_set(dots[lines:], folds)


def measure_distances(dots, folds):
    """Uses a dot's distance from the crease as its new coordinate."""
    for axis, c in folds:
        dots = {(abs(c - x), y) if axis == "x" else (x, abs(c - y)) for x, y in dots}
    return dots


def add_halves(dots, folds):
    """Adds the two halves of an array, and takes only a cell of 1 for a dot."""
    layers = Counter(fold_set(dots, folds, merge=list))
    return {dot for dot in layers if layers[dot] == 1}


def xor_halves(dots, folds):
    """Merges the halves with ^, so that two dots at one position cancel."""
    layers = Counter(fold_set(dots, folds, merge=list))
    return {dot for dot in layers if layers[dot] % 2}


def overshoot_reflection(dots, folds):
    return fold_set(dots, folds, reflect=lambda v, c, last: 2 * c - v + 3)


# `check` has no name for these. Each returns its dots.
UNNAMED_SOLVERS = [
    partial(skip_header_lines, lines=700),
    measure_distances,
    add_halves,
    xor_halves,
    overshoot_reflection,
]


def draw_empty_sheet(dots, folds):
    """Looks for lists among its tuples."""
    paper = list(fold_set(dots, folds))
    rows = (["#" if [x, y] in paper else "." for x in range(40)] for y in range(6))
    return "".join("".join(row) + "\n" for row in rows)
