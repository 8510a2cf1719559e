"""Deep Linking."""

from tests.lti.stand_ins import ASSISTANT, CHOICE, INSTRUCTOR, LEARNER
from tests.lti.visits import attempt, form_in, launch, refusal, teach, text_of


def choose(client, *choices, **more):
    address, fields = form_in(client.reply)
    return client.post(address, data=fields | {"choice": choices} | more)


def send_back(client, reply):
    address, fields = form_in(reply)
    assert [*fields] == ["JWT"]
    assert client.post(address, data=fields).status_code == 200


def test_an_instructor_picks_an_assignment_and_problems(server, platform):
    assignment = teach(server, platform).assign(problems={"mse": 10, "double": 5})
    teacher = launch(server, platform, "teacher", choosing="several")
    send_back(teacher, choose(teacher, f"assignment:{assignment}", "problem:mse"))
    assert [(it["custom"], it["lineItem"]["scoreMaximum"]) for it in platform.chosen] == [
        ({"assignment": assignment}, 15),
        ({"problem": "mse"}, 100),
    ]
    assert {it["url"] for it in platform.chosen} == {f"{server.url}/lti/launch"}
    send_back(teacher, choose(teacher, "problem:mse", cancel="true"))
    assert platform.chosen == []


def test_only_what_the_class_may_see_can_be_picked(server, moodle, administrator):
    exam = teach(server, moodle, course="course-2").assign(by=administrator, problems={"exam": 1})
    moodle.enrol("teacher", INSTRUCTOR)
    teacher = launch(server, moodle, "teacher", choosing="one")
    assert "Midterm" not in text_of(teacher.reply)
    assert "does not have" in refusal(choose(teacher, "problem:exam"))
    assert "no such assignment" in refusal(choose(teacher, f"assignment:{exam}"))
    assert "only one" in refusal(choose(teacher, "problem:mse", "problem:double"))
    assert "out of date" in refusal(choose(teacher, "problem:mse", ticket="forged"))
    moodle.enrol("teacher", LEARNER)
    launch(server, moodle, "teacher")
    assert "no longer an instructor" in refusal(choose(teacher, "problem:mse"))


def test_students_and_assistants_may_not_pick(server, moodle):
    moodle.enrol("assistant", INSTRUCTOR, ASSISTANT)
    for user in ("one", "assistant"):
        assert "Only the course's" in refusal(attempt(server, moodle, user, choosing="one").reply)


def test_the_answer_goes_only_to_the_platform(server, moodle):
    moodle.enrol("teacher", INSTRUCTOR)
    settings = {"deep_link_return_url": "https://example.org", "accept_types": ["ltiResourceLink"]}
    claims = {f"{CHOICE}deep_linking_settings": settings}
    reply = attempt(server, moodle, "teacher", choosing="one", claims=claims).reply
    assert "not a registered address" in refusal(reply)
