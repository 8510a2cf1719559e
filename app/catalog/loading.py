"""Reads one problem file. Every error names the file, the line, the key and the fix."""

import difflib
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from app.catalog.fields import SLUG_PATTERN, Part
from app.catalog.problem import Problem

KeyPath = Sequence[str | int]

_LATEX_READ_AS_ESCAPE = re.compile(
    r"(?<!\\)(?:\\\\)*\\(?:[abefrvLNP][a-zA-Z]|t(?:au|an|ext|frac|heta|i|o\b|op)|n(?:abla|eq?\b|u\b))"
)
_BACKSLASH_ADVICE = (
    "in double quotes YAML reads a backslash as an escape; "
    "put LaTeX in single quotes or in a `|` block"
)
_YAML_ADVICE = {
    "escape": _BACKSLASH_ADVICE,
    "hexdecimal": _BACKSLASH_ADVICE,
    "mapping values": "text that holds `: ` needs single quotes around it, or a `|` block",
    "cannot start any token": "indent with spaces, not tabs, and quote text that starts with ` @ %",
    "tab character": "indent with spaces, not tabs",
}


@dataclass(frozen=True)
class Fault:
    """Something wrong at one place in a problem file."""

    path: Path
    line: int
    key: str
    message: str

    def __str__(self) -> str:
        return ": ".join(filter(None, [f"{self.path}:{self.line}", self.key, self.message]))


class ProblemFileError(Exception):
    def __init__(self, *faults: Fault) -> None:
        super().__init__("\n".join(map(str, faults)))
        self.faults = faults


def slug_of(path: Path) -> str:
    return re.sub(r"[\s_]+", "-", path.stem.lower())


def load_problem(path: Path) -> Problem:
    text, root = _compose(path)
    if not isinstance(root, yaml.MappingNode):
        raise _error(path, 1, "expected keys such as `title:`; `mlkata new` writes a model file")
    if not re.match(SLUG_PATTERN, slug_of(path)):
        raise _error(path, 1, "name the file with ASCII letters, digits and hyphens only")
    try:
        content = _plain(root, path, text)
    except RecursionError:
        raise _error(path, 1, "the file nests too deeply, or an alias refers to itself") from None
    assert isinstance(content, dict)
    try:
        return Problem.model_validate({**content, "slug": slug_of(path)})
    except ValidationError as error:
        details = _root_causes(error.errors())
        faults = (_fault(path, root, detail["loc"], _advice(detail)) for detail in details)
        raise ProblemFileError(*faults) from None


def fault_at(path: Path, key: KeyPath, message: str, within: int = 0) -> Fault:
    """A fault at a key such as `("tests", 2, "generate")`, or on a line `within` its `|` block."""
    return _fault(path, _compose(path)[1], key, message, within)


def _compose(path: Path) -> tuple[str, yaml.Node | None]:
    try:
        text = path.read_text(encoding="utf-8-sig")
        return text, yaml.compose(text, Loader=yaml.CSafeLoader)
    except OSError as error:
        raise _error(path, 1, f"cannot be read: {error.strerror}") from None
    except (UnicodeDecodeError, yaml.reader.ReaderError):
        raise _error(path, 1, "this is not UTF-8 text; save the file as UTF-8") from None
    except yaml.MarkedYAMLError as error:
        advice = next(
            (advice for sign, advice in _YAML_ADVICE.items() if sign in str(error.problem)),
            "check the indentation, and put single quotes around text that starts with a symbol",
        )
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise _error(path, line, f"{error.problem}; {advice}") from None


def _plain(node: yaml.Node, path: Path, text: str) -> object:
    """Scalars stay text and the format gives them their types, so `no` and `1e-15` are safe."""
    if isinstance(node, yaml.SequenceNode):
        return [_plain(item, path, text) for item in node.value]
    if isinstance(node, yaml.ScalarNode):
        if (
            node.style == '"'
            and _LATEX_READ_AS_ESCAPE.search(text, node.start_mark.index, node.end_mark.index)
            and "$" in node.value
        ):
            raise _error(path, node.start_mark.line + 1, _BACKSLASH_ADVICE)
        return node.value
    content = {}
    seen = set()
    for key, value in node.value:
        name = str(_plain(key, path, text))
        if name in seen:
            raise _error(path, key.start_mark.line + 1, f"`{name}` is given twice; keep one")
        seen.add(name)
        if value.value != "" or value.style:  # A key with nothing after it takes its default.
            content[name] = _plain(value, path, text)
    return content


def _root_causes(details: list[ErrorDetails]) -> list[ErrorDetails]:
    """A list whose only item is invalid is also reported as too short, which would mislead."""
    parents = {detail["loc"][:end] for detail in details for end in range(len(detail["loc"]))}
    return [d for d in details if not (d["type"] == "too_short" and d["loc"] in parents)]


def _advice(detail: ErrorDetails) -> str:
    match detail["type"]:
        case "missing":
            return "this key is required; add it"
        case "extra_forbidden":
            close = difflib.get_close_matches(str(detail["loc"][-1]).lower(), _keys(Part), n=1)
            return "unknown key; " + (f"did you mean `{close[0]}`?" if close else "remove it")
        case "string_type" if isinstance(detail["input"], dict | list):
            return "expected text; put single quotes around text that holds `: ` or starts with `[`"
        case "tuple_type":
            return "expected a list; start each item on its own line with `- `"
        case "model_type" | "dict_type":
            return "expected `key: value` pairs here, such as `call: ...`"
        case "string_pattern_mismatch" if detail["ctx"]["pattern"] == SLUG_PATTERN:
            return "use lower-case letters, digits and hyphens"
        case "string_pattern_mismatch":
            return "give the bare name, with no brackets, dots or spaces"
    message = detail["msg"].removeprefix("Value error, ")
    return message[0].lower() + message[1:]


def _keys(model: type[Part]) -> set[str]:
    return set(model.model_fields).union(*map(_keys, model.__subclasses__()))


def _fault(
    path: Path, root: yaml.Node | None, key: KeyPath, message: str, within: int = 0
) -> Fault:
    node, line = root, 0
    for part in key:
        if isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            node = node.value[part]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode):
            found = [(name, value) for name, value in node.value if name.value == part]
            if not found:
                break
            line, node = found[0][0].start_mark.line, found[0][1]
    if isinstance(node, yaml.ScalarNode) and node.style == "|":
        line += within
    name = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in key)
    return Fault(path, line + 1, name.lstrip("."), message)


def _error(path: Path, line: int, message: str) -> ProblemFileError:
    return ProblemFileError(Fault(path, line, "", message))
