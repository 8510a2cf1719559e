"""Finds the expression to judge among a learner's working.

The last statement counts, unless it only defines a name that an earlier one uses. It is a chain
such as `L = a = b, where ...`, and its last link counts.

The learner's own names are replaced by their meanings. The problem's symbols are either replaced
too, or keep the problem's meaning, and then the learner's definitions are passed on to be checked.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from mlkata.derivation.parsing.definitions import (
    EQUALS,
    Definition,
    expansion,
    mentions,
)
from mlkata.derivation.parsing.notation import TypedText
from mlkata.derivation.parsing.statements import (
    OTHER_BREAKS,
    REMARK,
    USUAL_BREAK,
    Statement,
    Symbols,
    statements_in,
)
from mlkata.derivation.tree import UnreadableError

MAX_LINES_OF_SOLVING = 6
MAX_DEFINITIONS = 20

# The `=` of `sum i=1 to n` belongs to the sum, so it is matched first and passed over.
_DIVIDER = re.compile(
    r"(?:[∑∏ΣΠ]|(?i:sum|prod(?:uct)?))(?:\^\w)?[ _]*(?:(?:from|over) )?[A-Za-z] ?= ?(?=\d)"
    r"|(?P<equals>(?<![<>!=+*/-]):?=(?!=)|:|\b(?:is|equals)\b)"
    r"|(?P<list>,|\b(?:and|or|for)\b)"
)
_NAME = re.compile(
    r" ?(?:\\ell|[A-Z]{2,}|[Ll]oss|grad\w*|d[A-Za-z]|(?:∇|(?:\\frac\{ ?)?∂)[^-+]*"
    r"|[^\W\d][\u0300-\u036f]?(?:_\w+)?'? ?(?:\([^()+*/-]*\))?) ?"
)
_LETTER = re.compile(r" ?\w[\u0300-\u036f]?(?:_\w+)? ?")
_SUBJECT = re.compile(r" ?(\w+)[^=\w]*(?:_\w+ ?)?=")
_SEVERAL = "This looks like several statements. Type one expression."


class Candidate(NamedTuple):
    """An expression that may be the answer."""

    text: TypedText
    restated: Sequence[Definition] = ()
    """What the learner says that the problem's symbols mean, where that was not put in the text."""


Alternatives = list[Candidate]
"""The first that can be read is the answer."""


class Working:
    """The statements of one typed answer."""

    def __init__(
        self,
        source: TypedText,
        symbols: Symbols,
        is_formula: Callable[[TypedText], bool],
    ) -> None:
        """`is_formula` tells a meaning from a description."""
        self._source, self._symbols, self._is_formula = source, symbols, is_formula

    def candidates(self) -> Iterator[Alternatives]:
        """Where the answer usually is, and then the other places where it could be."""
        statements = statements_in(self._source, USUAL_BREAK, self._symbols)
        places = self._places(statements)
        usual = [each for place in places for each in self._choices(statements, place)]
        yield usual
        for place in places[1:]:
            yield self._choices(statements, place)
        # The learner may give a symbol a new meaning, as in `P = P - Y`.
        for place in places if any(each.restated for each in usual) else ():
            yield self._choices(statements, place, keeps_symbols=False)
        for breaks in OTHER_BREAKS if "\n" in self._source.text.strip() else ():
            others = statements_in(self._source, breaks, self._symbols)
            yield [
                Candidate(text, [*restated, *usual[0].restated])
                for text, restated in self._choices(others, len(others) - 1)
            ]
        # A learner who is asked for a derivative may go on to find where it is 0.
        for place in range(len(statements))[-MAX_LINES_OF_SOLVING:-1]:
            *earlier, last = _links(statements[place].text)
            if earlier and last.text.strip() == "0":
                yield self._choices(statements[: place + 1], place)

    def _uses(self, text: TypedText, definition: Definition | None) -> bool:
        return bool(definition and mentions(definition.stem, text, self._symbols))

    def _is_given(self, name: str) -> bool:
        """Whether it is a symbol that the problem does not define, and so may be solved for."""
        return name in self._symbols and not self._symbols[name].equals

    def _places(self, statements: list[Statement]) -> list[int]:
        """The statements that may be the answer, with the likelier first.

        In `a - b w, w = c` the last defines w for the first, or else goes on to solve for it.
        """
        last = len(statements) - 1
        firsts = range(last)[-MAX_DEFINITIONS:]
        place = next((first for first in firsts if self._is_explained(statements, first)), last)
        self._refuse_a_list(statements[: place + 1])
        if place == last or not self._is_given(_subject(statements[last].text)):
            return [place]
        return [place, last] if statements[last].joint == "comma" else [last, place]

    def _is_explained(self, statements: list[Statement], place: int) -> bool:
        """Whether all that follows this statement only says what its names mean."""
        answer, *later = statements[place:]
        if answer.is_let and answer.joint != "comma":
            return False
        known = {each.defined.stem for each in statements[: place + 1] if each.defined}
        texts = [answer.text.split(REMARK)[0].split(EQUALS)[-1]]
        texts += [each.meaning for each in answer.clauses]
        meanings = [each.defined.meaning for each in later if each.defined]
        for _, joint, _, defined, _ in later:
            if not defined or defined.stem in known:
                return False
            if joint == "inference" and not self._is_given(defined.stem):
                return False
            others = [*texts, *(each for each in meanings if each is not defined.meaning)]
            is_beside = joint == "comma" and not known & {*self._symbols}
            is_restated = is_beside and defined.stem in self._symbols
            if not (is_restated or any(self._uses(text, defined) for text in others)):
                return False
        return not any(self._uses(meaning, answer.defined) for meaning in meanings)

    def _refuse_a_list(self, statements: list[Statement]) -> None:
        """Of equations side by side that do not build on one another, any could be the answer."""
        *earlier, answer = statements
        if answer.joint != "comma" or earlier[-1].is_let:
            return
        defined = earlier[-1].defined
        symbol = self._symbols.get(defined.stem) if defined else None
        is_used = any(self._uses(each.text, defined) for each in [*earlier[:-1], answer])
        if not (is_used or (symbol and symbol.equals)):
            raise UnreadableError(_SEVERAL, earlier[-1].text.origins[-1])

    def _choices(
        self, statements: list[Statement], place: int, *, keeps_symbols: bool = True
    ) -> Alternatives:
        definitions, repeated = self._definitions(statements, place)
        restated = self._restated(definitions, repeated)
        replaced = [
            each
            for each in definitions
            if each.stem not in repeated and not (keeps_symbols and self._is_restatement(each))
        ]
        choices = []
        for link in _answering_links(statements[place].text):
            text, unused = expansion(link, replaced, self._symbols)
            used = {each.stem for each in replaced if each not in unused}
            later = statements[place + 1 :]
            left = [self._applied(each, text, later) for each in restated if each.stem not in used]
            choices.append(Candidate(text, left))
            if text is not link:
                choices.append(Candidate(link, restated))
        return choices

    def _is_restatement(self, definition: Definition) -> bool:
        return definition.stem in self._symbols or definition.stem.endswith(")")

    def _restated(self, definitions: list[Definition], repeated: set[str]) -> list[Definition]:
        """The last meaning that each symbol was given, in terms of the problem's symbols alone."""
        restated: list[Definition] = []
        for each in filter(self._is_restatement, definitions):
            if each.stem in repeated or all(each.stem != other.stem for other in restated):
                restated.append(each._replace(meaning=self._expanded(each, definitions)))
        return restated

    def _applied(
        self, restated: Definition, answer: TypedText, later: list[Statement]
    ) -> Definition:
        is_conclusion = self._is_given(restated.stem) and any(
            last.joint != "comma" and _subject(last.text) == restated.stem for last in later[-1:]
        )
        applied, _ = expansion(answer, [restated], self._symbols)
        return restated._replace(applied=applied, is_conclusion=is_conclusion)

    def _expanded(self, definition: Definition, definitions: list[Definition]) -> TypedText:
        place = definitions.index(definition)
        own = [each for each in definitions[:place] if not self._is_restatement(each)]
        return expansion(definition.meaning, definitions[place + 1 :] + own, self._symbols)[0]

    def _definitions(
        self, statements: list[Statement], place: int
    ) -> tuple[list[Definition], set[str]]:
        """What holds at this statement, the latest first, and the names that it defines twice."""
        answer = statements[place]
        found = list(answer.clauses)
        for statement in statements[place + 1 :]:
            found += filter(None, [statement.defined, *statement.clauses])
        # The 0 of `S_ii = a and S_ij = 0` only says what we would take the other entries to be.
        diagonal = {each.stem for each in found if len(set(each.letters)) < len(each.letters)}
        found = [
            each
            for each in found
            if not (each.stem in diagonal and each.meaning.text.strip() == "0")
        ]
        counts = Counter(each.stem for each in found if not each.is_in_words)
        subject, is_inferred = _subject(answer.text), answer.joint == "inference"
        in_product = rf"(?<![a-z]{{2}}){subject}(?![a-z]{{2}})"  # The p of `np`, but not of `exp`.
        for text, joint, is_let, defined, clauses in reversed(statements[:place]):
            is_solved = subject in self._symbols and re.search(in_product, text.text)
            if defined:
                is_premise = bool(is_solved) or (is_inferred and not is_let)
                found.append(defined._replace(is_premise=is_premise))
            found += clauses
            is_inferred = is_inferred or joint == "inference"
        if len(found) > MAX_DEFINITIONS:
            raise UnreadableError(f"An answer may have at most {MAX_DEFINITIONS} definitions.", 0)
        # A description, or a symbol's meaning in terms that we do not know, tells us nothing.
        for each in found[::-1]:
            may_be_left_out = each.is_in_words or self._is_restatement(each)
            if may_be_left_out and not self._is_formula(self._expanded(each, found)):
                found.remove(each)
        return found, {stem for stem, count in counts.items() if count > 1}


def _subject(statement: TypedText) -> str:
    """The `θ` of `θ* = ...`."""
    match = _SUBJECT.match(statement.text)
    return match[1] if match else ""


def _answering_links(statement: TypedText) -> list[TypedText]:
    *earlier, last = _links(statement)
    is_set_to_zero = earlier and last.text.strip() == "0"
    is_turned_round = (
        len(earlier) == 1 and _NAME.fullmatch(last.text) and not _LETTER.fullmatch(earlier[0].text)
    )
    if is_set_to_zero or is_turned_round:
        return [earlier[-1], last]
    if len(earlier) > 1 and _NAME.fullmatch(last.text):
        return [last, earlier[-1]]  # The chain may end in a name that we do not know.
    return [last]


def _links(statement: TypedText) -> list[TypedText]:
    outline = statement.outline
    if remark := REMARK.search(outline):
        is_last_case = "if" in remark[0] and re.search(r"\belse\b", outline[: remark.start()])
        outline = outline if is_last_case else outline[: remark.start()]
    links, start = [], 0
    for divider in _DIVIDER.finditer(outline):
        if divider["list"] and "=" in outline[divider.end() :]:
            raise UnreadableError(_SEVERAL, statement.origins[divider.start()])
        if divider["equals"]:
            links.append(statement.cut(start, divider.start()))
            start = divider.end()
    return [*links, statement.cut(start, len(outline))]
