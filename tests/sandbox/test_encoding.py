"""The encoding in which results leave a child, tested without a child."""

import json
from collections import Counter, deque
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mlkata.grading.comparison import flatten
from mlkata.grading.display import describe, show
from mlkata_sandbox.encoding import Decoder, TooMuchError, encode, snapshot, survives
from mlkata_sandbox.values import Label, Layer, Network, Opaque, Table, TableColumn, Tensor

TENSOR = Tensor.of(np.ones(2, "f4"), "float32", True)
TABLE = Table(
    "DataFrame",
    [TableColumn("day", [Label("Timestamp", "2020-01-01 00:00:00")], "datetime64[us]")],
    [TableColumn("a", ["x"], "category", ["x"]), TableColumn(1, np.ones(1), "float64")],
)
NETWORK = Network(Layer("Sequential", (Layer("Linear", (2, 1), {}),), {}), {"0.bias": TENSOR}, True)


def encoded(value):
    arrays = bytearray()
    return json.loads(json.dumps(encode(value, arrays))), bytes(arrays)


@pytest.mark.parametrize(
    "value",
    [
        None,
        (1,),
        {"a": [1.5] * 20},
        {1, 2},
        np.eye(2, dtype="u1"),
        np.array(["é"]),
        TENSOR,
        TABLE,
        NETWORK,
    ],
)
def test_comes_back_as_it_was(value):
    again = Decoder().decode(*encoded(value))
    assert (type(again), snapshot(again)) == (type(value), snapshot(value))


@pytest.mark.parametrize(
    ("value", "becomes"),
    [
        (Counter("aa"), {"a": 2}),
        (deque([1]), [1]),
        ({"a": 1}.items(), [("a", 1)]),
        (Decimal("0.5"), 0.5),
        (2**70, float(2**70)),
        (len, Opaque("builtin_function_or_method")),
    ],
)
def test_other_objects_become_plain_and_so_do_not_survive(value, becomes):
    assert Decoder().decode(*encoded(value)) == becomes
    assert not survives(value)


@pytest.mark.parametrize(
    "value",
    [np.zeros(2_500_000, bool), np.zeros((400_000, 0)), [0.5] * 600_000, [None] * 40_000],
    ids=["narrow numbers", "empty rows", "floats", "items"],
)
def test_a_request_has_one_allowance(value):
    decoder, reply = Decoder(), encoded(value)
    decoder.decode(*reply)
    with pytest.raises(TooMuchError):
        decoder.decode(*reply)


def test_bytes_cannot_be_used_twice():
    array, data = encoded(np.ones(2))
    with pytest.raises(ValueError, match="misplaced"):
        Decoder().decode(["list", [array, array]], data)


def places(tree):
    for index, item in enumerate(tree):
        yield tree, index
        if isinstance(item, list):
            yield from places(item)


@given(st.sampled_from([TENSOR, TABLE, NETWORK]), st.data())
def test_a_tampered_stand_in_is_refused_or_harmless(value, data):
    tree, arrays = encoded(value)
    within, index = data.draw(st.sampled_from(list(places(tree))))
    within[index] = data.draw(st.sampled_from([None, 7, "x", [], ["list", []], ["dict", []]]))
    try:
        decoded = Decoder().decode(tree, arrays)
    except (ValueError, TypeError, LookupError):
        return
    assert show(decoded)
    assert describe(flatten(decoded).layout)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (np.ones(1).shape, "(1,)"),
        (np.ones(1).dtype, "dtype('float64')"),
        (np.float32, "<class 'numpy.float32'>"),
        (np.array([0.1], "f4"), "[0.1]"),
    ],
)
def test_is_shown_as_python_shows_it(value, text):
    assert show(Decoder().decode(*encoded(value)), 15) == text
