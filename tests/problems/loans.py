"""The made-up loans of the boosted trees project. `python -m tests.problems.loans` saves them."""

import numpy as np

from tests.support import ROOT

FOLDER = ROOT / "problems" / "projects" / "data"


def tables():
    """The text of each file, by name."""
    rng = np.random.default_rng(0)
    return {
        "loans.csv": _table(rng, 800, ["Leeds", "Lyon", "Porto", ""], is_settled=True),
        "new-loans.csv": _table(
            rng, 600, ["Leeds", "Lyon", "Porto", "", "Turin"], is_settled=False
        ),
    }


def _table(rng, count, cities, *, is_settled):
    lines = ["age,income,debt_ratio,city,reminders,defaulted"]
    for _ in range(count):
        age, income = rng.integers(19, 70), round(rng.lognormal(3.5, 0.4))
        ratio, city = round(rng.uniform(0, 1), 2), rng.choice(cities)
        score = -2.6 + 3.6 * (ratio > 0.55 and income < 38) + 1.6 * (age < 27) + (city == "Lyon")
        defaulted = int(rng.random() < 1 / (1 + np.exp(-score)))
        reminders = rng.poisson(0.2) + 3 * defaulted if is_settled else 0
        shown_income = "" if rng.random() < 0.1 else income
        lines.append(f"{age},{shown_income},{ratio},{city},{reminders},{defaulted}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    for name, text in tables().items():
        (FOLDER / name).write_text(text)
