"""All the maths in the bundled problems can be typeset, with scripts and without."""

import html
import re

from mlkata.derivation.checking import preview
from mlkata.web.pages.assets import asset_url
from mlkata.web.pages.typesetting import maths, prose

KATEX_ERRORS = """async ([address, formulas]) => {
  const { default: katex } = await import(address);
  return formulas.flatMap(([place, latex, displayMode]) => {
    try {
      katex.render(latex, document.createElement("span"), { displayMode, strict: false });
      return [];
    } catch (error) {
      return [`${place}: ${error.message}`];
    }
  });
}"""


def markdown_in(problem):
    yield from [problem.statement, problem.explanation, *problem.hints, problem.in_libraries]
    yield from (text for each in problem.follow_ups for text in (each.question, each.answer))
    yield from (example.note for example in problem.examples)
    for step in problem.steps:
        yield from [step.title, step.prompt, *step.hints]
    for mistake in [*problem.mistakes, *(m for step in problem.steps for m in step.mistakes)]:
        yield from [mistake.message, *mistake.hints]
    if plot := problem.plot:
        yield from [plot.title, plot.x_label, plot.y_label, plot.caption]
        yield from (series.label for series in plot.series)


def formulas_in(problem):
    rendered = "".join(prose(text) for text in markdown_in(problem) if text)
    for kind, latex in re.findall(r'class="math (\w+)" data-latex="([^"]*)"', rendered):
        yield problem.slug, html.unescape(latex), kind == "display"
    for symbol in [*problem.symbols, *(each for step in problem.steps for each in step.symbols)]:
        yield problem.slug, symbol.name, False
    for step in problem.steps:
        for answer in [step.answer, *(mistake.answer for mistake in step.mistakes)]:
            yield problem.slug, preview(problem, step, answer).latex, True


def all_formulas(catalog):
    formulas = [formula for problem in catalog.problems() for formula in formulas_in(problem)]
    assert len(formulas) > 50
    return formulas


def test_katex_typesets_every_formula(page, catalog):
    page.goto("/progress")
    formulas = [*all_formulas(catalog), ("an arrow needs a style", r"\vec{x}", False)]
    assert page.evaluate(KATEX_ERRORS, [asset_url("vendor/katex.js"), formulas]) == []


def test_every_formula_becomes_mathml_with_no_command_left_over(catalog):
    def is_converted(latex):
        mathml = maths(latex).partition("<math")[2]
        return mathml and "\\" not in mathml

    assert [(slug, tex) for slug, tex, _ in all_formulas(catalog) if not is_converted(tex)] == []
