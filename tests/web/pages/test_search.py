"""Finding a problem on the home page."""

import re

import pytest

from mlkata.web.pages.search import ranked
from tests.web.pages.test_site import listed


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("entropy", "entropy"),
        ("regularization", "l2-regularisation"),
        ("optimizer", "adam"),
        ("nearest neighbors", "k-nearest-neighbours"),
        ("knn", "k-nearest-neighbours"),
        ("logloss", "log-loss"),
        ("log_loss", "log-loss"),
        ("kmeans", "k-means"),
        ("K-Means", "k-means"),
        ("softmax", "softmax"),
        ("standardize", "standardisation"),
        ("batch normalization", "batch-norm"),
        ("batchnorm", "batch-norm"),
        ("naïve bayes", "naive-bayes"),
        ("newtons method", "newton-logistic-regression"),
        ("principal components", "pca"),
        ("quantization", "int8-quantisation"),
        ("probabilities", "bernoulli-pmf"),
        ("mse", "mean-squared-error"),
    ],
)
def test_the_best_match_comes_first(catalog, query, first):
    assert ranked(catalog.problems(), query)[0].slug == first


def test_a_title_is_found_at_every_keystroke(catalog):
    for problem in catalog.problems():
        for length in range(1, len(problem.title) + 1):
            assert ranked([problem], problem.title[:length]), problem.title[:length]


def test_the_page_lists_titles_before_topics_and_tracks(learner):
    found = listed(learner, q="entropy")
    assert found[0] == "entropy"
    assert found.index("cross-entropy") < found.index("bernoulli-pmf")


def test_the_list_is_filtered_by_library(learner, catalog):
    problems = catalog.problems()
    with_scipy = [problem.slug for problem in problems if "scipy" in problem.packages]
    assert listed(learner, library="scipy") == with_scipy != []
    assert listed(learner, library="numpy") == [it.slug for it in problems if not it.packages]


def test_a_newcomer_finds_open_the_track_that_start_leads_to_and_that_of_the_log_loss(learner):
    page = learner.get("/").text
    first, featured = re.findall(r"<details[^>]* open>.*?</details>", page, re.DOTALL)
    assert re.search(r'(href="[^"]+")>Start ', page)[1] in first
    assert 'href="/problems/log-loss"' in featured
