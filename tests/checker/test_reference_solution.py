"""`check` makes no more steps than the attempts need."""

import oracle
import pytest
from support import SAMPLE

from origami_sql.checker.compare import compare_attempts
from origami_sql.checker.reference_solution import ReferenceSolution
from origami_sql.checker.submission import parse_submission
from origami_sql.engine.loader import load_puzzle
from origami_sql.engine.session import open_session


@pytest.mark.parametrize("text", ["784\n", "Part 1: 784\nPart 2: PAPERSQL\n3 ms\n"])
def test_right_count_and_letters_need_only_one_fold(text):
    with open_session() as db:
        reference = ReferenceSolution(db, load_puzzle(db, SAMPLE, None))
        outcomes = compare_attempts(
            parse_submission(text, reference, None)[0], reference
        )
        assert {outcome.right for outcome in outcomes} == {True}
        assert db.run_scripts("SELECT MAX(step) FROM step_bounds;") == [(1,)]
        last = oracle.compute_steps(*oracle.parse_puzzle(SAMPLE.read_text()))[-1]
        assert set(reference.part2.picture) == last
