"""A student's files are kept whole, for staff to read and for a regrade."""

from tests.service.teaching.test_assignments import edited

FILES = {
    "hw/main.py": "from lib import FACTOR\ndef double(x):\n    return FACTOR * x\n",
    "hw/lib/__init__.py": "FACTOR = 3\n",
}


def test_a_regrade_runs_every_file_and_staff_see_each(course, problems):
    student = course.student()
    course.assign(problems={"double": 5})
    sent = student.post("/api/v1/problems/double/submissions", json={"files": FILES}).json()
    assert sent["status"] == "failed"
    with edited(problems / "double.yaml", "2 * x", "3 * x"):
        assert course.regrade() == 1
    assert course.mark()["score"] == 1
    page = course.instructor.get(f"/teach/submissions/{sent['id']}").text
    assert all(f"<code>{path}</code>" in page for path in FILES)
