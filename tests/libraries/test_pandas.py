import pytest

from mlkata.grading.comparison import Band, flatten
from mlkata.grading.display import literal, show
from tests.libraries.samples import MEANS, SALES, means_problem, problem, result_of, value_of

PANDAS = ["pandas"]


@pytest.mark.parametrize(
    "ending",
    [".mean()", ".mean().rename('other').rename_axis(None)", ".apply(lambda x: sum(x) / len(x))"],
)
def test_right_answers_pass(grader, ending):
    assert grader.grade(means_problem(), MEANS.replace(".mean()", ending), 1).passed


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        (".mean().reset_index(drop=True)", "has the row `0`, where we expected `'a'`"),
        (".mean().rename(str.upper)", "has the row `'A'`, where we expected `'a'`"),
        (".mean().to_numpy()", "an array of shape (2,)"),
        (".mean().to_frame()", "a DataFrame with the columns `['price']`"),
    ],
)
def test_right_numbers_under_wrong_labels_fail(grader, ending, words):
    verdict = grader.grade(means_problem(), MEANS.replace(".mean()", ending), 1)
    assert verdict.score == 0
    assert verdict.tests[0].expected == "Series([2.0, 2.5], index=['a', 'b'])"
    assert words in verdict.tests[0].message


def test_a_mistake_is_named_on_an_input_that_can_be_pasted(grader):
    mistake = {"id": "largest", "message": "Largest.", "replace": {"mean()": "max()"}}
    task, code = means_problem(mistakes=[mistake]), MEANS.replace("mean()", "agg('max')")
    verdict = grader.grade(task, code, 1)
    assert [each.message for each in verdict.diagnoses] == ["Largest."]
    assert grader.run(task, code, verdict.counterexample.call).status == "passed"


def test_a_checker_receives_tables(grader):
    check = "def check(got, expected, table):\n    return (got - expected).abs().max() < 0.1"
    task = means_problem(check=check)
    assert grader.grade(task, MEANS.replace("mean()", "mean().round(1)"), 1).passed
    assert not grader.grade(task, MEANS.replace("mean()", "max()"), 1).passed


@pytest.mark.parametrize(
    ("expected", "got", "agree"),
    [
        ("pd.Series([1, 2])", "pd.Series([1.0, 2.0], index=[0.0, 1.0], dtype='Float64')", True),
        ("pd.Series(['a', None])", "pd.Series(['a', pd.NA], dtype='category')", True),
        ("pd.Series(['a', 0.1 + 0.2])", "pd.Series(['a', 0.3])", True),
        ("np.array([1, 2])", "pd.Series([1, 2], index=['x', 'y'])", True),
        ("np.arange(4).reshape(2, 2), 1", "pd.DataFrame([[0, 1], [2, 3]]), 1", True),
        ("['a', 'b']", "pd.Series(['a', 'b'])", True),
        ("['a', 'b']", "pd.Index(['a', 'b'])", True),
        ("pd.Timestamp('2020-01-01')", "pd.Timestamp('2020-01-01').date()", True),
        ("pd.Series([1, 2])", "pd.Series([1, 2], index=[1, 0])", False),
        ("pd.Series(['a', 'b'])", "pd.Series(['a', 'c'])", False),
        ("pd.Series([1, None])", "pd.Series([1, 0])", False),
        ("pd.DataFrame({'a': [1], 'b': [1]})", "pd.DataFrame({'b': [1], 'a': [1]})", False),
        ("pd.to_datetime(pd.Series(['2020-01-01']))", "pd.Series(['2020-01-01 00:00:00'])", False),
        ("pd.DataFrame({'a': []})", "pd.DataFrame({'b': []})", False),
    ],
)
def test_labels_and_values_count_and_dtypes_do_not(grader, expected, got, agree):
    wanted, given = (flatten(value_of(grader, PANDAS, each)) for each in (expected, got))
    assert Band.spanning([wanted]).widened(means_problem().tolerance).contains(given) == agree


@pytest.mark.parametrize(
    "source",
    [
        "pd.Series([1.5, None], index=pd.Index(['a', 'b'], name='key'), name='x')",
        "pd.DataFrame({'a': ['x', None], 'b': [True, False], 3: pd.array([1, None], 'Int64')})",
        "pd.DataFrame({'a': pd.Categorical(['lo'], ['lo', 'hi'], ordered=True)}, index=[7])",
        "pd.DataFrame({'a': [1, 1], 'b': ['x', 'y'], 'c': [0.5, 2]}).set_index(['a', 'b'])",
        "pd.Series([1, 2], pd.date_range('2026-03-29', periods=2, tz='Europe/Paris', freq='9h'))",
        "pd.DataFrame({'t': pd.to_datetime(['2020', None]), 'd': pd.to_timedelta([1, 2])})",
        "pd.DataFrame({'a': [0], 'b': ['y'], 'c': [1]}).pivot(index='a', columns='b', values='c')",
        "pd.DataFrame({'a': [1], 'b': ['x'], 'c': [[1, 2]]}).iloc[:0]",
        "pd.Series([0.1], pd.period_range('2020-01', periods=1, freq='M'), dtype='float32')",
        "pd.Series([1], pd.period_range('2020-01-06', periods=1, freq='W-WED'))",
        "pd.Series([1], pd.period_range('2020Q1', periods=1, freq='Q-MAR'))",
        "pd.cut(pd.Series([1.0, 5.0]), [0, 2.5, np.inf]).value_counts()",
        "pd.Series([1], pd.interval_range(pd.Timestamp('2020'), periods=1, closed='left'))",
    ],
)
def test_a_table_reaches_another_child_and_can_be_pasted(grader, source):
    value = value_of(grader, PANDAS, source)
    same = (
        f"from mlkata_sandbox.encoding import survives\nmade = {source}\n"
        "kind = 'frame' if made.ndim == 2 else 'series'\n"
        "equal = getattr(pd.testing, f'assert_{kind}_equal')\n"
        f"for each in sent, {literal(value)}: equal(each, made, check_freq=False)\n"
        "survives(made)"
    )
    assert value_of(grader, PANDAS, same, sent=value) is True
    assert show(value)


def test_a_large_table_of_text_comes_through(grader):
    source = "pd.DataFrame({key: ['some words', 'other words'] * 20_000 for key in 'abcde'})"
    assert value_of(grader, PANDAS, source).shape == (40_000, 5)


@pytest.mark.parametrize(
    "source",
    [
        "print(t, t.describe(), t.info(), t.to_csv(), t.to_json(), t.to_dict('records'))",
        "t.pivot_table(index='a', columns='b', values='c').stack(), pd.crosstab(t.a, t.b)",
        "t.merge(t, on='a').melt('a'), pd.get_dummies(t), t.a.str.upper(), t.nlargest(1, 'c')",
        "pd.cut(t.c, 2).value_counts(), t.c.rolling(2).mean(), t[['b', 'c']].corr('spearman')",
        "t.set_index(pd.date_range('2020', periods=2, tz='Asia/Tokyo')).c.resample('D').sum()",
        "t.plot(x='b', y='c').set_title('x'); t.hist(); t.c.plot.bar(); t.boxplot()",
    ],
)
def test_what_courses_use_works(grader, source):
    table = "t = pd.DataFrame({'a': ['x', 'y'], 'b': [1, 2], 'c': [0.5, 1.5]})\n"
    assert result_of(grader, PANDAS, table + source).failure is None


def test_a_tables_rows_are_its_samples(grader):
    code, call = (
        "def mean(table): return table.price.mean()",
        "mean(pd.DataFrame({'price': [1, 2]}))",
    )
    task = problem("pandas", "mean", code, call, tests=[{"name": "sales", "generate": SALES}])
    verdict = grader.grade(task, code.replace(".mean()", ".sum()"), 1)
    assert [each.id for each in verdict.diagnoses] == ["sum-not-mean"]


NOON = "pd.Timestamp('2020-01-01 12:00:00.5')"
PARIS = f"{NOON}.tz_localize('Europe/Paris')"
TOKYO = f"{PARIS}.tz_convert('Asia/Tokyo')"
HOUR = "pd.Timedelta('1h')"


def agree(grader, expected, got):
    wanted, given = map(flatten, value_of(grader, PANDAS, f"({expected}), ({got})"))
    return Band.spanning([wanted]).widened(means_problem().tolerance).contains(given)


@pytest.mark.parametrize(
    ("one", "other", "are_equal"),
    [
        ("pd.Interval(0, 3)", "pd.Interval(0.0, 3.0)", True),
        ("pd.Interval(0, np.inf)", "pd.Interval(-0.0, np.inf)", True),
        ("pd.Interval(0, 0.3)", "pd.Interval(0, 0.1 + 0.2)", True),
        (f"pd.Interval({PARIS}, {PARIS})", f"pd.Interval({TOKYO}, {TOKYO})", True),
        (NOON, f"{NOON}.as_unit('ms')", True),
        (NOON, f"{NOON}.as_unit('ns').to_datetime64()", True),
        (PARIS, TOKYO, True),
        (PARIS, f"{TOKYO}.to_pydatetime()", True),
        (HOUR, "np.timedelta64(3600, 's')", True),
        ("pd.Period('2020-01', 'M')", f"{NOON}.to_period('M')", True),
        ("pd.Interval(0, 3)", "pd.Interval(0, 3, 'left')", False),
        ("pd.Interval(0, 3)", "pd.Interval(0, 3.001)", False),
        ("pd.Interval(0, 3)", "'(0, 3]'", False),
        (NOON, f"{NOON}.tz_localize('UTC')", False),
        (PARIS, f"{NOON}.tz_localize('Asia/Tokyo')", False),
        (PARIS, f"{PARIS} + pd.Timedelta(1)", False),
        (HOUR, "pd.Timedelta('61min')", False),
        ("pd.Period('2020Q1', 'Q-DEC')", "pd.Period('2020Q1', 'Q-MAR')", False),
        ("pd.Period('2020-01', 'M')", "pd.Period('2020-01', '2M')", False),
        ("pd.Period('2020-01-01', 'D')", "pd.Timestamp('2020-01-01')", False),
    ],
)
def test_times_and_intervals_compare_by_value_wherever_they_stand(grader, one, other, are_equal):
    places = (
        "[X, {X}, {X: 1, 'a': 2}, pd.Series([X, None]), pd.Series([X], dtype='category'),"
        " pd.Series([1], [X]), pd.DataFrame([[1]], columns=[X]),"
        " pd.Series([1], pd.MultiIndex.from_tuples([(X, 'a')]))]"
    )
    both = value_of(grader, PANDAS, f"{places.replace('X', one)}, {places.replace('X', other)}")
    for wanted, given in zip(*both, strict=True):
        assert Band.spanning([flatten(wanted)]).contains(flatten(given)) == are_equal


PAIRS = "pd.Series([1, 2], pd.MultiIndex.from_tuples([('a', 1), ('b', 2)]))"


@pytest.mark.parametrize(
    ("expected", "got", "are_equal"),
    [
        (PAIRS, f"pd.Series([1, 2], {PAIRS}.index.to_flat_index())", True),
        (PAIRS, PAIRS.replace("2)]", "2.0)]"), True),
        (f"{PAIRS}[:0]", "pd.Series([])", True),
        (PAIRS, f"{PAIRS}.swaplevel()", False),
        ("pd.Series([1, None], [1, None])", "pd.Series([1, None], [1, pd.NA], 'Int64')", True),
        ("pd.Series([True, None])", "pd.Series([True, pd.NA], dtype='boolean')", True),
        ("pd.DataFrame({np.nan: [1], 'a': 2})", "pd.DataFrame({pd.NA: [1], 'a': 2})", True),
        (
            "{(1, 'a'): 1, (1.5, 'a'): 2, (1e16, 'a'): 3, (15, 'a'): 4}",
            "{(1.0, 'a'): 1, (1.5, 'a'): 2, (10**16, 'a'): 3, (15, 'a'): 4}",
            True,
        ),
    ],
)
def test_labels_compare_by_value_however_they_are_held(grader, expected, got, are_equal):
    assert agree(grader, expected, got) == are_equal


BINS = "import pandas as pd\ndef bins(s): return pd.cut(s, [0, 3, 6]).value_counts().sort_index()"


@pytest.mark.parametrize("keys", [{}, {"check": "def check(a, b, s): return a.equals(b)"}])
def test_bins_may_have_floats_for_edges(grader, keys):
    task = problem("pandas", "bins", BINS, "bins(pd.Series([1.0, 2.0, 5.0]))", **keys)
    assert grader.grade(task, BINS.replace("[0, 3, 6]", "[0.0, 3.0, 6.0]"), 1).passed
    assert grader.grade(task, BINS.replace("6]", "6], right=False"), 1).status == "failed"


GAPS = """
def case(rng, size):
    price = rng.uniform(1, 9, size)
    price[1:][rng.random(size - 1) < 0.4] = np.nan
    return pd.DataFrame({"city": rng.choice(["Lima", "Oslo", "Rome"], size), "price": price})
"""


@pytest.mark.parametrize(
    ("step", "name"), [(".dropna()", "wrong-length"), (".fillna(0)", "missing-values")]
)
def test_missing_data_is_not_put_down_to_a_division_by_zero(grader, step, name):
    solution = MEANS.replace(".mean()", f".mean(){step}")
    task = means_problem(tests=[{"name": "gaps", "generate": GAPS}]).changed(solution=solution)
    assert [each.name for each in grader.grade(task, MEANS, 1).diagnoses] == [name]
