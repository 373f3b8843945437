"""Reading and writing tgrep patterns, such as `VP < (PP < (IN < with))`."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal, NamedTuple, NoReturn

import regex

from phrasescope.errors import PhrasescopeError
from phrasescope.parsing.trees import Tree, escaped

MOST_CHARACTERS = 10_000

_PLAIN = r"""[^][\s;:.,&|<>()$!@%'^="/][^][\s;:.,&|<>()$!@%'^=]*"""
# The $ of PRP$ is part of the name wherever it could not be an operator.
_NAME = _PLAIN + r"(?:\$(?=\s*(?:$|[])|&=;])|\s+[<>$%.,![]))?"
# A word processor curls the quotes. Alone, “ is a word of some treebanks.
_QUOTED = r"""(i@)?(?:(?|"((?:[^"\\]|\\.)*)"|“([^\s“”]+)”)|/((?:[^/\\]|\\.)*)/)"""
_OPERATOR = r"[$%,.<>][$%,.<>0-9':-]*"
_RELATION_AHEAD = r"!?\s*[$%,.<>[]"
_RELATIONS = regex.compile(r"<(-?[1-9][0-9]{0,5}|:)?|<<[,':]?|\.\.?|\$\.\.?")
_SYNONYMS = {"<,": "<1", "<'": "<-1", "<-": "<-1", "<<1": "<<,", "<<-": "<<'"}
_COMMON_OPERATORS = (
    "A < B has a child B, A << B has a B below it, A > B has a parent B, A $ B has a sister B."
)
# The phrases whose first word says what kind they are.
_MARKED_BY_A_WORD = ("PP", "SBAR")


class PatternError(PhrasescopeError):
    """The message ends with the pattern, and a caret under `start`."""

    def __init__(self, problem: str, pattern: str, start: int, end: int) -> None:
        self.problem, self.start, self.end = f"At character {start + 1}: {problem}", start, end
        before, after = (
            regex.sub(r"\s", " ", part) for part in (pattern[:start][-60:], pattern[start:][:40])
        )
        indent = len(before) + len(regex.findall(r"\p{East_Asian_Width=Wide}", before))
        super().__init__(f"{self.problem}\n  {before}{after}\n  {' ' * indent}^")


class Test(NamedTuple):
    """A condition on a node. `text` is a name, an operator, or what follows the = of a named node."""

    kind: Literal["all", "any", "not", "name", "forward", "converse", "bind", "same", "at"]
    parts: tuple[Test, ...] = ()
    text: str = ""
    expression: regex.Pattern[str] | None = None


_ANYTHING = Test("all")


def _joined(kind: Literal["all", "any"], parts: Sequence[Test]) -> Test:
    return parts[0] if len(parts) == 1 else Test(kind, tuple(parts))


@contextmanager
def not_too_deep() -> Iterator[None]:
    try:
        yield
    except RecursionError:
        raise PhrasescopeError("This pattern has too many brackets inside one another.") from None


class Pattern:
    """Read by recursive descent. `names` are the labels, words and regular expressions that it mentions."""

    @not_too_deep()
    def __init__(self, text: str) -> None:
        if len(text) > MOST_CHARACTERS:
            raise PhrasescopeError(f"A pattern may have {MOST_CHARACTERS:,} characters at most.")
        self.text, self._at, self.refers_back = text, 0, False
        self.names: list[Test] = []
        self._macros: dict[str, Test] = {}
        choices = []
        while not self._take(r"[;\s]*$"):
            self._bound: set[str] = set()
            if macro := self._take(rf"@\s+({_PLAIN})"):
                self._macros[macro[1]] = self._segments()
            else:
                choices.append(self._segments())
            if self._peek("[])]"):
                self._fail("this bracket closes nothing.")
            if not self._take(";|$"):
                self._fail("an operator such as <, > or $ must come here. A name with signs needs quotes.")
        if not choices:
            self._fail("type a pattern, such as VP < (PP < (IN < with)).")
        self.test = _joined("any", choices)

    def _segments(self) -> Test:
        parts = [self._expression()]
        while self._take(":"):
            name = self._reference() or self._fail("a named node, such as =n, must follow a colon.")
            parts.append(Test("at", (self._relations(),), name))
        return _joined("all", parts)

    def _expression(self) -> Test:
        node = self._node()
        return Test("all", (node, self._relations())) if self._peek(_RELATION_AHEAD) else node

    def _relations(self) -> Test:
        return self._either(self._conjunction, r"\|")

    def _conjunction(self) -> Test:
        parts = [self._relation()]
        while self._take("&") or self._peek(_RELATION_AHEAD):
            parts.append(self._relation())
        return _joined("all", parts)

    def _relation(self) -> Test:
        if self._take("!"):
            return self._negated(self._relation)
        if opening := self._take(r"\["):
            return self._closed(self._relations(), opening, "]")
        written = self._take(_OPERATOR) or self._fail("an operator such as <, > or $ must come here.")
        operator = written[0].replace("%", "$")
        if operator == "$":
            sister = (self._node(),)
            return Test("any", (Test("forward", sister, "$.."), Test("converse", sister, "$..")))
        turned = operator.replace(">", "<") if operator[0] in "<>" else operator.replace(",", ".")
        relation = _SYNONYMS.get(turned, turned)
        if not _RELATIONS.fullmatch(relation) or {*"<>"} <= {*operator} or {*".,"} <= {*operator}:
            self._fail(f"“{written[0]}” is no operator. {_COMMON_OPERATORS}", written)
        return Test("forward" if turned == operator else "converse", (self._node(),), relation)

    def _node(self) -> Test:
        if self._take("!"):
            return self._negated(self._node)
        self._take("'(?![a-z])")  # TGrep2's mark on a node to print. But 's is a word, and needs quotes.
        node = self._either(self._description, rf"\|(?!\s*{_RELATION_AHEAD})")
        if name := self._take(r"(?<=\S)=(\w+)"):
            self._bound.add(name[1])
            return Test("all", (node, Test("bind", text=name[1])))
        return node

    def _description(self) -> Test:
        if name := self._reference():
            return Test("same", text=name)
        if path := self._take(r"N\(([0-9,\s]*)\)"):
            node = Test("not", (Test("converse", (_ANYTHING,), "<"),))
            for place in regex.findall("[0-9]{1,6}", path[1]):
                node = Test("converse", (node,), f"<{int(place) + 1}")
            return node
        if opening := self._take(r"\("):
            return self._closed(self._expression(), opening, ")")
        if macro := self._take(f"@({_PLAIN})"):
            advice = f"Define it first, as in @ {macro[1]} /^NN/;"
            return self._macros.get(macro[1]) or self._fail(f"there is no macro {macro[0]}. {advice}", macro)
        if quoted := self._take(_QUOTED):
            self.names.append(self._quoted(quoted))
        elif opening := self._peek('(?:i@)?(["/])'):
            self._fail(f"this {opening[1]} is never closed.")
        elif plain := self._take(_NAME):
            if plain[0] in ("*", "__"):
                return _ANYTHING
            self.names.append(Test("name", text=plain[0]))
        else:
            self._fail('a label, a word or * must come here. Put punctuation in quotes, as in ",".')
        return self.names[-1]

    def _quoted(self, quoted: regex.Match[str]) -> Test:
        any_case, source = quoted[1], quoted[3]
        if source is None:
            name = escaped(regex.sub(r'\\(["\\])', r"\1", quoted[2]))
            if not any_case:
                return Test("name", text=name)
            source = f"^{regex.escape(name)}$"
        try:
            return Test("name", (), quoted[0], regex.compile(source, regex.IGNORECASE if any_case else 0))
        except (regex.error, OverflowError) as error:
            self._fail(f"this regular expression cannot be read: {getattr(error, 'msg', error)}.", quoted)

    def _reference(self) -> str:
        if not (name := self._take(r"=(\w+)")):
            return ""
        if name[1] not in self._bound:
            self._fail(f"no node is sure to be named {name[1]} here. Name one first: NP{name[0]}.", name)
        self.refers_back = True
        return str(name[1])

    def _either(self, read: Callable[[], Test], bar: str) -> Test:
        """A name lasts only if every choice gives it."""
        before, choices, bound = self._bound, list[Test](), []
        while not choices or self._take(bar):
            self._bound = set(before)
            choices.append(read())
            bound.append(self._bound)
        self._bound = set.intersection(*bound)
        return _joined("any", choices)

    def _negated(self, read: Callable[[], Test]) -> Test:
        before, self._bound = self._bound, set(self._bound)
        test, self._bound = Test("not", (read(),)), before
        return test

    def _closed(self, test: Test, opening: regex.Match[str], closing: str) -> Test:
        if self._peek("$|[;:]"):
            self._fail(f"this “{opening[0]}” is never closed. Add “{closing}”.", opening)
        if not self._take(regex.escape(closing)):
            self._fail(f"an operator or “{closing}” must come here. A name with signs needs quotes.")
        return test

    def _peek(self, expression: str) -> regex.Match[str] | None:
        while self.text[self._at : self._at + 1].isspace():
            self._at += 1
        return regex.match(expression, self.text, pos=self._at)

    def _take(self, expression: str) -> regex.Match[str] | None:
        if found := self._peek(expression):
            self._at = found.end()
        return found

    def _fail(self, problem: str, place: regex.Match[str] | None = None) -> NoReturn:
        place = place or self._peek(f"{_OPERATOR}|{_PLAIN}|.|")
        assert place
        raise PatternError(problem, self.text, *place.span())


def pattern_for(tree: Tree) -> str:
    """A pattern for nodes like this one: the same label over the same children, and the same preposition."""

    def name(text: str) -> str:
        is_plain = regex.fullmatch(_PLAIN, text) and text not in ("*", "__") and "“" not in text
        return text if is_plain else '"' + regex.sub(r'["\\]', r"\\\g<0>", text) + '"'

    def word(leaf: Tree) -> str:
        return f"{name(leaf.label)} < {name(escaped(leaf.word))}"

    def marked(phrase: Tree) -> bool:
        return phrase.label in _MARKED_BY_A_WORD and bool(phrase.children) and not phrase.children[0].children

    if not tree.children:
        return word(tree)
    parts = [f"({c.label} <1 ({word(c.children[0])}))" if marked(c) else name(c.label) for c in tree.children]
    if marked(tree):
        parts[0] = f"({word(tree.children[0])})"
    links = (f"<{place} {part}" for place, part in enumerate(parts, 1))
    return f"{name(tree.label)} {' '.join(links)} !<{len(parts) + 1} *"
