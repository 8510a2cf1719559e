import re
from pathlib import Path

import pytest

from mlkata.derivation.checking import check_step, preview, step_ladder
from tests.support import labelled

TERMS = "y*log(p) + (1-y)*log(1-p)"


def notations():
    files = sorted(Path(__file__).parent.glob("*.txt"))
    for line in "".join(file.read_text("utf-8") for file in files).splitlines():
        if heading := re.fullmatch(r"\[(\S+) (\S+) (\w+)\]", line):
            label = heading.groups()
        elif line and not line.startswith("#"):
            yield *label, line.replace("⏎", "\n")


@pytest.mark.parametrize(
    "case",
    labelled("derivations.yaml") + labelled("fresh-derivations.yaml"),
    ids=lambda case: case["name"],
)
def test_labelled_answers_get_their_labels(check, case):
    assert check(case["answer"], case["step"], case["problem"]).status == case["status"]


@pytest.mark.parametrize(("slug", "step", "status", "answer"), list(notations()))
def test_each_notation_is_judged_as_it_was_meant(check, slug, step, status, answer):
    assert check(answer, step, slug).status == status


@pytest.mark.parametrize(
    ("step", "answer", "mistakes"),
    [
        ("loss", f"mean({TERMS})", ["missing-negative"]),
        ("loss", f"-sum({TERMS})", ["sum-not-mean"]),
        ("loss", f"sum({TERMS})", ["missing-negative", "sum-not-mean"]),
        ("loss", "-mean((1-y)*log(1-p))", ["missing-term"]),
        ("loss", "-sum(y*log(p))", ["missing-term", "sum-not-mean"]),
        ("loss", "-mean(y*log(p) - (1-y)*log(1-p))", ["wrong-sign"]),
        ("loss", "-mean(p*log(y) + (1-p)*log(1-y))", ["swapped-symbols"]),
        ("loss", "-mean(y*log2(p) + (1-y)*log2(1-p))", ["wrong-log-base"]),
        ("loss", f"-({TERMS})", ["not-reduced"]),
        ("loss", "mean(abs(y - p))", []),
        ("loss", "-log(0)", []),
        ("log-likelihood", f"mean({TERMS})", ["mean-not-sum"]),
        ("log-likelihood", f"prod({TERMS})", ["product-for-sum"]),
        ("likelihood", "sum(y*p + (1-y)*(1-p))", ["sum-for-product"]),
    ],
)
def test_names_a_mistake_only_when_the_values_fit(check, step, answer, mistakes):
    verdict = check(answer, step)
    assert verdict.status == "wrong"
    assert [diagnosis.id for diagnosis in verdict.diagnoses] == mistakes


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("log(prod(p^y * (1-p)^(1-y)))", "holds a product"),
        ("sum(log(p^y) + log((1-p)^(1-y)))", "holds a power"),
        ("sum(log(y*p + (1-y)*(1-p)))", "holds the label"),
        ("sum(log(y))", "not finite"),
    ],
)
def test_the_message_says_what_is_left_to_do(check, answer, words):
    assert words in check(answer, "log-likelihood").message


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (r"$$L = \frac{1}{n} \sum_i \left( ", r"q_i \right)$$"),
        ("∑ᵢ ŷᵢ · ", "q"),
        ("np.sum(y * np.log(p))", ")"),
        ("sum", "(y * log(p)"),
        ("sum(y + ", "* p)"),
        ("sum(y) +", ""),
    ],
)
def test_unreadable_points_at_the_place(check, before, after):
    verdict = check(before + after)
    assert (verdict.status, verdict.position) == ("unreadable", len(before))


@pytest.mark.parametrize(
    ("answer", "latex"),
    [
        ("sum_i y_i + p_i", r"\sum_{i=1}^{n} \left[y_{i} + \hat{y}_{i}\right]"),
        ("sum_i y_i + 1", r"\sum_{i=1}^{n} y_{i} + 1"),
        ("sum(y) + p_i", r"\left(\sum_{i=1}^{n} y_{i}\right) + \hat{y}_{i}"),
        (r"\sum_{n=1}^N y_n", r"\sum_{i=1}^{n} y_{i}"),
        ("1/2N", r"\frac{1}{2 \, n}"),
        ("1/N (sum(y))", r"\frac{1}{n} \, \sum_{i=1}^{n} y_{i}"),
        (r"\log^2 n", r"\left(\log\left(n\right)\right)^{2}"),
    ],
)
def test_the_preview_shows_how_we_read_it(catalog, answer, latex):
    problem = catalog.get("log-loss")
    assert preview(problem, problem.steps[0], answer).latex == latex


def test_hints_follow_the_diagnosis(catalog):
    problem = catalog.get("log-loss")
    step = problem.steps[2]
    answers = ["n", f"mean({TERMS})", f"-sum({TERMS})"]
    plain, authored, general = (step_ladder(step, check_step(problem, step, a)) for a in answers)
    assert plain == step_ladder(step, None) == ("step:loss", step.hints)
    assert authored[1] == step.mistakes[0].hints
    assert "twice" in general[1][0]
    assert len({plain[0], authored[0], general[0]}) == 3


def test_a_value_of_zero_is_no_evidence_of_a_mistake(check):
    assert check("prod(p*y*(1-p)*(1-y))", "likelihood").diagnoses == []
    swapped = check("prod(y^p * (1-y)^(1-p))", "likelihood")
    assert [diagnosis.id for diagnosis in swapped.diagnoses] == ["swapped-symbols"]


def test_entropy_in_nats_is_told_of_the_base(check):
    verdict = check("-p ln(p) - (1-p) ln(1-p)", "coin", "entropy")
    assert [diagnosis.id for diagnosis in verdict.diagnoses] == ["wrong-log-base"]


def test_a_diagnosis_does_not_give_away_its_hints(check):
    (diagnosis,) = check(f"mean({TERMS})").model_dump()["diagnoses"]
    assert set(diagnosis) == {"id", "message"}
