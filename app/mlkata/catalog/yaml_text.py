"""Reads YAML as its author meant it, or says why it cannot be sure.

Scalars stay text and the format gives them their types, so `no` and `1e-15` are safe.
"""

import re
from typing import Any

import yaml

from mlkata.catalog.fields import MARKDOWN_KEYS
from mlkata.limits import MIB, PROBLEM_FILE_BYTES

_DEEPEST_NESTING = 20
_BYTES_FOR_A_NODE = 8
_NOTHING = {"", "~", "null", "Null", "NULL"}
_TEXT_KEYS = MARKDOWN_KEYS | {
    *("title", "topic", "module", "track", "name", "reason", "label", "x_label", "y_label"),
    *("answer", "equals", "spellings", "uses", "indexed"),
}
_LATEX_READ_AS_ESCAPE = re.compile(
    r"""(?<!\\) (?:\\\\)* (?:
        \\[abefrvLNP][a-zA-Z]
        | (?<!\\[nt]) \\t[a-z]
        | (?<!\$\$) \\n(?:abla|e|eg|eq|ewline|i|onumber|orm|ot|otin|u)(?![a-zA-Z])
    )""",
    re.VERBOSE,
)
_HASH_IN_A_SENTENCE = re.compile(r"(?<![.?!]) #")
# The parser notices these only on a later line.
_LEFT_OPEN = re.compile("simple key|scanning a quoted|flow sequence|flow mapping")

_BACKSLASH_ADVICE = (
    "in double quotes YAML reads a backslash as an escape; "
    "put LaTeX in single quotes or in a `|` block"
)
_HASH_ADVICE = (
    "YAML drops ` #` and all that follows; "
    "put single quotes around the text, or two spaces before a comment"
)
_QUOTING_ADVICE = "put single quotes around text that starts with a symbol"
# Each sign is sought in the parser's complaint, and in the line that it complains of.
_ADVICE_BY_SIGN = {
    "\N{NO-BREAK SPACE}": "this line holds a no-break space; retype its spaces",
    "```": "remove the Markdown fence, or indent it if it belongs to a `|` block",
    "escape character": _BACKSLASH_ADVICE,
    "hexdecimal": _BACKSLASH_ADVICE,
    "mapping values": "text that holds `: ` needs single quotes around it, or a `|` block",
    "cannot start any token": f"indent with spaces, not tabs, and {_QUOTING_ADVICE}",
    "tab character": "indent with spaces, not tabs",
    "another document": "a file holds one problem, so remove this `---`",
}


class YamlError(Exception):
    """The text is not YAML, or YAML would not read it as its author meant."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def compose(text: str) -> yaml.Node | None:
    try:
        _screen(text)
        root: yaml.Node | None = yaml.compose(text, Loader=yaml.CSafeLoader)
    except yaml.reader.ReaderError as error:
        line = text.encode()[: error.position].count(b"\n") + 1
        message = "there is a control character here; remove it, and save the file as UTF-8"
        raise YamlError(line, message) from None
    except yaml.MarkedYAMLError as error:
        mark = error.context_mark if _LEFT_OPEN.search(str(error.context)) else error.problem_mark
        line = mark.line if mark else 0
        signs = "".join([str(error.problem), *text.split("\n")[line : line + 1]])
        advice = next(
            (advice for sign, advice in _ADVICE_BY_SIGN.items() if sign in signs),
            f"check the indentation, brackets and quotes, and {_QUOTING_ADVICE}",
        )
        raise YamlError(line + 1, f"{error.problem}; {advice}") from None
    return root


def _screen(text: str) -> None:
    """Composing would drop a tag without a word, and overflow the C stack on deep nesting."""
    depth = 0
    for event in yaml.parse(text, Loader=yaml.CSafeLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > _DEEPEST_NESTING:
            raise _error(event, f"this nests more than {_DEEPEST_NESTING} deep; close the brackets")
        if getattr(event, "tag", None) not in {None, "tag:yaml.org,2002:str"}:
            raise _error(event, f"`!` starts a YAML tag; {_QUOTING_ADVICE}")


class Reader:
    """Turns the nodes composed from `text` into dicts, lists and strings."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._bytes_left = PROBLEM_FILE_BYTES

    def read(self, node: yaml.Node, key: str = "", depth: int = 0) -> object:
        """`key` is the one that the node, or the list that it is in, belongs to."""
        self._bytes_left -= _BYTES_FOR_A_NODE + len(node.value)
        if self._bytes_left < 0 or depth > _DEEPEST_NESTING:
            limit = f"{PROBLEM_FILE_BYTES // MIB} MiB"
            raise _error(
                node, f"with its aliases written out, the file passes the limit of {limit}"
            )
        if isinstance(node, yaml.SequenceNode):
            return [self.read(item, key, depth + 1) for item in node.value]
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, key, depth + 1)
        if key in _TEXT_KEYS:
            self._refuse_misreading(node)
        return node.value

    def _mapping(self, node: yaml.MappingNode, key: str, depth: int) -> dict[str, object]:
        content: dict[str, object] = {}
        seen = set()
        for name_node, value in node.value:
            name = str(self.read(name_node, "", depth))
            if name in seen:
                raise _error(name_node, f"`{name}` is given twice; keep one")
            seen.add(name)
            if name == "<<" and _holds_pairs(value):
                content = _merged(self.read(value, key, depth)) | content
            elif key == "replace":  # Its keys are code, and nothing after one means "delete it".
                content[name] = self.read(value, "", depth)
            elif name == "<<":
                raise _error(
                    name_node, "`<<` takes an alias of `key: value` pairs, such as `*name`"
                )
            elif _is_plain(value) and value.value in _NOTHING:
                content.pop(name, None)  # The key takes its default, even over a merged value.
            else:
                content[name] = self.read(value, name, depth)
        return content

    def _refuse_misreading(self, node: yaml.Node) -> None:
        start, end = node.start_mark.index, node.end_mark.index
        if _is_plain(node) and _HASH_IN_A_SENTENCE.match(self._text, end):
            raise YamlError(node.end_mark.line + 1, _HASH_ADVICE)
        is_quoted = getattr(node, "style", None) == '"'
        if is_quoted and _LATEX_READ_AS_ESCAPE.search(self._text, start, end):
            raise _error(node, _BACKSLASH_ADVICE)


def _holds_pairs(node: yaml.Node) -> bool:
    items = node.value if isinstance(node, yaml.SequenceNode) else [node]
    return all(isinstance(item, yaml.MappingNode) for item in items)


def _merged(value: Any) -> dict[str, object]:
    merged: dict[str, object] = {}
    for each in value if isinstance(value, list) else [value]:
        merged = each | merged
    return merged


def _is_plain(node: yaml.Node) -> bool:
    return isinstance(node, yaml.ScalarNode) and not node.style


def _error(place: yaml.Node | yaml.Event, message: str) -> YamlError:
    assert place.start_mark
    return YamlError(place.start_mark.line + 1, message)
