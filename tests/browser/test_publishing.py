"""An instructor publishes a problem, mends it and regrades, with no shell."""

from playwright.sync_api import expect

from tests.servers import eventually
from tests.service.publishing.samples import FIRST, ONLY_SMALL, STRICTER
from tests.service.teaching.samples import Course, ok
from tests.web.api.samples import submit

PATIENCE = {"timeout": 60_000}


def test_a_problem_is_published_and_changed_on_its_pages(page, server):
    def upload(text, name="double.yaml"):
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        page.get_by_label("The YAML and its files").set_input_files(file)
        page.get_by_role("button", name="Upload and check").click()

    course = Course(server, server.client(server.create_key("publishing")))
    invited = {"name": "Instructor One", "role": "instructor"}
    token = ok(course.instructor.post(f"{course.address}/staff", json=invited))["token"]
    page.request.post("/api/v1/me/session", data={"token": token})
    page.goto(f"/teach/classes/{course.id}")
    page.get_by_role("link", name="Upload problems").click()
    upload(FIRST, "double (1).yaml")
    expect(page.get_by_role("alert")).to_contain_text("names the problem")
    upload(FIRST.replace("2 * x", "2 * y"))
    expect(page.get_by_text("double.yaml:9: solution")).to_be_visible(**PATIENCE)
    upload(FIRST)
    page.get_by_role("button", name="Publish").click(**PATIENCE)
    page.get_by_role("link", name="Try it").click()
    expect(page.get_by_role("heading", name="Double").first).to_be_visible()

    slug = page.url.rpartition("/")[2]
    course.assign(problems={slug: 10})
    submit(course.student(), ONLY_SMALL, slug)
    page.goto(f"/teach/assignments/{course.assignment_id}")
    page.get_by_role("link", name="Change or regrade").click()
    upload(STRICTER)
    moved = page.get_by_role("row", name="Student One")
    expect(moved.get_by_role("cell")).to_have_text(["Week 1", "10", "5"], **PATIENCE)
    assert course.mark()["points"] == 10
    page.get_by_role("button", name="Publish and regrade").click()
    eventually(lambda: course.mark()["points"] == 5)
    course.delete()
