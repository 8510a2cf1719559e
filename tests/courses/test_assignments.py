"""Three assignments in the shapes that courses use, each handed in by twenty generated students."""

import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from mlkata.catalog.catalog import Catalog
from tests.classroom.samples import zipped
from tests.courses import students
from tests.courses.students import PROBLEMS
from tests.support import require_package

CLASS_SIZE = 20
X, W, B, DOUT, V = (f"rng.normal(size={it})" for it in [(9, 3), (3, 4), 4, (9, 4), (4, 2)])
POINTS, LABELS, WEIGHTS = "rng.normal(size=(9, 2))", "np.arange(9) % 2", "rng.normal(size=3)"
PROBES = {
    "nets": {
        "affine-forward": f"affine_forward({X}, {W}, {B})",
        "affine-backward": f"affine_backward({DOUT}, {X}, {W})",
        "relu": f"relu_forward({X})",
        "affine-relu": f"affine_relu_forward({X}, {W}, {B})",
        "two-layer-net": f"TwoLayerNet({W}, {V}).scores({X})",
        "nearest-neighbour": f"NearestNeighbour({X}).distances({X})",
    },
    "regression-notebook": {
        "standardise": f"standardise({POINTS})",
        "penalty": f"penalty({WEIGHTS})",
        **{name: f"{name}({POINTS}, {WEIGHTS})" for name in ("logits", "probabilities")},
        **{
            name: f"{name}({POINTS}, {LABELS}, {WEIGHTS})"
            for name in ("cost", "gradient", "step", "brier")
        },
    },
    "rain-lab": {
        name.replace("_", "-"): name for name in ("missing", "by_station", "wettest", "summer")
    },
}


def on_disk(folder, files, problem):
    """The folder as it was on the student's machine, where the course's files lay beside it."""
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text.encode())
    for path in problem.files:
        (folder / path).parent.mkdir(exist_ok=True)
        shutil.copy(PROBLEMS / path, folder / path)
    return str(folder)


def handed_in(rng, name, files):
    """As a folder or a zip, with or without a wrapper folder."""
    wrapper = rng.choice(["", "", "assignment 1/", "Desktop/hw/"])
    files = {wrapper + path: text for path, text in files.items()}
    if rng.random() < 0.3:
        return {f"{name}.zip": zipped(files)}
    return {f"{name}/{path}": text for path, text in files.items()}


def output_of(*command, **options):
    done = subprocess.run([sys.executable, *command], capture_output=True, text=True, **options)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("slug", PROBES)
def test_every_part_gets_the_mark_that_plain_python_gives_it(slug, tmp_path):
    problem = Catalog([PROBLEMS]).get(slug)
    for package in problem.packages:
        require_package(package)
    rng, download = random.Random(slug), {}
    folders = [(on_disk(tmp_path / "key", {"key.py": problem.solution}, problem), "key.py")]
    for number in range(CLASS_SIZE):
        files, entry = getattr(students, slug.replace("-", "_"))(rng)
        folders.append((on_disk(tmp_path / str(number), files, problem), entry))
        download |= handed_in(rng, f"student {number}", files)
    (tmp_path / "class.zip").write_bytes(zipped(download))
    job = {"folders": folders, "probes": PROBES[slug], "packages": problem.packages}
    expected = output_of(Path(__file__).with_name("plain_python.py"), input=json.dumps(job))

    options = f"--problem {slug} --seed 1 --format json".split()
    rows = output_of(
        "-m", "mlkata", "grade", tmp_path / "class.zip", "--problems", PROBLEMS, *options
    )

    assert [row["learner"] for row in rows] == [f"student {n}" for n in range(CLASS_SIZE)]
    worth = {part.id: part.points for part in problem.parts}
    for row, passes in zip(rows, expected, strict=True):
        earned = row["points_by_part"]
        summaries = {part["id"]: part["summary"] for part in row["parts"]}
        got = {part: earned[part] == worth[part] for part in passes}
        assert got == passes, (row["learner"], summaries, row["remarks"])
    for part in PROBES[slug]:
        assert {passes[part] for passes in expected} == {True, False}
