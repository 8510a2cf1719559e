"""A small problem to upload, in versions."""

from tests.web.api.samples import PROBLEMS

FIRST = (PROBLEMS / "double.yaml").read_text()
STRICTER = FIRST + "  - name: a large number\n    call: double(100)\n"
ONLY_SMALL = "def double(x):\n    return 2 * x if x < 50 else 0\n"
WITH_FILES = FIRST.replace("2 * x", "factor() * x").replace(
    "solution: |\n", "files: [util.py, data/factor.txt]\nsolution: |\n  from util import factor\n"
)
UTIL = "def factor():\n    return int(open('data/factor.txt').read())\n"


def published(course, text=FIRST, name="double.yaml"):
    """The slug under which the class is given the problem."""
    version = course.upload({name: text})
    assert version["report"]["errors"] == []
    course.publish(version)
    return version["slug"]
