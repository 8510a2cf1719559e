import pytest

from mlkata.web.pages.typesetting import maths, phrase, prose, python, sentence


def test_maths_is_mathml_that_keeps_its_source_for_katex():
    html = prose(r"Is $a < \frac{1}{n}$?")
    assert r'data-latex="a &lt; \frac{1}{n}"' in html
    assert "<mo>&lt;</mo><mfrac>" in html


def test_punctuation_is_kept_with_its_formula():
    assert prose("If $x$, stop") == f'<p>If <span class="unbroken">{maths("x")},</span> stop</p>\n'


def test_display_maths_is_set_apart():
    assert '<math display="block">' in prose("$$\nx^2\n$$")


@pytest.mark.parametrize("latex", [r"\frac{", "x^", r"\left(", "{" * 3000])
def test_maths_that_cannot_be_converted_shows_its_source(latex):
    assert maths(latex).endswith(f">{latex}</span>")


@pytest.mark.parametrize(
    "html",
    [
        prose("<b>bold</b>"),
        prose(r"$\text{<b>bold</b>}$"),
        prose('`<span class="math inline"><b></span>`'),
        maths('"><b>'),
        maths(r"\text{&lt;b&gt;}"),
        sentence("`<b>` and <b>"),
        python("<b>"),
        pytest.param(python("<b>" * 10_000), id="long-code"),
    ],
)
def test_markup_stays_text(html):
    assert "<b>" not in html


def test_maths_carries_no_links_or_styles():
    html = maths(r"\href{/elsewhere}{x} \style{color:red}{y}")
    assert "href=" not in html
    assert "style=" not in html


def test_a_sentence_sets_code_and_nothing_else():
    assert sentence("Is `a*b` *big*, $5?") == "Is <code>a*b</code> *big*, $5?"


@pytest.mark.parametrize(
    ("markdown", "html"),
    [("An *idea*", "An <em>idea</em>"), ("One\n\nTwo", "<p>One</p>\n<p>Two</p>\n")],
)
def test_a_phrase_drops_only_a_lone_paragraph(markdown, html):
    assert phrase(markdown) == html
