"""Validate a puzzle line by line, with the parser for text, code or tables, and yield
its dots as CSV.

DuckDB's CSV reader rounds 1.5 and accepts 0x10, so it receives only validated digits.
DuckDB itself detects a missing or too large number.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import InputError, ParseError, quote_excerpt
from ..model import Dot
from .code_tokenizer import CodeTokenizer
from .grammar import Title, normalize_line, parse_line
from .line_template import TemplateMatcher
from .lines import Line, LineIterator
from .parse_state import ItemContext, ParseState
from .table_parser import TableParser, find_missing_columns, parse_table_header
from .text_parser import TextParser

_DOWNLOAD_HINT = "If it is a failed download, log in and download your input again."
_SUSPECT_LINE = r"(?m)^(?![0-9]{1,18},[0-9]{1,18}$).+"


class LineBatch(NamedTuple):
    """The dots of consecutive lines, as x,y lines or as table rows. If DuckDB has yet
    to validate the numbers, `text` holds the original lines, from `first_line` on."""

    csv_text: str
    first_line: int = 0
    text: str = ""

    def validate_numbers(self, name: str) -> None:
        """Raise InputError at the first missing or too large number in file `name`."""
        for dot in re.finditer(_SUSPECT_LINE, self.csv_text if self.text else ""):
            try:
                parse_line(normalize_line(dot[0]))
            except ParseError as error:
                index = self.csv_text.count("\n", 0, dot.start())
                line = Line(name, self.first_line + index, self.text.split("\n")[index])
                raise line.make_error(error) from None


class Reader:
    """Reads a file into `state`, which is complete when `read_batches` ends."""

    def __init__(self, state: ParseState, chunks: Iterator[str]) -> None:
        self._state = state
        self._lines = LineIterator(state.name, chunks)
        self._text_parser = TextParser(state)
        self._tokenizer = CodeTokenizer()
        self._matcher = TemplateMatcher()
        self.table: TableParser | None = None

    def read_batches(self) -> Iterator[LineBatch]:
        for line in self._lines:
            try:
                dots = self._parse_line(line)
            except ParseError as error:
                raise self._diagnose_error(line, error) from None
            if dots:
                yield LineBatch(dots)
            while batch := self._match_batch():
                yield batch
        self._validate_end()

    def _parse_line(self, line: Line) -> str:
        """Parse all items of `line`, and return its dots as CSV."""
        self._matcher.reset_template()
        if self.table:
            return self._parse_table_line(line, self.table)
        if not self._state.dot_count and not self._tokenizer.unclosed_line:
            self.table = parse_table_header(line.text, self._state.allowed_kind)
            if self.table:
                return ""
        if self._tokenizer.accepts_line(line):
            items = self._tokenizer.split_items(line)
            is_whole_line = len(items) == 1 and not self._tokenizer.unclosed_line
            parsed_dots = [self._parse_item(*item, is_whole_line) for item in items]
        else:
            parsed_dots = [self._text_parser.parse_item(line, ItemContext())]
        dots = [dot for dot in parsed_dots if dot]
        is_first_dot = self._state.dot_count == (len(dots) or 1)
        if is_first_dot and [*self._state.first_items][-1] is Dot:
            dots = self._text_parser.apply_late_header(line, dots)
        if len(dots) == 1:
            self._matcher.learn_template(line.text, self._text_parser.y_first)
        return "".join(f"{x},{y}\n" for x, y in dots)

    def _parse_item(
        self, item: Line, context: ItemContext, is_whole_line: bool
    ) -> Dot | None:
        try:
            return self._text_parser.parse_item(item, context, is_whole_line)
        except ParseError as error:  # Quote the invalid item, not its whole line.
            raise self._diagnose_error(item, error) from None

    def _parse_table_line(self, line: Line, table: TableParser) -> str:
        if cells := table.split_row(line, self._lines):
            return table.parse_row(line, cells, self._state)
        if isinstance(parse_line(normalize_line(line.text)), Dot | Title):
            raise ParseError(table.cell_count_error)
        self._text_parser.parse_item(line, ItemContext())
        return ""

    def _match_batch(self) -> LineBatch | None:
        if self.table:
            text = self.table.match_plain_rows(self._lines)
            batch, line_count = LineBatch(text), text.count("\n")
        else:
            text, dots, line_count = self._matcher.match_lines(
                self._lines.chunk, self._lines.start
            )
            batch = LineBatch(dots, self._lines.number, text)
        self._lines.skip_lines(text, line_count)
        self._state.dot_count += line_count
        return batch if line_count else None

    def _validate_end(self) -> None:
        if line := self._tokenizer.unclosed_line:
            raise line.make_error("Unclosed bracket or quote")
        if self.table:
            self.table.validate_fold_columns(self._state.name)
        self._text_parser.reject_pandas_header()
        if not self._state.first_items:
            raise InputError(f"{self._state.name}: {self._describe_empty_input()}")

    def _describe_empty_input(self) -> str:
        if self.table or self._text_parser.header:
            return "only a header, with no rows below it\nSave the table again."
        if self._text_parser.titles:
            title = quote_excerpt(self._text_parser.titles[0].text)
            return f"no dots and no folds, only text\n{title}\n{_DOWNLOAD_HINT}"
        return (
            "empty, with no dots and no folds\n"
            "Save your input in it.\n"
            f"{_DOWNLOAD_HINT}"
        )

    def _diagnose_error(self, line: Line, error: object) -> InputError:
        """Return the InputError for `error` at `line`. Before any data, the cause may
        be the format of the whole file."""
        name, titles = self._state.name, self._text_parser.titles
        if self._state.first_items or self.table:
            return line.make_error(error)
        if "\0" in self._lines.chunk:
            advice = "Save the puzzle as text, gzipped text, CSV or Parquet."
            return InputError(f"{name}: a binary file, not text\n{advice}")
        if any(tag in self._lines.chunk.lower() for tag in ("<html", "<!doctype")):
            return InputError(f"{name}: a web page, not a puzzle\n{_DOWNLOAD_HINT}")
        if titles and (
            names := find_missing_columns(
                titles[-1].text, line.text, self._state.allowed_kind
            )
        ):
            error = f"{error}.\nThe header has no column named {names}"
        return line.make_error(error)
