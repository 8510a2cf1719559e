"""What a class's pages call things, and where they lead."""

import re

from tests.service.teaching.samples import ok, plan
from tests.service.teaching.test_marking import BOTH
from tests.service.teaching.test_uploaded_work import upload
from tests.web.api.samples import PROBLEMS, submit


def text_of(response):
    assert response.is_success
    return " ".join(re.sub(r"<[^>]*>", " ", response.text).split())


def test_only_staff_have_teaching_in_the_header(course):
    def header(client, address):
        return client.get(address).text.partition("</header>")[0]

    assistant, student = course.staff("assistant"), course.student()
    for address in ("/", "/problems/mse", "/docs", "/teach"):
        assert 'href="/teach"' in header(assistant, address)
        assert 'href="/teach"' not in header(student, address)
    assistant.post("/teach/sign-out")
    assert 'href="/teach"' not in header(assistant, "/")


def test_changes_results_and_submissions_name_problems_by_their_titles(course):
    student = course.student()
    course.assign(problems={"essay": 6})
    submitted = submit(student, BOTH, "essay")
    batch = upload(course, {"someone.py": "x = 1"})
    ok(course.instructor.put(course.assignment, json=plan(problems={"essay": 12})))
    dashboard = f"/teach/assignments/{course.assignment_id}"
    marked = {"part": "why", "points-why": 1}
    course.instructor.post(f"{dashboard}/marks/{student.id}/essay", data=marked)
    course.regrade()

    changes = text_of(course.instructor.get(f"{dashboard}/changes"))
    assert "Student One Signs Gave “why” 1 of 4" in changes
    assert "Changed the problems from Signs (6) to Signs (12)" in changes
    assert "essay" not in changes
    for address in (f"/teach/uploads/{batch['id']}", f"/teach/submissions/{submitted['id']}"):
        page = text_of(course.instructor.get(address))
        assert "Signs" in page
        assert "essay" not in page


def test_the_dashboard_has_a_column_for_sections_where_they_differ(course):
    course.enrol()
    course.assign(problems={"double": 1})
    dashboard = f"/teach/assignments/{course.assignment_id}"
    assert "Student Double Points" in text_of(course.instructor.get(dashboard))
    course.enrol("Name,ID,Section\nStudent One,1,Lab A\n")
    everyone = text_of(course.instructor.get(dashboard))
    assert "Student Section Double Points Student One Lab A" in everyone
    one_section = course.instructor.get(dashboard, params={"section": "Lab A"})
    assert "Student Double Points" in text_of(one_section)


def test_assign_it_ticks_the_problem_and_offers_the_points_of_its_parts(course):
    version = course.upload({"own.yaml": (PROBLEMS / "essay.yaml").read_bytes()})
    course.publish(version)
    page = course.instructor.get(f"/teach/versions/{version['id']}").text
    address = re.search(r'href="([^"]+)">Assign it', page)[1]
    form = course.instructor.get(address).text
    assert re.findall(r'name="problem" value="([^"]+)" checked', form) == [version["slug"]]
    assert f'name="points-{version["slug"]}" value="6"' in form
    assert " checked" not in course.instructor.get(f"{address}-unknown").text


def test_passed_homework_leads_back_to_the_assignments_and_practice_leads_on(course, server):
    student, answer = course.student(), {"code": "def double(x):\n    return 2 * x\n"}
    course.assign(problems={"double": 1})
    homework = text_of(student.post("/problems/double", data=answer))
    assert "Your assignments" in homework
    assert "Next problem" not in homework
    assert "Next problem" in text_of(server.client().post("/problems/double", data=answer))
