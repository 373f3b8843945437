"""A sentence's dependency arcs, weighted by the gates that a `syngcn` space learned."""

from functools import partial
from pathlib import Path
from typing import NamedTuple

from phrasescope.errors import PhrasescopeError
from phrasescope.progress import Progress
from phrasescope.reading.conllu import Sentence
from phrasescope.text.chinese import has_chinese, plain_characters
from phrasescope.training.recipe import recipe_of
from phrasescope.training.syntax.gates import GatedArc, gated_arcs
from phrasescope.training.syntax.parsed import first_sentences, parse_typed
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState
from phrasescope_app.views.explore.answers import Answer
from phrasescope_app.views.explore.view import ExplorePage, ViewModel
from phrasescope_app.widgets.arc_diagram import ArcDiagram
from phrasescope_app.widgets.basics import button, column, icon_button, label, row, scrolling, text_field
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.dialogs import choose_file

# Sentences of about this many words fit the window, and are shown first.
_HANDY_LENGTH = 10
_KEY = tr(
    "Above, what each dependent passes to its head. Below, what each head passes to its "
    "dependent. The thicker the arc, the more open its gate. Point at a word to see what predicts "
    "it."
)


class _Source(NamedTuple):
    path: Path
    sentences: list[Sentence]


class _Found(NamedTuple):
    source: _Source | None
    title: str
    place: int
    total: int
    words: list[str]
    arcs: list[GatedArc]
    notes: list[str]


class GatesPage(ExplorePage):
    DOING = tr("Computing the gates")

    def __init__(self, state: AppState, model: ViewModel) -> None:
        super().__init__(state, model)
        self._answer: Answer | None = None
        self._file: Path | None = None
        self._source: _Source | None = None
        self._place = 0
        prompt = tr("Type a sentence, and spaCy parses it")
        self.sentence = text_field(tr("Sentence"), prompt, clearButtonEnabled=True, maxLength=2000)
        self.diagram = ArcDiagram()
        self.position, self.notes = label(role="muted"), label(role="muted", wrap=True)
        self.steps = [
            icon_button("left", tr("Previous sentence"), partial(self._step, -1)),
            icon_button("right", tr("Next sentence"), partial(self._step, 1)),
        ]
        content = column((scrolling(row(self.diagram)), 1), self.notes, label(_KEY, "caption", wrap=True))
        self.card = Card("", content, self.position, *self.steps, exports=self.diagram)
        browse = button(tr("Open CoNLL-U…"), partial(choose_file, self, tr("Parsed sentences"), self._open))
        self.lay_out(column(row((self.sentence, 1), browse), (self.card, 1)), self.card)
        self.watch(self.sentence)
        self.sentence.returnPressed.connect(self._take_sentence)
        self.sentence.textChanged.connect(lambda text: None if text else self._take_sentence())
        self.diagram.chosen.connect(self.model.chosen)

    def show_answer(self, answer: Answer) -> None:
        if answer is not self._answer:
            self._answer, self._place = answer, 0
        typed = self.model.view.sentence
        if not self.sentence.isModified():
            self.sentence.setText(typed)
        asked = (answer, typed, self._file, self._place)
        self.ask(asked, partial(_find, *asked, self._source), self._show)

    def forget(self) -> None:
        self._answer = self._file = self._source = None
        self._show(_Found(None, tr("Gates"), 0, 0, [], [], []))

    def _show(self, found: _Found) -> None:
        self._source, self._place = found.source or self._source, found.place
        self.card.title.setText(found.title)
        self.position.setText(tr("{:,} of {:,}", found.place + 1, found.total) if found.total > 1 else "")
        for step in self.steps:
            step.setVisible(found.total > 1)
        self.diagram.show_arcs(found.words, found.arcs)
        self.notes.setText(" ".join(map(tr_engine, found.notes)))
        self.notes.setVisible(bool(found.notes))

    def _step(self, by: int) -> None:
        self._place += by
        self.invalidate()

    def _take_sentence(self) -> None:
        self._place = 0
        self.sentence.setModified(False)
        self.model.change(sentence=self.sentence.text().strip())
        self.retry()

    def _open(self, path: Path) -> None:
        self._file, self._source, self._place = path, None, 0
        self.sentence.clear()
        self._step(0)


def _find(
    answer: Answer, typed: str, file: Path | None, place: int, source: _Source | None, progress: Progress
) -> _Found:
    """A typed sentence, or else one with the query's word from the chosen file or the training data."""

    space = answer.question.space
    recipe = recipe_of(space.provenance)
    model = str((recipe and recipe.settings.values().get("spacy_model")) or "") or None
    if typed:
        title, sentences = tr("Your sentence"), parse_typed(typed, model, progress)
    else:
        file = file or next((path for path in (recipe.paths if recipe else ()) if path.exists()), None)
        if file is None:
            raise PhrasescopeError(
                "This space's training data was not found. Type a sentence, or open a CoNLL-U file."
            )
        if source is None or source.path != file:
            sentences = first_sentences(file, model, progress)
            source = _Source(file, sorted(sentences, key=lambda each: abs(len(each.words) - _HANDY_LENGTH)))
        word = (answer.query.words if answer.query else answer.nearby.words)[0]
        spell = plain_characters if has_chinese(word) else str.lower
        sentences = [
            each for each in source.sentences if spell(f" {word} ") in spell(f" {' '.join(each.words)} ")
        ]
        title = (
            tr("Sentences with “{}” in {}", word, file.name)
            if sentences
            else tr("Sentences in {}", file.name)
        )
        sentences = sentences or source.sentences
    sentence = sentences[place := place % len(sentences)]
    return _Found(source, title, place, len(sentences), sentence.words, *gated_arcs(space, sentence))
