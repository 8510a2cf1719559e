"""Things worth telling a learner that do not change the verdict."""

import ast
import re
from collections.abc import Sequence

from mlkata.code import UNNAMED
from mlkata.grading.learner_process import LearnerProcess
from mlkata.grading.reporting import code_error
from mlkata.grading.syntax import Source, last_name
from mlkata.grading.verdict import CodeError, RunResult, Verdict
from mlkata_sandbox.names import bound_names
from mlkata_sandbox.protocol import CallResult

_MOST_SKIPS_LISTED = 3
_NOT_NEEDED = "that your answer does not need"
_COUNTING = {"range", "arange", "trange", "count", "ndindex"}
_PARTS_OF_A_MODEL = {"parameters", "named_parameters", "children", "modules"}
_WRITTEN_OUT = (ast.List, ast.Tuple, ast.Constant)
_SET_AT_THE_MARGIN = re.compile(r"^(?:for +)?(\w+)(?= *[-+*/]?=| +in\b|[,:])", re.MULTILINE)
_REMARKS_ON_WARNINGS = {
    "overflow": "NumPy warned of an overflow. Your values came out right, because the `inf` "
    "vanished later on. Can you arrange the formula so that nothing overflows?",
    "divide by zero": "NumPy warned of a division by zero or a logarithm of 0. Your values came "
    "out right, but code that never forms that value is easier to trust.",
    "invalid value": "NumPy warned of an invalid value. Your results came out right, but a `nan` "
    "appeared along the way.",
}


def on_loading(process: LearnerProcess, source: Source, error: CodeError | None) -> list[str]:
    """What was not run. A homework's many lines that do not matter get one sentence in all."""
    remarks, unneeded = [], []
    for skipped in process.loaded.skipped:
        cause = code_error(skipped, source)
        if error and error.message == cause.message:
            continue
        if skipped.is_needed or source.path == UNNAMED:
            remarks.append(f"We skipped {cause.location or 'code'}: {cause.type}: {cause.message}")
        else:
            unneeded.append(cause)
    remarks = list(dict.fromkeys(remarks))[:_MOST_SKIPS_LISTED]
    if unneeded:
        remarks.append(
            f"We skipped code that does not run here and {_NOT_NEEDED}, "
            f"such as {unneeded[0].location or 'a cell'} ({unneeded[0].type})."
        )
    if (overrun := process.overrun) and not process.loaded.failure:
        where = f" at {source.locate(overrun.line, overrun.file)}" if overrun.line else ""
        what = {"timeout": "took too long", "memory": "ran out of memory", "error": "ended Python"}
        remarks.append(
            f"Running all of your code {what[overrun.kind]}{where}, "
            f"so we left out the statements {_NOT_NEEDED}."
        )
    return remarks


def of_all_parts(results: Sequence[Verdict | RunResult]) -> list[str]:
    """The parts' remarks, each once, since every part loads the whole file.

    A part knows only what it needs itself. So code is called unneeded only if each failing part
    says so too: that code may be the reason why it failed.
    """
    failing = [result for result in results if result.status != "passed"]
    return [
        remark
        for remark in dict.fromkeys(it for result in results for it in result.remarks)
        if _NOT_NEEDED not in remark or all(remark in result.remarks for result in failing)
    ]


def on_style(source: Source, solution: Source, examples: Sequence[CallResult]) -> list[str]:
    """What would make a passing answer better."""
    warned = " ".join(warning for result in examples for warning in result.warnings)
    remarks = [remark for sign, remark in _REMARKS_ON_WARNINGS.items() if sign in warned][:1]
    if changed := [name for result in examples for name in result.changed]:
        remarks.append(
            f"Your function changes its argument `{changed[0]}`. That is allowed here, "
            "but a caller would not expect it."
        )
    if not solution.loops() and (loops := list(filter(_visits_data, source.loops()))):
        remarks.append(
            f"The loop on {source.place(loops[0])} works. "
            "Operations on whole arrays could do the same job, "
            "and are much faster on large inputs."
        )
    return remarks


def _visits_data(loop: ast.AST) -> bool:
    """Whether a loop takes the data piece by piece, and does not just repeat a step.

    The steps of gradient descent each need the one before, so no array operation replaces them.
    A loop that only counts is over the data if its counter picks entries out of something that
    the loop is not itself building, as it might a history of losses.
    """
    nodes = list(ast.walk(loop))
    if isinstance(loop, ast.While):
        counters = [node.target for node in nodes if isinstance(node, ast.AugAssign)]
    else:
        headers = getattr(loop, "generators", [loop])
        if any(_yields_data(header.iter) for header in headers):
            return True
        counters = [each.target for each in headers if not isinstance(each.iter, _WRITTEN_OUT)]
    lookups = [node for node in nodes if isinstance(node, ast.Subscript)]
    built = [node.value for node in lookups if isinstance(node.ctx, ast.Store)]
    built += [n.value for n in nodes if isinstance(n, ast.Attribute) and n.attr == "append"]
    counted, written = _names_in(counters), _names_in(built)
    return any(
        _names_in([node.slice]) & counted and not _names_in([node.value]) & written
        for node in lookups
    )


def _yields_data(iterable: ast.AST) -> bool:
    """False for a count, a model's parts and a list that is written out, as `(Q, K, V)` is."""
    if isinstance(iterable, _WRITTEN_OUT):
        return False
    if isinstance(iterable, ast.Call) and last_name(iterable.func) == "zip":
        return all(map(_yields_data, iterable.args))
    calls = (node for node in ast.walk(iterable) if isinstance(node, ast.Call))
    return not any(last_name(call.func) in _COUNTING | _PARTS_OF_A_MODEL for call in calls)


def _names_in(trees: Sequence[ast.AST]) -> set[str]:
    return {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}


def on_reassignment(source: Source) -> list[str]:
    """Says so if a global that a function reads is set again further down, as by a later cell."""
    set_at_top = _SET_AT_THE_MARGIN.findall(source.text)
    if len(set_at_top) == len(set(set_at_top)):  # Parsing would add a fifth to a wrong verdict.
        return []
    functions = [node for node in source.nodes if isinstance(node, ast.FunctionDef)]
    seen: set[str] = set()
    for statement in source.tree.body:
        names = bound_names(statement)
        if isinstance(statement, ast.Assign | ast.AugAssign | ast.For):
            earlier = [each for each in functions if each.lineno < statement.lineno]
            for name in sorted(names & seen):
                if any(_reads_global(function, name) for function in earlier):
                    return [
                        f"`{name}` is set again on {source.locate(statement.lineno)}. The tests "
                        "run after the whole file, so your function sees that later value."
                    ]
        seen |= names
    return []


def _reads_global(function: ast.FunctionDef, name: str) -> bool:
    mentions = [node for node in ast.walk(function) if getattr(node, "id", None) == name]
    is_parameter = any(getattr(node, "arg", None) == name for node in ast.walk(function.args))
    is_local = is_parameter or any(name in bound_names(each) for each in function.body)
    return bool(mentions) and not is_local
