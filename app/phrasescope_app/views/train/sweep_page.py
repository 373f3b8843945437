"""Training once for each value of a setting, and plotting a score against it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal

import phrasescope as ps
from phrasescope.errors import PhrasescopeError
from phrasescope.progress import Progress, duration
from phrasescope.reading.source import Kind, Source
from phrasescope.settings import Settings, SettingSpec, Value, spell
from phrasescope.spaces.space import Space
from phrasescope.training.sweep import (
    TOLERANCE,
    Sweep,
    SweepPoint,
    best_and_enough,
    final_loss,
    read_values,
    run_sweep,
    suggested_values,
)
from phrasescope_app.jobs import Job
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState
from phrasescope_app.theme import GAP
from phrasescope_app.views.tab import Page
from phrasescope_app.views.train.setup_panel import Plan
from phrasescope_app.widgets.basics import DropDown, button, column, label, row, text_field
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.data_table import Cell, DataTable
from phrasescope_app.widgets.plot import Curve, Plot
from phrasescope_app.widgets.settings_form import setting_title

_LOSS = "loss"
_INTRODUCTION = tr(
    "Trains once for each value, with the other settings as they stand. The spaces are not kept."
)


class SweepPlot(Plot):
    """The values stand evenly spaced, so that any kind of setting can be drawn."""

    def __init__(self) -> None:
        super().__init__(tr("Sweep"), tr("Each run of a sweep adds a point here."))
        # Differences of a hundredth are noise, and should not fill the plot.
        self.plotItem.setLimits(minYRange=0.1)

    def show_points(self, values: Sequence[Value], points: Sequence[SweepPoint]) -> None:
        places = [values.index(point.value) for point in points]
        self.show_curves([Curve(places, [point.score for point in points], dotted=True)])
        self.set_ticks("bottom", dict(enumerate(map(spell, values))))
        self.plotItem.setXRange(-0.3, len(values) - 0.7, padding=0)


class SweepPage(Page):
    TITLE = tr("Sweep")
    NEEDS_SPACE = False
    SHARES_INPUT = False

    #: A setting's name, and the value that the user took for it.
    value_chosen = Signal(str, object)

    def __init__(self, state: AppState, plan: Callable[[], Plan]) -> None:
        super().__init__(state)
        self._plan = plan
        self._settings = Settings()
        self._sweep: Sweep | None = None
        self._job: Job | None = None
        self.points: list[SweepPoint] = []
        self.setting, self.measure = DropDown(tr("Setting"), 8), DropDown(tr("Score"), 8)
        self.values = text_field(tr("Values"), tr("Values, separated by spaces"))
        self.start = button(tr("Sweep"), self._start)
        self.plot, self.table = SweepPlot(), DataTable(tr("Sweep"))
        self.verdict = label(_INTRODUCTION, "muted", wrap=True)
        self._plot_card = Card(tr("Score by value"), column((self.plot, 1), self.verdict), exports=self.plot)
        self._runs_card = Card(tr("Runs"), self.table, exports=self.table)
        controls = row(
            label(tr("Vary"), "muted"),
            (self.setting, 2),
            label(tr("over"), "muted"),
            (self.values, 3),
            label(tr("and score by"), "muted"),
            (self.measure, 2),
            self.start,
        )
        results = row((self._plot_card, 3), (self._runs_card, 2), gap=GAP)
        self.lay_out(column(controls, self.message, (results, 1)))
        self._runs_card.hide()
        self._list_measures()

        self.setting.activated.connect(self._suggest)
        self.values.returnPressed.connect(self._start)
        self.table.chosen.connect(lambda place: self._choose(self.points[place].value))
        state.library.changed.connect(self._list_measures)

    def offer(self, settings: Settings) -> None:
        """Follow the form, whose method may have changed."""
        is_same_method, self._settings = type(settings) is type(self._settings), settings
        if not is_same_method:
            self.setting.clear()
            specs = [spec for spec in settings.specs() if spec.kind is not str or spec.choices]
            specs.sort(key=lambda spec: (spec.name != "dimensions", spec.advanced))
            self.setting.offer({spec.name: setting_title(spec.name) for spec in specs})
            self._suggest()

    def _spec(self) -> SettingSpec | None:
        return next(
            (spec for spec in self._settings.specs() if spec.name == self.setting.currentData()), None
        )

    def _suggest(self) -> None:
        spec = self._spec()
        self.values.setText(suggested_values(spec, self._settings.values()[spec.name]) if spec else "")

    def _list_measures(self) -> None:
        # While the loss was the only score it was no choice, and the first ratings take over.
        chosen = self.measure.currentData() if self.measure.count() > 1 else None
        self.measure.offer(
            {entry.id: entry.name for entry in self.state.library.entries(Kind.RATINGS)}
            | {_LOSS: tr("Final loss")}
        )
        self.measure.choose(chosen)
        if self.measure.count() == 1:
            links = {tr("Open ratings…"): partial(self.state.files_wanted.emit, Kind.RATINGS)}
            links[tr("Get data…")] = partial(self.state.downloads_wanted.emit, Kind.RATINGS)
            self.message.show_note(tr("Human ratings judge a space better than its own loss does."), links)
        else:
            self.message.clear()

    def _start(self) -> None:
        spec, ratings = self._spec(), self.state.library.find(self.measure.currentData())
        if spec is None or self._job in self.state.jobs.jobs:
            return
        try:
            plan, values = self._plan(), read_values(spec, self.values.text())
        except PhrasescopeError as error:
            self.message.show_error(error)
            return
        sweep = Sweep(
            plan.settings, spec.name, values, partial(_score, ratings.source) if ratings else final_loss
        )
        library = self.state.library

        def work(progress: Progress) -> list[SweepPoint]:
            return run_sweep(plan.trainer, plan.data(library, progress), sweep, progress)

        self._sweep, self.points = sweep, []
        self._job = self.state.jobs.run(
            tr("Sweep of {}", setting_title(spec.name).lower()), work, self._show, self.message.show_error
        )
        self._job.stoppable = True
        self._job.snapshot.connect(self._take)
        self._job.ended.connect(self._ended)
        self.start.setEnabled(False)
        self._runs_card.show()
        self.message.clear()
        self._plot_card.title.setText(plan.name)
        self.plot.label_axes(setting_title(spec.name), self.measure.currentText())
        self._show([])

    def _take(self, snapshot: object) -> None:
        if isinstance(snapshot, SweepPoint):
            self._show([*self.points, snapshot])

    def _ended(self) -> None:
        self.start.setEnabled(True)

    def _show(self, points: list[SweepPoint]) -> None:
        assert self._sweep is not None
        sweep, self.points = self._sweep, points
        by_loss = sweep.score is final_loss
        judged = best_and_enough(points, lower_is_better=by_loss)
        self.plot.show_points(sweep.values, points)
        rows = [
            (
                spell(point.value),
                Cell(None, tr("failed"), tr_engine(point.problem))
                if point.problem
                else Cell(point.score, bold=bool(judged and point is judged[0])),
                Cell(round(point.seconds, 1), tr_engine(duration(point.seconds))),
                point.items,
            )[: 3 if by_loss else 4]
            for point in points
        ]
        header = [setting_title(sweep.name), tr("Score"), tr("Time"), tr("Items")]
        self.table.show_rows(header[: 3 if by_loss else 4], rows)
        self.verdict.setText(_verdict(*judged) if judged else _INTRODUCTION)
        if problem := next((point.problem for point in points if point.problem), ""):
            self.message.show_error(PhrasescopeError(problem))

    def _choose(self, value: Value) -> None:
        assert self._sweep is not None
        self.value_chosen.emit(self._sweep.name, value)


def _score(ratings: Source, space: Space, progress: Progress) -> tuple[float, int]:
    """Phrases are composed by addition."""

    report = ps.evaluate(space, ratings, "additive", progress=progress)
    return report.score, report.shared[report.summary]


def _verdict(best: SweepPoint, enough: SweepPoint) -> str:
    nearly = (
        "" if enough is best else tr(" {} already comes within {} of it.", spell(enough.value), TOLERANCE)
    )
    return tr(
        "The best is {}, with {:.3f}.{} Click a run to take its value.", spell(best.value), best.score, nearly
    )
