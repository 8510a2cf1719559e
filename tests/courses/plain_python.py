"""Marks students' folders with nothing but Python: the answer to compare mlkata's with.

Standard input holds the job as JSON. Each folder is run in a child process, as the working
directory and on the path, and a part passes if its probe gives what it gives for the solution.
"""

import io
import json
import multiprocessing
import os
import sys
from contextlib import redirect_stdout, suppress
from pathlib import Path

import numpy as np


def cells_of(path):
    """A notebook's cells, or a script whole. Lines for IPython or the shell do not matter here."""
    text = path.read_text(encoding="utf-8-sig")
    if path.suffix == ".py":
        return [text]
    cells = [cell["source"] for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
    return ["".join(line for line in cell if line[0] not in "%!") for cell in cells]


def probed(folder, entry, probes):
    os.chdir(folder)
    sys.path.insert(0, folder)
    names, results = {"__name__": "__main__"}, {}
    with redirect_stdout(io.StringIO()):
        for cell in cells_of(Path(entry)):
            with suppress(Exception):  # As in Jupyter, where the next cell is run all the same.
                exec(cell, names)
        for part, probe in probes.items():
            with suppress(Exception):
                results[part] = eval(probe, names | {"np": np, "rng": np.random.default_rng(0)})
    return results


def is_same(got, expected):
    if isinstance(expected, tuple):
        return isinstance(got, tuple) and all(map(is_same, got, expected))
    if hasattr(expected, "equals"):
        return expected.round(9).equals(got.round(9) if hasattr(got, "equals") else got)
    if got is None or got is ... or isinstance(expected, str):
        return isinstance(got, str) and got == expected
    return np.shape(got) == np.shape(expected) and bool(np.allclose(got, expected))


if __name__ == "__main__":
    job = json.load(sys.stdin)
    for package in job["packages"]:
        __import__(package)
    runs = [(folder, entry, job["probes"]) for folder, entry in job["folders"]]
    with multiprocessing.get_context("fork").Pool(1, maxtasksperchild=1) as pool:
        expected, *students = pool.starmap(probed, runs, chunksize=1)
    assert expected.keys() == job["probes"].keys()
    marks = [{part: is_same(it.get(part), expected[part]) for part in expected} for it in students]
    json.dump(marks, sys.stdout)
