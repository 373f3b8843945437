"""The Explore tab: the query with its trail, the pins, and the pages that show the answer."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QMouseEvent, QShortcut
from PySide6.QtWidgets import QWidget

from phrasescope.errors import PhrasescopeError
from phrasescope.library.entries import Entry
from phrasescope.reading.source import Source
from phrasescope.spaces.expressions import quoted
from phrasescope.spaces.lookup import completions
from phrasescope.spaces.search import build_index, gains_from_index
from phrasescope_app.language import tr
from phrasescope_app.state.app_state import AppState, ExploreQuery, Request, TryMethod
from phrasescope_app.theme import TIGHT
from phrasescope_app.views.explore.answers import CHINESE_EXAMPLES, EXAMPLES, Answer, Question, answer
from phrasescope_app.views.explore.map_panel import MapPanel
from phrasescope_app.views.explore.neighbours_page import NeighboursPage
from phrasescope_app.views.explore.pins import Pin, Pins
from phrasescope_app.views.explore.view import ViewModel
from phrasescope_app.views.tab import Page, Tab, Unbuilt
from phrasescope_app.widgets.basics import column, icon_button, menu_button, row
from phrasescope_app.widgets.query_edit import QueryEdit

if TYPE_CHECKING:
    from phrasescope_app.views.explore.corpora_page import CorporaPage
    from phrasescope_app.views.explore.list_page import ListPage

#: After Neighbours, and imported when first shown. `list` is the class `ListPage` in `list_page.py`.
_LATER_PAGES = {
    "passages": tr("Passages"),
    "list": tr("Word list"),
    "senses": tr("Senses"),
    "gates": tr("Gates"),
    "compare": tr("Two spaces"),
    "corpora": tr("Corpora"),
}
# These show the space's attachment of the same name.
_ATTACHMENT_PAGES = ("senses", "gates")
# These search a text, which may have words that the space lacks.
_TEXT_PAGES = ("passages", "corpora")


_LONGEST_TRAIL = 200


class SearchBar(QWidget):
    asked = Signal(str)
    example_chosen = Signal(str)

    def __init__(self, state: AppState) -> None:
        super().__init__()
        self._state = state
        self._trail: list[str] = []
        self._at = -1
        self.back = icon_button("left", tr("Back"), partial(self.step, -1))
        self.forward = icon_button("right", tr("Forward"), partial(self.step, 1))
        self.back.setShortcut(QKeySequence(QKeySequence.StandardKey.Back))
        self.forward.setShortcut(QKeySequence(QKeySequence.StandardKey.Forward))
        self.field = QueryEdit(tr("A word, a phrase, king - man + woman, or un*able"))
        self.field.submitted.connect(self.asked)
        self.field.completions_wanted.connect(self._complete)
        self.examples = menu_button(tr("Examples"), "quiet")
        for examples in (EXAMPLES, CHINESE_EXAMPLES):
            self.examples.menu().addSeparator()
            for text, point in examples.items():
                self.examples.menu().addAction(f"{text}\t{point}", partial(self.example_chosen.emit, text))
        self.examples.menu().addSeparator()
        for text, method in {
            tr("Senses of a word…"): "multisense",
            tr("Gates on a parse's arcs…"): "syngcn",
        }.items():
            self.examples.menu().addAction(
                f"{text}\t{tr('Try {}', method)}", partial(state.request, TryMethod(method))
            )
        self.setLayout(row(self.back, self.forward, (self.field, 1), self.examples))
        self._enable()

    def arrive(self, text: str) -> None:
        """Add an answered query to the trail, unless Back or Forward led to it."""
        if self._trail[self._at : self._at + 1] != [text]:
            self._trail = [*self._trail[: self._at + 1], text][-_LONGEST_TRAIL:]
            self._at = len(self._trail) - 1
            self._enable()

    def step(self, by: int) -> None:
        if 0 <= self._at + by < len(self._trail):
            self._at += by
            self._enable()
            self.asked.emit(self._trail[self._at])

    def save(self) -> dict[str, Any]:
        return {"queries": self._trail, "at": self._at}

    def restore(self, saved: Mapping[str, Any]) -> None:
        self._trail = [str(text) for text in saved.get("queries", [])]
        self._at = max(min(int(saved.get("at", -1)), len(self._trail) - 1), -1)
        self._enable()

    def _enable(self) -> None:
        self.back.setEnabled(self._at > 0)
        self.forward.setEnabled(self._at < len(self._trail) - 1)

    def _complete(self, prefix: str) -> None:
        if (space := self._state.space) is not None:
            self._state.jobs.query(
                "explore completions",
                lambda _: [quoted(word) if " " in word else word for word in completions(space, prefix)],
                partial(self.field.offer, prefix),
            )


class ExploreTab(Tab):
    HELP = tr(
        "Type a word, a phrase, an expression such as king - man + woman, or a pattern such as "
        "un*able. Click any word to go on from it. On the map, scroll to zoom, drag to pan, and "
        "Shift-drag to select. Grey lines lead to the query's ten true neighbours: a long one "
        "shows where the map misleads. Passages shows the text behind a word. Corpora tests which "
        "words two sets of texts use differently. Two spaces shows what differs in another space. "
        "For Senses and Gates, see Examples."
    )

    DOING = tr("Searching")

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        self.model = model = ViewModel(self)
        self._had_space = state.space is not None
        self._index_wanted = True
        self.search = SearchBar(state)
        self.pins = Pins(self, self._present_pin)
        self._neighbours = NeighboursPage(state, model)
        later = {
            name: Unbuilt(state, title, partial(self._make, name)) for name, title in _LATER_PAGES.items()
        }
        self.add_pages({"neighbours": self._neighbours, **later})
        top = row((self.search, 1), self.pins.button, self.page_tools, self.modes, gap=TIGHT)
        self.setLayout(column(top, self.message, self.pins.note, (self.stack, 1)))

        self.watch(self.search.field)
        self.follow(model.changed, state.operators.changed, state.library.changed)
        self.search.asked.connect(self.explore)
        self.search.example_chosen.connect(self._show_example)
        self.message.corrected.connect(self.search.field.correct)
        model.chosen.connect(self._follow_link)
        model.listed.connect(self._list)
        model.reasons_wanted.connect(self._show_reasons)
        model.test_wanted.connect(self._test)
        self.pins.opened.connect(self._open_pin)
        QShortcut(QKeySequence("Ctrl+D"), self).activated.connect(self.pins.pin_present_view)

    @property
    def answer(self) -> Answer | None:
        return self.model.answer

    @property
    def map(self) -> MapPanel:
        """The word list's or, on any other page, the query's."""
        return cast("ListPage", self.page).map if self.modes.current == "list" else self._neighbours.map

    def offers(self, name: str) -> bool:
        space = self.state.space
        return name not in _ATTACHMENT_PAGES or (space is not None and name in space.attachments)

    def refresh(self) -> None:
        if self.error:
            self.message.setVisible(self.modes.current not in _TEXT_PAGES or not self.model.word)
        if self.state.space is not None:
            # New text comes with `retry`, so that going back to the last good query asks nothing.
            self.ask(
                self._asking(""), partial(answer, self._asking(self.model.view.query)), self._show_answer
            )

    def forget(self) -> None:
        self.drop()
        self.model.answer, self.model.word, self._index_wanted = None, "", True
        self.search.field.setText(self.model.view.query or self.search.field.text())
        had_space, self._had_space = self._had_space, self.state.space is not None
        if had_space:
            self.pins.note.clear()
            self.model.view = self.model.view.updated({"place_all": False})

    def receive(self, request: Request) -> None:
        if isinstance(request, ExploreQuery):
            if request.rival:
                self.model.change(rival=request.rival.id, context="", sentence="")
            self.explore(request.query)
            if request.page:
                self.show_page(request.page)

    def explore(self, text: str) -> None:
        """Show the neighbours of a query."""
        self.pins.note.clear()
        self.search.field.setText(text)
        if not text:
            self.fail(PhrasescopeError("Type a word, a phrase, or king - man + woman."))
            return
        self.model.change(query=text)
        self.retry()
        if self.modes.current == "list":
            self.show_page("neighbours")

    def use_starter(self, entry: Entry) -> None:
        text = self.search.field.text()
        self.state.open_space(entry, lambda _: self.explore(text))

    def show_error(self, error: PhrasescopeError) -> None:
        super().show_error(error)
        self.model.word = self.search.field.text().strip()
        if self.answer:
            # The pages stay on the last good query, and their controls act on that.
            self.model.change(query=self.answer.question.text)
        elif self.model.view.query and self.state.space is not None:
            self.state.jobs.query((self, ""), partial(answer, self._asking("")), self._show_answer, id)
        self.invalidate()

    def save(self) -> dict[str, Any]:
        return self._scene() | {"trail": self.search.save(), "pins": self.pins.save()}

    def restore(self, saved: Mapping[str, Any]) -> None:
        self.pins.restore(saved.get("pins", ()))
        self.search.restore(saved.get("trail", {}))
        try:
            self._show_scene(saved)
        except (PhrasescopeError, KeyError) as error:
            self.state.noted.emit(tr("Explore's last view could not be restored: {}", error))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        steps = {Qt.MouseButton.BackButton: -1, Qt.MouseButton.ForwardButton: 1}
        if event.button() in steps:
            self.search.step(steps[event.button()])

    def _make(self, name: str) -> Page:
        page: Page = resolve_name(f"{__package__}.{name}_page:{name.capitalize()}Page")(
            self.state, self.model
        )
        if name in _TEXT_PAGES:
            page.watch(self.search.field)
        return page

    def _show_example(self, text: str) -> None:
        self.search.field.setText(text)
        entry = self.state.better_space(text)
        self.use_starter(entry) if entry else self.explore(text)

    def _asking(self, text: str) -> Question:
        view, operator = self.model.view, self.state.operators.chosen
        return Question(self.space, text, view.among, view.count, view.scoring, view.keep_own, operator)

    def _show_answer(self, found: Answer) -> None:
        if self.error is None and not self.search.field.isModified():
            self.search.field.setText(found.text)
        if self.error is None:
            terms = found.query.words if found.query and found.query.is_expression else ()
            self.model.word = terms[0] if terms else found.text
        self.search.arrive(found.text)
        self.model.answer = found
        self.invalidate()
        if self._index_wanted and gains_from_index(self.space):
            self._index_wanted = False
            self.query("index", partial(build_index, self.space), id, tr("Preparing quick search"))

    def _list(self, text: str) -> None:
        self.model.change(word_list=text)
        self.show_page("list")

    def _show_reasons(self) -> None:
        self.pages["passages"].restore({"mode": "reasons"})
        self.show_page("passages")

    def _test(self, sides: Mapping[str, Sequence[Source]]) -> None:
        self.show_page("corpora")
        if sides:
            cast("CorporaPage", self.page).compare(sides)

    def _follow_link(self, text: str) -> None:
        query = self.answer.query if self.answer else None
        if query and query.is_expression and text == str(query):
            return
        if self.state.space is not None and text in self.space:
            self.explore(text if text == text.strip() else quoted(text))
        else:
            self.state.follow_link(text)

    def _scene(self) -> dict[str, Any]:
        """All that a pin holds. The page in sight is stored as the view's `mode`."""
        scene: dict[str, Any] = super().save() | self.model.save() | {"camera": self.map.camera()}
        scene["view"]["mode"] = scene.pop("mode")
        return scene

    def _show_scene(self, scene: Mapping[str, Any]) -> None:
        camera, view = [float(value) for value in scene.get("camera", ())], dict(scene.get("view", {}))
        mode = view.pop("mode", "neighbours")
        self.model.restore(view, scene.get("projections", {}))
        self.model.answer = None
        self.search.field.setText(self.model.view.query)
        for page in self.pages.values():
            page.reset()
        super().restore({**scene, "mode": mode})
        self.map.next_camera = camera if len(camera) == 3 and math.isfinite(sum(camera)) else ()
        self.retry()

    def _present_pin(self) -> Pin | None:
        entry, chosen = self.state.space_entry, self.state.operators.chosen
        if entry is None:
            return None
        scene = self._scene() | {"operator": [chosen.operator.name, chosen.settings.values()]}
        title = self.answer.text if self.answer and self.modes.current != "list" else tr("Word list")
        return Pin(title, entry.id, entry.name, scene)

    def _open_pin(self, pin: Pin) -> None:
        self.pins.show_note(pin)
        entry = self.state.library.find(pin.space)
        if entry is None:
            self.message.show_error(
                PhrasescopeError(f"This pin's space, {pin.space_name}, is no longer in the library.")
            )
        elif self.state.space_entry is None or entry.id != self.state.space_entry.id:
            self.state.open_space(entry, lambda _: self._open_pin(pin))
        else:
            operator, settings = pin.scene["operator"]
            self.state.operators.update(operator, settings)
            self.state.operators.choose(operator)
            self._show_scene(pin.scene)
