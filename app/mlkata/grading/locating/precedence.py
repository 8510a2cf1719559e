"""How tightly Python's expressions bind, so that an edit has the brackets it needs and no more."""

import ast

LOOSEST, COMPARISON, SUM, UNARY, ATOM = 0, 5, 10, 12, 15

_OPERATORS: dict[type[ast.AST], int] = {
    ast.Or: 2,
    ast.And: 3,
    ast.Not: 4,
    ast.BitOr: 6,
    ast.BitXor: 7,
    ast.BitAnd: 8,
    **dict.fromkeys([ast.LShift, ast.RShift], 9),
    **dict.fromkeys([ast.Add, ast.Sub], SUM),
    **dict.fromkeys([ast.Mult, ast.MatMult, ast.Div, ast.FloorDiv, ast.Mod], 11),
    **dict.fromkeys([ast.USub, ast.UAdd, ast.Invert], UNARY),
    ast.Pow: 13,
}


def binding(node: ast.AST) -> int:
    match node:
        case ast.BinOp(op=op) | ast.UnaryOp(op=op) | ast.BoolOp(op=op):
            return _OPERATORS[type(op)]
        case ast.Compare():
            return COMPARISON
        case ast.IfExp() | ast.Lambda() | ast.NamedExpr():
            return 1
    return ATOM


def needed_by(parent: ast.AST, child: ast.AST) -> int:
    """How tightly something must bind to stand in the child's place without brackets."""
    match parent:
        case ast.BinOp(left, ast.Pow()):
            return binding(parent) + 1 if child is left else UNARY
        case ast.BinOp(left):
            return binding(parent) if child is left else binding(parent) + 1
        case ast.UnaryOp() | ast.BoolOp():
            return binding(parent)
        case ast.Compare() | ast.IfExp():
            return binding(parent) + 1
        case ast.Attribute(owner) | ast.Subscript(owner) | ast.Call(owner) | ast.Starred(owner):
            return ATOM if child is owner else LOOSEST
    return LOOSEST
