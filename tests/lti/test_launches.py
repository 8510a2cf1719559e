"""Who a launch lets in, as what, and how far."""

import asyncio
import time
from contextlib import closing

import httpx
import jwt
import pytest

from mlkata.lti import launches
from mlkata.lti.errors import LtiError
from mlkata.lti.messages import role_among
from mlkata.lti.platforms import Platforms
from mlkata.store.database import open_database
from tests.lti.stand_ins import ASSISTANT, CLAIM, INSTRUCTOR, LEARNER, ROLE, Moodle, private_key
from tests.lti.visits import (
    add,
    attempt,
    command,
    launch,
    post_launch,
    refusal,
    signed_fields,
    teach,
    text_of,
)
from tests.service.teaching.samples import ok
from tests.web.api.samples import submit


def solved(client):
    return ok(client.get("/api/v1/problems/mse/progress"))["status"] == "passed"


def test_a_student_lands_on_the_problem_and_is_the_same_person_next_time(server, platform):
    student = launch(server, platform, "one", problem="mse")
    assert student.landing == "/problems/mse"
    submit(student)
    assert solved(launch(server, platform, "one"))
    taught = teach(server, platform)
    assert (taught.name, [*taught.members()]) == ("Title of course-1", ["Name of one"])


def test_an_assignment_link_shows_that_assignment(server, moodle):
    taught = teach(server, moodle)
    first, _ = taught.assign(title="Week 1"), taught.assign(title="Week 2")
    student = launch(server, moodle, "one", assignment=first)
    page = text_of(student.get(student.landing))
    assert "Week 1" in page
    assert "Week 2" not in page
    teacher = launch(server, moodle, "teacher", assignment=first)
    assert teacher.landing == f"/teach/assignments/{first}"


def claiming(**claims):
    return lambda platform, given: platform.sign(given | claims)


def without(name):
    return lambda platform, given: platform.sign({k: v for k, v in given.items() if k != name})


GUESSED_SECRET = jwt.PyJWK({"kty": "oct", "k": "A" * 64})
FORGERIES = [
    (lambda _, it: jwt.encode(it, private_key("other"), "RS256", {"kid": "first"}), "signature"),
    (lambda _, it: jwt.encode(it, private_key("other"), "RS256", {"kid": "new"}), "not publish"),
    (lambda _, it: jwt.encode(it, None, "none", {"kid": "first"}), "algorithm"),
    (lambda _, it: jwt.encode(it, GUESSED_SECRET, "HS256", {"kid": "first"}), "algorithm"),
    (lambda _, it: "not.a.token", "not a token"),
    (claiming(iss="https://other.example.org"), "issuer"),
    (lambda platform, it: platform.sign(it | {"iss": it["iss"][:-1]}), "issuer"),
    (claiming(aud="another client"), "audience"),
    (claiming(azp="another client"), "audience"),
    (lambda platform, it: platform.sign(it | {"aud": [it["aud"], "another"]}), "audience"),
    (claiming(**{f"{CLAIM}deployment_id": "8"}), "deployment"),
    (claiming(exp=1_000_000), "expired"),
    (claiming(iat=time.time() + 86_400), "in the future"),
    (claiming(nonce="another"), "nonce"),
    (claiming(sub="with\0nul"), "cannot be used. sub"),
    (claiming(**{f"{CLAIM}version": "1.1"}), "cannot be used. version"),
    (claiming(**{f"{CLAIM}message_type": "LtiStartProctoring"}), "cannot be used. message_type"),
    (without("exp"), '"exp"'),
    (without("nonce"), '"nonce"'),
    (without("sub"), "names nobody"),
    (without(f"{CLAIM}context"), "cannot be used. context"),
    (without(f"{CLAIM}resource_link"), "has no resource_link"),
]


def test_each_forged_or_expired_launch_is_refused_with_its_cause(server, moodle):
    client = server.client()
    fields = signed_fields(client, moodle.start("one"))
    claims = jwt.decode(fields["id_token"], options={"verify_signature": False})
    for forge, cause in FORGERIES:
        assert cause in refusal(post_launch(client, fields | {"id_token": forge(moodle, claims)}))
    assert "state" in refusal(post_launch(client, fields | {"state": "x" + fields["state"]}))
    assert post_launch(client, fields).status_code == 303


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(server, moodle):
    client, thief = server.client(), server.client()
    fields = signed_fields(client, moodle.start("one"))
    cookies = dict(client.cookies)
    secret = next(iter(cookies.values()))
    assert "another browser" in refusal(post_launch(thief, fields))
    assert "another browser" in refusal(post_launch(thief, fields | {"secret": secret}))
    assert post_launch(client, fields).status_code == 303
    assert "used already" in refusal(post_launch(client, fields))
    assert "nonce works only once" in refusal(post_launch(server.client(cookies=cookies), fields))


def test_a_login_that_is_not_finished_in_time_is_refused(server, moodle, monkeypatch):
    with closing(open_database(server.data_dir)) as database:
        checker = launches.Launches(database, Platforms(database), client=None)
        login = asyncio.run(checker.begin(moodle.start("one"), "any"))
        monkeypatch.setattr(launches, "LOGIN_SECONDS", -1)
        with pytest.raises(LtiError, match="state has expired"):
            asyncio.run(checker.verify(dict(httpx.URL(login.address).params)))


def test_several_launches_may_be_under_way_in_one_browser(server, moodle):
    client = server.client()
    begun = [signed_fields(client, moodle.start("one", problem=it)) for it in ("mse", "double")]
    landings = [post_launch(client, fields).headers["location"] for fields in begun]
    assert landings == ["/problems/mse", "/problems/double"]


def test_a_login_needs_a_registered_client_and_ignores_its_target(server, moodle):
    client, login = server.client(), moodle.start("one")
    for change, cause in [
        ({"iss": "https://other.example.org"}, "issuer"),
        ({"client_id": "another"}, "client id"),
        ({"login_hint": ""}, "login_hint"),
    ]:
        assert cause in refusal(client.get("/lti/login", params=login | change))
    del login["client_id"]
    sent = client.get("/lti/login", params=login | {"target_link_uri": "https://example.org"})
    assert sent.headers["location"].startswith(f"{moodle.url}/auth?")
    assert "example.org" not in sent.headers["location"]


def test_a_platform_may_change_its_key(server, moodle):
    launch(server, moodle, "one")
    moodle.key_name = "other"
    assert launch(server, moodle, "one").landing == "/classes"


@pytest.mark.parametrize(
    ("roles", "ours"),
    [
        ([LEARNER], "student"),
        ([], "student"),
        ([f"{ROLE}membership#Mentor"], "student"),
        (["https://example.org/roles#Instructor"], "student"),
        ([f"{ROLE}system/person#Administrator", f"{ROLE}institution/person#Instructor"], "student"),
        ([LEARNER, ASSISTANT], "student"),
        ([INSTRUCTOR, ASSISTANT], "assistant"),
        ([INSTRUCTOR], "instructor"),
        (["Instructor"], "instructor"),
        ([f"{ROLE}membership#Administrator"], "instructor"),
    ],
)
def test_course_roles_become_ours(roles, ours):
    assert role_among(roles) == ours


def test_no_launch_makes_an_administrator(server, moodle):
    moodle.enrol("boss", INSTRUCTOR, f"{ROLE}system/person#Administrator")
    boss = launch(server, moodle, "boss")
    assert boss.get(boss.landing).status_code == 200
    assert [boss.get(it).status_code for it in ("/metrics", "/teach/lti")] == [403, 403]


def test_a_demotion_ends_the_power_of_every_browser(server, moodle):
    taught = teach(server, moodle)
    moodle.enrol("teacher", LEARNER)
    launch(server, moodle, "teacher")
    assert taught.client.get(f"/api/v1/classes/{taught.id}").status_code == 401


def test_a_student_does_not_inherit_the_browser_of_a_teacher(server, moodle):
    browser = teach(server, moodle).client
    launch(server, moodle, "one", client=browser)
    assert browser.get("/teach").status_code == 401


def test_a_person_is_their_platform_and_sub_and_never_their_email(server, canvas, moodle):
    for platform, user in [(canvas, "one"), (canvas, "two"), (moodle, "one")]:
        platform.enrol(user, email="same@example.org")
    submit(launch(server, canvas, "one"))
    assert not solved(launch(server, canvas, "two"))
    assert not solved(launch(server, moodle, "one"))
    assert teach(server, canvas).id != teach(server, moodle).id


def test_schools_that_share_an_issuer_and_a_client_stay_apart(server, canvas):
    submit(launch(server, canvas, "one"))
    canvas.name, canvas.deployment = f"{canvas.name}-other", "8"
    add(server, canvas)
    assert not solved(launch(server, canvas, "one"))
    assert command(server, "remove", canvas.name).exit_code == 0


def test_clients_under_one_name_share_their_people_and_courses(server, moodle):
    submit(launch(server, moodle, "one"))
    moodle.client_id = "for another component"
    assert solved(launch(server, add(server, moodle), "one"))


def test_one_platform_cannot_sign_for_another(server, moodle, new_platform):
    other = new_platform(Moodle)
    other.key_name = "other"
    add(server, other)
    claims = {"iss": moodle.url, "aud": moodle.client_id}
    assert "issuer" in refusal(attempt(server, other, "one", claims=claims).reply)


def test_a_launch_reaches_nothing_of_another_course(server, moodle, administrator):
    ours, theirs = teach(server, moodle), teach(server, moodle, course="course-2")
    exam = theirs.assign(by=administrator, problems={"exam": 10})
    assert ours.client.get(f"/api/v1/classes/{theirs.id}").status_code == 404
    assert ours.client.get(theirs.page).status_code == 404
    assert launch(server, moodle, "one", "course-2", problem="exam").landing == "/problems/exam"
    for user in ("one", "teacher"):
        for custom in [{"problem": "exam"}, {"problem": "../teach"}, {"assignment": exam}]:
            assert "does not have" in refusal(attempt(server, moodle, user, **custom).reply)


def test_someone_whose_name_is_withheld_can_still_work(server, moodle):
    moodle.enrol("12345", name=None)
    submit(launch(server, moodle, "12345", problem="mse"))
    assert [*teach(server, moodle).members()] == ["Unnamed (12345)"]


def test_only_the_launch_takes_a_post_from_another_site(server, moodle):
    student = launch(server, moodle, "one")
    headers = {"Sec-Fetch-Site": "cross-site", "Origin": moodle.url}
    for path in (
        "/problems/mse",
        "/lti/choose",
        "/lti/window",
        "/api/v1/me/link",
        "/progress/delete",
    ):
        assert "another site" in student.post(path, headers=headers).text


def test_removing_a_platform_signs_its_people_out_and_loses_nothing(server, moodle):
    student, taught = launch(server, moodle, "one"), teach(server, moodle)
    submit(student)
    command(server, "remove", moodle.name)
    assert not solved(student)
    assert taught.client.get("/teach").status_code == 401
    assert solved(launch(server, add(server, moodle), "one"))
    assert teach(server, moodle).id == taught.id
