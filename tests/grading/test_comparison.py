import json
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from mlkata.catalog.problem import Tolerance
from mlkata.grading.comparison import Band, flatten
from mlkata.grading.display import describe, literal, show
from mlkata_sandbox import protocol
from mlkata_sandbox.encoding import encode

nan, inf = float("nan"), float("inf")


def sent(value):
    data = bytearray()
    [result] = protocol.unpack(protocol.pack(protocol.CallResult(encode(value, data)), data), 1)
    return result.value


def accepts(expected, got):
    return (
        Band.spanning([flatten(sent(expected))]).widened(Tolerance()).contains(flatten(sent(got)))
    )


@pytest.mark.parametrize(
    ("expected", "got"),
    [
        (2.0, 2),
        (0.0, -0.0),
        (0.0, 9e-10),
        (0.5, np.float32(0.5)),
        (0.5, np.array(0.5)),
        (0.5, Fraction(1, 2)),
        (1e6, 1e6 + 0.9),
        (nan, nan),
        (inf, inf),
        (np.array([1.0, nan]), (1, nan)),
        (np.eye(2), [np.array([1, 0]), (0.0, 1.0)]),
        (np.array([1.0, 2.0]), np.array([1 + 0j, 2 + 0j])),
        ((np.ones(2), 3.0), [[1, 1], np.int64(3)]),
        ({"a": 1.0, "b": [2.0]}, {"b": np.array([2]), "a": 1}),
        ({1: 0.5}, {np.int64(1): 0.5}),
        (["a", "b"], np.array(["a", "b"])),
        (np.array(["a", "b"]), ("a", "b")),
    ],
)
def test_equal_values_agree_however_they_are_held(expected, got):
    assert accepts(expected, got)


@pytest.mark.parametrize(
    ("expected", "got"),
    [
        (1.0, 1.00001),
        (1.0, nan),
        (nan, 1.0),
        (inf, -inf),
        (inf, 1e308),
        (1.0, "1.0"),
        (0.0, None),
        (1.0, [1.0]),
        (1.0, 1 + 1j),
        (1.0, 10**400),
        (np.ones(3), 1.0),
        (np.ones(3), np.ones((3, 1))),
        (np.ones((2, 3)), np.ones((3, 2))),
        (np.ones(2), []),
        (np.ones(2), iter([1.0, 1.0])),
        (np.ones(2), np.ma.array([1.0, 1.0], mask=[0, 1])),
        ({"a": 1.0}, {"b": 1.0}),
    ],
)
def test_different_values_or_shapes_do_not(expected, got):
    assert not accepts(expected, got)


scalars = st.none() | st.booleans() | st.integers(-(2**62), 2**62) | st.floats() | st.text()
blocks = arrays.arrays(
    st.sampled_from(["f8", "f4", "i8", "?"]), arrays.array_shapes(min_side=0, max_side=3)
)
values = st.recursive(
    scalars | blocks,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.dictionaries(st.text(), inner, max_size=3)
    ),
    max_leaves=6,
)


@given(values)
def test_a_value_agrees_with_itself_once_pasted(value):
    assert accepts(value, eval(literal(value), {"np": np}))
    assert show(value)
    assert describe(flatten(value).layout)


tags = st.sampled_from(["list", "tuple", "set", "dict", "array", "opaque", "texts", "<f8", "error"])
trees = st.recursive(scalars | tags, lambda inner: st.lists(inner, max_size=7), max_leaves=15)


@given(trees, st.integers(0, 6), st.binary(max_size=16))
def test_any_reply_is_read_or_dropped(tree, place, data):
    reply = [None, None, "", [], [], 0, []]
    reply[place] = tree
    text = json.dumps(reply).encode()
    frame = len(text).to_bytes(4, "little") + len(data).to_bytes(4, "little") + text + data
    for result in protocol.unpack(frame, 1):
        assert show(result.value)
        assert describe(flatten(result.value).layout)
