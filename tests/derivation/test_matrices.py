import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlkata.derivation.checking import check_step, preview
from mlkata.derivation.soundness import step_defects

SYMBOLS = r"""
- {name: n, domain: count}
- {name: d, domain: count}
- {name: m, domain: count}
- {name: X, spellings: x, indexed: [n, d]}
- {name: W, indexed: [d, m]}
- {name: Y, indexed: [n, m]}
- {name: A, indexed: [d, d]}
- {name: B, indexed: [d, d]}
- {name: y, indexed: n}
- {name: w, indexed: d}
- {name: p, indexed: d, domain: distribution}
"""
ERROR = r"\sum_i \sum_k (\sum_j X_{ij} W_{jk} - Y_{ik})^2"
LOSS = r"\frac{1}{2n} \sum_i (\sum_j X_{ij} w_j - y_i)^2"
JACOBIAN = "diag(p) - p p^T"
CASES = {
    (ERROR, "right"): [
        r"\|XW - Y\|_F^2",
        r"\left\lVert XW - Y \right\rVert^{2}_{\mathrm{F}}",
        "||XW - Y||_F^2",
        "‖XW − Y‖²",
        "tr((XW - Y)^T (XW - Y))",
        r"\operatorname{Tr}\left[(XW-Y)(XW-Y)^\top\right]",
        r"\langle XW - Y, XW - Y \rangle_F",
        "np.linalg.norm(X @ W - Y, 'fro') ** 2",
        "np.sum((X @ W - Y) ** 2)",
        "((X @ W - Y) ** 2).sum(axis=1).sum()",
        r"\sum_{i,k} ((XW)_{ik} - Y_{ik})^2",
        r"\sum_{ik} (XW - Y)_{ik}^2",
        r"\sum_i \|W^T x_i - Y_i\|^2",
    ],
    (ERROR, "wrong"): [r"\|XW - Y\|_F", "(XW - Y)^T (XW - Y)", "tr(XW - Y)^2", "mean((XW - Y)^2)"],
    (LOSS, "right"): [
        r"\frac{1}{2n} \|Xw - y\|_2^2",
        "1/(2n) (Xw - y)^T (Xw - y)",
        "1/2n ||Xw - y||^2",
        "1/2n (Xw - y)^T (Xw - y)",
        "(w^T X^T X w - 2 y^T X w + y^T y) / (2n)",
        "0.5 * np.mean((X @ w - y) ** 2)",
        r"\frac{1}{2n} \sum_{i=1}^n (w^\top x^{(i)} - y^{(i)})^2",
        r"\frac{1}{2n} \sum_i (\langle w, x_i \rangle - y_i)^2",
        r"\frac{1}{2n} \sum_i (<w, x_i> - y_i)^2",
        r"\frac{1}{2n} \sum_i (x_i w - y_i)^2",
    ],
    (JACOBIAN, "right"): [
        "np.diag(p) - np.outer(p, p)",
        "np.diag(p) - p[:, None] * p[None, :]",
        "diag(p) - p ⊗ p",
        "diag(p) (I - 1 p^T)",
        r"\mathrm{Diag}(\mathbf{p}) - \mathbf{p}\mathbf{p}^{\top}",
        r"p_i (\delta_{ij} - p_j)",
        "p_i (1 - p_i) if i == j else -p_i p_j",
        r"\begin{cases} p_i (1 - p_i) & i = j \\ -p_i p_j & i \neq j \end{cases}",
        "p_i (1[i = j] - p_j)",
    ],
    (JACOBIAN, "wrong"): ["diag(p) - p^T p", "np.diag(p) - p @ p.T", "diag(p (1 - p))", "p(1-p)"],
    ("A B", "right"): ["(B^T A^T)^T", "A * B", r"\sum_k A_{ik} B_{kj}", "inv(inv(B) inv(A))"],
    ("A B", "wrong"): ["B A", "A ⊙ B", "A.T.T * B", r"\sum_k A_{ki} B_{kj}"],
    ("A ⊙ B", "right"): ["np.multiply(B, A)", "A * B", "A .* B", "A_ij B_ij"],
    ("A ⊙ B", "wrong"): ["A B", "A @ B", r"A \times B"],
    ("A A", "right"): ["A^2", "A^3 A^{-1}"],
    ("A A", "wrong"): ["A**2", r"A^{\circ 2}"],
    ("inv(A)^T", "right"): [r"A^{-\top}", "A^{-T}", "(A^T)^{-1}", "np.linalg.inv(A).T"],
    ("inv(A)^T", "wrong"): ["A^{-1}", "1 / A.T"],
    ("det(A B)", "right"): [r"\det A \det B", "|A| |B|", "np.linalg.det(B @ A)"],
    ("(A + A^T) w", "right"): ["Aw + A^Tw", "w^T (A + A^T)", "w @ A + A @ w"],
    ("(A + A^T) w", "wrong"): ["2Aw", "(A + A.T) * w"],
    ("sum(abs(w))", "right"): [r"\|w\|_1", "np.linalg.norm(w, 1)", "sign(w)^T w"],
    ("X - X.mean(axis=0)", "right"): [r"(I - \frac1n \mathbf{1}\mathbf{1}^T) X", r"X - \bar{x}"],
    ("X - X.mean(axis=0)", "wrong"): ["X - X.mean()", "X - X.mean(axis=1, keepdims=True)"],
}


@pytest.fixture(scope="module")
def judge(problem_with):
    def judge(expected, answer):
        problem = problem_with(SYMBOLS, answer=expected)
        return check_step(problem, problem.steps[0], answer)

    return judge


@pytest.mark.parametrize(
    ("expected", "status", "answer"),
    [(*key, answer) for key, answers in CASES.items() for answer in answers],
)
def test_matrix_notation_is_judged_as_it_was_meant(judge, expected, status, answer):
    verdict = judge(expected, answer)
    assert verdict.status == status
    assert judge(expected, verdict.latex).status == status


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (
            "X Y",
            r"$X$ is a matrix of shape $n \times d$, and $Y$ is a matrix of shape $n \times m$",
        ),
        ("X.T * Y", "For a matrix product, write `@`"),
        ("W W", "To multiply entry by entry"),
        ("X^T Y + y", "$y$ is a vector of length $n$. They cannot be added"),
        ("X^{-1} Y", "Only a square matrix has an inverse"),
        ("Y^T X", r"$m \times d$, and this step asks for a matrix of shape $d \times m$. Have you"),
        ("sum(W)", "your expression is a single number"),
        (r"\sum_i X_{ji} Y_{ik}", "$i$ runs up to $d$ in one place and up to $n$ in another"),
    ],
)
def test_shapes_that_do_not_fit_are_named(judge, answer, words):
    verdict = judge("X^T Y", answer)
    assert (verdict.status, [each.id for each in verdict.diagnoses]) == ("wrong", ["wrong-shape"])
    assert words in verdict.message


@pytest.mark.parametrize(
    ("answer", "mistakes"),
    [
        ("X^T (Xw - y)", ["sum-not-mean"]),
        ("X.T @ (y - X @ w) / n", ["missing-negative"]),
        ("X^T (Xw + y) / n", ["wrong-sign"]),
        ("X^T X w / n", ["missing-term"]),
    ],
)
def test_common_mistakes_are_named_in_matrix_form(judge, answer, mistakes):
    assert [each.id for each in judge("1/n X^T (Xw - y)", answer).diagnoses] == mistakes


def test_the_preview_shows_a_misfit_without_judging_it(problem_with):
    problem = problem_with(SYMBOLS, answer="X^T Y")
    reading = preview(problem, problem.steps[0], "X @ Y")
    assert (reading.latex, reading.message) == (r"X \, Y", "")


def test_an_author_is_told_when_shapes_do_not_fit(problem_with):
    (defect,) = step_defects(problem_with(SYMBOLS, answer="X Y"))
    assert defect.key == ("steps", 0, "answer")
    assert "do not fit" in defect.message


ATOMS = r"X W A w y n I 1 \mathbf{1} X_i X_{ij} w_j X[:,j] ones((1,n)) 1^T w[:,None]".split()  # noqa: SIM905
UNARY = "(%s)^T (%s)^{-1} diag(%s) tr(%s) ‖%s‖ softmax(%s) sum_i(%s) (%s).sum(0) (%s)_i".split()  # noqa: SIM905
BINARY = ["%s %s", "(%s) @ (%s)", "%s * %s", "%s ⊙ %s", "%s + %s", "where(%s, %s, 0)"]


def combinations(parts):
    def filled(templates, count):
        return st.builds(str.__mod__, st.sampled_from(templates), st.tuples(*[parts] * count))

    return filled(UNARY, 1) | filled(BINARY, 2)


@settings(max_examples=300)
@given(st.recursive(st.sampled_from(ATOMS), combinations, max_leaves=5))
def test_any_mix_of_shapes_gets_a_verdict(judge, answer):
    verdict = judge("X^T y", answer)
    assert bool(verdict.latex) != (verdict.status == "unreadable")
