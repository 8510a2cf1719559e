"""A submission's page leads back to the list that it was opened from."""

import re

from tests.servers import eventually, serve
from tests.web.pages.samples import RIGHT


def opened_from(instructor, address):
    found = eventually(lambda: re.search(r"/teach/submissions/\w+", instructor.get(address).text))
    return instructor.get(found[0]).text


def test_a_submission_links_to_its_upload_or_its_assignment(tmp_path):
    with serve(tmp_path) as server:
        instructor, student = server.client(server.create_key()), server.client()
        files = {"file": ("one.py", RIGHT)}
        upload = instructor.post("/teach/uploads", files=files).headers["Location"]
        assert f'href="{upload}"' in opened_from(instructor, upload)

        course = instructor.post("/api/v1/classes", json={"name": "A class"}).json()["id"]
        instructor.post(f"/teach/classes/{course}/join-link", data={"is_open": "true"})
        join = re.search(r"/join/[\w-]+", instructor.get(f"/teach/classes/{course}").text)[0]
        student.post(join, data={"name": "Student One"})
        plan = {"title": "Week 1", "due": "2999-01-01T12:00", "zone": "UTC", "problem": "log-loss"}
        saved = instructor.post(
            f"/teach/classes/{course}/assign", data=plan | {"points-log-loss": 5}
        )
        student.post("/problems/log-loss", data={"code": RIGHT})
        dashboard = saved.headers["Location"]
        mark = re.search(rf"{dashboard}/marks/\w+/log-loss", instructor.get(dashboard).text)[0]
        assert f'href="{dashboard}"' in opened_from(instructor, mark)
