import pytest

from tests.web.api.samples import (
    DOUBLE,
    MSE,
    NOT_SQUARED,
    RIGHT,
    finished,
    refusal,
    start_batch,
    submit,
)


def progress(client):
    return client.get(f"{MSE}/progress").json()


def overview(client):
    return client.get("/api/v1/progress").json()


def step(client, answer):
    return client.post(f"{MSE}/steps/mean", json={"answer": answer}).json()


def test_hints_follow_the_mistake_and_then_the_problem(learner):
    changed = NOT_SQUARED.replace("y - p", "p - y")
    given = [submit(learner, code)["hint"] for code in (NOT_SQUARED, NOT_SQUARED, changed)]
    given.append(learner.post(f"{MSE}/hints").json())
    assert [hint["text"] for hint in given] == [
        "Secret question.",
        "Secret question.",
        "Secret cause.",
        "Secret concept.",
    ]
    assert given[2] == {"level": 2, "of": 2, "text": "Secret cause."}
    assert (progress(learner)["hints_used"], progress(learner)["hints_left"]) == (1, 2)
    assert "approach" not in str(progress(learner))


def test_the_solution_comes_after_passing_and_stays(learner):
    submit(learner, NOT_SQUARED)
    assert refusal(learner.get(f"{MSE}/solution"))[0] == 403
    submit(learner, RIGHT)
    submit(learner, NOT_SQUARED)
    assert learner.get(f"{MSE}/solution").json()["explanation"] == "The secret explanation."
    assert [progress(learner)[key] for key in ("status", "attempts", "best_score")] == [
        "passed",
        3,
        1,
    ]


def test_giving_up_is_recorded(learner):
    assert "secret_solution" in learner.post(f"{MSE}/give-up").json()["code"]
    assert progress(learner)["status"] == "gave_up"
    submit(learner)
    assert progress(learner)["status"] == "passed"
    assert learner.get("/api/v1/me/export").json()["progress"]["mse"]["gave_up_at"]


def test_giving_up_needs_the_authors_leave(learner):
    submit(learner)
    assert refusal(learner.post("/api/v1/problems/double/give-up"))[0] == 403
    assert refusal(learner.get("/api/v1/problems/double/solution"))[0] == 403
    assert overview(learner)["problems"]["double"]["status"] == "new"


def test_steps_climb_ladders_as_code_does(learner):
    answers = ["sum(y_i - p_i) / n", "sum(y_i-p_i)/n", "mean(y - p)"]
    given = [step(learner, answer)["hint"]["text"] for answer in answers]
    given.append(learner.post(f"{MSE}/steps/mean/hints").json()["text"])
    assert given == [
        f"Secret step {word}." for word in ("question", "question", "cause", "concept")
    ]
    assert progress(learner)["hints"] == []


def test_the_export_holds_no_hint_that_is_yet_to_be_earned(learner):
    earned = submit(learner, NOT_SQUARED)["hint"]["text"]
    in_step = step(learner, "sum(y_i - p_i) / n")["hint"]["text"]
    export = learner.get("/api/v1/me/export")
    assert export.json()["progress"]["mse"]["notes"]["steps"]["mean"]["attempts"] == 1
    exported = export.json()["progress"]["mse"]
    assert [hint["text"] for hint in exported["hints"]] == [earned]
    assert [hint["text"] for hint in exported["steps"]["mean"]["hints"]] == [in_step]
    assert "Secret" in earned and "Secret" not in export.text.replace(earned, "").replace(
        in_step, ""
    )


def test_an_unreadable_step_and_a_preview_cost_no_attempt(learner):
    assert step(learner, "sum((y_i")["status"] == "unreadable"
    reading = learner.post(f"{MSE}/steps/mean/preview", json={"answer": "y_i/n"}).json()
    assert reading["latex"]
    assert "status" not in reading
    assert progress(learner)["steps"]["mean"]["attempts"] == 0


def test_a_finished_step_is_kept(learner):
    right = step(learner, "mean((p - y)^2)")
    assert (right["status"], step(learner, "n")["status"]) == ("right", "wrong")
    kept = progress(learner)["steps"]["mean"]
    assert (kept["done"], kept["answer"], kept["latex"]) == (
        True,
        "mean((p - y)^2)",
        right["latex"],
    )


@pytest.mark.parametrize(
    ("work", "expected"),
    [
        ([], "mse"),
        ([("mse", RIGHT)], "double"),
        ([("mse", NOT_SQUARED), ("double", "")], "double"),
        ([("double", DOUBLE)], "mse"),
        ([("double", DOUBLE), ("mse", RIGHT)], None),
    ],
)
def test_the_overview_says_where_to_continue(learner, work, expected):
    for slug, code in work:
        submit(learner, code, slug)
    assert overview(learner)["continue_with"] == expected


def test_a_private_link_carries_progress_until_it_is_replaced(server, learner):
    submit(learner)
    old, new = (learner.post("/api/v1/me/link").json() for _ in range(2))
    phone = server.client()
    assert refusal(phone.post("/api/v1/me/session", json={"token": old["token"]}))[0] == 404
    phone.post("/api/v1/me/session", json={"token": new["token"]})
    assert progress(phone)["status"] == "passed"
    assert phone.get(new["url"]).status_code == 200
    assert new["token"] not in server.log()


def test_leaving_drops_the_cookie_and_keeps_the_record(learner, instructor):
    verdict = submit(learner)
    learner.delete("/api/v1/me/session")
    assert overview(learner)["learner"] is None
    assert instructor.get(f"/api/v1/submissions/{verdict['id']}").status_code == 200


def test_the_download_holds_every_submission(instructor):
    codes = [f"{DOUBLE}# {number}" for number in range(105)]
    entries = [{"problem": "double", "code": code} for code in codes]
    finished(instructor, start_batch(instructor, entries))
    response = instructor.get("/api/v1/me/export")
    assert response.headers["content-disposition"].startswith("attachment")
    assert [entry["code"] for entry in response.json()["submissions"]] == codes[::-1]
    assert response.json()["progress"]["double"]["attempts"] == 105


def test_deleting_removes_one_learner_and_nobody_else(server, learner, instructor):
    other = server.client()
    name = submit(learner)["learner"]
    submit(other)
    token = learner.post("/api/v1/me/link").json()["token"]
    assert learner.delete("/api/v1/me").status_code == 204
    left = instructor.get("/api/v1/me/export", params={"learner": name}).json()
    assert left == {"learner": name, "progress": {}, "classes": [], "submissions": []}
    assert learner.post("/api/v1/me/session", json={"token": token}).status_code == 404
    assert not learner.cookies
    assert progress(other)["status"] == "passed"
