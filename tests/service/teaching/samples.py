"""A class with an assignment, made through the API."""

import csv
import io

from tests.servers import eventually

FUTURE, PAST = "2999-01-01T12:00", "2001-01-01T12:00"
ROSTER = "Name,ID,Email\nStudent One,1,one@example.org\nStudent Two,2,two@example.org\n"


def ok(response):
    assert response.is_success, response.text
    return response.json() if response.content else None


def plan(**changes):
    return {"title": "Week 1", "problems": {"mse": 10}, "due": FUTURE, "zone": "UTC"} | changes


class Course:
    def __init__(self, server, instructor, name="Class A"):
        self.server, self.instructor = server, instructor
        self.id = ok(instructor.post("/api/v1/classes", json={"name": name}))["id"]
        self.address = f"/api/v1/classes/{self.id}"

    def enrol(self, roster=ROSTER):
        return ok(self.instructor.post(f"{self.address}/roster", content=roster))["invitations"]

    def student(self, name="Student One"):
        """The client of a new student on the roster. Its `id` is theirs."""
        [invitation] = self.enrol(name)
        client = self.server.client()
        ok(client.post("/api/v1/me/session", json={"token": invitation["token"]}))
        client.id = invitation["student"]["id"]
        return client

    def staff(self, role):
        """The client of a new instructor or assistant. Its `id` is theirs."""
        invited = {"name": f"An {role}", "role": role}
        invitation = ok(self.instructor.post(f"{self.address}/staff", json=invited))
        client = self.server.client()
        ok(client.post("/api/v1/me/session", json={"token": invitation["token"]}))
        client.id = invitation["staff"]["id"]
        return client

    def join_token(self):
        return ok(self.instructor.post(f"{self.address}/join-link"))["join_token"]

    def assign(self, **changes):
        board = ok(self.instructor.post(f"{self.address}/assignments", json=plan(**changes)))
        self.assignment_id = board["assignment"]["id"]
        self.assignment = f"/api/v1/assignments/{self.assignment_id}"
        return board

    def upload(self, files):
        """Uploads a problem's files, by their names, and gives the version once it is checked."""
        sent = [("file", each) for each in files.items()]
        version = ok(self.instructor.post(f"{self.address}/problems", files=sent))
        return self.settled(version)["version"]

    def settled(self, version):
        """The version's page, once its check and the preview of a regrade have ended."""

        def ended():
            detail = ok(self.instructor.get(f"/api/v1/versions/{version['id']}"))
            is_running = detail["regrade"] and detail["regrade"]["is_running"]
            return detail["version"]["status"] != "checking" and not is_running and detail

        return eventually(ended)

    def publish(self, version, **body):
        return ok(self.instructor.post(f"/api/v1/versions/{version['id']}/publish", json=body))

    def board(self):
        return ok(self.instructor.get(self.assignment))

    def mark(self):
        return self.board()["rows"][0]["marks"][0]

    def regrade(self):
        queued = ok(self.instructor.post(f"{self.assignment}/regrade"))["queued"]
        eventually(lambda: not self.board()["pending"])
        return queued

    def gradebook(self):
        content = self.instructor.get(f"{self.address}/gradebook").content
        return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))

    def delete(self):
        self.instructor.delete(self.address)
