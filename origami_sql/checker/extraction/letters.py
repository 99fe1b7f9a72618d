"""Find the expected letters, or else a word that resembles them."""

import re
from difflib import SequenceMatcher
from functools import cache

from ..attempt import Attempt
from .labels import split_sections
from .lines import Output


def find_similar_letters(lines: Output, expected: str, step: int) -> Attempt | None:
    """Return the attempt in `lines` that is similar to `expected`. Only a line's first
    such word counts, as in `PAPERSOL, expected PAPERSQL`."""

    @cache
    def is_similar(word: str) -> bool:
        # SequenceMatcher is quadratic, so it gets only the first letters.
        matcher = SequenceMatcher(None, word[:100], expected[:100], autojunk=False)
        return matcher.ratio() > 0.6

    spaced_letters = " ?".join(expected)
    similar_length = f"[A-Z?]{{{max(len(expected) - 1, 1)},{len(expected) + 1}}}"
    words = re.compile(f"(?<![A-Z?])(?:{spaced_letters}|{similar_length})(?![A-Z?])")
    attempt = None
    for line in lines:
        number, text = line.number, line.text
        found = (word.replace(" ", "") for word in words.findall(text.upper()))
        if word := next(filter(is_similar, found), None):
            attempt = Attempt(
                "letters", number, number, step, letters=word, evidence={"similarity"}
            )
            if word in text:
                attempt.evidence.add("capitals")
            if split_sections(text)[-1].part == 2:
                attempt.evidence.add("label")
            if word == expected:
                break
    return attempt


def find_labelled_capitals(lines: Output, length: int, step: int) -> Attempt | None:
    """Return a word of `length` capitals that follows a label of part 2."""
    capitals, current_part = re.compile(rf"\b[A-Z]{{{length}}}\b"), None
    for line in lines:
        for part, text in split_sections(line.text, current_part):
            current_part, number = part, line.number
            words = capitals.findall(text) if part == 2 else []
            if words and not line.has_two_symbols():
                word = words[-1]
                return Attempt(
                    "letters", number, number, step, letters=word, evidence={"label"}
                )
    return None
