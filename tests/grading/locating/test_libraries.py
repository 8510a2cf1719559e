"""The search for the faulty line in pandas, scikit-learn and PyTorch code."""

import pytest

from mlkata.catalog.catalog import BUNDLED, Catalog
from mlkata_sandbox.supervisor.locked_child import LockedChild
from tests.cases.located import SEED, programs
from tests.support import require_package

SLIPS = {case["name"]: (case, problem) for case, problem in programs("library-slips")}


def slip(name):
    case, problem = SLIPS[name]
    for package in problem.packages:
        require_package(package)
    return case, problem


@pytest.mark.parametrize("name", SLIPS)
def test_finds_the_line_and_the_kind_of_change(grader, name):
    case, problem = slip(name)
    [place] = grader.locate(problem, case["code"], SEED).places
    assert place.line in case["lines"]
    assert place.change == case["change"]


def test_a_missing_detach_is_found_although_its_numbers_are_right(grader):
    require_package("torch")
    code = """import torch
from torch import nn
class Centre(nn.Module):
    def __init__(self, features, momentum):
        super().__init__()
        self.momentum = momentum
        self.gain = nn.Parameter(torch.ones(features))
        self.register_buffer("running_mean", torch.zeros(features))
    def forward(self, x):
        mu = self.running_mean
        if self.training:
            mu = x.mean(0)
            self.running_mean.lerp_(mu, self.momentum)
        return self.gain * (x - mu)
"""
    located = grader.locate(Catalog([BUNDLED]).get("torch-module"), code, SEED)
    assert located.fixed_code == code.replace("lerp_(mu,", "lerp_(mu.detach(),")


def test_no_label_is_taken_from_the_solution_or_a_hidden_input(grader, monkeypatch):
    case, problem = slip("misspelt-column")
    sent, exchange = {}, LockedChild._exchange

    def noting(child, request):
        sent[child] = sent.get(child, b"") + request
        return exchange(child, request)

    monkeypatch.setattr(LockedChild, "_exchange", noting)
    table = '{"city": ["Oslo"], "price": [1.0], "qty": [2], "secret_column": [3]}'
    hidden = {"name": "one", "call": f"city_summary(pd.DataFrame({table}))"}
    solution = problem.solution.replace("    groups =", '    _ = "secret_text"\n    groups =')
    keys = problem.model_dump(exclude_defaults=True)
    keys |= {"solution": solution, "tests": [*keys["tests"], hidden]}
    located = grader.locate(type(problem).model_validate(keys), case["code"], SEED)

    searching = [each for each in sent.values() if b"quantity" in each and b"_trials" in each]
    assert searching and not any(b"secret_" in requests for requests in searching)
    assert "secret_" not in located.model_dump_json()
