"""Reads one problem file. Every error names the file, the line, the key and the fix."""

import difflib
import io
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

import yaml
from pydantic import ValidationError
from pydantic_core import ErrorDetails

from mlkata.catalog.contents import with_files_beside
from mlkata.catalog.defects import Defect, DefectError
from mlkata.catalog.fields import SLUG_PATTERN, SLUG_RULE, Section, is_slug
from mlkata.catalog.problem import Problem
from mlkata.catalog.yaml_text import Reader, YamlError, compose
from mlkata.limits import MIB, PROBLEM_FILE_BYTES

_KEYS_THAT_WE_SET = {"digests", "public_contents", "all_contents"}
_KEYS_FOR_ANSWERS = {"expected", "expect", "output", "result", "returns"}


def slug_of(path: Path) -> str:
    return re.sub(r"[\s_]+", "-", path.stem.lower())


def load_problem(path: Path) -> Problem:
    return parse_problem(_bytes_of(path), path, partial(with_files_beside, source=path))


def parse_problem(data: bytes, path: Path, complete: Callable[[Problem], Problem]) -> Problem:
    """The problem in a file's bytes. `path` is not opened: it gives the slug, and places defects.

    `complete` adds the problem's own files, and may raise DefectError too.
    """
    root, content = _parse(data, path)
    slug = slug_of(path)
    if not isinstance(content, dict):
        raise _error(path, 1, "expected keys such as `title:`; `mlkata new` writes a model file")
    if not is_slug(slug):
        raise _error(path, 1, f"the file's name is its slug, so use {SLUG_RULE}")
    if content.setdefault("slug", slug) != slug:
        message = f"the file's name makes the slug `{slug}`; remove this key, or rename the file"
        raise DefectError(_placed(Defect(["slug"], message), path, root))
    try:
        if key := min(content.keys() & _KEYS_THAT_WE_SET, default=None):
            raise DefectError.at([key], "unknown key; remove it")
        return complete(Problem.model_validate(content))
    except DefectError as error:
        raise DefectError(*(_placed(each, path, root) for each in error.defects)) from None
    except ValidationError as error:
        defects = (
            Defect(each["loc"], _advice(each), each.get("ctx", {}).get("line", 0))
            for each in _root_causes(error.errors())
        )
        raise DefectError(*(_placed(each, path, root) for each in defects)) from None


def listed_files(path: Path) -> list[Path]:
    """The files that a problem's file lists as its own, whether or not it is sound."""
    try:
        return _listed_files(path, path.stat().st_mtime_ns)
    except (OSError, DefectError):
        return []


@lru_cache(4096)
def _listed_files(path: Path, _changed_at: int) -> list[Path]:
    # Every file is asked at the start, and parsing one takes a hundred times as long as this.
    if path.stat().st_size > PROBLEM_FILE_BYTES or b"files" not in path.read_bytes():
        return []
    content = _parse(_bytes_of(path), path)[1]
    if not isinstance(content, dict) or "solution" not in content:
        return []
    listed = [each for key in ("files", "hidden_files") for each in _items(content.get(key))]
    paths = [path.parent / each.replace("\\", "/") for each in listed if isinstance(each, str)]
    return [each for each in paths if each != path]


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else [value]


def placed(defect: Defect, path: Path) -> Defect:
    """The defect with its file, and the line there that its key stands on."""
    return defect if defect.path else placed_in([defect], _bytes_of(path), path)[0]


def placed_in(defects: Iterable[Defect], data: bytes, path: Path) -> list[Defect]:
    root, _ = _parse(data, path)
    return [_placed(each, path, root) for each in defects]


def _bytes_of(path: Path) -> bytes:
    try:
        if path.stat().st_size > PROBLEM_FILE_BYTES:
            raise _error(path, 1, f"the file passes the limit of {PROBLEM_FILE_BYTES // MIB} MiB")
        return path.read_bytes()
    except OSError as error:
        raise _error(path, 1, f"cannot be read: {error.strerror}") from None


def _parse(data: bytes, path: Path) -> tuple[yaml.Node | None, object]:
    try:
        text = io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()
        root = compose(text)
        return root, root and Reader(text).read(root)
    except UnicodeDecodeError as error:
        line = error.object[: error.start].count(b"\n") + 1
        raise _error(path, line, "this is not UTF-8 text; save the file as UTF-8") from None
    except YamlError as error:
        raise _error(path, error.line, str(error)) from None


def _root_causes(details: list[ErrorDetails]) -> list[ErrorDetails]:
    """A list whose only item is invalid is also reported as too short, which would mislead."""
    parents = {detail["loc"][:end] for detail in details for end in range(len(detail["loc"]))}
    return [d for d in details if not (d["type"] == "too_short" and d["loc"] in parents)]


def _advice(detail: ErrorDetails) -> str:
    match detail["type"]:
        case "missing":
            return "this key is required; add it, with a value"
        case "extra_forbidden":
            return f"unknown key; {_advice_on_key(str(detail['loc'][-1]))}"
        case "string_type" if isinstance(detail["input"], dict | list):
            return "expected text; put single quotes around text that holds `: ` or starts with `[`"
        case "string_too_short":
            return "this is empty; fill it in or remove it"
        case "tuple_type":
            return "expected a list; start each item on its own line with `- `"
        case "model_type" if model := _sections().get(detail["ctx"]["class_name"]):
            keys = ", ".join(f"`{name}:`" for name in list(model.model_fields)[:3])
            return f"expected keys with values here, such as {keys}"
        case "dict_type":
            return "expected `old text: new text` pairs here"
        case "string_pattern_mismatch" if detail["ctx"]["pattern"] == SLUG_PATTERN:
            return f"use {SLUG_RULE}"
        case "string_pattern_mismatch":
            return "give the bare name, with no brackets, dots or spaces"
    message = detail["msg"].removeprefix("Value error, ")
    return message[0].lower() + message[1:]


def _advice_on_key(key: str) -> str:
    known = {name for model in _sections().values() for name in model.model_fields}
    if key in _KEYS_FOR_ANSWERS:
        return "expected values come from the solution, so remove it"
    if key in known:
        return "it belongs in another part of the file, so check its indentation"
    close = difflib.get_close_matches(key.lower(), known, n=1)
    return f"did you mean `{close[0]}`?" if close else "remove it"


def _sections(base: type[Section] = Section) -> dict[str, type[Section]]:
    below = (_sections(model) for model in base.__subclasses__())
    return {base.__name__: base} | {name: model for each in below for name, model in each.items()}


def _placed(defect: Defect, path: Path, root: yaml.Node | None) -> Defect:
    node, line = root, 0
    for part in defect.key:
        if isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            node = node.value[part]
            line = node.start_mark.line
        elif isinstance(node, yaml.MappingNode):
            found = [(name, value) for name, value in node.value if name.value == part]
            if not found:
                break
            line, node = found[0][0].start_mark.line, found[0][1]
    if isinstance(node, yaml.ScalarNode) and node.style == "|":
        line += defect.line_in_key
    return replace(defect, path=path, line=line + 1)


def _error(path: Path, line: int, message: str) -> DefectError:
    return DefectError(Defect((), message, path=path, line=line))
