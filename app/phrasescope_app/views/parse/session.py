"""The text being parsed and what came of it, which the tab's modes share."""

from bisect import bisect_right
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, Signal

from phrasescope.errors import PhrasescopeError
from phrasescope.library.entries import Entry
from phrasescope.parsing.constraints import UNCONSTRAINED, Bracket, Constraints, Span
from phrasescope.parsing.inspection import close_rival, what_if
from phrasescope.parsing.parser import Parser
from phrasescope.parsing.trees import Node, Tree
from phrasescope.parsing.trees.tokens import Tokenisation, without_numbering
from phrasescope.progress import Progress
from phrasescope_app.language import tr
from phrasescope_app.state.app_state import AppState
from phrasescope_app.state.library import parser_of
from phrasescope_app.widgets.tree.painting import Look

_BEST_TREES = 20


@dataclass(frozen=True, eq=False)
class Analysis:
    """One sentence under one parser. `what_if` is the best tree that meets `constraints`."""

    entry: Entry
    parser: Parser
    words: Sequence[str]
    trees: Sequence[Node]
    look: Look
    is_foreign: bool
    gold: Tree | None
    #: The words as the tokeniser gave them, before any correction.
    segmented: tuple[str, ...]
    rival: tuple[int, Span] | None
    constraints: Constraints = UNCONSTRAINED
    what_if: Node | None = None

    def under(self, constraints: Constraints, progress: Progress) -> "Analysis":
        tree = what_if(self.parser, self.words, constraints, progress) if constraints else None
        return replace(self, constraints=constraints, what_if=tree)


class Outcome(NamedTuple):
    """How many sentences the text has, which was parsed, where it starts, and what came of it."""

    sentences: int
    place: int
    start: int
    found: Analysis | PhrasescopeError


class Session(QObject):
    #: There is another sentence to parse.
    opened = Signal()
    #: `analysis` is new.
    changed = Signal()
    #: The error of a constraint that no tree meets. The analysis stands.
    refused = Signal(object)

    def __init__(self, state: AppState, parent: QObject, text: str) -> None:
        super().__init__(parent)
        self.state, self.text, self.index = state, text, 0
        #: The treebank's tree, when the sentence came from one. Its tokens are then taken as they are.
        self.gold: Tree | None = None
        self.analysis: Analysis | None = None
        #: The user's own words, for each sentence whose word boundaries they corrected.
        self.corrections: dict[tuple[str, ...], Sequence[str]] = {}
        #: What was required or forbidden, by the parser's id and the sentence.
        self.conditions: dict[tuple[str, tuple[str, ...]], Constraints] = {}
        #: If set, the sentence is the one that holds this character.
        self.caret: int | None = None

    def open(self, text: str, index: int = 0, gold: Tree | None = None, caret: int | None = None) -> None:
        self.text, self.index, self.gold, self.caret = text, index, gold, caret
        self.opened.emit()

    def correct(self, words: Sequence[str]) -> None:
        """Parse the sentence again, cut into these words."""
        if self.analysis:
            self.corrections = self.corrections | {self.analysis.segmented: words}
            self.opened.emit()

    def constrain(self, constraints: Constraints) -> None:
        def keep(analysis: Analysis) -> None:
            changed = self.conditions | {(analysis.entry.id, tuple(analysis.words)): constraints}
            self.conditions = {key: each for key, each in changed.items() if each}
            self.show(analysis)

        if self.analysis:
            work = partial(self.analysis.under, constraints)
            self.state.jobs.query(self, work, keep, self.refused.emit, title=tr("Parsing"))

    def show(self, analysis: Analysis) -> None:
        self.state.jobs.drop(self)
        self.analysis = analysis
        self.changed.emit()

    def save_conditions(self) -> list[object]:
        return [
            [parser, list(words), [[*map(list, sorted(part))] for part in astuple(constraints)]]
            for (parser, words), constraints in self.conditions.items()
        ]

    def restore_conditions(self, saved: Sequence[Any]) -> None:
        def spans(part: Any) -> frozenset[Span]:
            return frozenset((int(start), int(end)) for start, end in part)

        def brackets(part: Any) -> frozenset[Bracket]:
            return frozenset((int(start), int(end), str(name)) for start, end, name in part)

        self.conditions = {
            (parser, tuple(words)): Constraints(spans(yes), spans(no), brackets(named), brackets(unnamed))
            for parser, words, (yes, no, named, unnamed) in saved
        }

    def analyser(self, entry: Entry | None) -> Callable[[Progress], Outcome]:
        """For a worker. A sentence that is refused leaves the others within reach."""
        text, index, gold, caret = self.text, self.index, self.gold, self.caret
        corrections, conditions = self.corrections, self.conditions

        def work(progress: Progress) -> Outcome:
            if entry is None:
                return Outcome(0, 0, 0, PhrasescopeError("There is no parser yet. Train one on a treebank."))
            progress.stage("Finding the best trees")
            parser = parser_of(entry)
            sentences = {0: gold.words()} if gold else sentences_in(text, parser.tokenisation)
            starts = list(sentences) or [0]
            wanted = index if caret is None else bisect_right(starts, caret) - 1
            place = min(max(wanted, 0), len(starts) - 1)
            outcome = partial(Outcome, len(starts), place, starts[place])
            segmented = tuple(sentences.get(starts[place], ()))
            words = list(segmented if gold else corrections.get(segmented, segmented))
            try:
                trees = parser.best_trees(words, _BEST_TREES, progress=progress)
            except PhrasescopeError as error:
                return outcome(error)
            look = Look(
                sentiment=parser.provenance.method == "sentiment", unknown=parser.unknown_words(words)
            )
            analysis = Analysis(
                entry,
                parser,
                words,
                trees,
                look,
                parser.is_foreign(words),
                gold,
                segmented,
                close_rival(trees),
            )
            # The parser's file may have been replaced by one that lacks a required label.
            with suppress(PhrasescopeError):
                analysis = analysis.under(conditions.get((entry.id, tuple(words)), UNCONSTRAINED), progress)
            return outcome(analysis)

        return work


@lru_cache(1)
def sentences_in(text: str, tokenisation: Tokenisation) -> Mapping[int, list[str]]:
    """The words of each, by where it starts in the text."""
    located = tokenisation.located(without_numbering(text))
    return {tokens[0].start: [token.text for token in tokens] for tokens in located}
