"""Text to safe HTML. Maths becomes MathML, which needs no script; KaTeX then refines it."""

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markupsafe import Markup, escape

from mlkata.catalog.markdown import highlight_python, render

# Highlighting more characters than this would keep other requests waiting.
_LONGEST_HIGHLIGHTED = 8_000

_MARKED_MATHS = re.compile(r'<(span|div) class="math \w+">([^<]*)</\1>([.,;:?)]*)')
_ARG = re.compile(r"\\(arg(?:max|min)?)(?![a-zA-Z])")
_BACKTICKED = re.compile(r"`([^`]+)`")
_LONE_PARAGRAPH = re.compile(r"<p>((?:(?!<p>).)*)</p>\s*", re.DOTALL)


@lru_cache(maxsize=4096)
def prose(markdown: str) -> Markup:
    """Markdown with maths. Wide tables scroll on their own, by keyboard too."""
    page = _MARKED_MATHS.sub(_typeset, render(markdown))
    page = page.replace("<table>", '<div class="scrolls" tabindex="0"><table>')
    return Markup(page.replace("</table>", "</table></div>"))


def phrase(markdown: str) -> Markup:
    """Markdown for a heading or a label, where a paragraph would be out of place."""
    lone = _LONE_PARAGRAPH.fullmatch(prose(markdown))
    return Markup(lone[1]) if lone else prose(markdown)


def sentence(text: str) -> Markup:
    """Plain text with code between backticks. It may quote a learner, so it is not Markdown."""
    return Markup(_BACKTICKED.sub(r"<code>\1</code>", html.escape(text)))


def python(code: str) -> Markup:
    """Highlighted code. Very long code is only escaped."""
    if len(code) > _LONGEST_HIGHLIGHTED:
        return escape(code)
    return Markup(highlight_python(code).removesuffix("\n"))


def maths(latex: str, *, display: bool = False) -> Markup:
    return Markup('<span class="math {}" data-latex="{}">{}</span>').format(
        "display" if display else "inline", latex, _mathml(latex, display)
    )


def _typeset(found: re.Match[str]) -> Markup:
    """Punctuation stays on the line of the formula that it follows."""
    tag, latex, punctuation = found.groups()
    formula = maths(html.unescape(latex).strip(), display=tag == "div") + punctuation
    return Markup('<span class="unbroken">{}</span>').format(formula) if punctuation else formula


def _mathml(latex: str, display: bool) -> Markup:
    # The converter knows these only by other names.
    known = _ARG.sub(r"\\operatorname{\1}", latex).replace("{aligned}", "{align*}")
    try:
        root = convert_to_element(known, display="block" if display else "inline")
    except Exception:  # The converter's errors share no base class.
        return escape(latex)
    for element in root.iter():
        element.text = html.unescape(element.text or "")
        for unwanted in ("href", "style", "xmlns"):
            element.attrib.pop(unwanted, None)
    return Markup(tostring(root, encoding="unicode"))
