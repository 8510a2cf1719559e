"""Wrote `database.sql` and `replies.json`, by using version 0.1.0 as a small course would.

It is kept to show what the fixture holds. It runs only where that version is installed, since
the fixture must stay as the old program wrote it.
"""

import json
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

HERE = Path(__file__).parent
RIGHT = "def mse(y, p):\n    return ((y - p) ** 2).mean()\n"
WRONG = "def mse(y, p):\n    return abs(y - p).mean()\n"
DOUBLE = "def double(x):\n    return x + x\n"
CELLS = ["%matplotlib inline\nimport numpy as np", RIGHT]
NOTEBOOK = {
    "nbformat": 4,
    "cells": [{"cell_type": "code", "source": cell, "outputs": []} for cell in CELLS],
}
ROSTER = "Name,ID,Email\nStudent Óne,1,one@example.org\nStudent Two,2,two@example.org\n"


def record(data_dir):
    mlkata = [sys.executable, "-c", "from app.cli.main import main; main()"]

    def keys(*arguments):
        command = [*mlkata, "keys", *arguments, "--data-dir", data_dir]
        return subprocess.check_output(command, text=True).strip()

    secrets = {"key": keys("create", "lecturer"), "revoked_key": keys("create", "former")}
    keys("revoke", "former")
    options = ["--port", "0", "--data-dir", data_dir, "--problems", HERE / "problems"]
    server = subprocess.Popen([*mlkata, "serve", *options], stdout=subprocess.PIPE, text=True)
    try:
        url = next(found[1] for line in server.stdout if (found := re.search(r"at (\S+)/", line)))
        return secrets | run_course(url, secrets["key"])
    finally:
        server.kill()
        server.wait()


def run_course(url, key):
    names = ("key", "session", "one", "two", "joiner", "anonymous")
    clients = {name: httpx.Client(base_url=f"{url}/api/v1", timeout=60) for name in names}
    clients["key"].headers["Authorization"] = f"Bearer {key}"
    clients["session"].post(f"{url}/teach/sign-in", data={"key": key})

    def send(who, address, method="POST", **parts):
        reply = clients[who].request(method, address, **parts).raise_for_status()
        return reply.json() if reply.content else None

    def submit(who, slug, code):
        send(who, f"/problems/{slug}/submissions", json={"code": code})

    def assign(class_id, title, problems, due):
        plan = {"title": title, "problems": problems, "due": due, "zone": "Europe/London"}
        return send("key", f"/classes/{class_id}/assignments", json=plan)["assignment"]["id"]

    first, second = (send("key", "/classes", json={"name": f"Class {it}"})["id"] for it in "AB")
    one, two = send("key", f"/classes/{first}/roster", content=ROSTER)["invitations"]
    [also] = send("key", f"/classes/{second}/roster", content="One,one@example.org")["invitations"]
    join_token = send("key", f"/classes/{first}/join-link")["join_token"]
    send("one", "/me/session", json={"token": one["token"]})
    send("two", "/me/session", json={"token": two["token"]})
    send("joiner", "/me/classes", json={"token": join_token, "name": "Student Three"})
    week = assign(first, "Week 1", {"mse": 10}, "2999-01-01T12:00")
    exam = assign(first, "Midterm", {"exam": 46}, "2001-01-01T12:00")
    other = assign(second, "Week 1", {"mse": 5}, "2999-01-01T12:00")
    extension = f"/assignments/{exam}/extensions/{two['student']['id']}"
    send("key", extension, "PUT", json={"due": "2998-01-01T12:00"})
    for who in ("one", "two", "joiner", "anonymous"):
        submit(who, "mse", WRONG)
        send(who, "/problems/mse/hints")
    for who in ("one", "anonymous"):
        send(who, "/problems/mse/steps/mean/hints")
        send(who, "/problems/mse/steps/mean", json={"answer": "sum((y_i - p_i)^2) / n"})
        submit(who, "mse", RIGHT)
        submit(who, "double", DOUBLE)
    for who in ("one", "two"):
        submit(who, "exam", RIGHT)
    send("key", f"/assignments/{exam}/regrade")
    files = {"file": ("studentfour_104_9001_hw.ipynb", json.dumps(NOTEBOOK))}
    upload = send("key", "/batches?problem=mse", files=files)["id"]
    while (
        send("key", f"/batches/{upload}", "GET")["status"] != "done"
        or (send("key", f"/assignments/{exam}", "GET")["pending"])
    ):
        time.sleep(0.1)

    own = ["/progress", "/problems/mse/progress", "/submissions", "/me/classes"]
    read = dict.fromkeys(("one", "two", "joiner", "anonymous"), own)
    read["key"] = [
        *(f"/classes/{it}" for it in (first, second)),
        *(f"/assignments/{it}" for it in (week, exam, other)),
        f"/students/{two['student']['id']}",
        f"/batches/{upload}",
    ]
    found = {
        "classes": [first, second],
        "assignments": {"week": week, "exam": exam, "other": other},
        "students": {"one": one["student"], "two": two["student"], "one again": also["student"]},
        "join_token": join_token,
        "upload": upload,
        "links": {"one": one["token"], "two": two["token"]}
        | {"anonymous": send("anonymous", "/me/link")["token"]},
        "cookies": {who: dict(client.cookies) for who, client in clients.items()},
        "gradebook": clients["key"].get(f"/classes/{first}/gradebook").text,
        "replies": {who: {it: send(who, it, "GET") for it in read[who]} for who in read},
    }
    # The server is killed while this is being graded.
    slow = f"import time\ntime.sleep(0.2)\n{DOUBLE}"
    entries = [{"problem": "double", "learner": f"Batch {n}", "code": slow} for n in range(4)]
    return found | {"pending": send("key", "/batches", json={"submissions": entries})["id"]}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        found = record(folder)
        database = sqlite3.connect(Path(folder, "mlkata.sqlite3"))
        # The one change by hand: the session would have ended after 14 days.
        database.execute("UPDATE sessions SET expires_at = '2999-01-01 00:00:00.000000'")
        (HERE / "database.sql").write_text("\n".join(database.iterdump()) + "\n")
        (HERE / "replies.json").write_text(json.dumps(found, ensure_ascii=False) + "\n")
