"""Markdown to HTML. Raw HTML stays text, and maths is left marked for KaTeX."""

from functools import lru_cache

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

_LEXER, _FORMATTER = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)


def highlight_python(code: str) -> str:
    return highlight(code, _LEXER, _FORMATTER)


def _highlight_fence(code: str, language: str, _attributes: str) -> str:
    return highlight_python(code) if language in {"python", "py"} else ""


MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "highlight": _highlight_fence})
    .enable("table")
    .use(dollarmath_plugin, double_inline=True, allow_labels=False)
)


@lru_cache(maxsize=4096)
def render(markdown: str) -> str:
    return str(MARKDOWN.render(markdown))
