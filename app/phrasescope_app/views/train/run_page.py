"""Runs, from the queue to the library: the loss, the speed, and the changing neighbours of a few words."""

import re
import statistics
import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

import phrasescope as ps
from phrasescope.api.models import Keeper
from phrasescope.errors import PhrasescopeError
from phrasescope.library.entries import Entry
from phrasescope.progress import Progress, duration
from phrasescope.spaces.search import Neighbour
from phrasescope.spaces.space import Provenance, Space
from phrasescope.training.preview import probe_neighbours
from phrasescope.training.recovery import UnsavedError
from phrasescope.training.trainer import Snapshot
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState, ExploreQuery, TrainAgain
from phrasescope_app.state.library import sizes_of
from phrasescope_app.theme import GAP
from phrasescope_app.views.recovery import ways_to_save
from phrasescope_app.views.tab import Page
from phrasescope_app.views.train.setup_panel import Plan
from phrasescope_app.widgets.basics import DropDown, ElidedLabel, button, column, row, text_field
from phrasescope_app.widgets.card import Card, Figures
from phrasescope_app.widgets.message import Actions, Message
from phrasescope_app.widgets.neighbour_list import NeighbourList
from phrasescope_app.widgets.plot import Curve, Plot


class Run(QObject):
    """`latest` holds on to the model, so it is let go when the run ends."""

    changed = Signal()

    def __init__(self, state: AppState, plan: Plan, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self.name = plan.name
        self.epochs: list[float] = []
        self.losses: list[float] = []
        self.speeds: list[float] = []
        self.notes: list[str] = []
        self.latest: Snapshot | None = None
        self.entry: Entry | None = None
        self.provenance = Provenance()
        self.sizes: dict[str, int] = {}
        self.error: PhrasescopeError | None = None
        library = state.library

        def work(progress: Progress) -> tuple[Space, Entry]:
            keeper = Keeper(library.store.folder, lambda made: library.keep_space(made, plan.name, progress))
            data = plan.data(library, progress)
            settings: dict[str, Any] = plan.settings.values()
            return ps.train(
                plan.trainer.name, data, output=keeper, progress=progress, **settings
            ), keeper.kept

        job = state.jobs.run(plan.name, work, self._done, self._failed)
        job.snapshot.connect(self._take)
        job.noted.connect(lambda text: self.notes.append(text))
        job.started.connect(self.changed)
        job.ended.connect(self._ended)
        self._job = job
        self.is_over = False

    @property
    def state_text(self) -> str:
        if not self.is_over:
            return "waiting" if self._job.worker is None else "running"
        if self.entry:
            return "stopped" if self.provenance.facts.get("stopped early") else "done"
        if isinstance(self.error, UnsavedError):
            return "not saved"
        return "failed" if self.error else "cancelled"

    @property
    def stage(self) -> str:
        return (
            tr("Waiting its turn") if self._job.worker is None else tr_engine(self._job.progress.status.stage)
        )

    @property
    def time_text(self) -> str:
        if not self.is_over:
            return tr_engine(self._job.progress.status.time_left)
        seconds = self.provenance.facts.get("seconds")
        return tr_engine(duration(seconds)) if isinstance(seconds, int | float) else ""

    @property
    def can_stop(self) -> bool:
        return self._job.stoppable and not self.is_over and not self._job.progress.stopping

    def stop(self) -> None:
        self._job.progress.stop()
        self.changed.emit()

    def cancel(self) -> None:
        self._state.jobs.cancel(self._job)

    def _take(self, snapshot: object) -> None:
        if isinstance(snapshot, Snapshot):
            if self.epochs and snapshot.epoch < self.epochs[-1]:
                # A method's second phase has a loss of its own.
                self.epochs, self.losses, self.speeds = [], [], []
            self.epochs.append(snapshot.epoch)
            self.losses.append(snapshot.loss)
            self.speeds += [snapshot.words_per_second] if snapshot.words_per_second else []
            self.latest = snapshot
            # Until something is learned there is nothing for Stop to keep.
            self._job.stoppable = True

    def _done(self, result: tuple[Space, Entry]) -> None:
        space, self.entry = result
        self.provenance = space.provenance
        self.sizes = sizes_of(space)
        self.notes += [note for note in map(tr_engine, space.notes) if note not in self.notes]
        self._state.library.refresh()

    def _failed(self, error: PhrasescopeError) -> None:
        self.error = error

    def _ended(self) -> None:
        self.is_over, self.latest = True, None
        self.changed.emit()


_PROBES = 3
_REDRAW_MILLISECONDS = 200
_PROBE_EVERY_SECONDS = 0.8
# Probing a huge vocabulary is slow, and must not take more than a tenth of a core from the run.
_PROBE_REST = 10


class LossPlot(Plot):
    def __init__(self) -> None:
        super().__init__(tr("Loss"), tr("No loss yet"))
        self.label_axes(tr("Epoch"), tr("Loss"))

    def show_losses(self, epochs: Sequence[float], losses: Sequence[float]) -> None:
        self.show_curves([Curve(tuple(epochs), tuple(losses))])
        self.plotItem.setXRange(0, epochs[-1] if epochs else 1, padding=0.02)


class RunPage(Page):
    TITLE = tr("Runs")
    NEEDS_SPACE = False
    SHARES_INPUT = False

    #: A run that has just ended.
    ended = Signal(object)

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.runs: list[Run] = []
        self._next_probe = 0.0
        self._is_probing = False
        self.chooser = DropDown(tr("Run"), 8)
        self.stop = button(
            tr("Stop and keep"), lambda: self.run.stop(), tip=tr("End now and keep what has been learned")
        )
        self.cancel = button(tr("Cancel"), lambda: self.run.cancel(), "quiet", tr("End now and keep nothing"))
        self.figures = Figures()
        self._stage = ElidedLabel(role="caption")
        self.plot = LossPlot()
        self.loss_card = Card(tr("Loss"), self.plot, self._stage, exports=self.plot)
        self.probes = text_field(tr("Words to watch"), tr("Up to three words to watch"), 240)
        self.probe_message = Message()
        self.headings = [ElidedLabel(role="heading") for _ in range(_PROBES)]
        self.lists = [NeighbourList(tr("Neighbours {}", number + 1)) for number in range(_PROBES)]
        self._lay_out()
        self._timer = QTimer(self, interval=_REDRAW_MILLISECONDS)

        self._timer.timeout.connect(self._tick)
        self.chooser.activated.connect(self._switch)
        self.probes.editingFinished.connect(self._probe)
        self.probe_message.corrected.connect(self._correct)
        for neighbours in self.lists:
            neighbours.chosen.connect(self._explore)

    @property
    def run(self) -> Run:
        return self.runs[self.chooser.currentIndex()]

    def add(self, run: Run) -> None:
        """A run that has to wait does not take the place of the one that is being watched."""
        is_watching = bool(self.runs) and not self.run.is_over
        self.runs.append(run)
        self.chooser.addItem(run.name)
        run.changed.connect(partial(self._run_changed, run))
        self.show_body()
        self._timer.start()
        self._show() if is_watching else self._show_run(run)

    def refresh(self) -> None:
        if self.runs:
            self._show()
            self._probe()

    def _lay_out(self) -> None:
        columns = (
            column(heading, neighbours, gap=2)
            for heading, neighbours in zip(self.headings, self.lists, strict=True)
        )
        watched = column(self.probe_message, (row(*((each, 1) for each in columns), gap=GAP), 1))
        page = column(
            row((self.chooser, 1), self.stop, self.cancel),
            self.message,
            self.figures,
            (self.loss_card, 1),
            (Card(tr("Nearest words"), watched, self.probes), 1),
        )
        self.plot.setMinimumHeight(100)
        self.lay_out(page)
        self.show_notice(
            tr("No runs yet"), tr("Press Train, and watch the loss fall and words find their neighbours.")
        )

    def _run_changed(self, run: Run) -> None:
        if run.is_over:
            self.ended.emit(run)
        if run is self.run and run.is_over:
            self._probe()
        if run.state_text == "running" and self.run.state_text in ("done", "stopped", "cancelled"):
            self._show_run(run)
        self._show()

    def _show_run(self, run: Run) -> None:
        self.chooser.setCurrentIndex(self.runs.index(run))
        self._switch()

    def _switch(self) -> None:
        self._show_neighbours({})
        self._show()
        self._probe()

    def _tick(self) -> None:
        if all(run.is_over for run in self.runs):
            self._timer.stop()
        elif self.isVisible() and not self.run.is_over:
            self._show()
            if not self._is_probing and time.monotonic() >= self._next_probe:
                self._probe()

    def _show(self) -> None:
        for place, each in enumerate(self.runs):
            self.chooser.setItemText(place, f"{place + 1}.  {each.name}  ({tr_engine(each.state_text)})")
        run = self.run
        self.stop.setVisible(not run.is_over)
        self.stop.setEnabled(run.can_stop)
        self.cancel.setVisible(not run.is_over)
        self._stage.setText("" if run.is_over else run.stage)
        self.plot.show_losses(run.epochs, run.losses)
        # Counting and the like have no loss.
        self.loss_card.setVisible(bool(run.losses) or not run.is_over)
        self.figures.show_figures(figures := _figures(run))
        self.figures.setVisible(any(figures.values()))
        if run.error:
            self.message.show_error(run.error, ways_to_save(self, self.state, run.error, run.name))
        elif run.entry:
            links: Actions = {
                tr("Explore it"): self._explore,
                tr("How it was made"): partial(self.state.request, TrainAgain(run.entry)),
            }
            self.message.show_note(
                " ".join([tr("“{}” is in the library.", run.entry.name), *run.notes[:2]]), links
            )
        else:
            self.message.clear()

    def _probe(self) -> None:
        run, library, started = self.run, self.state.library, time.monotonic()
        typed = re.findall(r"[^\s,;，、；]+", self.probes.text())[:_PROBES]
        entry = run.entry and library.find(run.entry.id)
        live = run.latest.space if run.latest else None
        self.state.jobs.drop("probes")
        self._is_probing = bool(entry or live)
        if not self._is_probing:
            return

        def work(progress: Progress) -> dict[str, list[Neighbour]]:
            space = library.load_space(entry, progress) if entry else live() if live else None
            assert space is not None
            return probe_neighbours(space, typed)

        def rest() -> None:
            now = time.monotonic()
            self._is_probing = False
            self._next_probe = now + max(_PROBE_EVERY_SECONDS, _PROBE_REST * (now - started))

        job = self.state.jobs.query("probes", work, self._show_neighbours, self._show_probe_error)
        job.ended.connect(rest)

    def _show_neighbours(self, found: dict[str, list[Neighbour]]) -> None:
        self.probe_message.clear()
        shown: list[tuple[str, Sequence[Neighbour]]] = [*found.items(), *[("", ())] * _PROBES]
        for heading, widget, (word, neighbours) in zip(self.headings, self.lists, shown, strict=False):
            heading.setText(word)
            widget.show_neighbours(neighbours)

    def _show_probe_error(self, error: PhrasescopeError) -> None:
        if str(error) != self.probe_message.property("shown") or self.probe_message.isHidden():
            self._show_neighbours({})
            self.probe_message.setProperty("shown", str(error))
            self.probe_message.show_error(error)

    def _correct(self, wrong: str, right: str) -> None:
        self.probes.setText(self.probes.text().replace(wrong, right, 1))
        self._probe()

    def _explore(self, word: str = "") -> None:
        """In the run's own space once it has one, and in the current space until then."""
        word = word or self.headings[0].text()
        entry = self.run.entry and self.state.library.find(self.run.entry.id)
        if entry is None:
            self.state.follow_link(word)
            return

        def opened(space: Space) -> None:
            self.state.request(ExploreQuery(word or space.words[0]))

        self.state.open_space(entry, opened)


def _figures(run: Run) -> dict[str, str]:
    if run.is_over and not run.losses:
        figures = {tr_engine(name).capitalize(): f"{size:,}" for name, size in run.sizes.items() if size}
    elif run.losses:
        speed = f"{float(f'{statistics.median(run.speeds[-25:]):.3g}'):,.0f}" if run.speeds else ""
        figures = {
            tr("Epoch"): f"{run.epochs[-1]:.1f}",
            tr("Loss"): f"{run.losses[-1]:.4g}",
            tr("Words a second"): speed,
        }
    else:
        figures = {tr("Epoch"): "–", tr("Loss"): "–"}
    return figures | {tr("Time"): run.time_text}
