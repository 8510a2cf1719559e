"""Generated students' folders for the three assignments. Each function gives one folder.

A folder is a mapping from path to text, with the file that a person would run to try it out.
"""

import json
from pathlib import Path

PROBLEMS = Path(__file__).parent / "problems"
STUBS = ["raise NotImplementedError", "pass"]


def one_of(rng, right, wrong):
    """Mostly one of the right answers."""
    return rng.choice(right if rng.random() < 0.8 else wrong)


def notebook(cells):
    written = []
    for cell in cells:
        written.append({"cell_type": "markdown", "metadata": {}, "source": ["## Next\n"]})
        code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
        written.append(code | {"source": cell.splitlines(keepends=True)})
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": written})


def as_saved(rng, text):
    """As one editor or another saves a script."""
    return rng.choice(
        [text, text, text.replace("\n", "\r\n"), f"\ufeff{text}", text.replace("    ", "\t")]
    )


def nets(rng):
    def body(right, wrong):
        return one_of(rng, right, [*wrong, *STUBS])

    def importing(dots, module, *names):
        """An import in one of the usual styles, and what goes before each name that it brings."""
        return rng.choice(
            [
                (f"from {dots}{module} import *", ""),
                (f"from {dots}{module} import {', '.join(names)}", ""),
                (f"from nets.{module} import *", ""),
                (f"from {dots} import {module}", f"{module}."),
                (f"import nets.{module} as my_{module}", f"my_{module}."),
            ]
        )

    demo = rng.choice(
        ["", "print('loaded', np.ones(2))", "if __name__ == '__main__':\n    input()"]
    )
    sums = "dout.sum(axis=0)"
    layers = f"""\
import numpy as np

def affine_forward(x, w, b):
    {body(["return x @ w + b", "return np.dot(x, w) + b"], ["return x @ w - b"])}

def affine_backward(dout, x, w):
    {body([f"return dout @ w.T, x.T @ dout, {sums}"], [f"return dout @ w.T, x.T @ dout, -{sums}"])}

def relu_forward(x):
    {body(["return np.maximum(0, x)", "return x * (x > 0)"], ["return np.abs(x)"])}

{demo}
"""
    line, at = importing(".", "layers", "affine_forward", "relu_forward")
    affine = f"{at}affine_forward(x, w, b)"
    layer_utils = f"""\
{line}

def affine_relu_forward(x, w, b):
    {body([f"return {at}relu_forward({affine})"], [f"return {affine}"])}
"""
    line, at = importing("..", "layers", "affine_forward")
    other_line, other_at = importing("..", "layer_utils", "affine_relu_forward")
    two_layer = f"""\
from builtins import object
import numpy as np
{line}
{other_line}

class TwoLayerNet(object):
    def __init__(self, w1, w2):
        self.params = dict(w1=w1, w2=w2)

    def scores(self, x):
        hidden = {other_at}affine_relu_forward(x, self.params["w1"], 1.0)
        {body([f"return {at}affine_forward(hidden, self.params['w2'], 0.5)"], ["return hidden"])}
"""
    squares = "squared_distances(x, self.points)"
    nearest = f"""\
import numpy as np
from .metrics import squared_distances

class NearestNeighbour:
    def __init__(self, points):
        self.points = points

    def distances(self, x):
        {body([f"return np.sqrt({squares})", f"return {squares} ** 0.5"], [f"return {squares}"])}
"""
    scripts = {
        "nets/layers.py": layers,
        "nets/layer_utils.py": layer_utils,
        "nets/classifiers/two_layer.py": two_layer,
        "nets/classifiers/nearest.py": nearest,
        "nets/classifiers/metrics.py": (
            "def squared_distances(a, b):\n    return ((a[:, None] - b[None]) ** 2).sum(axis=2)\n"
        ),
    }
    if rng.random() < 0.6:
        scripts["nets/__init__.py"] = ""
        scripts["nets/classifiers/__init__.py"] = rng.choice(["", "from .nearest import *\n"])
    files = {path: as_saved(rng, text) for path, text in scripts.items()}
    files["hw.ipynb"] = notebook(
        [
            "%load_ext autoreload\nimport numpy as np\n",
            "from nets.layers import *\nfrom nets.layer_utils import affine_relu_forward\n",
            "from nets.classifiers.two_layer import TwoLayerNet\n",
            "from nets.classifiers.nearest import NearestNeighbour\n",
            "images = np.load('datasets/images.npy')\n",
        ]
    )
    if rng.random() < 0.3:
        files["nets/.ipynb_checkpoints/layers-checkpoint.py"] = (
            "def relu_forward(x):\n    return x\n"
        )
    return files, "hw.ipynb"


def regression_notebook(rng):
    line, at = rng.choice(
        [
            ("from course_utils import *", ""),
            ("from course_utils import sigmoid, with_bias, STEP", ""),
            ("import course_utils as cu", "cu."),
        ]
    )
    loss = "np.logaddexp(0, logits(x, w)) - y * logits(x, w)"
    pull = f"{at}with_bias(x).T @ (probabilities(x, w) - y)"
    answers = {
        "standardise(x)": ("(x - x.mean(0)) / x.std(0)", "(x - x.mean()) / x.std()"),
        "logits(x, w)": (rng.choice([f"{at}with_bias(x) @ w", "x @ w[1:] + w[0]"]), "x @ w[1:]"),
        "probabilities(x, w)": (f"{at}sigmoid(logits(x, w))", f"{at}sigmoid(-logits(x, w))"),
        "cost(x, y, w)": (f"mean({loss})", f"np.sum({loss})"),
        "gradient(x, y, w)": (f"{pull} / len(y)", pull),
        "step(x, y, w)": (f"w - {at}STEP * gradient(x, y, w)", "w - gradient(x, y, w)"),
        "penalty(w)": ("w[1:] @ w[1:] / 2", "w @ w / 2"),
        "brier(x, y, w)": ("mean((probabilities(x, w) - y) ** 2)", "mean(probabilities(x, w) - y)"),
    }
    files = {}
    mean = "def mean(values):\n    return sum(values) / len(values)\n"
    if rng.random() < 0.5:
        files["mine.py"], mean = as_saved(rng, mean), "from mine import mean\n"
    if rng.random() < 0.5:
        files["course_utils.py"] = (PROBLEMS / "course_utils.py").read_text(encoding="utf-8")
    cells = [f"%matplotlib inline\nimport numpy as np\n{line}\n", "!ls\n", mean]
    for signature, (right, wrong) in answers.items():
        body = one_of(rng, [f"return {right}"], [f"return {wrong}", *STUBS, None])
        if body is None:
            continue
        if rng.random() < 0.2:
            cells.append(f"def {signature}:\n    return {wrong}  # A first try.\n")
        cells.append(f"def {signature}:\n    {body}\n")
        cells += rng.sample(
            [
                "x, y, w = np.eye(2), np.ones(2), np.zeros(3)\n",
                f"print({signature})\n",
                "x = np.loadtxt('C:/Users/me/data.txt')\n",
                "plt.plot([1, 2])\nplt.show()\n",
            ],
            rng.randint(0, 2),
        )
    entry = rng.choice(["hw2.ipynb", "Logistic Regression (1).ipynb"])
    return files | {entry: notebook(cells)}, entry


def rain_lab(rng):
    files = {}
    reading = rng.choice(
        [
            "df = pd.read_csv('data/rain.csv')\n",
            "df = pd.read_csv('./data/rain.csv')\n",
            "from pathlib import Path\ndf = pd.read_csv(Path('data') / 'rain.csv')\n",
            "with open('data/rain.csv') as file:\n    df = pd.read_csv(file)\n",
            "from loading import load\ndf = load()\n",
        ]
    )
    if "loading" in reading:
        files["loading.py"] = (
            "import pandas\n\ndef load():\n    return pandas.read_csv('data/rain.csv')\n"
        )
    if rng.random() < 0.5:
        files["data/rain.csv"] = (PROBLEMS / "data/rain.csv").read_text(encoding="utf-8")
    answers = [
        (
            [
                "missing = df.rain.isna().sum()",
                "missing = 0\nfor it in df.rain:\n    missing += it != it",
            ],
            ["missing = len(df)", "missing = ..."],
        ),
        (
            [
                "by_station = df.groupby('station')['rain'].mean()",
                "kept = df.copy()\nkept.dropna(inplace=True)\n"
                "by_station = kept.groupby('station').rain.mean()",
            ],
            [
                "by_station = df.fillna(0).groupby('station')['rain'].mean()",
                "by_station = df.groupby('station')['rain'].mean()\nby_station.index = list('abc')",
            ],
        ),
        (
            [
                "wettest = df.loc[df.rain.idxmax(), 'station']",
                "wettest = None\nwettest = df.dropna().sort_values('rain').station.iloc[-1]",
            ],
            ["wettest = 'south'", "wettest = df.station.most()"],
        ),
        (
            [
                "summer = df.query('month >= 6').dropna()",
                "summer = df.dropna()\nsummer = summer[summer.month > 5]",
            ],
            ["summer = df[df.month >= 6]", "summer = df[df.month > 6].dropna()", "# Not done."],
        ),
    ]
    cells = ["import pandas as pd\n", reading]
    for right, wrong in answers:
        cells.append(one_of(rng, right, wrong) + "\n")
        cells += rng.sample(
            ["df.head()\n", "print(df.describe())\n", "df.info()\n"], rng.randint(0, 1)
        )
    if rng.random() < 0.25 and not any(".most()" in cell for cell in cells):
        return files | {"lab.py": as_saved(rng, "\n".join(cells))}, "lab.py"
    return files | {"lab.ipynb": notebook(["%matplotlib inline\n", *cells])}, "lab.ipynb"
