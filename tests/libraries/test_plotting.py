import pytest

from tests.libraries.samples import result_of, value_of
from tests.problem_making import mse_doing, mse_problem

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
