"""Who is told where a fault is, and how much."""

import io
import json
import zipfile

from tests.servers import eventually, mlkata
from tests.service.teaching.samples import ok, plan
from tests.web.api.samples import MSE, PROBLEMS, RIGHT, finished, start_batch, submit

WRONG = "def mse(y, p):\n    errors = y + p\n    return (errors**2).mean()\n"
FIXED = WRONG.replace("y + p", "y - p")


def ask(client, verdict):
    return client.post(f"/api/v1/submissions/{verdict['id']}/location")


def given(hint):
    [place] = hint["places"]
    return {name: value for name, value in place.items() if value is not None}


def test_each_request_gives_away_one_more_thing_and_never_the_fix(server):
    learner = server.client()
    verdict = submit(learner, WRONG)
    address = f"/api/v1/submissions/{verdict['id']}/location"
    assert ok(learner.get(address))["places"] == []

    hints = [ok(ask(learner, verdict)) for _ in range(5)]
    assert given(hints[0]) == {"function": "mse"}
    assert given(hints[1]) == {"function": "mse", "line": 2, "line_text": "    errors = y + p"}
    assert given(hints[2]) == given(hints[1]) | {"column": 14, "expression": "y + p"}
    assert given(hints[3])["change"] == "operator"
    assert hints[4] == hints[3] == ok(learner.get(address))
    assert "y - p" not in json.dumps(hints) + learner.get("/api/v1/me/export").text
    assert "secret" not in json.dumps(hints)
    assert ok(learner.get(f"{MSE}/progress"))["hints_used"] == 4


def test_the_rung_holds_while_the_faulty_line_is_unchanged(server):
    learner = server.client()
    ok(ask(learner, submit(learner, WRONG)))
    assert given(ok(ask(learner, submit(learner, f"# Again\n{WRONG}"))))["line"] == 3


def test_passing_or_giving_up_shows_their_own_program_fixed(server):
    passing, giving_up = server.client(), server.client()
    verdicts = [submit(client, WRONG) for client in (passing, giving_up)]
    assert ok(ask(passing, submit(passing, RIGHT)))["places"] == []
    ok(giving_up.post(f"{MSE}/give-up"))
    for client, verdict in zip((passing, giving_up), verdicts, strict=True):
        assert ok(ask(client, verdict))["fixed_code"] == FIXED


def test_saying_nothing_costs_no_hint(server):
    learner = server.client()
    hint = ok(ask(learner, submit(learner, "def mse(y, p):\n    raise ValueError\n")))
    assert (hint["places"], hint["is_unsure"]) == ([], True)
    assert ok(learner.get(f"{MSE}/progress"))["hints_used"] == 0


def test_homework_has_no_locating_until_every_class_switches_it_on(server, course, other_course):
    student, stranger = course.student(), server.client()
    earlier = submit(stranger, WRONG)
    ok(ask(stranger, earlier))
    course.assign()
    verdict = submit(student, WRONG)
    assert ask(student, verdict).status_code == ask(stranger, earlier).status_code == 403
    assert stranger.get(f"/api/v1/submissions/{earlier['id']}/location").status_code == 403
    assert (
        "locate:"
        not in student.post("/problems/mse", data={"code": WRONG}, follow_redirects=True).text
    )
    assert ok(ask(course.instructor, verdict))["fixed_code"] == FIXED

    ok(course.instructor.put(f"{course.assignment}/locating"))
    ok(course.instructor.put(course.assignment, json=plan(title="Renamed")))
    hint = ok(ask(student, verdict))
    assert (given(hint), hint["fixed_code"]) == ({"function": "mse"}, None)
    other_course.assign()
    assert ask(student, verdict).status_code == 403


def test_the_page_climbs_the_ladder_without_a_script(server):
    learner = server.client(follow_redirects=True)
    verdict = submit(learner, WRONG)
    form = {"code": WRONG, "action": f"locate:{verdict['id']}", "shown": f"verdict:{verdict['id']}"}
    pages = [learner.post("/problems/mse", data=form).text for _ in range(3)]
    assert "There is a fault in <code>mse</code>" in pages[0]
    assert 'data-line="2"' not in pages[0]
    assert "<mark>y + p</mark>" in pages[2]
    assert (
        "<mark>y + p</mark>" in learner.post("/problems/mse", data=form | {"action": "show"}).text
    )


def test_staff_see_unnamed_answers_grouped_by_behaviour_with_a_fix(course):
    course.assign()
    lone = "def mse(y, p):\n    return ((y - p) ** 3).mean()\n"
    for name, code in ("A One", lone), ("B Two", WRONG), ("C Three", f"# Mine\n{WRONG}"):
        assert submit(course.student(name), code)["diagnoses"] == []

    def groups():
        found = ok(course.instructor.get(f"{course.assignment}/wrong-answers"))["groups"]
        return all(group["location"] for group in found) and found

    first, second = eventually(groups)
    assert (first["students"], second["students"]) == (2, 1)
    assert (first["example"]["code"], first["location"]["fixed_code"]) == (WRONG, FIXED)


def test_feedback_pages_have_fixes_only_if_staff_ask(instructor):
    batch = start_batch(instructor, [{"learner": "ann", "problem": "mse", "code": WRONG}])
    finished(instructor, batch)

    def page(**query):
        reply = instructor.get(f"/api/v1/batches/{batch}/reports/feedback.zip", params=query)
        return zipfile.ZipFile(io.BytesIO(reply.content)).read("ann.html").decode()

    assert "errors = y - p" in page(fixes=True)
    assert "errors = y - p" not in page()


def test_the_command_adds_a_location_to_each_verdict(tmp_path):
    (tmp_path / "ann.py").write_text(WRONG)
    (tmp_path / "bob.py").write_text(RIGHT)
    options = ["--problems", PROBLEMS, "--seed", 1, "--format", "json", "--locate"]
    run = mlkata(
        "grade", tmp_path / "ann.py", tmp_path / "bob.py", *options, "--feedback", tmp_path / "out"
    )
    ann, bob = json.loads(run.stdout)
    assert (ann["location"]["fixed_code"], bob["location"]) == (FIXED, None)
    assert (ann["location"]["places"][0]["file"], ann["location"]["places"][0]["line"]) == (
        "ann.py",
        2,
    )
    assert "errors = y - p" not in "".join(
        page.read_text() for page in (tmp_path / "out").iterdir()
    )
