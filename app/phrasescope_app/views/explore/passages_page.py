"""Passages: the corpus behind the space, found or attached, and the query's occurrences in it."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtGui import QShowEvent

from phrasescope.errors import PhrasescopeError
from phrasescope.evidence.attached import Attached, NoCorpusError, attach, corpus_of, detach, sources_of
from phrasescope.evidence.concordance import Concordance, Order, find
from phrasescope.evidence.corpus import Corpus
from phrasescope.evidence.uses import UseMap, map_uses
from phrasescope.progress import Progress
from phrasescope.reading.source import Source
from phrasescope.spaces.space import Space
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState
from phrasescope_app.theme import GAP, TIGHT
from phrasescope_app.views.data_picker import DataPicker
from phrasescope_app.views.explore.passages import PassageList, Reader, counted
from phrasescope_app.views.explore.reasons_page import CorpusView, ReasonsView
from phrasescope_app.views.explore.view import ViewModel
from phrasescope_app.views.tab import Tab
from phrasescope_app.widgets import dialogs
from phrasescope_app.widgets.basics import STRETCH, ElidedLabel, Segments, column, label, menu_button, row
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.point_map import Colouring, Mark, PointMap

_HOVER_WIDTH = 36


class LinesView(CorpusView):
    TITLE, DOING = tr("Concordance"), tr("Finding passages")

    def __init__(self, state: AppState, model: ViewModel, reader: Reader) -> None:
        super().__init__(state, model, reader)
        self.lines = PassageList(tr("Passages"), details=True)
        self.order = Segments(
            {"text": tr("As written"), "left": tr("Left context"), "right": tr("Right context")}
        )
        self.card = Card("", self.lines, label(tr("Sort"), "muted"), self.order, exports=self.lines)
        self.lay_out(row(self.card))
        self.keep("order", lambda: self.order.current, self.order.set_current)
        self.follow(self.order.chosen)
        self.lines.opened.connect(reader.open)

    def show_word(self, corpus: Corpus, word: str) -> None:
        space, order = self.space, cast(Order, self.order.current)

        def work(progress: Progress) -> Concordance:
            found = find(corpus, word, space).sorted(order)
            # The first Chinese passage loads the segmenter, which would stall the window.
            list(found[:1])
            return found

        self.ask((corpus, word, order), work, self._show)

    def forget(self) -> None:
        self.lines.show_passages(None)

    def _show(self, found: Concordance) -> None:
        self.reader.shut()
        self.lines.show_passages(found)
        self.card.title.setText(tr("{} with “{}”", counted(len(found), "passage"), found.query))
        if not found:
            self.show_notice(tr("No passage has “{}”", found.query), " ".join(map(tr_engine, found.notes)))
        elif found.notes:
            self.message.show_note(" ".join(map(tr_engine, found.notes)))


class UsesView(CorpusView):
    TITLE, DOING = tr("Map of uses"), tr("Mapping the uses")

    def __init__(self, state: AppState, model: ViewModel, reader: Reader) -> None:
        super().__init__(state, model, reader)
        self._found: UseMap | None = None
        self._listed: Sequence[int] = ()
        self.map, self.lines = PointMap(tr("Map of uses"), can_lasso=True), PassageList(tr("Uses"))
        self.map.set_label_size(0)
        self.key = label(role="caption", wrap=True)
        self._map_card = Card("", column((self.map, 1), self.key, gap=TIGHT), exports=self.map)
        self._list_card = Card("", self.lines, exports=self.lines)
        self.lay_out(row((self._map_card, 5), (self._list_card, 4), gap=GAP))
        self.map.point_clicked.connect(self._open)
        self.map.selection_changed.connect(self._list)
        self.lines.opened.connect(lambda _, at: self._open(self._listed[at]))

    def show_word(self, corpus: Corpus, word: str) -> None:
        space = self.space

        def work(progress: Progress) -> tuple[UseMap, list[str]]:
            found = map_uses(corpus, word, space, progress)
            points = progress.checking(range(len(found.uses)))
            return found, [found.uses.passage(at, _HOVER_WIDTH).quotation for at in points]

        self.ask((corpus, word), work, lambda made: self._show(*made))

    def forget(self) -> None:
        self._found = None
        self.lines.show_passages(None)

    def _show(self, found: UseMap, quotations: list[str]) -> None:
        self._found = found
        self.reader.shut()
        self.map.show_marks([])
        self.map.show_points(found.positions, quotations)
        self.map.colour_points(Colouring(*found.clusters))
        self._map_card.title.setText(tr("{} of “{}”", counted(len(found.uses), "use"), found.uses.query))
        self.key.setText(
            " ".join([tr("Click a point to read it. Shift-drag to list some."), *map(tr_engine, found.notes)])
        )
        self._list()

    def _list(self) -> None:
        if found := self._found:
            selected = self.map.scene.selected
            points = selected if len(selected) else found.clusters.codes.argsort(kind="stable")
            self._listed = points.tolist()
            self.lines.show_passages(found.uses[points], found.clusters.codes[points].tolist())
            self._list_card.title.setText(
                tr("{:,} selected", len(selected)) if len(selected) else tr("By cluster")
            )

    def _open(self, point: int) -> None:
        if found := self._found:
            if point in self._listed:
                self.lines.selectRow(self._listed.index(point))
            x, y = found.positions[point].tolist()
            self.map.show_marks([Mark((x, y), "", shape="ring", plain=True)])
            self.reader.open(found.uses, point)


class PassagesPage(Tab):
    DOING = tr("Reading the corpus")
    NEEDS_SPACE = True
    SHARES_INPUT = False

    def __init__(self, state: AppState, model: ViewModel) -> None:
        super().__init__(state)
        self.model, self.reader = model, Reader(state)
        self._views = {
            name: view(state, model, self.reader)
            for name, view in {"lines": LinesView, "uses": UsesView, "reasons": ReasonsView}.items()
        }
        self.add_pages(self._views)
        self.summary, self.change = ElidedLabel(role="muted"), menu_button(tr("Corpus"), "quiet")
        # Out of sight: it adds files to the library, and asks how to read them.
        self._picker = DataPicker(state)
        top = row(self.modes, STRETCH, self.summary, self.change, self._picker)
        self._picker.hide()
        self.lay_out(column(top, (self.stack, 1), self.reader, gap=TIGHT + 2), self.summary, self.reader)
        self.change.menu().addAction(
            tr("Attach other files…"), partial(self._pick, self._picker.choose_files)
        )
        self.change.menu().addAction(tr("Attach a folder…"), partial(self._pick, self._picker.choose_folder))
        self.change.menu().addAction(tr("Forget the attached corpus"), self._detach)
        self.modes.chosen.connect(self.reader.shut)
        self._picker.changed.connect(self._attach_picked)
        self._picker.failed.connect(self.fail)

    def refresh(self) -> None:
        if not self.has_asked:
            self._look()

    def showEvent(self, event: QShowEvent) -> None:
        # The files may have changed or moved since it was last in sight.
        if not self.is_busy:
            self.drop()
        super().showEvent(event)

    def forget(self) -> None:
        self._picker.set_paths([])
        self._show(None)

    def show_error(self, error: PhrasescopeError) -> None:
        self.message.clear()
        self._show(None)
        ways = {text: partial(self._pick, add) for text, add in self._picker.ways_to_add().items()}
        if not isinstance(error, NoCorpusError):
            self.show_notice(
                tr("The corpus could not be used"),
                tr_engine(str(error)),
                ways | {tr("Try again"): self.retry},
            )
        elif error.missing:
            locate = partial(self._locate, error.missing)
            ways = {
                tr("Find the files…"): partial(dialogs.choose_files, self, tr("Find the corpus"), locate),
                tr("Find the folder…"): partial(
                    dialogs.choose_folder, self, tr("Find the corpus"), lambda path: locate([path])
                ),
            }
            self.show_notice(tr("The corpus has moved"), tr_engine(str(error)), ways)
        else:
            why = tr(
                "Attach a corpus to read any word in its passages. The text is never put in the space's file."
            )
            self.show_notice(tr("This space comes without its text"), why, ways)

    def show_cancelled(self) -> None:
        self.show_error(PhrasescopeError("Cancelled."))

    def _look(self, first: Callable[[Space], object] = id) -> None:
        space, entries = self.space, [self.state.space_entry, *self.state.library.entries()]
        near = list(dict.fromkeys(entry.path.parent for entry in entries if entry))

        def work(progress: Progress) -> Attached:
            first(space)
            return corpus_of(space, near, progress)

        self.ask(object(), work, self._show)

    def _detach(self) -> None:
        self._picker.set_paths([])
        self._look(detach)

    def _pick(self, add: Callable[[], object]) -> None:
        self._picker.set_paths([])
        add()

    def _attach_picked(self) -> None:
        if self._picker.sources and self.state.space is not None:
            self.ask(object(), partial(attach, self.space, self._picker.sources), self._show)

    def _locate(self, missing: Sequence[str], chosen: list[Path]) -> None:
        space = self.space
        self.ask(object(), lambda job: attach(space, _relocated(space, missing, chosen), job), self._show)

    def _show(self, found: Attached | None) -> None:
        corpus, known = found.corpus if found else None, self._views["lines"].corpus
        if not (corpus and known and corpus.version == known.version):
            self.reader.shut()
            for view in self._views.values():
                view.reset()
                view.corpus = corpus
        if found is None or corpus is None:
            return
        sizes = tr(
            "{} in {}", counted(corpus.token_count, "word"), counted(len(corpus.documents), "document")
        )
        self.summary.setText(f"{corpus.name} · {sizes}")
        if found.changed:
            self.message.show_note(tr_engine(found.changed))
        if not self.model.view.query:
            # The tab's example was not picked for this corpus.
            common = corpus.vocabulary.words[: 100 + len(corpus.vocabulary) // 200]
            shared = [word for word in common if word in self.space and word.isalpha()]
            self.model.chosen.emit(max(reversed(shared[-20:]), key=len, default=common[-1]))
        self.invalidate()


def _relocated(space: Space, missing: Sequence[str], chosen: list[Path]) -> list[Source | Path]:
    """The space's files in order. `chosen` stands for the missing ones, or is the folder that holds them."""
    inside = [chosen[0] / name for name in missing]
    found = {path.name: path for path in (inside if all(path.exists() for path in inside) else chosen)}
    known = [found.pop(s.path.name, None) if s.path.name in missing else s for s in sources_of(space)]
    return [each for each in (*known, *found.values()) if each]
