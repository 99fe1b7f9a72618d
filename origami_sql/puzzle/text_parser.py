"""Parse text that has one dot, fold, header or title per line."""

import re

from ..errors import ParseError
from ..model import Dot, Fold
from .grammar import (
    COMMENT,
    DOT_EXAMPLE,
    FOLD_EXAMPLE,
    Header,
    Title,
    detect_delimiter,
    normalize_line,
    parse_line,
)
from .lines import Line
from .parse_state import ItemContext, ParseState

_MAX_TITLES = 10
_AXIS_HEADER = re.compile(r"""(?i)\W*([xy])[\s,;"']+(?!\1)[xy]\W*""")
AXIS_HEADER_HINT = (
    "Expected the header x,y, or y,x if each dot has y first.\n"
    "Add it above the dots, instead of any comment on the column order"
)


class TextParser:
    """Parses lines of text, and the items that CodeTokenizer extracts."""

    def __init__(self, state: ParseState) -> None:
        self._state = state
        self.titles: list[Line] = []
        self.header: Header | None = None
        # The last title, and the last comment.
        self._last_text_lines: dict[str, Line] = {}
        self._comments: list[Line] = []  # Comments in code whose list is not yet known.
        self._last_fold_line = 0
        self._delimiter = ""  # From the header, or else the first dot.

    @property
    def y_first(self) -> bool:
        return bool(self.header and self.header.y_first)

    def parse_item(
        self, line: Line, context: ItemContext, is_whole_line: bool = True
    ) -> Dot | None:
        """Add `line` to the parse state, and return its dot if it has one. It can be a
        title only if `is_whole_line`."""
        text = normalize_line(line.text)
        # In a spreadsheet, a leading empty cell distinguishes a row.
        if line.text.lstrip().startswith((",", ";")):
            context = context._replace(prefix=",")
        match parse_line(text):
            case Dot(x, y):
                for comment in () if self._state.dot_count else self._comments:
                    self._parse_free_text(comment, "comment")
                self._state.add_dot(line, context)
                self._validate_delimiter(line, detect_delimiter(text))
                if self._state.dot_count == 1 and not self.header:
                    self._select_header_candidate(context)
                return Dot(y, x) if self.y_first else Dot(x, y)
            case Fold() as fold:
                self._state.add_fold(fold, None, line, context)
                self._comments, self._last_fold_line = [], line.number
            case Header() as header:
                self._set_header(header)
                self._delimiter = detect_delimiter(text)
            case Title():
                if (
                    self._state.first_items
                    or not is_whole_line
                    or len(self.titles) == _MAX_TITLES
                ):
                    raise ParseError(
                        f"Expected {DOT_EXAMPLE}, {FOLD_EXAMPLE} or a # comment"
                    )
                self.titles.append(line)
                self._parse_free_text(line, "title")
            case None if not self._state.dot_count and "#" in line.text:
                if not context.list_start_line:
                    self._parse_free_text(line, "comment")
                elif context.list_start_line > self._last_fold_line:
                    self._comments.append(line)
        return None

    def reject_pandas_header(self) -> None:
        """Reject a first dot 0,1 that may be the header of unnamed pandas columns. It
        may, unless a fold follows whose line does not end in an empty cell."""
        if self.header or [*self._state.first_items][:1] != [Dot]:
            return
        (context, first), *folds = self._state.first_items.values()
        if (
            context == ItemContext()
            and re.fullmatch(r"\D*0\D+1\D*", first.text)
            and all(line.text.endswith((",", ";", "\t")) for _, line in folds)
        ):
            raise first.make_error(
                "Expected the header x,y, because 0,1 may be the header that pandas "
                "writes.\nReplace it with x,y, or add x,y above it if it is a dot"
            )

    def apply_late_header(self, line: Line, dots: list[Dot]) -> list[Dot]:
        """Return `dots`, the first dots, swapped if a comment y,x follows them on
        `line`. On a line of its own, that comment is too late for the dot above it."""
        comment = COMMENT.search(line.text)
        header = comment and _AXIS_HEADER.fullmatch(comment[0].lower())
        if not header or header[1] == "x" or self.header:
            return dots
        if not dots:
            raise ParseError("Expected the header y,x above the first dot")
        self.header, self._state.header_candidate = Header(y_first=True), line
        return [Dot(y, x) for x, y in dots]

    def _set_header(self, header: Header, comment: Line | None = None) -> None:
        """Set the column order. The folds will test one that is from `comment`."""
        if self._state.dot_count or self.header not in (None, header):
            raise ParseError(
                "Expected one puzzle per file, with one header above its dots"
            )
        if not (comment and self.header):
            self._state.header_candidate = comment
        self.header = header

    def _parse_free_text(self, line: Line, kind: str) -> None:
        """Use `line`, a title or comment as `kind` says, as the header if it is x,y or
        y,x. Otherwise keep it as a header candidate."""
        if header := _AXIS_HEADER.fullmatch(line.text):
            self._set_header(Header(y_first=header[1] in "yY"), line)
        elif any(map(str.isalpha, line.text)):  # Dashes may underline a header.
            self._last_text_lines[kind] = line

    def _validate_delimiter(self, line: Line, delimiter: str) -> None:
        """Reject `line` if its `delimiter` suggests a missing cell. Among rows with
        semicolons `1,5` may be one number, and so may `1 115,` among rows with commas.
        A first line `900 12` may be a title."""
        self._delimiter = expected = self._delimiter or delimiter
        if delimiter == expected:
            return
        if self._state.dot_count == 2 and not self.header:
            raise self._state.first_items[Dot][1].make_error(
                f"This line uses the delimiter {expected!r}, but line {line.number} "
                f"uses {delimiter!r}.\n"
                "Remove it if it is not a dot, or else add the header x,y above it"
            )
        follows_header = self.header and self._state.dot_count > 2
        if (
            follows_header
            or expected in ";\t"
            or (expected == "," and "," in line.text)
        ):
            raise ParseError(
                f"Expected two cells delimited by {expected!r}, as in the first row"
            )
        # A header may use another delimiter than its dots.
        if self._state.dot_count == 2:
            self._delimiter = delimiter

    def _select_header_candidate(self, context: ItemContext) -> None:
        """Record the text above the first dot that may give the column order, so that
        the loader can test it against the folds."""
        candidates = sorted(self._last_text_lines.values(), reverse=True)
        headers = [
            line for line in candidates if _has_two_names(line.text, self._delimiter)
        ]
        name = context.name.line if context.name else None
        self._state.header_candidate = [*headers, *candidates, name][0]
        self._state.needs_axis_confirmation = bool(headers)


def _has_two_names(text: str, delimiter: str) -> bool:
    """Return whether `delimiter` splits `text` into two cells that have letters."""
    cells = re.findall(r"\w(?:.*\w)?", text)[0].split(
        None if delimiter == " " else delimiter
    )
    return len(cells) == 2 and all(any(map(str.isalpha, cell)) for cell in cells)
