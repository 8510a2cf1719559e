import pytest

from tests.catalog.samples import HINT, SMALLEST, SOLUTION, changed, edited

ROUNDED = SOLUTION.replace("float(np.mean((y - p) ** 2))", "round(np.mean((y - p) ** 2), 4)")
BUSY = """import time
def mse(y, p):
    end = time.process_time() + 0.15
    while time.process_time() < end: pass
    return 1
"""
ASKS_TO_ROUND = "Round the mean squared error to 4 decimal places."
ONE_SAMPLE = {"name": "one sample", "call": "mse(np.array([4.0]), np.array([1.0]))"}
ABSOLUTE = {"id": "absolute", "replace": {"(y - p) ** 2": "abs(y - p)"}, "message": "Not squared."}
PLOT = {"title": "Loss", "x_label": "p", "y_label": "loss"}


def solving(*lines):
    return "import numpy as np\ndef mse(y, p):\n" + "".join(f"    {line}\n" for line in lines)


def generating(line, **keys):
    return [{"name": "random", "generate": f"def case(rng, size):\n    {line}\n", **keys}]


def wrong_when(condition):
    code = solving(f"return np.mean((y - p) ** 2) + 7 * bool({condition})")
    return {"id": "rare", "code": code, "message": "Sometimes wrong."}


SOUND = {
    "smallest": SMALLEST,
    "mistake": changed(mistakes=[ABSOLUTE]),
    "rounded": changed(solution=ROUNDED, decimals=4, statement=ASKS_TO_ROUND),
    "rounding along the way": changed(
        solution=solving("return int(round(y[0], 9) != 3)"),
        tests=[ONE_SAMPLE, {"name": "near", "call": "mse([3 + 2e-10], 0)"}],
    ),
    "dollars": changed(statement=r"It costs \$5, or `$`. $\left\{ x \right.$ and $\{a\}$."),
    "hint that names a function": changed(hints=["Try `np.mean`."]),
    "probe": changed(
        mistakes=[wrong_when("len(y) == 100")], probes=["mse(np.ones(100), np.zeros(100))"]
    ),
}
ERRORS = {
    "solution that crashes": (changed(solution=solving("return q")), "solution", "NameError"),
    "solution with no return": (changed(solution=solving("y - p")), "solution", "gives None"),
    "solution with state": (
        changed(solution="seen = []\ndef mse(y, p):\n    seen.append(1)\n    return len(seen)"),
        "solution",
        "a second run",
    ),
    "random solution": (
        changed(solution=solving("return np.random.rand()")),
        "solution",
        "a second run",
    ),
    "slow solution": (
        changed(solution=BUSY, tests=[], limits={"cpu_seconds": 0.2}),
        "solution",
        "too near the limit",
    ),
    "solution that breaks a rule": (
        changed(solution=solving("return sum(a for a in y)"), rules=["vectorised"]),
        "solution",
        "`rules`",
    ),
    "solution that changes its input": (
        changed(solution=solving("y -= p", "return y"), rules=["keep-inputs"]),
        "solution",
        "work on a copy",
    ),
    "checker that rejects all": (
        changed(check="def check(*_): return False"),
        "solution",
        "correct `check`",
    ),
    "generator that seldom fails": (
        changed(tests=generating("return np.ones(size), 1 / int(rng.random() < 0.9)")),
        "tests[0].generate",
        "ZeroDivisionError",
    ),
    "call with no value": (changed(examples=[{"call": "x = mse(1, 2)"}]), "examples[0]", "nothing"),
    "package not listed": (
        changed(solution=solving("import scipy", "return 1")),
        "solution",
        "`packages`",
    ),
    "package not allowed": (changed(packages=["yaml"]), "packages", "--allow-package yaml"),
    "starter that passes": (changed(starter=SOLUTION), "starter", "passes every test"),
    "starter of another function": (changed(starter="def f(): ..."), "starter", "`function`"),
    "wrong alternative": (
        changed(alternatives=[solving("return np.sum((y - p) ** 2)")]),
        "alternatives[0]",
        "expected 0.25",
    ),
    "alternative that fails only in the pool": (
        changed(alternatives=[wrong_when("len(y) == 3")["code"]]),
        "alternatives[0]",
        "rejected",
    ),
    "alternative that breaks a rule": (
        changed(
            rules=["vectorised"],
            alternatives=[solving("return np.mean([d * d for d in y - p])")],
        ),
        "alternatives[0]",
        "not-vectorised",
    ),
    "mistake that passes": (changed(mistakes=[wrong_when(False)]), "mistakes[0]", "passes every"),
    "mistake caught by luck": (
        changed(mistakes=[wrong_when("len(y) == 100 and y[0] > -1")]),
        "mistakes[0]",
        "passes under some seeds",
    ),
    "mistake that no public input shows": (
        changed(mistakes=[wrong_when("len(y) == 100")]),
        "mistakes[0]",
        "`probes`",
    ),
    "mistake like an earlier one": (
        changed(mistakes=[ABSOLUTE, ABSOLUTE | {"id": "twin", "message": "Other words."}]),
        "mistakes[1]",
        "absolute: Not squared.",
    ),
    "mistake that does not parse": (
        changed(mistakes=[ABSOLUTE | {"replace": {"** 2": "**"}}]),
        "mistakes[0]",
        "SyntaxError",
    ),
    "plot that fails": (
        changed(plot=PLOT | {"series": [{"label": "loss", "x": "[1, 2]", "y": "[1]"}]}),
        "plot.series[0]",
        "equally long",
    ),
    "decimals with no rounding": (changed(decimals=4), "decimals", "`round(..., 4)`"),
    "other decimals": (
        changed(solution=ROUNDED, decimals=2, statement=ASKS_TO_ROUND),
        "decimals",
        "`decimals: 4`",
    ),
    "open dollar": (changed(statement="Return $x^2."), "statement", "no partner"),
    "open display": (changed(explanation="$$\nx^2\n"), "explanation", "no partner"),
    "open brace": (changed(hints=[r"$\frac{a}{b$"]), "hints[0]", "`}` is missing"),
    "spare brace": (changed(follow_ups=["$a}$"]), "follow_ups[0].question", "closes nothing"),
    "open left": (changed(statement=r"$\left( x$"), "statement", r"`\right` is missing"),
    "other environment": (
        changed(statement=r"$$\begin{cases} x \end{matrix}$$"),
        "statement",
        r"`\end{cases}` is missing",
    ),
    "other delimiters": (changed(statement=r"Return \(x\)."), "statement", "between `$`"),
    "hint with the solution": (edited(HINT, "Use `np.mean((y-p)**2)`."), "hints[0]", "solution"),
    "unreadable step": (
        changed(
            symbols=[{"name": "x"}],
            steps=[{"id": "square", "title": "Square", "prompt": "Square $x$.", "answer": "x^"}],
        ),
        "steps[0].answer",
        "stops before",
    ),
}
WARNINGS = {
    "no hidden tests": (changed(tests=[]), "tests", "no hidden tests"),
    "rounding with no decimals": (
        changed(solution=ROUNDED, statement=ASKS_TO_ROUND),
        "solution",
        "`decimals: 4`",
    ),
    "unstated rounding": (
        changed(solution=ROUNDED, decimals=4, statement="Background. It is not rounded."),
        "statement",
        "never asks for rounding",
    ),
    "None among values": (
        changed(examples=[{"call": "y = np.ones(2)\ny.sort()\nmse(y, y)"}]),
        "examples[0]",
        "`_ = ...`",
    ),
    "nan": (changed(examples=[{"call": "mse(np.ones(0), np.ones(0))"}]), "examples[0]", "nan"),
    "stale equivalent": (
        changed(equivalent=[{"mutant": "return 1", "reason": "It is the same."}]),
        "equivalent[0]",
        "no surviving mutant",
    ),
}


def has(defects, key, words):
    return any(defect.key_text == key and words in defect.message for defect in defects)


@pytest.mark.parametrize("text", SOUND.values(), ids=SOUND)
def test_a_sound_problem_has_nothing_to_report(check, text):
    report = check(text)
    assert report.errors + report.warnings == []


@pytest.mark.parametrize(("text", "key", "words"), ERRORS.values(), ids=ERRORS)
def test_an_unsound_problem_gets_an_error_with_its_fix(check, text, key, words):
    errors = check(text).errors
    assert has(errors, key, words), errors


@pytest.mark.parametrize(("text", "key", "words"), WARNINGS.values(), ids=WARNINGS)
def test_a_doubtful_problem_gets_only_a_warning(check, text, key, words):
    report = check(text)
    assert not report.errors
    assert has(report.warnings, key, words), report.warnings


def test_unbalanced_maths_is_placed_at_its_own_line(check):
    text = edited("Return the mean of $(y_i - p_i)^2$.", "|\n  One.\n\n  Two,\n  then $x^{2$.")
    assert [defect.line for defect in check(text).errors] == [6]


def test_a_survivor_is_a_diff_at_its_line(check):
    (warning,) = check(SMALLEST.partition("tests:")[0] + f"tests: [{ONE_SAMPLE}]").warnings
    assert warning.line == 7
    assert warning.message.splitlines()[1:] == [
        "- return float(np.mean((y - p) ** 2))",
        "+ return float(np.sum((y - p) ** 2))",
    ]


@pytest.mark.parametrize(
    "line", ["return float(np.sum((y - p) ** 2))", "+ return float(np.sum((y-p)**2))"]
)
def test_a_survivors_line_pasted_under_equivalent_excuses_it(check, line):
    text = changed(tests=[ONE_SAMPLE], equivalent=[{"mutant": line, "reason": "One sample."}])
    assert check(text).warnings == []


def test_a_mutant_that_never_ends_counts_as_killed(check):
    solution = solving("n = len(y)", "while n:", "    n -= 1", "return n + np.mean((y - p) ** 2)")
    assert not has(check(changed(solution=solution)).warnings, "solution", "+ n += 1")


def test_a_test_whose_strength_depends_on_the_seed_is_warned_of(check):
    # Only a negative draw shows that `abs` is missing. Each name gives other draws.
    draws = "def case(rng, size):\n    return 1.0 + size if size < 2 else float(rng.normal())"
    messages = [
        warning.message
        for name in "abcd"
        for warning in check(
            changed(
                solution="def mse(x):\n    return abs(x)\n",
                examples=[{"call": "mse(1.0)"}],
                tests=[{"name": name, "generate": draws, "sizes": [1, 2]}],
            )
        ).warnings
    ]
    assert any("passes under some seeds" in message for message in messages)
