import pytest

from mlkata.grading.hints import Ladder
from mlkata.service.learning.notes import Trail

OWN = Ladder("own", ("o1", "o2", "o3"))
LADDERS = {
    "own": OWN,
    "sign": Ladder("sign", ("s1", "s2", "s3")),
    "mean": Ladder("mean", ("m1", "m2")),
}


def follow(events):
    """Each event is `ask`, or a ladder and the code that led to it. The trail is stored between."""
    trail, texts = Trail(), []
    for event in events:
        if event == "ask":
            hint = trail.on_request(OWN)
        else:
            ladder, code = event.split(" ", 1)
            hint = trail.after_failure(code, LADDERS[ladder], OWN)
        texts.append(hint.text)
        trail = Trail.model_validate_json(trail.model_dump_json())
    return trail, " ".join(texts)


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
    trail, _ = follow(["ask", "sign a", "ask"])
    assert [hint.text for hint in trail.earned(OWN)] == ["o1", "s1", "s2"]
    assert (trail.used, trail.left(OWN)) == (3, 3)


def test_a_ladder_that_its_author_shortened_still_works():
    trail, _ = follow(["ask", "ask", "ask"])
    shorter = Ladder("own", ("o1",))
    assert trail.on_request(shorter).text == trail.after_failure("a", shorter, shorter).text == "o1"


def test_a_task_without_hints_gives_none():
    empty = Ladder("own", ())
    assert Trail().on_request(empty) is Trail().after_failure("a", empty, empty) is None


def test_what_is_stored_does_not_grow_with_the_attempts():
    assert follow(f"sign {n}" for n in range(3))[0] == follow(f"sign {n}" for n in range(50))[0]
