"""Which top-level statements, in which files, the required names depend on.

The child uses this to leave out slow demos, and the server to read only the code that is graded.
Nothing is run, so it goes by names. Each global name of each file is a *key*, and a name that is
imported from another of the program's files leads to that file's key too. Starting from the
required names, a statement is chosen when it may affect a wanted key, and the keys that it reads
are then wanted in turn. A statement that runs at once wants only what comes before it, while a
function may be called at any time.

"May affect" has three strengths, each of which includes the one before:

    TABLE = {}                  DIRECT    binds or plainly changes a key
    TABLE["eps"] = 1e-9         DIRECT
    configure()                 SET_UP    uses a function that does so
    fill(TABLE)                 POSSIBLE  lets other code get at a key's value
    np.seterr(all="ignore")     POSSIBLE  changes something that names do not show
    np.save("x", TABLE)         POSSIBLE  writes a file, and a wanted statement reads one
    print(graded(big_array))    none: a demo

What a later statement replaces is still chosen, since that statement may fail. Once the code has
been loaded and the failures are known, `Dependencies.in_force` leaves those drafts out.

The work is linear in the code's length, but for following imports, which has a budget.
"""

import ast
import builtins
import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from math import inf

from mlkata_sandbox.names import (
    Chain,
    Import,
    Uses,
    chain_of,
    is_definition,
    is_main_block,
    reads_at_once,
    uses_of,
)
from mlkata_sandbox.program import Modules, Program

Key = tuple[str, str]

_RANDOMNESS: Key = ("", "the state of the random generators")
_DRAWS = re.compile(r"rand|shuffle|sample|seed")
_FILES = "what is on the disk"
_READS_FILES = re.compile(r"read|load|open|genfromtxt|exists|is_?(file|dir)|listdir|walk|.?glob")
_WRITES_FILES = re.compile(
    r"save(?!fig)|dump$|write|open|to_(csv|json|pickle)|mkdir|makedirs|touch|copy(file|tree|2)"
    r"|move|chdir|run_line_magic"
)
_SETTINGS = re.compile(r"set|use_|chdir|filterwarnings|simplefilter|.*seed$")
_REFLECTION = {"exec", "eval", "globals", "vars", "locals", "setattr", "getcontext"}
_CONSTANT_PARTS = (ast.Constant, ast.BinOp, ast.UnaryOp, ast.operator, ast.unaryop)
_MOST_IMPORTS_FOLLOWED = 100_000
_MOST_ROUNDS_OF_DRAFTS = 4


class Reach(IntEnum):
    """How widely statements are taken to matter. Each level includes the ones below it."""

    DIRECT = 1
    SET_UP = 2
    POSSIBLE = 3


@dataclass(eq=False)
class _Statement:
    node: ast.stmt
    path: str
    position: int
    uses: Uses
    is_definition: bool
    reads: set[Key] = field(default_factory=set)
    changes: set[Key] = field(default_factory=set)
    """For a definition, what it changes when it is used."""
    may_change: set[Key] = field(default_factory=set)
    """What only the name of a function that it calls suggests."""
    has_unseen_effect: bool = False
    lapsed: set[str] = field(default_factory=set)
    """The names that it binds to no lasting effect."""

    @property
    def binds(self) -> list[Key]:
        return [(self.path, name) for name in self.uses.binds - self.lapsed]


class Dependencies:
    """Reads the files that hold the required names, and those that they import."""

    def __init__(
        self,
        program: Program,
        names: Sequence[str],
        parse: Callable[[str], Sequence[ast.stmt]],
        replaced_at: Mapping[Key, int] | None = None,
    ) -> None:
        """`parse` gives the statements of the file at a path.

        Bindings of a key are ignored before the position that `replaced_at` gives for it.
        """
        self._program, self._names, self._parse = program, names, parse
        self._replaced_at = replaced_at or {}
        self._modules = Modules(program)
        self._statements: list[_Statement] = []
        self._imports: dict[str, dict[str, list[Import]]] = {}
        self._stars: dict[str, list[tuple[int, Import]]] = defaultdict(list)
        """Each file's star imports, with their positions."""
        self._imports_followed = 0
        self._chosen: dict[Reach, dict[ast.stmt, str]] = {}
        self._required = [
            key
            for name in names
            for key in self._keys(program.homes.get(name, program.main), (name,))
        ]
        for statement in self._statements:  # The list grows as imports are followed.
            self._resolve(statement)

    def needed(self, reach: Reach) -> dict[ast.stmt, str]:
        """The statements, each with its file's path, in order within each file."""
        if reach not in self._chosen:
            chosen = set(self._statements)
            if self._imports_followed <= _MOST_IMPORTS_FOLLOWED:
                direct = {} if reach is Reach.DIRECT else self.needed(Reach.DIRECT)
                search = _Search(self._statements, reach, direct, bool(self._program.variables))
                always = [(path, name) for path in self._imports for name in ("*", "annotations")]
                chosen = search.starting_from([*self._required, *always])
            self._chosen[reach] = {s.node: s.path for s in self._statements if s in chosen}
        return self._chosen[reach]

    def in_force(self, reach: Reach, failed: Collection[tuple[str, int]]) -> dict[ast.stmt, str]:
        """Like `needed`, without drafts: bindings that are replaced before anything uses them.

        `failed` has the path and line of each statement that failed, and so replaced nothing.
        """
        current = self
        for _ in range(_MOST_ROUNDS_OF_DRAFTS):  # One draft may be all that used another.
            replaced_at = current._replacements(reach, failed)
            if not replaced_at:
                break
            replaced_at = {**current._replaced_at, **replaced_at}
            current = Dependencies(self._program, self._names, self._parse, replaced_at)
        return current.needed(reach)

    def _replacements(self, reach: Reach, failed: Collection[tuple[str, int]]) -> dict[Key, int]:
        """For each key that has drafts, the position of the last statement that makes them so."""
        needed = self.needed(reach)
        chosen = [each for each in self._statements if each.node in needed]
        binders: dict[Key, list[_Statement]] = defaultdict(list)
        for statement in chosen:
            for key in {*statement.binds, *_decorated(statement)}:
                binders[key].append(statement)
        files_binding = Counter(name for _, name in binders)
        first_uses: dict[str, dict[Key, int]] = {}
        replaced_at = {}
        for key, statements in binders.items():
            path, name = key
            may_be_starred = files_binding[name] > 1 and (path, "*") in binders
            has_earlier = may_be_starred and key not in self._replaced_at
            for statement in statements[0 if has_earlier else 1 :]:
                if self._replaces(statement, name) and (path, statement.node.lineno) not in failed:
                    if path not in first_uses:
                        own = [each for each in chosen if each.path == path]
                        first_uses[path] = self._first_uses(own, binders)
                    if statement.position < first_uses[path].get(key, inf):
                        replaced_at[key] = statement.position
        return replaced_at

    def _replaces(self, statement: _Statement, name: str) -> bool:
        """Whether the statement, unless it fails, leaves nothing of what the name held before."""
        if name == "*" or name not in statement.uses.binds:
            return False
        if name in self._names and name not in self._program.variables:
            return statement.is_definition  # The loader keeps a function through all else.
        if isinstance(statement.node, ast.Assign):
            targets = statement.node.targets
            return any(name in uses_of(target).binds for target in targets)
        return statement.is_definition or _is_import(statement)

    def _first_uses(
        self, statements: Sequence[_Statement], binders: Mapping[Key, Sequence[_Statement]]
    ) -> dict[Key, int]:
        """Where running one file's statements may first read each key, by way of any function."""
        first: dict[Key, int] = {}
        for statement in statements:
            chains = reads_at_once(statement.node)
            pending = [key for chain in chains for key in self._keys(statement.path, chain)]
            while pending:
                key = pending.pop()
                if key not in first:
                    first[key] = statement.position
                    for each in binders.get(key, ()):
                        pending += each.reads
        return first

    def _imports_of(self, path: str) -> dict[str, list[Import]]:
        """A file's imports by the name that they bind. The first request reads the file."""
        if path not in self._imports:
            imports: dict[str, list[Import]] = {}
            settled = set(vars(builtins))  # Names that the loader restores after a main block.
            for position, node in enumerate(self._parse(path)):
                uses = uses_of(node)
                statement = _Statement(node, path, position, uses, is_definition(node))
                statement.lapsed = {
                    name for name in uses.binds if position < self._replaced_at.get((path, name), 0)
                }
                if is_main_block(node) and not self._program.variables:
                    statement.lapsed |= (uses.binds & settled).difference(self._names)
                elif _binds_a_value(statement):
                    settled |= uses.binds
                else:
                    settled -= uses.binds
                self._statements.append(statement)
                for each in uses.imports:
                    if each.name == "*":
                        self._stars[path].append((position, each))
                    elif each.name not in statement.lapsed:
                        imports.setdefault(each.name, []).append(each)
            self._imports[path] = imports
        return self._imports[path]

    def _resolve(self, statement: _Statement) -> None:
        path, uses = statement.path, statement.uses
        imports = self._imports_of(path)
        own_counters = _loop_variables(statement.node)
        for chain in uses.reads:
            if chain[0] not in own_counters:
                statement.reads.update(self._keys(path, chain))
            if chain[0] in _REFLECTION:
                statement.has_unseen_effect = True
            if _DRAWS.search(".".join(chain if chain[0] in imports else chain[1:])):
                statement.reads.add(_RANDOMNESS)
        for chain in uses.stores | {call[:-1] for call in uses.calls}:
            keys = self._keys(path, chain)
            statement.changes.update(key for key in keys if key[1] not in self._imports[key[0]])
        if any(chain[0] in imports for chain in uses.stores) or any(
            call[0] in imports and _SETTINGS.match(call[-1]) for call in uses.calls
        ):
            statement.has_unseen_effect = True
        if "pandas" in uses.called:  # `tqdm.pandas()` adds methods to every table.
            statement.has_unseen_effect = True
        files = self._program.main, _FILES  # In the main file, only an earlier write matters.
        if any(map(_READS_FILES.match, uses.called)):
            statement.reads.add(files)
        if any(map(_WRITES_FILES.match, uses.called)):
            statement.may_change.add(files)
        for each in uses.imports:
            place = self._modules.imported(path, each.module, each.level)
            if place is not None:  # Importing one of our files runs it.
                statement.has_unseen_effect |= not statement.is_definition
                list(self._members(place, (each.member or "*",)))

    def _keys(self, path: str, chain: Chain) -> set[Key]:
        """The chain's key in this file, and in each file that imports lead to."""
        seen, pending = set[tuple[str, Chain]](), [(path, chain)]
        while pending:
            path, chain = step = pending.pop()
            imports = self._imports_of(path)
            if step in seen:
                continue
            seen.add(step)
            if len(self._program.files) == 1 or self._imports_followed > _MOST_IMPORTS_FOLLOWED:
                continue
            replaced_at = self._replaced_at.get((path, chain[0]), 0)
            self._imports_followed += len(self._stars[path]) if replaced_at else 0
            stars = [each for position, each in self._stars[path] if position >= replaced_at]
            for each in [*imports.get(chain[0], ()), *stars]:
                self._imports_followed += len(chain)
                place = self._modules.imported(path, each.module, each.level)
                if place is not None and each.name == "*":
                    pending += self._members(place, chain)
                elif place is not None:
                    rest = (each.member, *chain[1:]) if each.member else chain[1:]
                    pending += self._members(place, rest)
        return {(path, chain[0]) for path, chain in seen}

    def _members(self, place: str, chain: Chain) -> Iterator[tuple[str, Chain]]:
        """Where a chain of a module's attributes may be defined: in it, or in a submodule."""
        found: str | None = place
        while chain and found is not None:
            if (path := self._modules.file_at(found)) is not None:
                self._imports_of(path)
                yield path, chain
            found, chain = self._modules.inside(found, chain[0]), chain[1:]


class _Search:
    """One pass from the required keys to the statements that may affect them."""

    def __init__(
        self,
        statements: Sequence[_Statement],
        reach: Reach,
        direct: dict[ast.stmt, str],
        has_variables: bool,
    ) -> None:
        self._has_variables = has_variables
        self._chosen: set[_Statement] = set()
        self._wanted: list[tuple[Key, float]] = []
        self._in_effect: list[_Statement] = []
        self._readers: dict[Key, list[_Statement]] = defaultdict(list)
        # For each key, what may affect it, with its position if that is in the key's own file.
        self._writers: dict[Key, deque[tuple[int, _Statement, bool]]] = defaultdict(deque)
        variables = {key for each in statements if _makes_variables(each) for key in each.binds}
        variables.add(_RANDOMNESS)
        imported = {key for each in statements if _is_import(each) for key in each.binds}
        for statement in statements:
            for key in statement.reads:
                self._readers[key].append(statement)
            written = {*statement.binds, *_decorated(statement)}
            if not _is_import(statement):  # A demo's block may import `np` once more.
                written -= imported & {(statement.path, it.name) for it in statement.uses.imports}
            self._file(statement, written, is_direct=True)
            if not statement.is_definition:
                self._file(statement, statement.changes, is_direct=True)
            # The graded code's own bookkeeping, such as a cache, is no reason to run a demo.
            is_graded = statement.is_definition and statement.node in direct
            if reach is Reach.POSSIBLE:
                shared = statement.reads & ({_RANDOMNESS} if is_graded else variables)
                affected = statement.changes | statement.may_change | shared
                self._file(statement, affected, is_direct=False)
                if statement.has_unseen_effect:
                    self._in_effect.append(statement)
            elif reach is Reach.SET_UP and statement.is_definition and not is_graded:
                self._file(statement, statement.changes, is_direct=False)

    def starting_from(self, keys: Sequence[Key]) -> set[_Statement]:
        self._wanted += [(key, inf) for key in keys]
        followed = set()
        while self._wanted or self._in_effect:
            if self._wanted:
                self._find_writers(*self._wanted.pop())
            elif (statement := self._in_effect.pop()) not in followed:
                followed.add(statement)
                self._follow(statement)
        return self._chosen

    def _file(self, statement: _Statement, keys: set[Key], *, is_direct: bool) -> None:
        for key in keys:
            if key[0] == statement.path and (is_direct or not statement.is_definition):
                self._writers[key].append((statement.position, statement, is_direct))
            else:
                self._writers[key].appendleft((-1, statement, is_direct))

    def _find_writers(self, key: Key, before: float) -> None:
        writers = self._writers[key]
        while writers and writers[0][0] < before:
            _, statement, is_direct = writers.popleft()
            if is_direct:
                self._choose(statement)
            else:
                self._in_effect.append(statement)

    def _follow(self, statement: _Statement) -> None:
        """The statement may affect a wanted key, and so may whatever uses the names it binds."""
        if not statement.is_definition or getattr(statement.node, "decorator_list", None):
            self._choose(statement)
        for key in statement.binds:
            if not _is_import(statement):
                self._in_effect += self._readers.pop(key, ())

    def _choose(self, statement: _Statement) -> None:
        if statement in self._chosen:
            return
        self._chosen.add(statement)
        for key in statement.reads:
            if key == _RANDOMNESS and statement.is_definition and not self._has_variables:
                continue  # What a test draws does not hang on where the generator stands.
            is_ordered = key[0] == statement.path and not statement.is_definition
            self._wanted.append((key, statement.position if is_ordered else inf))


def _is_import(statement: _Statement) -> bool:
    return isinstance(statement.node, ast.Import | ast.ImportFrom)


def _binds_a_value(statement: _Statement) -> bool:
    """Whether it surely binds more than a placeholder, such as `None` or `[]`."""
    match statement.node:
        case ast.Assign(value=ast.Constant(None)):
            return False
        case ast.Assign(value=ast.Constant() | ast.UnaryOp(operand=ast.Constant())):
            return True
    return statement.is_definition or _is_import(statement)


def _makes_variables(statement: _Statement) -> bool:
    """Whether it may bind a value that can be changed in place."""
    node = statement.node
    if statement.is_definition or _is_import(statement):
        return False
    if isinstance(node, ast.Assign):
        return not all(isinstance(part, _CONSTANT_PARTS) for part in ast.walk(node.value))
    return True


def _decorated(statement: _Statement) -> Iterator[Key]:
    """The `Model` of `@add_to_class(Model)`, and the `area` of `@area.register`."""
    for decorator in getattr(statement.node, "decorator_list", ()):
        parts = [getattr(decorator, "func", decorator), *getattr(decorator, "args", ())]
        for index, chain in enumerate(map(chain_of, parts)):
            if chain and (chain[-1] == "register" if index == 0 else len(chain) == 1):
                yield statement.path, chain[0]


def _loop_variables(statement: ast.stmt) -> set[str]:
    """A loop sets these before it reads them, so other loops over `i` are nothing to it."""
    if not isinstance(statement, ast.For):
        return set()
    return uses_of(statement.target).binds - {chain[0] for chain in uses_of(statement.iter).reads}
