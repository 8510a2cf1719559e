"""Two small problems, answers to them, and the requests that most tests make."""

import io
import zipfile
from pathlib import Path

from tests.servers import eventually

PROBLEMS = Path(__file__).parent / "problems"
OPTIONS = ("--problems", PROBLEMS, "--rate-limit", 0)
MSE = "/api/v1/problems/mse"

RIGHT = "def mse(y, p):\n    return ((y - p) ** 2).mean()\n"
NOT_SQUARED = "def mse(y, p):\n    return abs(y - p).mean()\n"
DOUBLE = "def double(x):\n    return x + x\n"
ENDLESS = "def double(x):\n    while True:\n        pass\n"


def submit(client, code=RIGHT, slug="mse", **fields):
    response = client.post(f"/api/v1/problems/{slug}/submissions", json={"code": code, **fields})
    assert response.status_code == 201, response.text
    return response.json()


def start_batch(client, entries):
    response = client.post("/api/v1/batches", json={"submissions": entries})
    assert response.status_code == 202, response.text
    return response.json()["id"]


def batch_state(client, batch_id):
    return client.get(f"/api/v1/batches/{batch_id}", params={"limit": 0}).json()


def finished(client, batch_id):
    eventually(lambda: batch_state(client, batch_id)["status"] == "done")
    return client.get(f"/api/v1/batches/{batch_id}").json()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return content.getvalue()


def refusal(response):
    """The status and the message, once the response is known to be problem details."""
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == response.status_code
    return response.status_code, response.json()["detail"]
