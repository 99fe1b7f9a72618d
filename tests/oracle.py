"""The puzzle's rules on Python sets, sharing no logic with the product."""

import re
from functools import cache
from pathlib import Path

_FONT = (Path(__file__).parents[1] / "sql/04_font.sql").read_text()
GLYPHS = re.findall(r"'([A-Z])'.*'([#. ]+)'", _FONT)
SMALL_FONT = {letter: art for letter, art in GLYPHS if len(art.split()) == 6}
LARGE_FONT = {letter: art for letter, art in GLYPHS if len(art.split()) == 10}


def parse_picture(rows):
    return {(x, y) for y, row in enumerate(rows) for x, c in enumerate(row) if c == "#"}


def render_text(text, left=0, top=0):
    """The dots that spell a text."""
    cells = (parse_picture(SMALL_FONT.get(letter, "").split()) for letter in text)
    return {(left + 5 * n + x, top + y) for n, c in enumerate(cells) for x, y in c}


def parse_puzzle(text):
    dots = [(int(x), int(y)) for x, y in re.findall(r"(\d+),(\d+)", text)]
    return dots, [(axis, int(c)) for axis, c in re.findall(r"([xy])=(\d+)", text)]


def format_puzzle(dots, folds):
    lines = [f"{x},{y}" for x, y in dots]
    return "\n".join([*lines, "", *(f"fold along {a}={c}" for a, c in folds), ""])


def reflect_dot(dot, fold):
    (x, y), (axis, c) = dot, fold
    return (min(x, 2 * c - x), y) if axis == "x" else (x, min(y, 2 * c - y))


def compute_steps(dots, folds):
    papers = [set(dots)]
    for fold in folds:
        papers.append({reflect_dot(dot, fold) for dot in papers[-1]})
    return papers


def find_creased_folds(dots, folds):
    """The numbers of the folds that run through a dot."""
    before = zip(compute_steps(dots, folds), folds, strict=False)
    return [
        number
        for number, (paper, (axis, c)) in enumerate(before, 1)
        if any(dot["xy".index(axis)] == c for dot in paper)
    ]


def measure_sheet(dots, folds):
    """The final sheet's columns and rows."""
    paper, spans = compute_steps(dots, folds)[-1], []
    for i, axis in enumerate("xy"):
        end = min([max(d[i] for d in dots) + 1, *(c for a, c in folds if a == axis)])
        values = [dot[i] for dot in paper]
        spans.append(range(min(0, *values), max(end, max(values) + 1)))
    return spans


def draw_grid(dots, folds):
    paper = compute_steps(dots, folds)[-1]
    box = [range(min(values), max(values) + 1) for values in zip(*paper, strict=True)]
    for xs, ys in (measure_sheet(dots, folds), box):
        if max(len(xs), len(ys)) <= 2000:
            return ["".join(".#"[(x, y) in paper] for x in xs) for y in ys]
    return None


@cache
def crop_glyph(art):
    """A glyph's dots with no empty column before them, and their width."""
    dots = parse_picture(art.split())
    left, right = min(dots)[0], max(dots)[0]
    return {(x - left, y) for x, y in dots}, right - left + 1


def render_spaced_text(font, text, gaps, left=0, top=0):
    """The dots of a text, with `gaps` empty columns after each letter."""
    paper = set()
    for letter, gap in zip(text, gaps, strict=False):
        dots, width = crop_glyph(font[letter])
        paper |= {(left + x, top + y) for x, y in dots}
        left += width + gap
    return paper


def read_letters(paper):
    """Take letters off the left end, if that leaves no dot over."""
    top, bottom = min(y for _, y in paper), max(y for _, y in paper)
    font, pitch = (SMALL_FONT, 5) if bottom - top == 5 else (LARGE_FONT, 8)
    rest, text, end = set(paper), "", min(paper)[0]
    while rest:
        left = min(rest)[0]
        for letter, art in font.items():
            dots, width = crop_glyph(art)
            piece = {(x, y) for x, y in rest if x < left + width}
            if piece == {(left + x, top + y) for x, y in dots}:
                text += " " * min((left - end) // pitch, 400) + letter
                rest, end = rest - piece, left + width
                break
        else:
            return None
    return text


def solve_puzzle(dots, folds):
    """What `solve --json` should print."""
    papers = compute_steps(dots, folds)
    return {
        "part1": len(papers[1]),
        "part2": read_letters(papers[-1]),
        "dots": len(papers[-1]),
        "grid": draw_grid(dots, folds),
    }
