"""The rules that a problem may set. They teach; they are not security guards."""

import ast
from collections.abc import Sequence

from mlkata.grading.diagnosis.vocabulary import Finding
from mlkata.grading.forbidden import suspected_uses
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.suite.suite import Suite
from mlkata.grading.syntax import Source, last_name
from mlkata.grading.watching import confirmed_use
from mlkata_sandbox.protocol import CallResult

_LOOPS_IN_DISGUISE = ("vectorize", "frompyfunc", "apply_along_axis", "map", "starmap", "filter")
_LINES_OF_LEEWAY = 5  # A branch may be taken at one size only.


def broken_rules(
    suite: Suite,
    source: Source,
    seed: int,
    growth_calls: Sequence[CallResult],
    results: Sequence[CallResult],
) -> list[Finding]:
    """`growth_calls` holds a small call and a larger one, with the lines that each ran."""
    problem, broken = suite.problem, []
    if results:  # Padding must not hide a broken rule.
        source = source.in_full()
    if growth_calls and not (
        _is_vectorised(source, growth_calls) or _only_prints_in_loops(suite, source)
    ):
        broken.append(Finding("not-vectorised"))
    if "keep-inputs" in problem.rules and any(result.changed for result in results):
        broken.append(Finding("mutates-input"))
    uses = suspected_uses(source, problem.forbid, problem.packages)
    if use := confirmed_use(suite, source, seed, uses):
        details = {"name": use.name, "where": source.place(use.node)}
        broken.append(Finding("forbidden-function", details=details))
    return broken


def _only_prints_in_loops(suite: Suite, source: Source) -> bool:
    """Whether the code is vectorised, and gives the same results, once its printing is cut out."""
    tree = source.tree_to_edit() if any(source.calls("print")) else None
    if not tree:
        return False
    text = ast.unparse(_Silenced().visit(tree))
    quiet = Source(source.code.with_text(source.path, text), source.functions)
    with LearnerProcess(suite.sandbox, suite.problem, quiet.code) as process:
        on_examples = process.call(suite.examples().packed)
        on_growth = process.call(suite.growth_calls())
    still_works = set(suite.judge(suite.examples().cases, on_examples)) <= {"passed"}
    return still_works and bool(on_growth) and _is_vectorised(quiet, on_growth)


class _Silenced(ast.NodeTransformer):
    """Takes out each call of `print`, and each loop that did nothing else."""

    def visit(self, node: ast.AST) -> ast.AST:
        match self.generic_visit(node):
            case ast.Expr(ast.Call(ast.Name("print"))):
                return ast.Pass()
            case ast.For(body=body, orelse=[]) if all(isinstance(it, ast.Pass) for it in body):
                return ast.Pass()
        return node


def _is_vectorised(source: Source, growth_calls: Sequence[CallResult]) -> bool:
    if growth_calls[-1].lines_run - growth_calls[0].lines_run > _LINES_OF_LEEWAY:
        return False
    if not any(map(source.mentions, _LOOPS_IN_DISGUISE)):
        return True
    decorators = [each for node in source.nodes for each in getattr(node, "decorator_list", ())]
    if any(last_name(node) == "vectorize" for each in decorators for node in ast.walk(each)):
        return False
    few = _names_of_few_items(source)
    return all(
        len(call.args) == 2
        and (isinstance(call.args[1], ast.Tuple | ast.List) or last_name(call.args[1]) in few)
        for call in source.calls(*_LOOPS_IN_DISGUISE)
    )


def _names_of_few_items(source: Source) -> set[str]:
    """Mapping over a shape, or over the arguments, does not grow with the data."""
    names = {"shape"}
    for node in source.nodes:
        match node:
            case ast.Assign([ast.Name(name)], ast.Tuple() | ast.List()):
                names.add(name)
            case ast.arguments(vararg=ast.arg(name)):
                names.add(name)
    return names
