import pytest

from tests.handing_in import ENDLESS, answer_problem
from tests.libraries.samples import value_of
from tests.problem_making import mse_doing, mse_problem
from tests.support import require_package

BARS = [
    ("from tqdm import tqdm", "assert [x for x in tqdm(range(3), desc='fit')] == [0, 1, 2]"),
    ("from tqdm.auto import trange", "assert list(trange(1, 6, 2, leave=False)) == [1, 3, 5]"),
    ("from tqdm.notebook import tqdm", "bar = tqdm(y); bar.set_postfix(loss=1); assert len(bar)"),
    ("import tqdm", "assert list(tqdm.tqdm(iterable=zip('a', 'b'), total=1)) == [('a', 'b')]"),
    ("import tqdm.notebook", "tqdm.notebook.tqdm.write('done')"),
    (
        "from tqdm import tqdm_notebook",
        "with tqdm_notebook(total=2) as b: b.update(); b.n + 1",
    ),
    ("from tqdm import *", "bar = trange(2); bar.set_description('fit'); bar.close()"),
    ("", "from tqdm.autonotebook import tqdm; tqdm(y)"),
]


@pytest.mark.parametrize(("imports", "use"), BARS)
def test_a_right_answer_with_a_progress_bar_passes(grader, imports, use):
    verdict = grader.grade(mse_problem(), f"{imports}\n{mse_doing(use)}", 1)
    assert verdict.passed
    assert "skipped" not in " ".join(verdict.remarks)


def test_an_error_is_not_lost_inside_a_bar(grader):
    code = "from tqdm import tqdm\n" + mse_doing("with tqdm(): 1 / 0")
    assert not grader.grade(mse_problem(), code, 1).passed


def test_pytorch_trains_under_a_bar(grader):
    source = (
        "import torch\nfrom tqdm.auto import tqdm\n"
        "w = torch.ones(1, requires_grad=True)\noptimiser = torch.optim.SGD([w], lr=1)\n"
        "for x in tqdm(torch.utils.data.DataLoader([1.0, 2.0])):\n"
        "    optimiser.zero_grad(); (w * x).sum().backward(); optimiser.step()\n"
        "w.item()"
    )
    assert value_of(grader, ["torch"], source) == -2


@pytest.mark.parametrize(
    "use",
    [
        "table.a.progress_apply(abs)",
        "table.a.progress_map(abs)",
        "table.progress_apply(lambda row: row.a, axis=1)",
        "table.groupby('b').progress_apply(lambda group: group.a.sum())",
        "table.groupby('b').a.progress_transform(abs)",
        "table.a.rolling(1).progress_apply(sum)",
    ],
)
def test_pandas_applies_under_a_bar(grader, use):
    source = "from tqdm.auto import tqdm\n_ = tqdm.pandas(desc='rows')\n"
    source += f"table = pd.DataFrame({{'a': [40, 2], 'b': [0, 1]}})\n{use}.sum()"
    assert value_of(grader, ["pandas"], source) == 42


def test_bars_for_pandas_are_not_left_out_with_the_demos(grader):
    require_package("pandas")
    code = f"import pandas as pd, tqdm\ntqdm.tqdm.pandas()\n{ENDLESS}"
    code += "def answer():\n    return pd.Series([-42]).progress_apply(abs)[0]"
    assert grader.grade(answer_problem(packages=["pandas"]), code, 1).passed


def test_a_bar_does_not_hide_a_forbidden_method(grader):
    require_package("pandas")
    code = "import pandas as pd, tqdm\ntqdm.tqdm.pandas()\n"
    code += "def answer():\n    return pd.Series([-42]).progress_apply(abs)[0]"
    verdict = grader.grade(answer_problem(packages=["pandas"], forbid=["apply"]), code, 1)
    assert verdict.score == 0
    assert "`apply`" in verdict.model_dump_json()
