r"""Split source code into items, each of which is then parsed as a line of text.

An item is the text between two brackets, or a line of a string, which \n ends too.
A comma alone never ends an item, so an incomplete pair cannot take the next number.
"""

import re

from ..errors import ParseError
from ..model import Dot
from .grammar import (
    COMMENT,
    DOT_EXAMPLE,
    MAX_ITEM_LENGTH,
    QUOTED_CELL,
    normalize_line,
    parse_line,
)
from .lines import Line
from .parse_state import ItemContext, ListName

_CLOSING_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_OPENERS = tuple("([{\"'`")
_JSON_OBJECT_ERROR = (
    "Expected pairs like [6, 10] and folds like 'y=7'. JSON objects are not read"
)
# As in `dots = np.array([`. A fold without its crease is not an assignment.
_ASSIGNMENT = re.compile(
    r"""[\s,;]*+ (?! [^=]{0,200}? \b(?:along\b | [xy]\W*=) )
    [a-z_$@][^=(\#"'`]{0,200}? (?:=|<-) \s* [a-z_.!&@$]* (?=[(\[{"'`])""",
    re.IGNORECASE | re.VERBOSE,
)
# A quoted cell like "6" is part of its item, not a separate string.
_TOKEN = re.compile(
    rf"""(?P<comment> {COMMENT.pattern} )
    | (?P<key> ["']\w+["']\s*:\s* )
    | (?P<cell> (?!"{{3}}|'{{3}}) (?:{QUOTED_CELL.pattern}) )
    | (?P<opener> "{{3}} | '{{3}} | ["'`] | [(\[{{](?!\s*[,;]) )
    | (?P<closer> [)\]}}] )
    | (?P<other> [^\#"'`()\[\]{{}}]+ )""",
    re.IGNORECASE | re.VERBOSE,
)
Item = tuple[Line, ItemContext]


class CodeTokenizer:
    """Tracks the open brackets and quotes from one line to the next."""

    def __init__(self) -> None:
        # Each expected closer, with the line of its opener.
        self._stack: list[tuple[str, Line]] = []
        self._pending_item: Line | None = None  # The text since the last bracket.
        self._items: list[Item] = []
        self._name: ListName | None = None  # The name of the current list.
        self._has_closed_string = False  # Whether a string has ended outside any list.

    @property
    def unclosed_line(self) -> Line | None:
        return self._stack[-1][1] if self._stack else None

    def accepts_line(self, line: Line) -> bool:
        """Return whether `line` is code, or continues an open bracket or string."""
        text = line.text.lstrip(" \t+,")
        has_opener = text.startswith(_OPENERS) and not text.startswith("```")
        return bool(self._stack or has_opener or _ASSIGNMENT.match(text))

    def split_items(self, line: Line) -> list[Item]:
        """Return the items that end on `line`, and its comment."""
        offset, self._items, self._has_closed_string = 0, [], False
        list_start_line = (self.unclosed_line or line).number
        while offset < len(line.text):
            if self._stack and self._stack[-1][0] not in _CLOSING_BRACKETS.values():
                offset = self._scan_string(line, offset)
            elif not self._stack and (name := _ASSIGNMENT.match(line.text, offset)):
                self._begin_name(ListName(line, offset))
                offset = name.end()
            else:
                offset = self._scan_token(line, offset, list_start_line)
        if not self._stack:
            self._end_item()
        elif self._pending_item:
            self._extend_item(line, " ")
        return self._items

    def _scan_string(self, line: Line, offset: int) -> int:
        quote = self._stack[-1][0]
        end = line.text.find(quote, offset)
        content = line.text[offset:end] if end >= 0 else line.text[offset:]
        for text in content.replace(r"\r\n", r"\n").split(r"\n"):
            self._extend_item(line, text)
            self._end_item()
        if end < 0:
            return len(line.text)
        self._stack.pop()
        self._has_closed_string = not self._stack
        # After a final \n, the next string continues the same list.
        if not self._stack and not content.endswith(r"\n"):
            self._name = None
        return end + len(quote)

    def _scan_token(self, line: Line, offset: int, list_start_line: int) -> int:
        token = _TOKEN.match(line.text, offset)
        if not token:
            raise ParseError(f"Expected {DOT_EXAMPLE}, or a # comment")
        match token.lastgroup:
            case "comment":  # It belongs to the innermost list of this line.
                if self.unclosed_line:
                    list_start_line = max(list_start_line, self.unclosed_line.number)
                context = ItemContext(list_start_line=list_start_line)
                self._items.append((line._replace(text=token[0]), context))
            case "key":
                is_list = line.text.startswith(_OPENERS, token.end())
                if not is_list or token[0].strip("\"': ").lower() in ("x", "y"):
                    raise ParseError(_JSON_OBJECT_ERROR)
                self._begin_name(ListName(line, offset))
            case "opener":
                self._push_opener(token[0], line)
            case "closer":
                self._pop_opener(token[0])
            case "cell" | "other":
                self._extend_item(line, token[0])
        return token.end()

    def _begin_name(self, name: ListName) -> None:
        self._end_item()
        self._name, self._has_closed_string = name, False

    def _push_opener(self, symbol: str, line: Line) -> None:
        if self._has_closed_string:  # "1,310","1,005" may be one dot.
            raise ParseError(
                "Expected one string per line, or brackets around the strings"
            )
        self._end_item()
        self._stack.append((_CLOSING_BRACKETS.get(symbol, symbol), line))

    def _pop_opener(self, symbol: str) -> None:
        if not self._stack or self._stack[-1][0] != symbol:
            raise ParseError(f"Unmatched closing bracket '{symbol}'")
        self._end_item()
        self._stack.pop()
        if not self._stack:
            self._name = None

    def _extend_item(self, line: Line, text: str) -> None:
        item = self._pending_item
        if not item or not _has_content(item.text):
            item = line._replace(text="")
        self._pending_item = item._replace(text=item.text + text)
        if len(self._pending_item.text) > MAX_ITEM_LENGTH:
            raise ParseError(f"Expected {DOT_EXAMPLE}, or one pair of brackets per dot")

    def _end_item(self) -> None:
        item, self._pending_item = self._pending_item, None
        if item and _has_content(item.text):
            context = (
                ItemContext(self._name, len(self._stack))
                if self._stack
                else ItemContext()
            )
            self._items.append((item, context))


def _has_content(text: str) -> bool:
    """Return whether `text` is more than list separators or string concatenation."""
    return bool(text.strip(" \t,;+\\"))


def parse_single_dot(text: str) -> Dot | None:
    """Return the dot in `text`, if it is the only item and all brackets are closed."""
    tokenizer = CodeTokenizer()
    try:
        parsed_items = [
            parse_line(normalize_line(item.text))
            for item, _ in tokenizer.split_items(Line("", 0, text))
        ]
    except ParseError:
        return None
    match [*filter(None, parsed_items)]:
        case [Dot() as dot] if not tokenizer.unclosed_line:
            return dot
    return None
