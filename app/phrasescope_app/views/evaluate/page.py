"""What the pages of Evaluate share: the choice of spaces and data, and the reports already made."""

import weakref
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import ClassVar, TypeVar

from PySide6.QtWidgets import QWidget

import phrasescope as ps
from phrasescope.composition.operators import OPERATORS
from phrasescope.errors import PhrasescopeError
from phrasescope.evaluation.comparing import row_name
from phrasescope.evaluation.predictions import NoPhrasesError, held_out_phrases
from phrasescope.evaluation.report import ALL, MEAN, Report, Row
from phrasescope.evaluation.statistics import MEASURES
from phrasescope.evaluation.tasks import takes_operators
from phrasescope.library.entries import Entry
from phrasescope.progress import Progress
from phrasescope.reading.data_sets import FIRST_WORD, SECOND_WORD, WHOLE, DataSet, Ratings
from phrasescope.reading.ratings import read_data_set
from phrasescope.reading.source import Kind, Question
from phrasescope.spaces.space import Space
from phrasescope.text.word_classes import RELATIONS
from phrasescope_app.jobs import Job
from phrasescope_app.language import tr, tr_engine, tr_roles
from phrasescope_app.state.app_state import AppState, version_of
from phrasescope_app.theme import GAP, TIGHT
from phrasescope_app.views.library_panel import EntryBox, find_phrases
from phrasescope_app.views.tab import Page
from phrasescope_app.widgets.basics import DropDown, column, label, row
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.message import Actions

Result = TypeVar("Result")

_KEPT_REPORTS = 40
_WITHOUT_PHRASES = tr(
    "A phrase's own vector, taken from its contexts in a corpus, shows which operator rebuilds it "
    "best and which phrases are idioms."
)


class LacksData(PhrasescopeError):
    """The library has no file of a kind that the page needs."""

    def __init__(self, kind: Kind, advice: str) -> None:
        super().__init__(advice)
        self.kind = kind


class Scorer:
    """What the tab's top row says to score. The latest reports are kept, so that a change of page is free."""

    def __init__(self, state: AppState) -> None:
        self._state = state
        self.data_sets = EntryBox(state.library, Kind.RATINGS, tr("Data set"), tr("Held-out phrases"))
        self.compared: set[str] = set()
        self.measure, self.operators = "spearman", list(OPERATORS.names)
        self._reports: dict[Hashable, Report] = {}
        # The library forgets a space that nothing holds, and would read it again for each data set.
        self._held: dict[str, Space] = {}

    def spaces(self) -> list[Entry]:
        """The current space and those compared with it. Others are let go."""
        every, current = self._state.library.entries(Kind.SPACE), self._state.space_entry
        wanted = self.compared | {current and current.id}
        self._held = {id: space for id, space in list(self._held.items()) if id in wanted}
        return [entry for entry in every if entry.id in wanted]

    def load(self, entries: Sequence[Entry], progress: Progress) -> dict[str, Space]:
        spaces = [self._state.library.load_space(entry, progress) for entry in entries]
        self._held |= {entry.id: space for entry, space in zip(entries, spaces, strict=True)}
        return {entry.name: space for entry, space in zip(entries, spaces, strict=True)}

    def encoders(self) -> tuple[str, ...]:
        """One that is downloaded adds a row."""
        return tuple(entry.id for entry in self._state.library.entries(Kind.ENCODER))

    def reporter(self, *only: str) -> Callable[[Mapping[str, Space], DataSet, Progress], Report]:
        """For a worker, with the measure and the operators that are chosen now, or `only` some."""
        return partial(self._report, self.measure, only or tuple(self.operators), self.encoders())

    def _report(
        self,
        measure: str,
        names: tuple[str, ...],
        encoders: Hashable,
        spaces: Mapping[str, Space],
        data: DataSet,
        progress: Progress,
    ) -> Report:
        measure = measure if isinstance(data, Ratings) else "spearman"
        key = (
            data,
            measure,
            names,
            encoders,
            *((name, weakref.ref(space)) for name, space in spaces.items()),
        )
        chosen = names if takes_operators(data) else None
        report = self._reports.get(key) or ps.evaluate(
            spaces, data, chosen, measure=measure, progress=progress
        )
        self._reports = dict([*self._reports.items(), (key, report)][-_KEPT_REPORTS:])
        return report


class ScoringPage(Page):
    """Waiting and errors take the whole page, since a score may be minutes away."""

    CHOOSES_DATA: ClassVar[bool] = True
    COMPARES_SPACES: ClassVar[bool] = False

    def __init__(self, state: AppState, scorer: Scorer) -> None:
        super().__init__(state)
        self.scorer = scorer
        self.footnote = label(role="caption", wrap=True)

    def measure_box(self) -> DropDown:
        """Each page that has one shows the same choice."""
        self.measures = DropDown(tr("Correlation"), None)
        self.measures.offer(MEASURES)
        self.measures.activated.connect(self._choose_measure)
        self._appeared.connect(lambda: self.measures.choose(self.scorer.measure))
        return self.measures

    def _choose_measure(self) -> None:
        self.scorer.measure = self.measures.currentData()
        self.invalidate()

    def lay_out_cards(self, title: str, main: QWidget, side: QWidget | None, *tools: QWidget) -> None:
        """`main` goes in `card`, above the footnote."""
        self.card = Card(title, column((main, 1), self.footnote, gap=TIGHT), *tools, exports=main)
        self.lay_out(row((self.card, 8), *([(side, 5)] if side else []), gap=GAP))
        self.show_notice("")

    def score(
        self,
        work: Callable[[dict[str, Space], DataSet, Progress], Result],
        show: Callable[[Result], object],
        setting: object = None,
    ) -> Job | None:
        """Ask for `work` on the chosen spaces and data set or, without one, on held-out phrases."""
        current, chosen = self.state.space_entry, self.scorer.data_sets.entry
        entries = self.scorer.spaces() if self.COMPARES_SPACES or current is None else [current]

        def run(progress: Progress) -> Result:
            spaces = self.scorer.load(entries, progress)
            if chosen:
                progress.stage(f"Reading {chosen.name}")
                return work(spaces, read_data_set(chosen.source), progress)
            observed = max(spaces.values(), key=lambda space: bool(space.phrases))
            return work(spaces, held_out_phrases(observed), progress)

        return self.ask(
            (versions(*entries, chosen), self.scorer.measure, self.scorer.encoders(), setting), run, show
        )

    def forget(self) -> None:
        if self.NEEDS_SPACE:
            self.show_notice("")

    def show_cancelled(self) -> None:
        self.show_notice(
            tr("Cancelled"), tr("Operators that were already fitted are kept."), {tr("Try again"): self.retry}
        )

    def show_error(self, error: PhrasescopeError) -> None:
        again = {tr("Try again"): self.retry}
        if isinstance(error, LacksData):
            self.show_notice(
                tr("No {} in the library", error.kind), tr_engine(str(error)), self._ways_to_add(error.kind)
            )
        elif isinstance(error, NoPhrasesError):
            ways = {tr("Get phrases from a corpus…"): partial(find_phrases, self.state, self)}
            others = self._ways_to_add(Kind.RATINGS) if self.CHOOSES_DATA else {}
            self.show_notice(tr("This space has no observed phrases"), _WITHOUT_PHRASES, {**ways, **others})
        elif isinstance(error, Question):
            self.show_notice(tr("How should {} be read?", error.source.name), heading(error.doubt), again)
        else:
            self.show_notice(tr("This could not be scored"), tr_engine(str(error)), again)

    def _ways_to_add(self, kind: Kind) -> Actions:
        return {
            tr("Open {}…", kind): partial(self.state.files_wanted.emit, kind),
            tr("Get data…"): partial(self.state.downloads_wanted.emit, kind),
        }


def versions(*entries: Entry | None) -> list[Hashable]:
    """For a question that is new when one of these is renamed, or its file is overwritten."""
    return [entry and (entry.name, version_of(entry)) for entry in entries]


def method_title(method: str) -> str:
    return heading(OPERATORS[method].title if method in OPERATORS else method)


def row_title(report: Report, row: Row) -> str:
    """For use within a sentence. The method is named as the table names it."""
    name, method = row_name(report, row), method_title(row.method).lower()
    return {row.space: name, row.method: method}.get(name) or tr("{} in {}", method, row.space)


def with_columns(note: str, data: DataSet) -> str:
    return tr("{}\nColumns read: {}.", note, tr_roles(data.columns)) if data.columns else note


def group_title(name: str) -> str:
    """Any group but these is named by the user's file."""
    is_ours = name in (*RELATIONS, ALL, MEAN, FIRST_WORD, SECOND_WORD, WHOLE)
    return heading(name) if is_ours else sentence_case(name)


def heading(text: str) -> str:
    return sentence_case(tr_engine(text))


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]
