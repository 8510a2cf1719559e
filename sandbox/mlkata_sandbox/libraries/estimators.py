"""scikit-learn."""

import sys
from collections.abc import Callable
from copy import deepcopy
from functools import cache
from importlib import import_module
from typing import Any

import numpy as np

from mlkata_sandbox.libraries.library import LibrarySetup
from mlkata_sandbox.libraries.plotting import Undrawn


class ScikitLearn(LibrarySetup):
    """How a warm parent gets scikit-learn ready."""

    package, title = "sklearn", "scikit-learn"
    built_on = ("scipy",)
    # Importing one of these in the child would take much of a submission's time limit.
    preloaded = """sklearn.cluster sklearn.compose sklearn.datasets sklearn.decomposition
        sklearn.discriminant_analysis sklearn.dummy sklearn.ensemble sklearn.feature_extraction.text
        sklearn.feature_selection sklearn.impute sklearn.linear_model sklearn.metrics
        sklearn.mixture sklearn.model_selection sklearn.naive_bayes sklearn.neighbors
        sklearn.neural_network sklearn.pipeline sklearn.preprocessing sklearn.svm sklearn.tree"""
    preloaded_without_files = """sklearn.covariance sklearn.gaussian_process
        sklearn.kernel_ridge sklearn.manifold sklearn.multiclass
        sklearn.multioutput sklearn.utils._pprint"""

    def prepare(self) -> None:
        # `n_jobs=-1` gives the same results one after another, which needs no thread or process.
        import_module("joblib").parallel_config(backend="sequential")
        # The first fit reads /proc, to find the BLAS libraries and to count the cores.
        repr(sys.modules["sklearn.cluster"].KMeans(2, n_init=1).fit(np.eye(4)))
        if pd := sys.modules.get("pandas"):  # The first table brings in the code that reads them.
            scaler = sys.modules["sklearn.preprocessing"].StandardScaler()
            scaler.set_output(transform="pandas").fit_transform(pd.DataFrame({"a": [0, 1]}))
            sys.modules["sklearn.model_selection"].train_test_split(pd.Series([0, 1]))
        _keep_toy_data_in_memory()
        _draw_nothing()


def _draw_nothing() -> None:
    """Replaces the code that draws, which measures a real figure. Displays still compute."""
    vars(sys.modules["sklearn.tree"])["plot_tree"] = Undrawn()
    for module in "calibration", "inspection", "metrics", "model_selection":
        for name, display in vars(import_module(f"sklearn.{module}")).items():
            if name.endswith("Display"):
                display.plot = lambda self, *_, **__: self
                display.__getattr__ = _part_of_figure


def _part_of_figure(_display: object, name: str) -> Undrawn:
    """Stands for what a display's `plot` would have set, such as `ax_` and `figure_`."""
    if name.startswith("_") or not name.endswith("_"):
        raise AttributeError(name)
    return Undrawn()


def _keep_toy_data_in_memory() -> None:
    """So that `load_iris` and its like work where no file can be opened."""
    readers = vars(sys.modules["sklearn.datasets._base"])
    for name in "load_csv_data", "load_gzip_compressed_csv_data", "load_descr":
        readers[name] = _remembering(readers[name])
    for name in "iris", "wine", "breast_cancer", "diabetes", "digits":
        readers[f"load_{name}"]()


def _remembering(read: Callable[..., Any]) -> Callable[..., Any]:
    remembered = cache(read)
    return lambda *arguments, **options: deepcopy(remembered(*arguments, **options))
