"""a zip of students' folders, each with 20 files, for a notebook of eight parts."""

import json
import subprocess
import tempfile
import zipfile
from pathlib import Path

from benchmarks.classroom import notebook
from benchmarks.harness import CATALOG, COURSE_PROBLEMS, distinct, report, report_speed, seconds
from benchmarks.otter import otter_seconds
from tests.servers import MLKATA

STUDENTS, OTTER_STUDENTS = 300, 5
SLUG = "regression-notebook"


def homework(number: int) -> tuple[str, bool]:
    """Every fifth student has one part wrong."""
    is_right, solution = number % 5 != 0, CATALOG.get(SLUG).solution
    return notebook(
        distinct(solution if is_right else solution.replace("** 2) / 2", "** 2)"))
    ), is_right


def folder_of(number: int) -> dict[str, str]:
    files = {f"data/batch{batch}.csv": "x,y\n1,2\n" * 200 for batch in range(8)}
    files |= {f"notes/week{week}.md": "Some notes.\n" * 50 for week in range(5)}
    files |= {f"scratch/try{each}.py": f"print({number}, {each})\n" for each in range(5)}
    files["course_utils.py"] = (COURSE_PROBLEMS / "course_utils.py").read_text()
    return files | {"regression.ipynb": homework(number)[0]}


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder, notebooks = Path(name), {}
        with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as zipped:
            for number in range(STUDENTS):
                for path, text in folder_of(number).items():
                    zipped.writestr(f"student{number:03}/{path}", text)
        options = ["--problems", COURSE_PROBLEMS, "--problem", SLUG, "--format", "json"]
        command = [*MLKATA, "grade", folder / "class.zip", *options]
        with (folder / "report.json").open("w") as output:
            elapsed = seconds(lambda: subprocess.run(command, stdout=output))
        rows = json.loads((folder / "report.json").read_text())
        assert [row["passed"] for row in rows] == [bool(each % 5) for each in range(STUDENTS)]

        for number in range(OTTER_STUDENTS):
            path = folder / f"{number}.ipynb"
            content, notebooks[path] = homework(number)
            path.write_text(content)
        otter = otter_seconds(
            folder / "otter", SLUG, notebooks, COURSE_PROBLEMS / "course_utils.py"
        )
    report("otter-grader's grade_submission, per student", f"{otter * 1000:.0f} ms")
    report_speed(f"mlkata grade, per student of {STUDENTS}", elapsed / STUDENTS, otter)
