"""The ranked neighbours of the query, or the words that fit a pattern, beside their map."""

from contextlib import suppress
from functools import partial

from phrasescope.errors import PhrasescopeError
from phrasescope.progress import Progress
from phrasescope.spaces.expressions import bracketed
from phrasescope.spaces.space import Space
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState, ComposePhrase
from phrasescope_app.theme import GAP, TIGHT
from phrasescope_app.views.explore.answers import Answer
from phrasescope_app.views.explore.map_panel import SIDE_WIDTH, MapPanel
from phrasescope_app.views.explore.view import ExplorePage, ViewModel
from phrasescope_app.views.tab import show_only
from phrasescope_app.widgets.basics import (
    STRETCH,
    Segments,
    add_tick,
    button,
    column,
    icon_menu_button,
    label,
    row,
)
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.data_table import DataTable
from phrasescope_app.widgets.exports import export_button
from phrasescope_app.widgets.neighbour_list import NeighbourList

_OPTIONS: dict[str, dict[object, str]] = {
    "scoring": {"3cosadd": tr("Score expressions by 3CosAdd"), "3cosmul": tr("Score expressions by 3CosMul")},
    "keep_own": {False: tr("Leave out the query's own words"), True: tr("List them too")},
    "count": {count: tr("{:,} neighbours", count) for count in (10, 30, 100, 300, 1000)},
}
_LONGEST_CAPTION = 90


class NeighboursPage(ExplorePage):
    TITLE = tr("Neighbours")

    def __init__(self, state: AppState, model: ViewModel) -> None:
        super().__init__(state, model)
        self._shown: Answer | None = None
        self._phrase = ""
        self.map = MapPanel(state, model, self._mapped, shows_query=True)
        self.scopes = Segments({"nearby": tr("Nearby"), "all": tr("All words")})
        self.map.card.header.insertWidget(0, self.scopes)
        self.neighbours = NeighbourList()
        self.matches = DataTable(tr("Matching words"))
        self.among = Segments({"words": tr("Words"), "phrases": tr("Phrases"), "both": tr("Both")})
        self.caption = label(role="caption", wrap=True)
        self._compose = button(
            tr("Open in Compose"), lambda: state.request(ComposePhrase(self._phrase)), "link"
        )
        self.options = icon_menu_button("sliders", tr("3CosMul and other options"))
        self._exports = export_button(self.neighbours), export_button(self.matches)
        controls = self.caption, row(self._compose, STRETCH), row(self.among, STRETCH)
        self._why = button(tr("Why these, and how stable?"), model.reasons_wanted.emit, "link")
        content = column(
            *controls, (self.neighbours, 1), (self.matches, 1), row(self._why, STRETCH), gap=TIGHT
        )
        self.card = Card("", content, self.options, *self._exports, width=SIDE_WIDTH)
        self.lay_out(row(self.card, (self.map, 1), gap=GAP), self.card)
        self.include(self.map)

        self.scopes.chosen.connect(lambda scope: model.change(scope=scope))
        self.neighbours.hovered.connect(self.map.canvas.highlight)
        self.map.canvas.hovered.connect(self.neighbours.highlight)
        self.neighbours.chosen.connect(model.chosen)
        self.matches.chosen.connect(lambda at, _: model.chosen.emit(self.matches.model().index(at, 0).data()))
        self.among.chosen.connect(lambda among: model.change(among=among))
        self.options.menu().aboutToShow.connect(self._fill_options)
        self.forget()

    def refresh(self) -> None:
        self.scopes.set_current(self.model.view.scope)
        self.among.set_current(self.model.view.among)
        if self.model.answer is not self._shown:
            self._show(self.model.answer)

    def forget(self) -> None:
        self._has_text: bool | None = None
        self._show(None)

    def _mapped(self) -> Space | None:
        answer = self.model.answer
        return self.space if self.model.view.scope == "all" else answer.nearby if answer else None

    def _show(self, answer: Answer | None) -> None:
        self._shown, query = answer, answer.query if answer else None
        is_pattern = answer is not None and query is None
        self.card.title.setText(tr("Matching words") if is_pattern else tr("Neighbours"))
        shown = dict.fromkeys((self.neighbours, self._exports[0], self.options), not is_pattern)
        show_only(shown | dict.fromkeys((self.matches, self._exports[1]), is_pattern))
        self.among.setVisible(bool(answer and query and answer.question.space.phrases))
        self._phrase = bracketed(query.phrases[0]) if query and query.phrases else ""
        self._compose.setVisible(bool(self._phrase))
        self._offer_reasons(self._has_text)
        self.caption.setText(_caption(answer) if answer else "")
        self.neighbours.show_neighbours(answer.neighbours if answer else ())
        ranks = zip(answer.nearby.words, answer.matched_rows, strict=False) if answer else ()
        self.matches.show_rows((tr("Word"), tr("Rank")), [(word, at + 1) for word, at in ranks])

    def _offer_reasons(self, has_text: bool | None) -> None:
        self._has_text, query = has_text, self._shown.query if self._shown else None
        is_plain = query is not None and not query.is_expression
        self._why.setVisible(bool(is_plain and has_text))
        if is_plain and has_text is None:
            self.query("text", partial(_was_trained_on_text, self.space), self._offer_reasons)

    def _fill_options(self) -> None:
        menu, view = self.options.menu(), self.model.view
        menu.clear()
        for name, choices in _OPTIONS.items():
            menu.addSeparator()
            for value, text in choices.items():
                change = partial(self.model.change, **{name: value})
                add_tick(menu, text, getattr(view, name) == value, change)


def _was_trained_on_text(space: Space, _: Progress) -> bool:
    # Here, since it imports every trainer, which the first neighbours should not wait for.
    from phrasescope.evidence.attached import text_recipe

    with suppress(PhrasescopeError):
        return text_recipe(space.provenance) is not None
    return False


def _caption(answer: Answer) -> str:
    query, shown = answer.query, len(answer.matched_rows)
    if query is None:
        if answer.match_count > shown:
            return tr("The first {:,} of the {:,} words that fit {}", shown, answer.match_count, answer.text)
        return (
            tr("{:,} words fit {}", shown, answer.text) if shown > 1 else tr("One word fits {}", answer.text)
        )
    reading = str(query)
    if len(reading) > _LONGEST_CAPTION:
        reading = reading[:_LONGEST_CAPTION] + "…"
    multiplies = query.is_expression and answer.question.scoring == "3cosmul"
    lines = [tr("3CosMul score for {}", reading) if multiplies else tr("Cosine with {}", reading)]
    if query.phrases:
        lines.append(tr("Composed by: {}", answer.question.operator.operator.title))
    return "\n".join([*lines, *map(tr_engine, answer.notes)])
