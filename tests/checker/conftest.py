import pytest
import shared_database

from origami_sql.checker.extraction import extract_attempts
from origami_sql.checker.extraction.lines import split_output, strip_colors


@pytest.fixture
def attempt_finder():
    """The attempts in a text, by their kind."""

    def find_attempts(text):
        lines = list(split_output(strip_colors(text)))
        return {
            each.kind: each
            for each in extract_attempts(lines, shared_database.get_reference(), None)
            if each.role == "attempt"
        }

    return find_attempts
