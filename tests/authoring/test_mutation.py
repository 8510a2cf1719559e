import ast

import pytest

from mlkata.authoring.mutation import mutants


@pytest.mark.parametrize(
    ("source", "changed_lines"),
    [
        ("(a) + (b)", {"(a) - (b)"}),
        ("a /= b", {"a *= b"}),
        ("a < b == c", {"a <= b == c", "a > b == c", "a < b != c"}),
        ("not a or -b", {"a or -b", "not a and -b", "not a or b"}),
        ("f(0.5, 2, True)", {"f(1.0, 2, True)", "f(0.5, 3, True)", "f(0.5, 2, False)"}),
        ("x.sum(axis=0)", {"x.mean(axis=0)", "x.sum(axis=1)"}),
        ("np.max(x, axis=-1)", {"np.min(x, axis=-1)", "np.max(x, axis=0)"}),
        ("x.softmax(dim=1)", {"x.log_softmax(dim=1)", "x.softmax(dim=0)"}),
        ("F.relu(x.t())", {"x.t()", "F.relu(x)"}),
        ("optimiser.zero_grad()", {"pass"}),
        (
            "a.merge(b, how='left').dropna()",
            {"a.merge(b, how='inner').dropna()", "a.merge(b, how='left')"},
        ),
        ("x[::-1]", {"x[::1]", "x[::0]"}),
        ("np.exp(a @ b.T)", {"(a @ b.T)", "np.exp(a @ b)"}),
        ("x.clip(a, b)", {"x"}),
        ("np.maximum(1e-9, x)", {"np.minimum(1e-9, x)", "x"}),
        ("θ = 'é' * η", {"θ = 'é' / η"}),
        ("(a  # a - b\n + b)", {"- b)"}),
        ("np.sqrt(\n    x\n)", {"x"}),
        ("float(np.asarray(x))", set()),
        ("raise ValueError(n + 1)", set()),
    ],
)
def test_each_mutant_makes_one_plausible_slip(source, changed_lines):
    assert {mutant.after for mutant in mutants(source)} == changed_lines


def test_every_mutant_of_the_bank_is_another_program(catalog):
    for problem in catalog.problems():
        original = ast.dump(ast.parse(problem.solution))
        assert all(ast.dump(ast.parse(each.code)) != original for each in mutants(problem.solution))
