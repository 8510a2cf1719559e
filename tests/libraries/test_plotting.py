import numpy as np
import pytest

from tests.libraries.samples import result_of, value_of
from tests.problem_making import mse_doing, mse_problem
from tests.support import require_package

PLOTS = [
    "plt.figure(figsize=(4, 3)); plt.plot(y, p, 'o'); plt.savefig('a.png'); plt.show()",
    "figure, (left, right) = plt.subplots(1, 2); (line,) = left.plot(y); right.legend()",
    "figure, axes = plt.subplots(2, 3); [it.axis('off') for it in axes.flat]; axes[1, 2].grid()",
    "figure, axis = plt.subplots(); low, high = axis.get_xlim(); axis.text(low + 1, 2 * high, '')",
    "plt.rcParams['font.size'] = 9; plt.scatter(y, p, cmap=plt.cm.viridis); plt.colorbar()",
    "with plt.style.context('ggplot'): counts, edges, bars = plt.hist(y)",
    "import matplotlib; matplotlib.use('Agg'); from mpl_toolkits.mplot3d import Axes3D",
    "import seaborn as sns; sns.heatmap([y]).set_title('y')",
]


@pytest.mark.parametrize("plot", PLOTS)
def test_a_right_answer_that_also_plots_passes_in_any_problem(grader, plot):
    code = "import matplotlib.pyplot as plt\n" + mse_doing(plot)
    verdict = grader.grade(mse_problem(), code, 1)
    assert verdict.passed
    assert "skipped" not in " ".join(verdict.remarks)


@pytest.mark.parametrize("plot", PLOTS)
def test_the_real_matplotlib_draws_nothing_either(grader, plot):
    source = f"import sys, matplotlib.pyplot as plt\ny = p = [1, 2]\n{plot}\n"
    source += "assert 'matplotlib.figure' not in sys.modules"
    assert result_of(grader, ["matplotlib"], source).failure is None


def test_what_matplotlib_computes_is_real(grader):
    source = (
        "import matplotlib, matplotlib.pyplot as plt\n"
        "matplotlib.colors.rgb_to_hsv([1, 0, 0]).tolist(), plt.hist([1, 1, 3], bins=2)[0].tolist()"
    )
    assert value_of(grader, ["matplotlib"], source) == ([0, 1, 1], [2, 1])


def test_pyplot_is_the_same_however_it_is_imported(grader):
    source = "from matplotlib import pyplot\nfigure, axes = pyplot.subplots(1, 3)\nlen(axes)"
    assert value_of(grader, [], source) == 3


PYPLOT = "import matplotlib.pyplot as plt, seaborn as sns\nnames = list('abcde')\n"


@pytest.mark.parametrize(
    "items",
    [
        "zip(plt.cm.viridis(np.linspace(0, 1, 5)), names)",
        "plt.get_cmap('jet')(plt.Normalize()(range(6)))[1:]",
        "range(len(plt.cm.viridis(np.arange(5))))",
        "zip(plt.cm.tab10.colors, names)",
        "zip(list(plt.rcParams['axes.prop_cycle'].by_key()['color']), names)",
        "enumerate(sns.color_palette('husl', 5))",
        "zip(sns.color_palette(), names)",
        "enumerate(plt.bar(names, range(5)))",
        "plt.hist([1, 2], bins=5)[2]",
        "plt.boxplot([[1, 2]] * 5)['boxes']",
        "zip(plt.plot([0, 1], np.ones((2, 5))), names)",
        "zip(plt.gca().patches, names)",
        "zip(sns.FacetGrid(None).axes.flat, names)",
        "dict(zip(plt.subplots(2, 3)[1].flat, names))",
        "plt.subplots(5)[0].axes",
    ],
)
def test_a_loop_over_what_is_not_drawn_runs_as_often_as_it_would(grader, items):
    assert value_of(grader, [], f"{PYPLOT}sum(1 for _ in {items})") == 5


@pytest.mark.parametrize(
    "statement",
    [
        "wedges, labels, shares = plt.pie([1, 2], autopct='%d')",
        "red, green, blue, alpha = plt.cm.jet(0.5)",
        "low, high = tuple(plt.xlim())",
        "for i, bar in enumerate(plt.gca().patches): plt.text(bar.get_x(), 0, names[i])",
        "for line, label in zip(*plt.gca().get_legend_handles_labels()): line.set_label(label)",
    ],
)
def test_a_plots_parts_can_be_taken_apart(grader, statement):
    assert result_of(grader, [], PYPLOT + statement).failure is None


def test_a_length_that_was_guessed_is_owned_up_to(grader):
    assert "We assumed 1." in result_of(grader, [], PYPLOT + "for _ in plt.gca().lines: 0").printed
    assert not result_of(grader, [], PYPLOT + "list(zip(plt.gca().lines, names))").printed


@pytest.mark.parametrize(
    "arguments",
    [
        "pd.Series([1, 1, 3, None])",
        "range(7), 3, range=(0, 9)",
        "pd.DataFrame({'a': [1, 2, 4], 'b': [0, 0, 3]}), bins=2",
        "[[1, 2, 4], [0]], bins=[0, 1, 5], stacked=True, density=True",
        "[1, 2, 2, 7], bins='auto', cumulative=True, density=True",
        "[1, 2, 7], weights=[3, 1, 2], cumulative=-1",
        "'a', data={'a': [1, 5]}, color='red'",
    ],
)
def test_a_histograms_numbers_are_matplotlibs(grader, arguments):
    axes = require_package("matplotlib.figure").Figure().subplots()
    real = eval(f"axes.hist({arguments})", {"axes": axes, "pd": require_package("pandas")})
    counts, edges = value_of(grader, ["pandas"], f"{PYPLOT}plt.hist({arguments})[:2]")
    np.testing.assert_allclose(counts, real[0])
    np.testing.assert_allclose(edges, real[1])
