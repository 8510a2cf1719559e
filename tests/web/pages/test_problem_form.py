"""The problem page as a plain form, with no script."""

import html
import re

import pytest

from mlkata.limits import CODE_BYTES, MATHS_CHARACTERS
from tests.servers import serve
from tests.web.pages.samples import (
    DERIVATION,
    NAN_ABOVE_HALF,
    ONE_TERM,
    PROBLEM,
    RAISES_ON_LINE_6,
    RIGHT,
    SUMS,
)


def typed(response, name="code"):
    found = re.search(rf'name="{name}"[^>]*>\n(.*?)</textarea>', response.text, re.DOTALL)
    return html.unescape(found[1])


def action_of(response, label):
    return html.unescape(re.search(rf'value="([^"]*)"[^>]*>{label}</button>', response.text)[1])


def press(learner, action, code=SUMS, **fields):
    return learner.post(PROBLEM, data={"action": action, "code": code, **fields})


@pytest.mark.parametrize(
    ("code", "status"),
    [(RIGHT, "passed"), (SUMS, "failed"), (RAISES_ON_LINE_6, "error"), ("", "error")],
)
def test_a_post_of_code_alone_is_a_submission(learner, code, status):
    response = learner.post(PROBLEM, data={"code": code})
    assert f'data-status="{status}"' in response.text
    assert typed(response) == code
    assert typed(learner.get(PROBLEM)) == code


def test_a_result_reads_from_the_verdict_down_to_the_tests(learner):
    result = press(learner, "submit", ONE_TERM).text.partition('id="result"')[2]
    parts = ["Not right yet", "cost nothing", "Smallest failing input", "Hint 1 of 3", "all-tests"]
    assert sorted(parts, key=result.index) == parts


def test_the_script_gets_the_same_result_without_the_page(learner):
    form = {"code": SUMS, "action": "run"}
    part = learner.post(PROBLEM, data=form, headers={"X-Part": "result"}).text.strip()
    assert part.startswith('<section id="result"')
    assert part in learner.post(PROBLEM, data=form).text


@pytest.mark.parametrize(
    "action",
    ["run", "call", "plot", "hint", "hint:loss", "check:loss", "preview:loss", "give-up", "show"],
)
def test_every_button_keeps_all_that_was_typed(learner, action):
    fields = {"code": f"\n{SUMS}# é</textarea>", "call": "1 + 1", "answer-likelihood": "prod("}
    response = press(learner, action, **fields)
    assert response.status_code == 200
    assert {name: typed(response, name) for name in fields} == fields


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"code": SUMS + "#" * CODE_BYTES}, 413),
        ({"code": SUMS + "x" * 5 * CODE_BYTES}, 413),
        ({"code": SUMS, "action": "check:loss", "answer-loss": "y" * MATHS_CHARACTERS * 2}, 413),
        ({"code": SUMS, "action": "check:no-such-step"}, 404),
        ({"code": SUMS, "action": "view:no-such-submission"}, 404),
        ({"code": SUMS, "action": "dance"}, 400),
    ],
    ids=["long-code", "very-long-code", "long-answer", "step", "submission", "action"],
)
def test_a_refusal_keeps_the_code(learner, fields, status):
    response = learner.post(PROBLEM, data=fields)
    assert response.status_code == status
    assert typed(response) == fields["code"]


def test_code_for_a_problem_that_has_gone_is_kept(learner):
    assert typed(learner.post("/problems/gone", data={"code": SUMS})) == SUMS


def test_the_rate_limit_keeps_the_code_and_says_when_to_retry(tmp_path):
    with serve(tmp_path, "--rate-limit", "1") as server, server.client() as learner:
        *_, response = (press(learner, "submit") for _ in range(3))
    assert response.status_code == 429
    assert int(response.headers["Retry-After"]) > 0
    assert typed(response) == SUMS
    assert action_of(response, "Try again") == "submit"


def test_a_post_without_code_grades_nothing(learner):
    assert learner.post(PROBLEM, data={"source": RIGHT}).status_code == 400


def test_line_breaks_are_stored_as_typed(learner):
    press(learner, "submit", RIGHT.replace("\n", "\r\n"))
    assert typed(learner.get(PROBLEM)) == RIGHT


def test_unprintable_output_still_gives_a_page(learner):
    code = "def log_loss(y, p):\n    print('\\ud800\\0')\n    raise ValueError('\\ud800')"
    assert 'data-status="error"' in press(learner, "run", code).text


def test_reset_can_be_undone(learner, catalog):
    reset = press(learner, action_of(learner.get(PROBLEM), "Reset"))
    assert typed(reset) == catalog.get("log-loss").starter_code
    assert typed(press(learner, action_of(reset, "Undo"), typed(reset))) == SUMS


def test_an_earlier_submission_can_be_viewed_and_restored(learner):
    viewed = press(learner, action_of(press(learner, "submit"), "View"), "# newer")
    assert typed(viewed) == "# newer"
    assert typed(press(learner, action_of(viewed, "Restore this code"))) == SUMS


def test_older_submissions_can_be_reached(learner):
    *_, page = (press(learner, "submit", f"{RIGHT}# {number}") for number in range(21))
    oldest = press(learner, action_of(press(learner, action_of(page, "Older")), "View"))
    assert action_of(oldest, "Restore this code") == f"load:{RIGHT}# 0"


def test_a_new_page_gives_nothing_away(learner, catalog):
    problem, page = catalog.get("log-loss"), html.unescape(learner.get(PROBLEM).text)
    secrets = [
        *problem.hints,
        *(each.question for each in problem.follow_ups),
        *(step.answer for step in problem.steps),
    ]
    assert [secret for secret in [*secrets, "log_probabilities"] if secret[:40] in page] == []


@pytest.mark.parametrize(("action", "code"), [("submit", RIGHT), ("give-up", SUMS)])
def test_passing_or_giving_up_shows_the_solution(learner, action, code):
    page = press(learner, action, code).text
    assert "log_probabilities" in page
    assert "always predicts 0.5" in page


def test_an_unreadable_answer_is_marked_at_its_place(learner):
    assert "y + <mark>?</mark>" in press(learner, "check:loss", **{"answer-loss": "y + ?"}).text


def test_a_preview_judges_nothing(learner):
    page = press(learner, "preview:loss", **{"answer-loss": DERIVATION["loss"]}).text
    assert "We read" in page
    assert 'class="derived"' not in page


def test_the_plot_shows_where_values_are_nan(learner):
    page = press(learner, "plot", NAN_ABOVE_HALF).text
    assert page.count(">×</text>") == 2 * 50
    assert "Yours is nan or infinite at 50 of 99 points" in page
