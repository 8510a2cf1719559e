"""a zip of distinct notebooks, a fifth of them wrong, graded with feedback."""

import json
import os
import subprocess
import tempfile
import time
import zipfile
from pathlib import Path

from benchmarks.harness import RIGHT, WRONG, distinct, report, report_speed, running_server
from benchmarks.otter import otter_seconds
from tests.servers import MLKATA

FILES, OTTER_FILES = 1000, 5


def notebook(code: str) -> str:
    cell = {
        "cell_type": "code",
        "source": code,
        "metadata": {},
        "outputs": [],
        "execution_count": 1,
    }
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]})


def homework(number: int) -> tuple[str, bool]:
    is_right = number % 5 != 0
    return notebook(distinct(RIGHT if is_right else WRONG)), is_right


def archive(path: Path, files: int) -> Path:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as zipped:
        for number in range(files):
            zipped.writestr(f"student{number}/homework.ipynb", homework(number)[0])
    return path


def check(verdicts: list[dict], files: int) -> None:
    assert sum(verdict["passed"] for verdict in verdicts) == files * 4 // 5
    assert sum(bool(verdict["diagnoses"]) for verdict in verdicts) == files // 5


def by_command(folder: Path, files: int) -> tuple[float, float]:
    """Seconds from start to exit, and the peak resident megabytes."""
    options = ["--problem", "log-loss", "--format", "json", "--seed", "1"]
    command = [*MLKATA, "grade", archive(folder / "class.zip", files), *options]
    with (folder / "report.json").open("w+") as output:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdout=output)
        peak = 0
        while not os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT):
            status = Path(f"/proc/{process.pid}/status").read_text().partition("VmHWM:")[2]
            peak = int(status.split()[0]) if status else peak
            time.sleep(0.02)
        elapsed = time.perf_counter() - started
        process.wait()
        output.seek(0)
        check(json.load(output), files)
    return elapsed, peak * 1024 / 1e6


def by_api(folder: Path) -> float:
    content = archive(folder / "class.zip", FILES).read_bytes()
    with running_server() as server:
        client = server.client(server.create_key(), headers={"Content-Type": "application/zip"})
        started = time.perf_counter()
        path = f"/api/v1/batches/{client.post('/api/v1/batches', content=content).json()['id']}"
        while (batch := client.get(path).json())["status"] != "done":
            time.sleep(0.25)
        check(batch["results"], FILES)
        return time.perf_counter() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, notebooks = Path(name), {}
        for number in range(OTTER_FILES):
            path = folder / f"{number}.ipynb"
            content, notebooks[path] = homework(number)
            path.write_text(content)
        otter = otter_seconds(folder / "otter", "log-loss", notebooks)
        (elapsed, memory), api = by_command(folder, FILES), by_api(folder)
        elapsed_on_many, memory_on_many = by_command(folder, 10 * FILES)
    report("otter-grader's grade_submission, per file", f"{otter * 1000:.0f} ms")
    report_speed(f"mlkata grade, per file of {FILES:,}", elapsed / FILES, otter)
    report_speed(f"the batch API, per file of {FILES:,}", api / FILES, otter)
    growth = f"{elapsed_on_many / elapsed:.1f} times as long"
    report(f"mlkata grade on {10 * FILES:,} files", f"{elapsed_on_many:.1f} s", growth)
    report("its peak memory", f"{memory_on_many:.0f} MB", f"{memory:.0f} MB for {FILES:,}")
