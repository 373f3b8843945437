"""The two tables of scores: operators on one data set, and spaces on every data set."""

from functools import partial

from phrasescope.composition.operators import OPERATORS
from phrasescope.errors import PhrasescopeError
from phrasescope.evaluation.comparing import BASELINE, verdict
from phrasescope.evaluation.report import MEAN, Report
from phrasescope.evaluation.tasks import takes_operators
from phrasescope.library.entries import Entry
from phrasescope.progress import Progress
from phrasescope.reading.data_sets import Ratings
from phrasescope.reading.ratings import read_data_set
from phrasescope.reading.source import Kind, Question
from phrasescope.spaces.space import Space
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState
from phrasescope_app.views.evaluate import grid
from phrasescope_app.views.evaluate.details import Details
from phrasescope_app.views.evaluate.page import (
    LacksData,
    Scorer,
    ScoringPage,
    group_title,
    heading,
    row_title,
    versions,
    with_columns,
)
from phrasescope_app.views.evaluate.score_table import ScoreTable
from phrasescope_app.views.library_panel import find_phrases
from phrasescope_app.views.operator_chooser import choose_operators
from phrasescope_app.views.reading_dialog import show_reading
from phrasescope_app.widgets.basics import STRETCH, DropDown, button, label, row

_TITLES = {
    "word similarity": tr("Agreement with people on word pairs"),
    "phrase similarity": tr("Agreement with people on phrase pairs"),
    "compound literalness": tr("Agreement with people on how literal compounds are"),
    "analogies": tr("Analogies answered correctly"),
    "held-out phrases": tr("Rebuilding phrases that no operator was fitted on"),
}
_ALL_SETS = tr(
    "The correlation, or accuracy by 3CosAdd for analogies, with 95% intervals, on the items that "
    "all the spaces cover. Phrases are composed by addition. The best published figure is in "
    "italics."
)


class _TablePage(ScoringPage):
    """A table of scores beside the details of the selected one."""

    COMPARES_SPACES = True

    def __init__(self, state: AppState, scorer: Scorer) -> None:
        super().__init__(state, scorer)
        self.table = ScoreTable(tr("Scores"))
        self.details = Details(state)
        self.lay_out_cards("", self.table, self.details, self.measure_box())
        self._wanted: object = None
        self._is_filling = False
        self.table.picked.connect(self._pick)
        self.keep("cell", lambda: self._wanted, partial(setattr, self, "_wanted"))

    def _show_grid(self, scores: grid.Grid) -> None:
        self._is_filling = True
        self.table.show_grid(scores)
        self.details.setVisible(any(self.table.spots()))
        self.table.select(self._wanted)
        self._is_filling = False

    def _pick(self, spot: grid.Spot) -> None:
        if not self._is_filling:
            self._wanted = spot.key
        self.details.show_spot(spot)


class ScoresPage(_TablePage):
    TITLE = tr("Ranking")
    DOING = tr("Scoring")

    def __init__(self, state: AppState, scorer: Scorer) -> None:
        super().__init__(state, scorer)
        self.report: Report | None = None
        self._slices: list[str] = []
        self._slice = ""
        self.slices = DropDown(tr("Which scores to show"), None)
        self.slices.activated.connect(self._choose_slice)
        self.choose = button(
            tr("Operators…"), lambda: choose_operators(self, scorer.operators, self._use), "quiet"
        )
        self.card.header.insertWidget(1, self.choose)
        tip = tr(
            "Learned operators need observed phrases. This adds a copy of the current space that has some."
        )
        self.get_phrases = button(tr("Get phrases…"), partial(find_phrases, state, self), "link", tip)
        self.columns = button(tr("Change columns…"), self._read_otherwise, "link")
        self.card.body.addLayout(row(self.columns, STRETCH))
        self.verdict = label(wrap=True)
        self.card.body.insertLayout(1, row((self.verdict, 1), self.get_phrases, self.slices))
        self.keep("slice", lambda: self._slice, partial(setattr, self, "_slice"))

    def refresh(self) -> None:
        if job := self.score(self.scorer.reporter(), self._show, self.scorer.operators):
            job.snapshot.connect(self._show_partial)

    def _read_otherwise(self) -> None:
        if entry := self.scorer.data_sets.entry:
            show_reading(self, self.state, entry)

    def _use(self, operators: list[str]) -> None:
        self.scorer.operators = operators
        self.invalidate()

    def show_error(self, error: PhrasescopeError) -> None:
        if type(error) is PhrasescopeError and len(self.scorer.operators) < len(OPERATORS.names):
            self.show_notice(
                tr("This could not be scored"), tr_engine(str(error)), {tr("Operators…"): self.choose.click}
            )
        else:
            super().show_error(error)

    def _show_partial(self, snapshot: object) -> None:
        if isinstance(snapshot, Report):
            self.deliver(self._show, snapshot)
            self.verdict.setText(tr("More operators are still to come. Each is fitted once and then kept."))

    def _show(self, result: Report) -> None:
        self.report = result
        self.card.title.setText(_TITLES[result.data.kind])
        by_space, has_operators = len(result.unknown) > 1, takes_operators(result.data)
        # With a column for each space, the table has room for one relation, or for one analogy rule.
        self._slices = (
            result.columns if has_operators else list(dict.fromkeys(row.method for row in result.rows))
        )
        chosen = self._slice if by_space and self._slice in self._slices else self._slices[0]
        self.slices.clear()
        self.slices.addItems(list(map(group_title if has_operators else heading, self._slices)))
        self.slices.setCurrentIndex(self._slices.index(chosen))
        self.slices.setVisible(by_space and len(self._slices) > 1)
        self.columns.setVisible(bool(result.data.columns))
        self.choose.setVisible(has_operators)
        self.measures.setVisible(isinstance(result.data, Ratings))
        self.get_phrases.setVisible(has_operators and not self.space.phrases)
        group = chosen if has_operators else result.summary
        self.verdict.setText(tr_engine(verdict(result, group, row_title)))
        self.verdict.setVisible(bool(self.verdict.text()))
        self.footnote.setText(_footnote(result, group))
        if not has_operators:
            self._show_grid(grid.groups_by_method(result, chosen))
        else:
            self._show_grid(
                grid.methods_by_space(result, group) if by_space else grid.methods_by_group(result)
            )

    def _choose_slice(self, index: int) -> None:
        assert self.report
        self._slice = self._slices[index]
        self._show(self.report)


class SpacesPage(_TablePage):
    TITLE = tr("All data sets")
    DOING = tr("Scoring every data set")
    CHOOSES_DATA = False

    def __init__(self, state: AppState, scorer: Scorer) -> None:
        super().__init__(state, scorer)
        self.card.title.setText(tr("Spaces on every data set of the library"))
        self.table.picked.connect(
            lambda spot: self.footnote.setText(with_columns(_ALL_SETS, spot.report.data))
        )

    def refresh(self) -> None:
        chosen, entries = self.scorer.spaces(), self.state.library.entries(Kind.RATINGS)

        report = self.scorer.reporter(BASELINE)

        def score_all(progress: Progress) -> grid.Grid:
            if not entries:
                raise LacksData(
                    Kind.RATINGS, "Add people's ratings, or analogies, to compare spaces on them."
                )
            spaces = self.scorer.load(chosen, progress)
            return grid.data_sets_by_space(
                [(each.name, score(spaces, each, progress)) for each in entries], [*spaces]
            )

        def score(spaces: dict[str, Space], entry: Entry, progress: Progress) -> Report | str:
            progress.stage(f"Reading {entry.name}")
            try:
                return report(spaces, read_data_set(entry.source), progress)
            except Question as question:
                return tr("{} Click it in the library to answer.", heading(question.doubt))
            except PhrasescopeError as error:
                return tr_engine(str(error))

        self.ask((versions(*chosen, *entries), self.scorer.measure), score_all, self._show)

    def _show(self, result: grid.Grid) -> None:
        self.footnote.setText(_ALL_SETS)
        self._show_grid(result)


def _footnote(report: Report, group: str) -> str:
    shared, total = report.shared[group], report.totals[group]
    covered = tr("all {:,}", total) if shared == total else tr("{:,} of {:,}", shared, total)
    noun = {
        "analogies": tr("questions"),
        "held-out phrases": tr("phrases"),
        "compound literalness": tr("compounds"),
    }
    covered += " " + noun.get(report.data.kind, tr("pairs"))
    text = tr("{} with its 95% interval, on {}", heading(report.measure), covered)
    text += tr(": those that every space covers.") if len(report.unknown) > 1 and shared < total else tr(".")
    if any(row.cross_validated for row in report.rows):
        text += tr(" Tuned settings are cross-validated.")
    if group == MEAN:
        text += tr(" As in its published figures, this set's headline is the mean of its groups.")
    return with_columns(" ".join([text, *map(tr_engine, report.notes)]), report.data)
