"""How an upload is read, before any of its code runs."""

import io
from contextlib import closing

import pytest

from mlkata.limits import TooLargeError
from mlkata.service.errors import InvalidError
from mlkata.service.publishing.uploads import Upload
from mlkata.store.database import open_database
from tests.service.publishing.samples import FIRST, UTIL, WITH_FILES
from tests.web.api.samples import zipped

FILES = {"util.py": UTIL, "data/factor.txt": "2"}
ALL = {"double.yaml": WITH_FILES} | FILES


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    def read(files):
        data = {name: it if isinstance(it, bytes) else it.encode() for name, it in files.items()}
        sent = [(name, io.BytesIO(it)) for name, it in data.items()]
        return Upload(database, "0" * 32, sent).version("An instructor")

    with closing(open_database(tmp_path_factory.mktemp("data"))) as database:
        yield read


@pytest.mark.parametrize(
    "files",
    [
        {"double.yaml": WITH_FILES, "util.py": UTIL, "factor.txt": "2"},
        {"all.zip": zipped(ALL)},
        {"ALL.ZIP": zipped({f"week 1/{name}": it for name, it in ALL.items()})},
        {"all.zip": zipped(ALL | {"__MACOSX/._double.yaml": "x", "settings.yaml": "a: 1"})},
        {"double.yaml": WITH_FILES, "files.zip": zipped(FILES)},
        {"Double.YML": "\ufeff" + WITH_FILES.replace("\n", "\r\n")} | FILES,
    ],
)
def test_files_are_found_however_they_are_sent(read, files):
    version = read(files)
    assert (version.slug, version.report.errors) == ("double--00000000", [])
    assert version.digests.keys() == {version.file_name, *FILES}


@pytest.mark.parametrize(
    ("more", "words"),
    [
        ("files: [../outside.txt]", "double.yaml:15: files[0]: give a path inside"),
        ("files: [/outside.txt]", "give a path inside"),
        ("files: [pyproject.toml]", "the upload has no such file"),
        ("files: [a/../double.yaml]", "the problem's own file"),
        ("files: [a.txt]\nhidden_files: [./a.txt]", "listed twice"),
        ("slug: log-loss", "the file's name makes the slug"),
        ("topic: !!python/name:os.getcwd ''", "starts a YAML tag"),
        ("hints: " + "[" * 50, "nests more than"),
        (f"accept:\n  - replace:\n      x: [{', '.join('x' * 501)}]", "up to 500 programs"),
        ("accept:\n  - replace:\n      x: " + "2" * 999 + "\n      2: " + "x" * 99, "too long"),
        (
            "parts:\n  - {id: one, function: double, limits: {memory_mib: 4096}}",
            "parts[0].limits.memory_mib: this is 4096, and the class may use 1024",
        ),
    ],
    ids=lambda text: text[:24],
)
def test_a_defect_is_reported_at_its_line(read, more, words):
    version = read({"double.yaml": f"{FIRST}{more}\n", "a.txt": "a"})
    assert version.status == "failed"
    assert words in version.report.errors[0]


def test_a_hidden_file_never_stands_in_for_a_public_one_of_the_same_name(read):
    text = FIRST + "files: [y.txt]\nhidden_files: [secret/y.txt]\n"
    [error] = read({"all.zip": zipped({"double.yaml": text, "secret/y.txt": "1"})}).report.errors
    assert "files[0]: the upload has no such file" in error


@pytest.mark.parametrize(
    ("files", "error", "words"),
    [
        ({}, InvalidError, "Attach"),
        ({"double.py": "pass"}, InvalidError, "Attach"),
        ({"all.zip": "not a zip"}, InvalidError, "not a zip"),
        ({"all.zip": zipped(FILES)}, InvalidError, "no .yaml"),
        ({"one.yaml": FIRST, "two.yaml": FIRST}, InvalidError, "one problem at a time"),
        ({"double--11111111.yaml": FIRST}, InvalidError, "single hyphens"),
        ({"double.yaml": FIRST + "#" * 2**18}, TooLargeError, "256 KiB"),
    ],
)
def test_what_is_not_one_problem_is_refused(read, files, error, words):
    with pytest.raises(error, match=words):
        read(files)
