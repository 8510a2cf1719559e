"""Every form is acted on once, and a refused one keeps what was typed. No script is involved."""

import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from mlkata.limits import REQUEST_BYTES
from mlkata.web.pages.forms import Fields, RefusedForm, prepare_forms
from tests.classroom.samples import zipped
from tests.servers import serve
from tests.web.pages.samples import PROBLEM, RIGHT, SUMS


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, since homework withholds solutions from the whole server."""
    with serve(tmp_path_factory.mktemp("forms"), "--rate-limit", "0") as running:
        running.key = running.create_key()
        yield running


@pytest.fixture
def learner(server):
    return server.client(follow_redirects=True)


@pytest.fixture
def instructor(server):
    browser = server.client(follow_redirects=True)
    form(browser, browser.get("/teach"), "Sign in")(key=server.key)
    return browser


@pytest.fixture
def api(server):
    return server.client(server.key)


@pytest.fixture
def class_id(api):
    return api.post("/api/v1/classes", json={"name": "A class"}).json()["id"]


def form(browser, page, label):
    """A function that sends the page's form with this button, as it stands or with more fields."""
    forms = re.findall(r"<form .*?</form>", page.text, re.DOTALL)
    markup = next(each for each in forms if f">{label}</button>" in each)
    address = html.unescape(re.search(r'action="([^"#]*)', markup)[1])
    hidden = re.findall(r'type="hidden" name="([^"]*)" value="([^"]*)"', markup)
    hidden = {name: html.unescape(value) for name, value in hidden}
    return lambda files=None, **typed: browser.post(address, data=hidden | typed, files=files)


def links_on(page):
    return sorted(set(re.findall(r"/link/[\w-]+", page.text)))


def submissions(browser):
    return browser.get("/api/v1/submissions").json()["submissions"]


def class_names(api):
    return [each["name"] for each in api.get("/api/v1/classes").json()["classes"]]


def test_a_newcomers_double_click_submits_once(learner):
    send = form(learner, learner.get(PROBLEM), "Submit")
    with ThreadPoolExecutor() as clicks:
        pages = list(clicks.map(lambda _: send(code=SUMS, action="submit"), range(3)))
    assert all('data-status="failed"' in page.text for page in pages)
    assert len(submissions(learner)) == 1


def test_changed_fields_are_a_new_action(learner):
    send = form(learner, learner.get(PROBLEM), "Submit")
    send(code=SUMS, action="submit")
    assert 'data-status="passed"' in send(code=RIGHT, action="submit").text
    assert len(submissions(learner)) == 2


def test_a_reload_spends_no_hint(learner):
    send = form(learner, learner.get(PROBLEM), "Submit")
    page = send(code="# typed", action="hint")
    assert page.request.method == "GET"
    for again in (learner.get(page.url), send(code="# typed", action="hint")):
        assert "# typed" in again.text
        assert "Hint 1 of" in again.text
        assert "Hint 2 of" not in again.text


def test_a_join_whose_reply_was_dropped_joins_once(server, learner, api, class_id, instructor):
    page = form(instructor, instructor.get(f"/teach/classes/{class_id}"), "Create a join link")()
    join_page = learner.get(re.search(r"/join/[\w-]+", page.text)[0])
    first_click = server.client(cookies=dict(learner.cookies))
    form(first_click, join_page, "Join the class")(name="Student One")
    assert "Student One" in form(learner, join_page, "Join the class")(name="Student One").text
    assert len(api.get(f"/api/v1/classes/{class_id}").json()["students"]) == 1


def test_a_class_and_an_assignment_are_each_made_once(instructor, api):
    create = form(instructor, instructor.get("/teach"), "Create the class")
    first, second = create(name="Made once"), create(name="Made once")
    assert first.url == second.url
    assert class_names(api).count("Made once") == 1
    save = form(instructor, instructor.get(f"{first.url}/assign"), "Save the assignment")
    plan = {"title": "Week 1", "due": "2999-01-01T12:00", "zone": "UTC", "problem": "sigmoid"}
    saved = [save(**plan, **{"points-sigmoid": "5"}).url for _ in range(2)]
    assert saved[0] == saved[1]
    assert saved[0].path.startswith("/teach/assignments/")


@pytest.mark.parametrize("padding", [0, REQUEST_BYTES], ids=["small", "large"])
def test_an_upload_is_graded_once(instructor, padding):
    files = {"file": ("work.zip", b"\0" * padding + zipped({"one.py": RIGHT}))}
    upload = form(instructor, instructor.get("/teach/uploads"), "Upload and grade")
    first, second = upload(files), upload(files)
    assert first.url == second.url
    assert re.fullmatch(r"/teach/uploads/\w+", first.url.path)


def test_links_survive_a_reload_and_a_repeat_and_are_not_stored(server, instructor, api, class_id):
    api.post(f"/api/v1/classes/{class_id}/roster", content=b"Name\nStudent One\n")
    reissue = form(instructor, instructor.get(f"/teach/classes/{class_id}"), "Reissue")
    page = reissue()
    (link,) = links_on(page)
    assert links_on(instructor.get(page.url)) == links_on(reissue()) == [link]
    assert server.client().get(link).status_code == 200
    stored = b"".join(file.read_bytes() for file in server.data_dir.iterdir() if file.is_file())
    assert link.removeprefix("/link/").encode() not in stored
    assert b"<!doctype" not in stored
    assert b"\x1f\x8b\x08\x00" not in stored  # A compressed page.


def test_after_leaving_neither_a_link_nor_the_cookie_comes_back(learner):
    submit = form(learner, learner.get(PROBLEM), "Submit")
    submit(code=RIGHT, action="submit")
    page = form(learner, learner.get("/progress"), "Create a private link")()
    assert links_on(page)
    form(learner, page, "Leave")()
    assert links_on(learner.get(page.url)) == []
    submit(code=RIGHT, action="submit")
    assert len(submissions(learner)) == 1


def test_another_browser_is_not_shown_a_saved_page(server, learner):
    learner.post(PROBLEM, data={"code": RIGHT})
    page = form(learner, learner.get("/progress"), "Create a private link")()
    stranger = server.client()
    stranger.get(PROBLEM)
    assert links_on(stranger.get(page.url)) == []


@pytest.mark.parametrize("label", ["Delete", "Leave", "Create a private link"])
def test_a_stale_tab_does_nothing_to_the_next_learner(learner, label):
    learner.post(PROBLEM, data={"code": RIGHT})
    stale = learner.get("/progress")
    learner.post("/progress/leave")
    learner.post(PROBLEM, data={"code": SUMS})
    refused = form(learner, stale, label)()
    assert refused.status_code == 409
    assert "nothing was done" in refused.text
    assert len(submissions(learner)) == 1


def test_deleting_after_leaving_does_not_claim_to_have_deleted(learner):
    learner.post(PROBLEM, data={"code": RIGHT})
    stale = learner.get("/progress")
    learner.post("/progress/leave")
    assert "nothing was deleted" in form(learner, stale, "Delete")().text


def test_a_stale_problem_page_submits_nothing_for_the_next_learner(learner):
    learner.post(PROBLEM, data={"code": SUMS})
    stale = learner.get(PROBLEM)
    learner.post("/progress/leave")
    refused = form(learner, stale, "Submit")(code="# mine", action="submit")
    assert (refused.status_code, "# mine" in refused.text) == (409, True)
    assert submissions(learner) == []


def test_a_blank_class_name_is_refused_inside_its_form(instructor):
    page = form(instructor, instructor.get("/teach"), "Create the class")(name="  ")
    assert page.status_code == 422
    assert re.search(r'id="refusal"(?:(?!</form>).)*value="  "', page.text, re.DOTALL)
    assert form(instructor, page, "Create the class")(name="Named").status_code == 200


def test_an_impossible_extension_is_refused_inside_its_form(instructor, api, class_id):
    api.post(f"/api/v1/classes/{class_id}/roster", content=b"Name\nStudent One\n")
    (student,) = api.get(f"/api/v1/classes/{class_id}").json()["students"]
    plan = {"title": "Week 1", "due": "2999-01-01T12:00", "zone": "UTC", "problems": {"sigmoid": 5}}
    assignment = api.post(f"/api/v1/classes/{class_id}/assignments", json=plan).json()
    board = instructor.get(f"/teach/assignments/{assignment['assignment']['id']}")
    page = form(instructor, board, "Grant the extension")(student=student["id"], due="2001-02-30")
    assert page.status_code == 422
    assert f'value="{student["id"]}" selected' in page.text
    assert 'value="2001-02-30"' in page.text


def test_what_was_typed_outlasts_an_ended_session_and_a_wrong_key(server, instructor, api):
    create = form(instructor, instructor.get("/teach"), "Create the class")
    instructor.cookies.clear()
    page = create(name="Typed <late>")
    assert page.status_code == 401
    page = form(instructor, page, "Sign in")(key="mlk_mistyped")
    assert "mlk_mistyped" not in page.text
    assert "Typed <late>" not in class_names(api)
    assert "Typed &lt;late&gt;" in form(instructor, page, "Sign in")(key=server.key).text
    assert class_names(api).count("Typed <late>") == 1


@pytest.mark.parametrize("page", ["//example.org", "/\\example.org", "https://example.org", "/\n"])
def test_a_reply_never_leads_to_another_site(server, page):
    learner = server.client()
    reply = form(learner, learner.get(PROBLEM), "Submit")(code="", action="show", _page=page)
    assert reply.headers["Location"].startswith("/?reply=")


@pytest.mark.parametrize(
    ("control", "typed", "refilled"),
    [
        ('<input name="a" value="old">', '"><b>', '<input name="a" value="&#34;&gt;&lt;b&gt;">'),
        ('<input name="a" type="checkbox" value="x">', "x", 'value="x" checked="">'),
        ('<input name="a" type="radio" value="y" checked>', "x", 'value="y">'),
        ('<details><input name="a" type="checkbox"></details>', "on", "<details open>"),
        ('<textarea name="a">\nold</textarea>', "\n<b>", ">\n\n&lt;b&gt;</textarea>"),
        (
            '<select name="a"><option selected>A</option><option>B &amp; C</option></select>',
            "B & C",
            '<option>A</option><option selected="">B &amp; C</option>',
        ),
    ],
)
def test_each_kind_of_control_is_refilled(control, typed, refilled):
    page = f'<form method="post">{control}</form>'
    name = re.search(r'name="_form" value="(\w+)"', prepare_forms(page, "/", {}, None, ""))[1]
    refused = RefusedForm(Fields(a=typed, _form=name), "No.")
    assert refilled in prepare_forms(page, "/", {}, refused, "")
