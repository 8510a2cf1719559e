"""The authors' page takes an instructor from a folder of homework to marks."""

import csv
import os
import re
import subprocess
import sys
from pathlib import Path

from tests.classroom.samples import zipped
from tests.courses.students import notebook
from tests.support import ROOT

PAGE = (ROOT / "docs" / "authors.md").read_text(encoding="utf-8")
SECTION = PAGE.split("## From existing homework to marks")[1].split("\n## ")[0]
Z_SCORES = "def z_scores(x):\n    return (x - x.mean()) / x.std()\n"
SCORES = "from stats_utils import *\nscores = load_scores()\n"
DOWNLOAD = {
    "studentone_11_901_hw3.ipynb": notebook(
        [SCORES, "from mine import *\n", "best = max(z_scores(scores))\n"]
    ),
    "studentone_11_902_mine.py": Z_SCORES,
    "studenttwo_12_903_hw3.ipynb": notebook([SCORES, Z_SCORES, "best = max(scores)\n"]),
}


def block(language):
    return re.search(rf"```{language}\n(.*?)```", SECTION, re.DOTALL)[1]


def test_the_steps_give_the_marks_that_the_page_shows(tmp_path):
    (tmp_path / "hw3/data").mkdir(parents=True)
    (tmp_path / "hw3/data/scores.csv").write_text("score\n52\n71\n64\n93\n")
    (tmp_path / "hw3/stats_utils.py").write_text(block("python"))
    (tmp_path / "hw3/hw3.yaml").write_text(block("yaml"))
    (tmp_path / "submissions.zip").write_bytes(zipped(DOWNLOAD))
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    variables = os.environ | {"PATH": path, "MLKATA_DATA_DIR": "data"}

    done = subprocess.run(
        ["sh", "-c", block("sh")], cwd=tmp_path, env=variables, capture_output=True, text=True
    )

    assert "1 of 1 passed" in done.stdout and "warning" not in done.stdout
    lines = [line for line in SECTION.splitlines() if line.startswith("|")]
    titles, _, *shown = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    rows = csv.DictReader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert [[row[title] for title in titles] for row in rows] == shown
    assert len(list((tmp_path / "pages").iterdir())) == len(shown)
