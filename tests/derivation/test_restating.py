import pytest

from mlkata.derivation.checking import check_step
from mlkata.derivation.soundness import step_defects

LOGISTIC = ("matrix-gradient", "log-loss-gradient")
SOFTMAX = ("weight-gradient", "softmax-regression")
HESSIAN = ("hessian", "newton-logistic-regression")
RELU = ("batch-back", "mlp-backward")


@pytest.mark.parametrize(
    ("step", "answer", "symbol"),
    [
        (LOGISTIC, "X^T(p-y)/n where p = Xw", "p"),
        (LOGISTIC, "X^T(p-y)/n\nwhere p = 1/(1 + e^{Xw})", "p"),
        (LOGISTIC, "X^T(p-y)/n with p = σ(z) and z = -Xw", "p"),
        (LOGISTIC, "X^T(ŷ-y)/n, where ŷ = Xw", "p"),
        (LOGISTIC, "X^T(σ(z)-y)/n where z = 2Xw", "z"),
        (LOGISTIC, "p = X @ w\ngrad = X.T @ (p - y) / n", "p"),
        (LOGISTIC, "X^T(p-y)/n where p_i = w^T x_i", "p"),
        (LOGISTIC, "X^T(p-y)/n where p = y", "p"),
        (LOGISTIC, "X^T(p-y)/n, y = 1 - p", "y"),
        (HESSIAN, "X^T S X where S_ii = p_i", "S"),
        (SOFTMAX, "X^T(P-Y)/n where P = sigmoid(Z)", "P"),
        (HESSIAN, "X^T S X where S = diag(p)", "S"),
        (RELU, "(G W^T) ⊙ R where R = (Z < 0)", "R"),
    ],
)
def test_a_wrong_definition_of_the_problems_symbol_is_named(check, step, answer, symbol):
    verdict = check(answer, *step)
    assert verdict.status == "wrong"
    assert f"definition of ${symbol}$" in verdict.message


@pytest.mark.parametrize(
    ("step", "answer"),
    [
        (LOGISTIC, "X^T(p-y)/n where p = sigmoid(Xw)"),
        (LOGISTIC, "X^T(p-y)/n where p = σ(z) and z = Xw"),
        (LOGISTIC, "X^T(p-y)/n where p = σ(w^T x)"),
        (LOGISTIC, "X^T(p-y)/n where p = the predicted probabilities"),
        (LOGISTIC, "X^T(σ(p)-y)/n where p = Xw"),
        (LOGISTIC, r"\frac1n \sum_i (p_i - y_i) x_i \text{ where } p_i = \sigma(w^T x_i)"),
        (SOFTMAX, "X^T(P-Y)/n where P = softmax(XW + b)"),
        (SOFTMAX, "X^T(P-Y)/n where P_ik = exp(Z_ik) / sum_j exp(Z_ij)"),
        (SOFTMAX, "P = np.exp(Z)\nP /= P.sum(axis=1, keepdims=True)\nX.T @ (P - Y) / n"),
        (SOFTMAX, "P = softmax(Z)\nP = P - Y\nX.T @ P / n"),
        (HESSIAN, "X^T S X where S = diag(p(1-p))"),
        (RELU, "(G W^T) ⊙ R where R = 1 if Z > 0 else 0"),
        (RELU, "(G W^T) ⊙ R with R = 1 where Z > 0"),
        (("estimate", "bernoulli-mle"), "k = n p\np = k / n"),
        (("intercept", "least-squares"), "ȳ = b + w x̄\nb = ȳ - w x̄"),
    ],
)
def test_true_definitions_and_equations_leave_an_answer_right(check, step, answer):
    assert check(answer, *step).status == "right"


def test_a_symbol_that_the_step_rules_out_needs_a_definition(check):
    assert check("X^T S X", *HESSIAN).status == "unfinished"


def test_an_author_may_list_what_else_a_symbol_equals(problem_with):
    problem = problem_with("[{name: p}, {name: s, also_equals: 1 - p}]", answer="s p")
    answers = ["s p where s = 1 - p", "s p where s = 1 + p", "(1 - p) p"]
    verdicts = [check_step(problem, problem.steps[0], answer) for answer in answers]
    assert [verdict.status for verdict in verdicts] == ["right", "wrong", "wrong"]


def test_an_author_is_told_when_that_cannot_be_read(problem_with):
    (defect,) = step_defects(problem_with("[{name: s, also_equals: 1 - q}]", answer="s"))
    assert defect.key == ("symbols", 0, "also_equals")
