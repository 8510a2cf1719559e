from operator import attrgetter

import pytest

from mlkata.catalog.defects import Defect, DefectError
from mlkata.catalog.loading import load_problem, placed
from tests.catalog.samples import HINT, MEANT, SMALLEST, edited, write

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1},' * 9}]\n" for n in range(1, 15))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("mse.yaml", b"\xef\xbb\xbf" + SMALLEST.replace("\n", "\r\n").encode()),
        ("mse.yaml", SMALLEST.replace("\n", "\r")),
        ("mse.yaml", f"---\n# A comment\n\n{SMALLEST}\n\n...\n"),
        ("mse.yaml", edited("title: Mean squared error", "title:\tMean squared error \t")),
        ("mse.yaml", SMALLEST.rstrip()),
        ("mse.yml", SMALLEST),
        ("MSE.YAML", SMALLEST),
    ],
    ids=["Windows", "CR", "markers", "tabs", "no last newline", "yml", "upper case"],
)
def test_a_file_saved_another_way_is_the_same_problem(tmp_path, name, content):
    clean = load_problem(write(tmp_path / "clean"))
    assert load_problem(write(tmp_path, content, name)) == clean


@pytest.mark.parametrize(("text", "attribute", "value"), MEANT.values(), ids=MEANT)
def test_a_value_means_what_its_author_meant(tmp_path, text, attribute, value):
    assert attrgetter(attribute)(load_problem(write(tmp_path, text))) == value


def test_own_keys_win_over_merged_ones_in_any_order(tmp_path):
    tests = """tests:
  - &first {name: first, call: 'mse(1, 2)', weight: 3, raises: TypeError}
  - name: second
    <<: *first
    raises:
"""
    second = load_problem(write(tmp_path, edited("tests:\n", tests))).tests[1]
    assert (second.name, second.weight, second.raises) == ("second", 3, None)


REFUSED = {
    "empty": ("", 1, "mlkata new"),
    "UTF-16": (SMALLEST.encode("utf-16"), 1, "save the file as UTF-8"),
    "Latin-1": ((SMALLEST + "topic: Régression").encode("latin-1"), 19, "save the file as UTF-8"),
    "NUL": (SMALLEST + "topic: a\0b", 19, "control character"),
    "tab indent": (edited("  - What", "\t- What"), 18, "not tabs"),
    "no-break space": (edited("function: ", "function:\xa0"), 3, "no-break space"),
    "open quote": (edited("Mean squared", "'Mean squared"), 1, "quotes"),
    "open bracket": (edited("function: mse", "function: [mse"), 3, "quotes"),
    "fence": (f"```yaml\n{SMALLEST}```", 1, "Markdown fence"),
    "two documents": (f"{SMALLEST}---\n{SMALLEST}", 19, "one problem"),
    "unknown escape": (edited(HINT, r'"$\sum x$"'), 18, "single quotes"),
    "escape in maths": (edited(HINT, r'"$\frac{a}{b}$"'), 18, "single quotes"),
    "escape with no dollars": (edited(HINT, r'"Use \theta"'), 18, "single quotes"),
    "newline escape": (edited(HINT, r'"$a \ne b$"'), 18, "single quotes"),
    "escape after Unicode": ("# " + "θ" * 99 + "\n" + edited(HINT, r'"\beta"'), 19, "backslash"),
    "hash": (edited(HINT, "Divide by the # of samples."), 18, "YAML drops ` #`"),
    "numbered title": (edited("error", "error #2"), 1, "YAML drops ` #`"),
    "colon in a value": (edited("Mean squared", "Week 1: squared"), 1, "single quotes"),
    "colon in an item": (edited(HINT, "Think: what is one term?"), 18, "single quotes"),
    "Markdown emphasis": (edited(HINT, "*Square* it."), 18, "single quotes"),
    "tag": (edited(HINT, "!important Square it."), 18, "tag"),
    "Python tag": (edited(HINT, "!!python/name:os.getcwd ''"), 18, "tag"),
    "repeated key": (SMALLEST + "title: Again", 19, "given twice"),
    "typo": (edited("hints", "hnits"), 17, "did you mean `hints`?"),
    "capital": (edited("hints", "Hints"), 17, "did you mean `hints`?"),
    "misplaced key": (SMALLEST + "sizes: [1]", 19, "indentation"),
    "expected value": (edited("tests:", "    expected: 0.25\ntests:"), 10, "from the solution"),
    "another slug": (SMALLEST + "slug: other", 19, "makes the slug `mse`"),
    "null for a required key": (edited("Mean squared error", "null"), 1, "required"),
    "blank text": (edited(HINT, "' '"), 18, "empty"),
    "bare tolerance": (SMALLEST + "tolerance: 1e-3", 19, "`relative:`, `absolute:`"),
    "endless tolerance": (SMALLEST + "tolerance: {absolute: inf}", 19, "finite"),
    "syntax error": (edited("** 2))", "** ))"), 7, "does not parse"),
    "deep Python": (SMALLEST + f"setup: x = {'-' * 50_000}1", 19, "nests too deeply"),
    "other function": (edited("function: mse", "function: rmse"), 4, "define `rmse`"),
    "merge of text": (SMALLEST + "<<: text", 19, "alias"),
    "alias bomb": (BOMB, 1, "limit of 1 MiB"),
    "alias loop": ("hints: &loop [*loop]", 1, "aliases"),
    "deep nesting": ("hints: " + "[" * 200_000, 1, "nest"),
    "huge": (SMALLEST + "#" * 2**20, 1, "limit of 1 MiB"),
}


@pytest.mark.parametrize(("content", "line", "cause"), REFUSED.values(), ids=REFUSED)
def test_a_refusal_names_the_file_the_line_and_the_cause(tmp_path, content, line, cause):
    path = write(tmp_path, content)
    with pytest.raises(DefectError) as refusal:
        load_problem(path)
    (defect,) = refusal.value.defects
    assert str(defect).startswith(f"{path}:{line}: ")
    assert cause in defect.message


@pytest.mark.parametrize("name", ["régression.yaml", "mse (1).yaml", "a" * 81 + ".yaml"])
def test_a_name_that_makes_no_slug_is_refused(tmp_path, name):
    with pytest.raises(DefectError, match="the file's name is its slug"):
        load_problem(write(tmp_path, name=name))


@pytest.mark.parametrize(
    ("key", "within", "place"),
    [
        (["tests", 1, "generate"], 0, (14, "tests[1].generate")),
        (["tests", 1, "generate"], 2, (16, "tests[1].generate")),
        (["statement"], 1, (2, "statement")),
        (["starter"], 0, (1, "starter")),
    ],
)
def test_a_defect_is_placed_at_its_key(tmp_path, key, within, place):
    defect = placed(Defect(key, "message", within), write(tmp_path))
    assert (defect.line, defect.key_text) == place
