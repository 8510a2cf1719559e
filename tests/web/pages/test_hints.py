"""Hints and finished steps, as the problem page and the progress page show them."""

import re

from tests.web.pages.samples import DERIVATION, ONE_TERM, PROBLEM, RIGHT, SUMS, WRONG_LIKELIHOOD
from tests.web.pages.test_problem_form import action_of, press


def section(response, name):
    return response.text.partition(f'id="{name}"')[2].partition("</section>")[0]


def titles(markup):
    found = re.findall(r'notice-title">(Hint.*?)</p>', markup)
    return [re.sub("<[^>]*>", "", title) for title in found]


def figure(learner, label):
    return int(re.search(rf"{label}</dt><dd>(\d+)", learner.get("/progress").text)[1])


def test_hints_stay_after_another_mistake_and_a_pass_and_each_names_its_ladder(learner):
    press(learner, "hint")
    for code in (ONE_TERM, SUMS, RIGHT):
        press(learner, "submit", code)
    own, first, second = titles(section(learner.get(PROBLEM), "hints"))
    assert own.endswith("on the problem")
    assert "on your mistake" in first
    assert second.endswith("on your mistake “sum not mean”")


def test_a_steps_hints_stay_once_it_is_done(learner):
    for answer in (WRONG_LIKELIHOOD, DERIVATION["likelihood"]):
        page = press(learner, "check:likelihood", **{"answer-likelihood": answer})
    assert len(titles(section(page, "derivation"))) == 1


def test_another_hint_answers_its_own_tabs_mistake(learner):
    another_hint = action_of(press(learner, "submit", ONE_TERM), "Another hint")
    press(learner, "submit", SUMS)
    assert "nothing takes its place" in section(press(learner, another_hint), "result")


def test_progress_counts_finished_steps_and_only_the_hints_asked_for(learner):
    press(learner, "submit", ONE_TERM)
    press(learner, "check:loss", **{"answer-loss": DERIVATION["loss"]})
    assert (figure(learner, "Derivation steps"), figure(learner, "Hints used")) == (1, 0)
    press(learner, "hint")
    assert figure(learner, "Hints used") == 1
