"""A word's senses, each with its share, translations and neighbours, and the one that a context picks."""

from functools import partial
from typing import NamedTuple

from phrasescope.progress import Progress
from phrasescope.spaces.search import Neighbour
from phrasescope.spaces.senses import (
    Choice,
    Sense,
    ambiguous_words,
    choose_sense,
    main_word,
    senses_of,
)
from phrasescope_app.language import tr
from phrasescope_app.state.app_state import AppState, ComposePhrase
from phrasescope_app.theme import GAP, TIGHT
from phrasescope_app.views.explore.answers import Answer
from phrasescope_app.views.explore.view import ExplorePage, ViewModel
from phrasescope_app.widgets.basics import (
    ElidedLabel,
    button,
    clear,
    column,
    label,
    restyle,
    row,
    scrolling,
    text_field,
)
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.neighbour_list import NeighbourList

_NEIGHBOURS, _SUGGESTED = 30, 200
_NARROWEST = 172


class _Found(NamedTuple):
    word: str
    senses: list[Sense]
    choice: Choice | None
    suggested: list[Neighbour]


class SenseCard(Card):
    def __init__(self, sense: Sense, series: int) -> None:
        self.neighbours = NeighbourList(tr("Neighbours of {}", sense.name), series)
        self.neighbours.show_neighbours(sense.neighbours)
        self.share = ElidedLabel(role="muted")
        self.translations = ElidedLabel(
            tr("Translated as {}", ", ".join(sense.translations)) if sense.translations else ""
        )
        lines = column(self.share, self.translations, (self.neighbours, 1), gap=TIGHT)
        super().__init__(sense.name, lines, exports=self.neighbours)
        self.setMinimumWidth(_NARROWEST)


class SensesPage(ExplorePage):
    DOING = tr("Listing senses")

    def __init__(self, state: AppState, model: ViewModel) -> None:
        super().__init__(state, model)
        self.cards: list[SenseCard] = []
        self.found: _Found | None = None
        self.context = text_field(tr("Context"), clearButtonEnabled=True, maxLength=2000)
        self.verdict = ElidedLabel(role="muted")
        self.compose = button(tr("Compose with this sense"), self._compose)
        self.suggested = NeighbourList(tr("Words with several senses"), measure="distance between two senses")
        key = label(tr("Distance between a word's two commonest senses."), "caption", wrap=True)
        side = Card(tr("Several senses"), column((self.suggested, 1), key), exports=self.suggested, width=212)
        self._cards = row(gap=GAP)
        top = column(row((self.context, 1), self.compose), self.verdict, gap=TIGHT)
        cards = scrolling(self._cards)
        self.lay_out(row(side, (column(top, (cards, 1)), 1), gap=GAP), cards, self.verdict)
        self.suggested.chosen.connect(self.model.chosen)
        self.context.textChanged.connect(lambda text: model.change(context=text))

    def show_answer(self, answer: Answer) -> None:
        context = self.model.view.context
        if context != self.context.text():
            self.context.setText(context)
        self.ask((answer, context), partial(_find, answer, context), self._show)

    def forget(self) -> None:
        self.cards, self.found = [], None
        clear(self._cards)
        self.verdict.clear()
        self.compose.setEnabled(False)

    def _show(self, found: _Found) -> None:
        if found.suggested and not self.model.view.query:
            # The tab's example was not picked for its senses.
            self.model.chosen.emit(found.suggested[0].word)
            return
        if not self.found or self.found.senses != found.senses:
            self._show_senses(found.senses)
        self.found = found
        if found.suggested != self.suggested.neighbours:
            self.suggested.show_neighbours(found.suggested)
        self.suggested.highlight(found.word)
        self.context.setPlaceholderText(tr("Type words around “{}” to pick a sense", found.word))
        choice = found.choice
        self.compose.setEnabled(bool(choice and " " in choice.phrase))
        for place, (card, sense) in enumerate(zip(self.cards, found.senses, strict=True)):
            here = tr(" · {:.0%} here", choice.probabilities[place]) if choice else ""
            card.share.setText(tr("{:.0%} of uses{}", sense.share, here))
            is_picked = choice is not None and place == choice.sense
            card.title.setText(f"{sense.name}  ✓" if is_picked else sense.name)
            restyle(card, "selected", is_picked)
        if len(found.senses) == 1:
            self.verdict.setText(tr("Training found one sense of “{}”.", found.word))
        elif choice:
            unknown = tr(" Not in this space: {}.", ", ".join(choice.unknown)) if choice.unknown else ""
            self.verdict.setText(tr("This context picks {}.{}", found.senses[choice.sense].name, unknown))
        else:
            self.verdict.setText(
                tr("Type {} in a query or in Compose to use that sense.", found.senses[1].name)
            )

    def _show_senses(self, senses: list[Sense]) -> None:
        clear(self._cards)
        self.cards = [SenseCard(sense, series) for series, sense in enumerate(senses)]
        for card in self.cards:
            self._cards.addWidget(card, 1)
            card.translations.setVisible(any(sense.translations for sense in senses))
            card.neighbours.chosen.connect(self.model.chosen)
        if len(senses) == 1:
            self._cards.addStretch(1)

    def _compose(self) -> None:
        if self.found and self.found.choice:
            self.state.request(ComposePhrase(self.found.choice.phrase))


def _find(answer: Answer, context: str, progress: Progress) -> _Found:
    """A query of several words is about its most ambiguous one, and serves as that word's context."""
    space = answer.question.space
    suggested = ambiguous_words(space, _SUGGESTED)
    words = answer.query.words if answer.query else list(answer.nearby.words[:1])
    word = main_word(space, words)
    senses = senses_of(space, word, _NEIGHBOURS)
    context = context.strip() or (" ".join(words) if len(words) > 1 else "")
    choice = choose_sense(space, word, context) if context and len(senses) > 1 else None
    return _Found(word, senses, choice, suggested)
