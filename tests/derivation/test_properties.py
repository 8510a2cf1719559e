import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mlkata.catalog.markdown import render
from mlkata.derivation.evaluation import evaluate
from mlkata.derivation.functions import FUNCTIONS
from mlkata.derivation.parsing.reading import readings
from mlkata.derivation.printing import latex
from mlkata.derivation.sampling import FREE_PLACES, sample
from mlkata.derivation.tree import ONE, Counter, Number, Reduction, Variable, apply
from mlkata.limits import MATHS_CHARACTERS, TooLargeError

COUNT = Variable("n")
LEAVES = [
    *map(Number, [1, 2, 0.25, 1e-7]),
    COUNT,
    *(Variable(name, ("n",), (Counter(index),)) for name in ["y", r"\hat{y}"] for index in "ij"),
]
ARITIES = {"add": 3, "multiply": 3, "divide": 2, "power": 2, "negate": 1}
PIECES = re.findall(
    r"\S+| ",
    r"y p n i j 1 2.5 e x ( ) ( ) [ ] { } | ‖ + - * / ^ ** _ _i [i] ^{(i)} = , . @ ^T ! < ` $ \ "
    r"\frac \over \binom \hat \left \text log \log_2 exp sum \sum \sum_i \prod_{i=1}^n ^{n-1} mean "
    r"softmax dot .sum() .dot len(y) for in range(n) zip where ᵢ ² σ √ \ud800",
)


def branches(trees):
    def operation(name, arity):
        return st.tuples(*[trees] * arity).map(lambda arguments: apply(name, *arguments))

    names, letters = st.sampled_from(["sum", "prod"]), st.sampled_from("ij")
    return st.one_of(
        *(operation(name, arity) for name, arity in ARITIES.items()),
        st.sampled_from(list(FUNCTIONS)).flatmap(lambda f: operation(f, FUNCTIONS[f].arity)),
        st.builds(Reduction, names, letters, st.just(ONE), st.just(COUNT), trees),
    )


def is_within_limits(tree):
    names = [getattr(node, "name", "") for node in tree.walk()]
    reductions = names.count("sum") + names.count("prod")
    return reductions <= 3 and names.count("power") + names.count("exp") <= 2


@settings(max_examples=200)
@given(st.recursive(st.sampled_from(LEAVES), branches, max_leaves=10).filter(is_within_limits))
def test_a_printed_tree_reads_back_to_the_same_value(catalog, tree):
    points = sample(catalog.get("log-loss").symbols)
    free = dict(zip("ij", FREE_PLACES, strict=False))
    read = next(readings(latex(tree), points.vocabulary))
    np.testing.assert_allclose(*(evaluate(node, points.values, free) for node in (read, tree)))


@settings(max_examples=500)
@given(st.text(st.characters()) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_gets_a_verdict(check, text):
    verdict = check(text)
    assert bool(verdict.latex) != (verdict.status == "unreadable")
    assert 0 <= (verdict.position or 0) <= len(text)
    assert verdict.model_dump_json()


@pytest.mark.parametrize(
    "answer",
    [
        "(" * 900 + "n" + ")" * 900,
        "9^" * 900 + "9",
        "9^{9^{9^{9}}}",
        "log " * 400 + "n",
        r"\frac" * 200 + " n" * 201,
        "n" + "/n" * 900,
        "y" + ".exp()" * 300,
        "softmax(" * 18 + "y" + ")" * 18,
        r"\sum_{i=1}^{999999999999} 1",
        r"\sum_i \sum_j \sum_k \sum_l y_i y_j y_k y_l",
        "9" * 400,
        "a = n; " * 200 + "a",
        "a = n; " + "a = a + a; " * 15 + "a",
    ],
    ids=lambda answer: answer[:16],
)
def test_excess_is_refused(check, answer):
    verdict = check(answer)
    assert verdict.status == "unreadable"
    assert re.search("at most|too large", verdict.message)


def test_an_answer_past_the_limit_is_refused_unread(check):
    with pytest.raises(TooLargeError, match="2,000"):
        check("1" * (MATHS_CHARACTERS + 1))


@pytest.mark.parametrize(
    "answer",
    ["<img src=x>", "[a](//b)", r"\href{//b}{n}", "`<b>`", "n\0", "n\ud800", r"\text{<b>} = n"],
    ids=ascii,
)
def test_what_was_typed_stays_text(check, answer):
    verdict = check(answer)
    assert verdict.latex in {"", "n"}
    assert set(re.findall(r"<(\w+)", render(verdict.message))) <= {"p", "code", "span"}
    assert verdict.message.isprintable()
