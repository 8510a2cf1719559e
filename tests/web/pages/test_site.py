"""The pages around the problem: the list, progress, the reference and static files."""

import re

import pytest

from mlkata.catalog.catalog import BUNDLED_FOLDER
from tests.servers import serve
from tests.web.pages.samples import PROBLEM, RIGHT


def listed(learner, **filters):
    tracks = learner.get("/", params=filters).text.partition('id="tracks"')[2]
    return re.findall(r'href="/problems/([^"]+)"', tracks)


def private_link(learner):
    return re.search(r'id="private-link"[^>]*value="([^"]+)"', learner.post("/progress").text)[1]


@pytest.fixture
def graduate(learner):
    learner.post(PROBLEM, data={"code": RIGHT})
    return learner


def test_the_list_is_in_track_order(learner, catalog):
    assert listed(learner) == [problem.slug for problem in catalog.problems()]


@pytest.mark.parametrize(
    ("filters", "found"),
    [
        ({"q": " LOSS deriving "}, True),
        ({"q": "log_loss"}, True),
        ({"q": "log loss <b>"}, False),
        ({"topic": "Logistic regression", "difficulty": "hard", "status": "passed"}, True),
        ({"topic": "Neural networks"}, False),
        ({"difficulty": "easy"}, False),
        ({"status": "new"}, False),
    ],
)
def test_search_and_filters(graduate, filters, found):
    assert ("log-loss" in listed(graduate, **filters)) == found


def test_each_problem_links_to_the_next(learner, catalog):
    first, second, *_ = catalog.problems()
    assert f'onward" href="/problems/{second.slug}"' in learner.get(f"/problems/{first.slug}").text


def test_a_private_link_carries_progress_only_once_accepted(server, graduate):
    link = private_link(graduate)
    with server.client() as other_device:
        assert "Continue on this device?" in other_device.get(link).text
        assert listed(other_device, status="passed") == []
        other_device.post(link)
        assert listed(other_device, status="passed") == ["log-loss"]


@pytest.mark.parametrize(("farewell", "link_status"), [("leave", 200), ("delete", 404)])
def test_leaving_keeps_the_record_and_deleting_does_not(graduate, farewell, link_status):
    link = private_link(graduate)
    graduate.post(f"/progress/{farewell}")
    assert listed(graduate, status="passed") == []
    assert graduate.get(link).status_code == link_status


def test_the_reference_lists_every_route_and_its_links_lead_somewhere(learner):
    page = learner.get("/docs").text
    assert [path for path in learner.get("/openapi.json").json()["paths"] if path not in page] == []
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(re.findall(r'id="([^"]+)"', page))


def test_a_broken_file_shows_its_faults_under_reload(tmp_path):
    source = (BUNDLED_FOLDER / "core" / "log-loss.yaml").read_text(encoding="utf-8")
    (tmp_path / "draft.yaml").write_text(source.replace("difficulty:", "dificulty:"), "utf-8")
    options = "--problems", str(tmp_path / "draft.yaml"), "--reload"
    with serve(tmp_path / "data", *options) as server, server.client() as author:
        for address in ("/", "/problems/draft"):
            assert "draft.yaml:2: dificulty" in author.get(address).text


@pytest.mark.parametrize("encoding", ["br", "gzip"])
def test_static_files_are_compressed_and_kept_for_ever(learner, encoding):
    address = re.search(r'"(/static/[^"]+/katex.js)"', learner.get(PROBLEM).text)[1]
    with learner.stream("GET", address, headers={"Accept-Encoding": encoding}) as response:
        assert response.headers["Content-Encoding"] == encoding
        assert "immutable" in response.headers["Cache-Control"]


def test_a_static_file_is_not_kept_under_another_version(learner):
    assert learner.get("/static/other/css/base.css").headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize("name", ["__init__.py", "css/none.css", "..%2Ftemplates%2Fbase.html"])
def test_only_assets_are_served(learner, name):
    assert learner.get(f"/static/any/{name}").status_code == 404
