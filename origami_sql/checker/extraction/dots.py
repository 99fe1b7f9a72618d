"""Find lists of dots: pairs of numbers, with the same separator between the pairs."""

import re
from bisect import bisect
from itertools import groupby, pairwise

from ..attempt import Attempt
from .lines import Output

_PAIR = re.compile(
    r"""(?xa) ( [-\d] (?<![\w.].) \d{0,17}+ ) (?<!-) (?:\.0*)?
    (?: '?,\ *'? (?:"?y"?[=:]\ ?)? | [ \t]+ )
    ( -?\d{1,18} ) (?:\.0*)? (?![\w.])
    """
)
# A word between two pairs makes a log of them, unless it is a name as in point(6, 10).
_WORD = re.compile(r"(?<![\w.:])[a-z]{2,}+(?![\w.([{])")
_SCIENTIFIC = re.compile(r"\d\.\d+e\+\d\d")  # As numpy.savetxt writes numbers.
_INSIGNIFICANT = re.compile(r"""[\s,\]'"]|\.\.\.""")
# An ellipsis in the position of the next dot. The row of a picture is not one.
_ELLIPSIS = re.compile(r"[^\w.#…⋮]*+(?:\.\.\.|[…⋮])(?![^\s,;\])}])")
AdjacentPairs = tuple[re.Match[str], re.Match[str]]


def has_only_dots(lines: Output) -> bool:
    """Return whether `lines` contain only pairs, each on its own line or in
    brackets."""
    return not re.search(r"\w|\0[ ,]*\0", _PAIR.sub("\0", _join_lines(lines)))


def find_dot_lists(lines: Output, min_length: int) -> list[Attempt]:
    """Return the lists in `lines` that have at least `min_length` dots or are
    truncated, last first."""
    text = _join_lines(lines)
    line_ends = [newline.start() for newline in re.finditer("\n", text)]
    lists = []
    for separator, group in groupby(pairwise(_PAIR.finditer(text)), _get_separator):
        if separator is None:
            continue
        first, *rest = group
        pairs = [*first, *(pair for _, pair in rest)]
        ellipses = [*filter(None, (_ELLIPSIS.match(text, p.end()) for p in pairs))]
        end = max(match.end() for match in (pairs[-1], *ellipses))
        top, bottom = (
            lines[bisect(line_ends, n)].number for n in (first[0].start(), end - 1)
        )
        if ellipses:
            lists.append(Attempt("dots", top, bottom, role="truncated"))
        elif len(pairs) >= min_length:
            dots = {"#": [(int(pair[1]), int(pair[2])) for pair in pairs]}
            lists.append(
                Attempt("dots", top, bottom, interpretations=dots, role="context")
            )
    return lists[::-1]


def _join_lines(lines: Output) -> str:
    text = "\n".join(line.text for line in lines)
    return _SCIENTIFIC.sub(lambda number: f"{float(number[0]):.18g}", text)


def _get_separator(neighbours: AdjacentPairs) -> str | None:
    """Return the significant text between `neighbours`. Return None if they belong to
    no common list, because a word is between them or only one has a comma."""
    left, right = neighbours
    between = left.string[left.end() : right.start()]
    if _WORD.search(between) or ("," in left[0]) != ("," in right[0]):
        return None
    return _INSIGNIFICANT.sub("", between.replace("\n\n", "|"))
