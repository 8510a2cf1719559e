import os

import pytest

from mlkata.catalog.catalog import Catalog, UnknownProblemError
from mlkata.catalog.defects import DefectError
from mlkata.catalog.markdown import render
from mlkata.catalog.signatures import starter_from
from tests.catalog.samples import changed, write


def slugs(catalog):
    return [problem.slug for problem in catalog.problems()]


def test_problems_are_found_at_any_depth_but_not_in_hidden_places(tmp_path):
    for name in "a.yaml", "week/B_2.YML", ".git/c.yaml", "._a.yaml", "a.yaml.bak":
        write(tmp_path, name=name)
    assert slugs(Catalog([tmp_path])) == ["a", "b-2"]


def test_problems_come_track_by_track_in_their_order(tmp_path):
    for slug, track, order in ("a", "Late", 2), ("b", "Early", 3), ("c", "Early", 1):
        write(tmp_path, changed(track=track, order=order), f"{slug}.yaml")
    assert slugs(Catalog([tmp_path])) == ["c", "b", "a"]


def test_a_broken_file_fails_alone(tmp_path):
    write(tmp_path)
    broken = write(tmp_path, "title: [", "broken.yaml")
    catalog = Catalog([tmp_path])
    assert slugs(catalog) == ["mse"]
    assert [defect.path for defect in catalog.defects()] == [broken]
    with pytest.raises(DefectError):
        catalog.get("broken")


def test_a_later_source_replaces_an_earlier_ones_problem(tmp_path):
    write(tmp_path, name="log-loss.yaml")
    catalog = Catalog(["bundled", tmp_path])
    assert catalog.get("log-loss").title == "Mean squared error"
    assert not catalog.is_bundled("log-loss")


def test_two_files_of_one_source_may_not_share_a_slug(tmp_path):
    write(tmp_path)
    second = write(tmp_path, changed(title="Second"), "mse.yml")
    catalog = Catalog([tmp_path])
    assert [defect.path for defect in catalog.defects()] == [second]
    assert catalog.get("mse").title == "Mean squared error"


def test_reloading_follows_edits_and_deletions(tmp_path):
    path = write(tmp_path)
    catalog = Catalog([tmp_path], reload=True)
    first = catalog.get("mse")
    os.utime(write(tmp_path, changed(title="Edited")), (1, 1))
    assert catalog.get("mse").version != first.version
    path.unlink()
    with pytest.raises(UnknownProblemError):
        catalog.get("mse")


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError, match="absent"):
        Catalog([tmp_path / "absent"])


def test_the_default_starter_shows_public_signatures_and_nothing_else():
    solution = (
        "class Mean:\n  'Adds up.'\n  def __init__(self, start=0): self.total = start\n"
        "  def _secret(self): pass\n  def add(self, x): self.total += x\n"
    )
    assert " ".join(starter_from(solution, ["Mean"]).split()) == (
        "import numpy as np class Mean: def __init__(self, start=0): raise NotImplementedError "
        "def add(self, x): raise NotImplementedError"
    )


@pytest.mark.parametrize(
    ("solution", "imports"),
    [
        (
            "import math\nfrom collections import UserList, deque\nclass f(UserList):\n"
            "  def g(self): pass",
            ["import numpy as np", "from collections import UserList"],
        ),
        (
            "import collections.abc, heapq\ndef f(x: collections.abc.Sized): return heapq",
            ["import numpy as np", "import collections.abc"],
        ),
        (
            "import numpy as np, math as m\nclass f:\n  def g(self, x=m.pi + np.e): pass",
            ["import numpy as np", "import math as m"],
        ),
        (
            "from functools import *\n@cache\ndef f(): pass",
            ["import numpy as np", "from functools import *"],
        ),
        ("from math import *\ndef f(x: int): return exp(x)", ["import numpy as np"]),
        (
            "from __future__ import annotations\nclass f:\n  def g(self) -> f: pass",
            ["from __future__ import annotations", "import numpy as np"],
        ),
    ],
)
def test_the_default_starter_imports_what_its_signatures_need(solution, imports):
    starter = starter_from(solution, ["f"])
    assert starter.split("\n\n")[0].split("\n") == imports
    exec(starter, {})


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("<script>x</script>", "&lt;script&gt;"),
        ("$a_i < b_i$", '<span class="math inline">a_i &lt; b_i</span>'),
        ("[link](javascript:x)", "[link](javascript:x)"),
    ],
)
def test_markdown_keeps_html_as_text_and_maths_whole(markdown, html):
    assert html in render(markdown)
