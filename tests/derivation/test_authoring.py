import pytest

from mlkata.catalog.problem import Problem
from mlkata.catalog.steps import Symbol
from mlkata.derivation.checking import check_step
from mlkata.derivation.soundness import step_defects

SOFTMAX = r"""
- {name: C, domain: count}
- {name: z, indexed: C}
- {name: p, indexed: C, equals: softmax(z)}
- {name: y, indexed: C, domain: one-hot}
- {name: q, indexed: C, domain: distribution}
- {name: c, domain: index}
- {name: \delta, indexed: [C, C], domain: identity}
"""
MOMENTUM = r"""
- {name: t, domain: count}
- {name: g, indexed: t}
- {name: \beta, domain: probability}
- {name: \eta, spellings: lr, domain: positive}
- {name: 'v_{t-1}', spellings: v_prev}
"""
RIDGE = r"""
- {name: n, domain: count}
- {name: d, domain: count}
- {name: X, spellings: x, indexed: [n, d]}
- {name: y, indexed: n}
- {name: w, indexed: d}
- {name: \lambda, spellings: lam, domain: positive}
- {name: \sigma, domain: positive}
"""
JACOBIAN = "p_i (delta_ij - p_j)"
KL = "sum(q log(q / p))"
RIDGE_LOSS = r"\sum_i (y_i - \sum_j X_{ij} w_j)^2 + \lambda \sum_j w_j^2"


@pytest.mark.parametrize(
    ("symbols", "expected", "answer", "status"),
    [
        (SOFTMAX, JACOBIAN, r"\delta_{i,j} p_j - p_i p_j", "right"),
        (SOFTMAX, JACOBIAN, "p_i (1 - p_j)", "wrong"),
        (SOFTMAX, JACOBIAN, "p (1 - p)", "wrong"),
        (SOFTMAX, "p_j", r"\frac{e^{z_k}}{\sum_j e^{z_j}}", "right"),
        (SOFTMAX, "p_j - y_j", r"-y_j + p_j \sum_k y_k", "right"),
        (SOFTMAX, "-log(p_c)", "logsumexp(z) - z[c]", "right"),
        (SOFTMAX, "-log(p_i)", r"\log \sum_i e^{z_i} - z_i", "right"),
        (SOFTMAX, KL, r"-\sum_k q_k \ln p_k + \sum_k q_k \ln q_k", "right"),
        (SOFTMAX, KL, "sum(p log(p / q))", "wrong"),
        (MOMENTUM, r"\beta v_{t-1} - \eta g_t", "beta*v_prev - lr*g[t]", "right"),
        (MOMENTUM, r"\beta v_{t-1} - \eta g_t", "β vₜ₋₁ − η gₜ", "right"),
        (MOMENTUM, "sum_k beta^(t-k) g_k", r"\sum_{i=0}^{t-1} \beta^{t-i-1} g_{i+1}", "right"),
        (RIDGE, RIDGE_LOSS, r"\sum_k (\sum_j x[k, j] w[j] - y_k)^2 + lam \|w\|_2^2", "right"),
        (RIDGE, RIDGE_LOSS, r"\sum_i (y_i - \sum_j x_{ij} w_j)^2 + λ w^T w", "right"),
        (RIDGE, RIDGE_LOSS, "sum((y - X @ w)^2) + lam * w @ w", "right"),
        (RIDGE, "lam / sigma^2", r"\lambda \sigma^{-2}", "right"),
    ],
)
def test_other_subjects_need_only_their_symbols(problem_with, symbols, expected, answer, status):
    problem = problem_with(symbols, answer=expected)
    assert check_step(problem, problem.steps[0], answer).status == status


def test_a_step_can_limit_its_symbols(problem_with):
    problem = problem_with(SOFTMAX, answer="p (1 - p)", uses="p")
    verdict = check_step(problem, problem.steps[0], "p (1 - softmax(z))")
    assert verdict.status == "unfinished"
    assert "$z$" in verdict.message


def test_an_authors_answer_may_be_wrapped(problem_with):
    problem = problem_with(SOFTMAX, answer="p\n(1 - p)")
    assert check_step(problem, problem.steps[0], "p - p^2").status == "right"


def test_bundled_derivations_are_sound(catalog):
    defects = {problem.slug: step_defects(problem) for problem in catalog.problems()}
    assert {slug: found for slug, found in defects.items() if found} == {}


def test_a_derivation_survives_the_trip_to_a_worker(catalog):
    problem = catalog.get("log-loss")
    copy = Problem.model_validate_json(problem.model_dump_json())
    assert (copy.symbols, copy.steps) == (problem.symbols, problem.steps)


def mistakes(*answers):
    return [{"id": "other", "answer": answer, "message": f"Not {answer}."} for answer in answers]


@pytest.mark.parametrize(
    ("symbols", "step", "key"),
    [
        ("[{name: x}]", {"answer": "x +"}, "steps.0.answer"),
        ("[{name: x}]", {"answer": "log(x)"}, "steps.0.answer"),
        ("[{name: x}]", {"answer": "log(x^2)", "form": "logs-expanded"}, "steps.0.answer"),
        ("[{name: x}]", {"answer": "1", "uses": "q"}, "steps.0.uses"),
        ("[{name: x}]", {"mistakes": mistakes("q")}, "steps.0.mistakes.0.answer"),
        ("[{name: x}]", {"mistakes": mistakes("2x - x")}, "steps.0.mistakes.0"),
        ("[{name: x}]", {"mistakes": mistakes("2x", "x + x")}, "steps.0.mistakes.1"),
        ("[{name: x, indexed: n}]", {}, "symbols.0.indexed"),
        ("[{name: x, equals: w}, {name: w}]", {}, "symbols.0.equals"),
        ("[{name: x}, {name: w, spellings: x}]", {}, "symbols.1"),
    ],
)
def test_an_unsound_step_is_reported_at_its_key(problem_with, symbols, step, key):
    defects = step_defects(problem_with(symbols, **{"answer": "x", **step}))
    assert [".".join(map(str, defect.key)) for defect in defects] == [key]


def test_a_steps_symbols_serve_it_and_those_after_it(check):
    assert check("X^T y", "weight", "ridge-regression").status == "unreadable"
    assert check("X^T y", "matrix-gradient", "ridge-regression").status == "wrong"
    assert check("X^T y", "matrix-solution", "ridge-regression").status == "wrong"


def test_a_defect_in_a_steps_symbols_is_reported_there(problem_with):
    problem = problem_with("[]", answer="x")
    symbols = (Symbol(name="x", indexed="n"),)
    step = problem.steps[0].model_copy(update={"symbols": symbols})
    (defect,) = step_defects(problem.model_copy(update={"steps": (step,)}))
    assert defect.key == ("steps", 0, "symbols", 0, "indexed")
