import json
from functools import partial

import pytest

from mlkata.grading.hints import Ladder, problem_ladder
from mlkata.service.learning.hint_state import (
    HintState,
    ProblemState,
    mistake_in_code,
    mistake_in_step,
)

OWN = Ladder("own", ("o1", "o2", "o3"))
LADDERS = {
    "own": OWN,
    "sign": Ladder("sign", ("s1", "s2", "s3")),
    "mean": Ladder("mean", ("m1", "m2")),
}


def follow(events):
    """Each event is `ask`, or a ladder and the code that led to it. The state is stored between."""
    state, texts = HintState(), []
    for event in events:
        if event == "ask":
            hint = state.on_request(OWN)
        else:
            ladder, code = event.split(" ", 1)
            hint = state.after_failure(code, LADDERS[ladder], OWN)
        texts.append(hint.text)
        state = HintState.model_validate_json(state.model_dump_json())
    return state, " ".join(texts)


def earned(state):
    """As if the problem's file had since lost the hints of every mistake."""
    return state.earned(OWN, lambda name: (name, ()))


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        (["sign a", "sign b", "sign c", "sign d"], "s1 s2 s3 s3"),
        (["sign a", "sign a", "sign a"], "s1 s1 s1"),
        (["sign a", "sign b", "sign a", "sign b"], "s1 s2 s2 s2"),
        (["sign a\nb", "sign a \r\n\r\nb\r\n"], "s1 s1"),
        (["sign a\nb", "sign a\n b"], "s1 s2"),
        (["sign a", "mean b", "sign a", "sign c"], "s1 m1 s1 s2"),
        (["sign a", "ask", "sign a"], "s1 s2 s2"),
        (["mean a", "ask", "ask", "ask", "ask", "ask"], "m1 m2 o1 o2 o3 o3"),
        (["ask", "own a", "own b"], "o1 o1 o2"),
        (["sign a", "own b", "ask"], "s1 o1 o2"),
    ],
)
def test_a_ladder_advances_on_a_changed_attempt_or_on_request(events, expected):
    assert follow(events)[1] == expected


def test_only_the_hints_reached_are_listed():
    state, _ = follow(["ask", "sign a", "ask"])
    assert [hint.text for hint in earned(state)] == ["o1", "s1", "s2"]
    assert (state.requested, state.left(OWN)) == (2, 3)


def test_a_ladder_that_its_author_shortened_still_works():
    state, _ = follow(["ask", "ask", "ask"])
    shorter = Ladder("own", ("o1",))
    assert state.on_request(shorter).text == state.after_failure("a", shorter, shorter).text == "o1"


def test_a_task_without_hints_gives_none():
    empty = Ladder("own", ())
    assert HintState().on_request(empty) is HintState().after_failure("a", empty, empty) is None


def test_what_is_stored_does_not_grow_with_the_attempts():
    assert follow(f"sign {n}" for n in range(3))[0] == follow(f"sign {n}" for n in range(50))[0]


def test_earned_hints_outlast_another_mistake_and_say_which_they_are_about():
    state, _ = follow(["sign a", "ask", "mean b", "own c", "sign a"])
    assert [(hint.mistake, hint.text) for hint in earned(state)] == [
        (None, "o1"),
        ("mean", "m1"),
        ("sign", "s1"),
        ("sign", "s2"),
    ]


def test_a_request_can_name_an_earlier_mistake():
    state, _ = follow(["sign a", "mean b"])
    assert [state.on_request(OWN, LADDERS["sign"]).text for _ in range(3)] == ["s2", "s3", "s3"]
    assert state.requested == 2


def test_what_version_0_1_stored_gives_its_hints_back(catalog):
    problem = catalog.get("log-loss")
    listed = next(mistake for mistake in problem.mistakes if mistake.hints)
    step = next(step for step in problem.steps if step.mistakes and step.mistakes[0].hints)
    climbs = {
        "problem": {"level": 1, "attempts": []},
        f"mistake:{listed.id}": {"level": 2, "attempts": ["0a"]},
        "mistake:missing-negative": {"level": 1, "attempts": ["0b"]},
    }
    in_step = {"climbs": {f"step:{step.id}:0": {"level": 1, "attempts": ["0c"]}}, "mistake": None}
    stored = {"code": {"climbs": climbs, "mistake": None}, "steps": {step.id: in_step}}
    state = ProblemState.model_validate_json(json.dumps(stored))
    hints = state.code.earned(problem_ladder(problem), partial(mistake_in_code, problem))
    assert [hint.text for hint in hints[:3]] == [problem.hints[0], *listed.hints[:2]]
    assert hints[3].mistake == "missing-negative"
    (hint,) = state.step(step.id).earned(OWN, partial(mistake_in_step, step))
    assert (hint.mistake, hint.text) == (step.mistakes[0].id, step.mistakes[0].hints[0])
    assert state.hints_used == 2
