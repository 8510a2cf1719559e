"""A wrong result is told where it differs, with hints on that kind of difference."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlkata.catalog.problem import Tolerance
from mlkata.grading.comparison import Band, flatten
from mlkata.grading.differences import first_difference
from mlkata.grading.suite.cases import Case, Input
from mlkata_sandbox.protocol import Call
from mlkata_sandbox.values import Label, Opaque, Table, TableColumn
from tests.libraries.samples import problem

PEOPLE = "pd.DataFrame({'name': ['Al', 'Bo'], 'total': [5.0, 0.0]})"
LONG = "pd.Series(range(60), range(100, 160))"
DAY = "pd.Timestamp('2020-01-01')"


@pytest.fixture
def told(grader):
    """The diagnoses' names, the note on the failing input, and the hint."""

    def grade(expected, got):
        code = "import numpy as np, pandas as pd\ndef f():\n    r = {}\n    return r"
        verdict = grader.grade(
            problem("pandas", "f", code.format(expected), "f()"), code.format(got), 1
        )
        assert verdict.status == "failed"
        hint = verdict.hint.text if verdict.hint else ""
        return [each.name for each in verdict.diagnoses], verdict.counterexample.note, hint

    return grade


@pytest.mark.parametrize(
    ("expected", "got", "words"),
    [
        (
            PEOPLE,
            f"{PEOPLE}[::-1].reset_index(drop=True)",
            "`'Al'` in the row `0` and the column `'name'`, and your code returned `'Bo'`.",
        ),
        (PEOPLE, PEOPLE.replace("0.0", "2.5"), "`0.0` in the row `1` and the column `'total'`"),
        (PEOPLE, PEOPLE.replace("'Bo'", "None"), "your code returned `nan`"),
        (f"1, {PEOPLE}", f"1, {PEOPLE}.replace('Bo', 'Cy')", "`'name'` of the second result"),
        ("pd.Series(['a', 'b'], [7, 8])", "pd.Series(['a', 'c'], [7, 8])", "`'b'` in the row `8`"),
        (f"pd.Series([{DAY}])", f"pd.Series([{DAY}.to_period('D')])", "`pd.Period("),
        ("['a', 'b']", "['b', 'a']", "We expected `'a'` as the first item"),
        ("['a', 'b']", "pd.Series(['a', 'c'])", "your code returned `'c'`"),
        ("np.array(['a', 'b'])", "np.array(['a', 'c'])", "your code returned `'c'`"),
        ("{'a', 'b'}", "{'a', 'c'}", "has the item `'c'`, where we expected `'b'`"),
        ("['a' * 99 + 'b']", "['a' * 99 + 'c']", "The first difference is in the first item."),
        ("'yes'", "'no'", ""),
    ],
)
def test_another_value_is_not_called_another_shape(told, expected, got, words):
    names, note, _ = told(expected, got)
    assert (names, words in note) == ([], True), note


@pytest.mark.parametrize(
    ("expected", "got", "name", "words"),
    [
        ("[(1, 4)]", "[(1, 2), (2, 4)]", "wrong-length", "a list of 1 value, and"),
        ("[1, 2]", "[1, 2, 3]", "wrong-length", "a list of 3 numbers"),
        ("[[1], [2]]", "[[1], [2, 3]]", "wrong-length", "a list of 1 number as the second item"),
        (PEOPLE, f"{PEOPLE}[:1]", "wrong-length", "We expected 2 rows, and your code returned 1."),
        (LONG, f"{LONG}.drop(150)", "wrong-length", "It has no row `150`."),
        (
            LONG,
            f"{LONG}.rename({{150: 7}})",
            "wrong-labels",
            "the row `7`, where we expected `150`",
        ),
        (PEOPLE, f"{PEOPLE}[::-1]", "wrong-labels", "has its rows in another order"),
        (PEOPLE, f"{PEOPLE}[['total', 'name']]", "wrong-labels", "its columns in another order"),
        (PEOPLE, f"{PEOPLE}.reset_index()", "wrong-labels", "did not expect, `'index'`"),
        (PEOPLE, f"{PEOPLE}[['name']]", "wrong-labels", "has no column `'total'`"),
        (
            f"pd.Series(1, [{DAY}])",
            f"pd.Series(1, [{DAY}]).to_period('D')",
            "wrong-labels",
            "Period",
        ),
        ("{'a': 1}", "{'b': 1}", "wrong-labels", "has the key `'b'`, where we expected `'a'`"),
        ("[1]", "{1}", "wrong-type", "a list of 1 number, and your code returned a set"),
        ("3", "'3'", "wrong-type", "We expected one number, and your code returned text."),
        (PEOPLE, f"{PEOPLE}.total", "wrong-type", "your code returned a Series"),
    ],
)
def test_only_an_array_is_asked_for_its_shape(told, expected, got, name, words):
    names, note, hint = told(expected, got)
    assert (names, words in note, "shape" in hint) == ([name], True, False), note


def test_a_wrong_form_comes_before_a_wrong_value(told):
    names, note, _ = told("1.0, np.ones(2)", "2.0, np.ones(3)")
    assert (names, "shape (2,) as the second result" in note) == (["wrong-shape"], True)


DAYS = [Label("Timestamp", "2020-01-01 00:00:00"), Label("Period", "2020-01-01", ("2020", "D"))]
scalars = st.sampled_from([None, 0, 1.0, float("nan"), "a", "b", (1, "a"), Opaque("f"), *DAYS])
arrays = st.sampled_from([np.ones(2), np.ones((2, 1)), np.ones(0), np.array(["a"]), np.array(1j)])


@st.composite
def tables(draw):
    rows, kind = draw(st.integers(0, 2)), draw(st.sampled_from(["Series", "DataFrame"]))
    cells = st.lists(scalars, min_size=rows, max_size=rows) | st.just(np.arange(rows))
    column = st.builds(TableColumn, st.sampled_from(["x", 0]), cells, st.just("object"), st.none())
    width = 1 if kind == "Series" else draw(st.integers(0, 2))
    index = draw(st.lists(column, min_size=1, max_size=2))
    return Table(kind, index, [draw(column) for _ in range(width)])


results = st.recursive(
    scalars | arrays | tables() | st.sets(scalars, max_size=2),
    lambda inner: st.lists(inner, max_size=2) | st.tuples(inner) | st.dictionaries(scalars, inner),
    max_leaves=3,
)


@settings(max_examples=300)
@given(st.tuples(results, results) | st.tuples(tables(), tables()))
def test_any_two_results_can_be_compared_and_are_never_described_alike(pair):
    expected, got = pair
    call = Input(name="f", key=(), call=Call("f()"), tolerance=Tolerance())
    sentence = first_difference(Case(call, expected, Band.spanning([flatten(expected)])), got, None)
    assert not re.search(r"We expected (.+?)( (as|in) .*)?, and your code returned \1\.$", sentence)
    assert not re.search(r"(`[^`]+`)(,| stands) where we expected \1", sentence)
