"""Every sixth program of each set. `make bench ARGS=locating` searches them all."""

import pytest

from tests.cases.located import SEED, outcome, programs
from tests.support import require_package


def sampled(grader, *names):
    cases = [each for name in names for each in list(programs(name))[::6]]
    outcomes = []
    for case, problem in cases:
        located = grader.locate(problem, case["code"], SEED)
        if located and located.fixed_code:
            assert grader.grade(problem, located.fixed_code, SEED).passed, case["name"]
        outcomes.append(outcome(case, located))
    return [sum(column) / len(cases) for column in zip(*outcomes, strict=True)]


def test_the_first_place_is_a_labelled_line(grader):
    labelled, elsewhere, _ = sampled(grader, "faulty-lines", "faulty-lines-fresh")
    assert labelled >= 0.8
    assert elsewhere <= 0.05


@pytest.mark.parametrize("name", ["plain-python", "beginners"])
def test_beginners_programs_get_a_small_fix(grader, name):
    assert sampled(grader, name)[2] >= 0.65


def lines_given(grader, name):
    [(case, problem)] = [each for each in programs("faulty-lines-later") if each[0]["name"] == name]
    located = grader.locate(problem, case["code"], SEED)
    return [place.line for place in located.places] if located else []


def test_an_edit_that_only_cancels_the_slip_is_not_reported(grader):
    require_package("torch")
    assert lines_given(grader, "dpo-loss-zero-targets") == [8]


@pytest.mark.parametrize(
    "name", ["huber-loss-no-half-and-summed", "label-smoothing-overwritten-and-mean-of-all"]
)
def test_two_mistakes_that_no_edits_or_value_prove_get_no_place(grader, name):
    assert lines_given(grader, name) == []
