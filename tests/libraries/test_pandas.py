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
        (".mean().reset_index(drop=True)", "a Series with the index `[0, 1]`"),
        (".mean().rename(str.upper)", "a Series with the index `['A', 'B']`"),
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
