"""What Phrase and Pair share: typing a phrase, reading it, and fitting and applying the operators."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from phrasescope.composition.comparison import Composed, compare_operators
from phrasescope.composition.composer import Composer, kept_fit
from phrasescope.composition.operators.neural import EncodingSettings, bridge_of
from phrasescope.composition.phrases import Fold, Phrase, as_typed, bracketed, fold, read_phrase
from phrasescope.encoders.models import HUB, is_at_hand
from phrasescope.errors import PhrasescopeError
from phrasescope.library.downloads import download, find_offer, offers
from phrasescope.library.entries import Entry
from phrasescope.progress import Progress
from phrasescope.reading.source import Kind
from phrasescope.spaces.lookup import completions, find_word
from phrasescope.spaces.search import Among
from phrasescope.spaces.space import Space
from phrasescope.spaces.unseen import with_typed_words
from phrasescope.text.chinese import has_chinese
from phrasescope.text.word_classes import RELATIONS
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.state.app_state import AppState
from phrasescope_app.state.library import parser_of
from phrasescope_app.state.operators import OperatorChoice
from phrasescope_app.views.compose.mode import Mode
from phrasescope_app.widgets.basics import add_tick, literal, menu_button, row, tooltip
from phrasescope_app.widgets.query_edit import QueryEdit

_GUESS = "guess"
RELATION_CHOICES = {_GUESS: tr("Guess the relation")} | {
    name: tr_engine(name).capitalize() for name in RELATIONS
}
FOLDINGS = {"left": tr("Fold left"), "right": tr("Fold right"), "parser": tr("Fold as parsed")}
LEARNING = tr("Learning from this space. This happens once for a space.")

_Task = tuple[Space, OperatorChoice]


class OneWordError(PhrasescopeError):
    """`splits` are the ways to read a Chinese compound as two words: 红酒 is also 红 酒."""

    def __init__(self, space: Space, word: str) -> None:
        super().__init__(f"“{word}” is one word in this space. Type two or more, with a space between.")
        cuts = [(word[:at], word[at:]) for at in range(1, len(word))] if has_chinese(word) else []
        self.word = word
        self.splits = [
            " ".join(cut) for cut in cuts if all(find_word(space, half) is not None for half in cut)
        ]


class PhraseEdit(QueryEdit):
    def __init__(self, state: AppState, placeholder: str) -> None:
        super().__init__(placeholder)
        self._state = state
        #: What was last submitted, as against what is half typed. None stands for the space's own example.
        self.asked: str | None = None
        self.setMinimumWidth(120)
        self.submitted.connect(self.ask)
        self.completions_wanted.connect(self._complete)

    def ask(self, text: str | None) -> None:
        self.asked = text
        self.setText(text or "")

    def show_example(self, text: str) -> None:
        if self.asked is None and not self.isModified():
            self.setText(text)

    def _complete(self, prefix: str) -> None:
        if (space := self._state.space) is not None:
            self._state.jobs.query(self, lambda _: completions(space, prefix), partial(self.offer, prefix))


class Choice(QWidget):
    """A quiet button that names the chosen one of a few options, and lists them in its menu."""

    changed = Signal()

    def __init__(self, name: str, options: Mapping[str, str]) -> None:
        super().__init__()
        self.button = menu_button("", "quiet")
        self.button.setAccessibleName(name)
        self.button.setToolTip(tooltip(name))
        self.setLayout(row(self.button))
        self.button.menu().aboutToShow.connect(self._fill_menu)
        self._wanted: object = None
        self.offer(options)

    def offer(self, options: Mapping[str, str], disabled: Sequence[str] = ()) -> None:
        self._options, self._disabled = options, disabled
        self.set_value(self._wanted)

    def set_value(self, value: object) -> None:
        """The first option stands in while this one is not on offer."""
        self._wanted = value
        offered = [key for key in self._options if key not in self._disabled]
        self.value = str(value) if value in offered else offered[0]
        self.show_text(self._options[self.value])

    def show_text(self, text: str) -> None:
        self.button.setText(f"{literal(text if len(text) < 28 else text[:26] + '…')}  ")

    def _fill_menu(self) -> None:
        self.button.menu().clear()
        for key, text in self._options.items():
            action = add_tick(self.button.menu(), text, key == self.value, partial(self._take, key))
            action.setEnabled(key not in self._disabled)

    def _take(self, value: str) -> None:
        self.set_value(value)
        self.changed.emit()


@dataclass(frozen=True)
class Outcome:
    """A phrase under the operators that are ready. `vocabulary` is `space` with the senses that it names."""

    space: Space
    vocabulary: Space
    phrase: Phrase
    #: The same in the user's own characters, for headings and labels.
    written: Phrase
    can_fold: bool
    results: dict[str, Composed]
    #: Why an operator can never be used on this space.
    unavailable: dict[str, str]

    def lacks_fit(self, name: str) -> bool:
        return name not in self.results and name not in self.unavailable


@dataclass(frozen=True)
class Reading:
    """What the controls ask of a phrase. Immutable, so it can be handed to a worker."""

    relation: str | None
    folding: str
    parser: Entry | None
    choices: list[OperatorChoice]

    def compose(self, space: Space, typed: str, k: int, among: Among, progress: Progress) -> Outcome:
        """For a worker. Nothing slow is fitted."""
        vocabulary = with_typed_words(space, typed)
        phrase, can_fold = self._read(vocabulary, typed)
        composers, unavailable = {}, {}
        for choice in self.choices:
            operator = choice.operator
            if reason := operator.unavailable(space, choice.settings):
                unavailable[operator.name] = reason
            elif not operator.needs_fit or kept_fit(space, operator, choice.settings) is not None:
                composers[operator.name] = replace(choice.composer(space, progress), space=vocabulary)
        found = compare_operators(composers.values(), phrase, self.relation, k, among)
        results = dict(zip(composers, found, strict=True))
        return Outcome(space, vocabulary, phrase, as_typed(phrase, typed), can_fold, results, unavailable)

    def _read(self, space: Space, typed: str) -> tuple[Phrase, bool]:
        """The folded phrase, and whether there was more than one way to fold it."""
        phrase = read_phrase(space, typed)
        if isinstance(phrase, str):
            raise OneWordError(space, bracketed(as_typed(phrase, typed)))
        if fold(phrase) == phrase:
            return phrase, False
        return fold(phrase, folder(self.folding, self.parser)), True


def folder(folding: str, parser: Entry | None) -> Fold:
    """For a worker."""
    if folding != "parser":
        return cast(Fold, folding)
    if parser is None:
        raise PhrasescopeError("“Fold as parsed” needs a parser. Train one in the Parse tab.")
    return parser_of(parser).fold


def encoder_remedy(state: AppState, space: Space) -> tuple[str, Callable[[], object]] | None:
    """A button's text and action, if the encoder that this space would use can be downloaded."""
    settings = cast(EncodingSettings, state.operators.choice("encoder").settings)
    name = str(bridge_of(space, settings).settings.encoder)
    if not name.startswith(HUB) or is_at_hand(name):
        return None
    listed = next((each for each in offers() if each.kind is Kind.ENCODER and each.encoder == name), None)

    def get() -> None:
        state.jobs.save(
            ("download", listed.name if listed else name),
            lambda progress: download(listed or find_offer(name), state.library.store, (), progress),
            lambda _: state.library.refresh(),
            title=tr("Getting {}", name),
        )

    return tr("Download the encoder") + (f" ({listed.size_text})" if listed else ""), get


class Fitter(QObject):
    """Fits one operator at a time, in the order asked."""

    #: A fit ended, well or not.
    changed = Signal()

    def __init__(self, state: AppState, parent: QObject) -> None:
        super().__init__(parent)
        self._state = state
        self._queue: list[_Task] = []
        self._given_up: list[tuple[_Task, str]] = []
        state.space_changed.connect(self._forget)

    def fit(self, space: Space, choice: OperatorChoice) -> None:
        task = (space, choice)
        self._given_up = [each for each in self._given_up if each[0] != task]
        if task not in self._queue:
            self._queue.append(task)
            if len(self._queue) == 1:
                self._start()

    def why_not_fitted(self, space: Space, choice: OperatorChoice) -> str | None:
        """The reason, if this fit failed or was cancelled."""
        return next((reason for task, reason in self._given_up if task == (space, choice)), None)

    def _start(self) -> None:
        space, choice = self._queue[0]
        title = tr("Fitting “{}”", choice.operator.title)
        job = self._state.jobs.query(
            self, partial(choice.composer, space), self._done, self._failed, title=title
        )
        job.cancelled.connect(self._cancelled)

    def _done(self, composer: Composer | None = None) -> None:
        del self._queue[0]
        if self._queue:
            self._start()
        self.changed.emit()

    def _failed(self, error: PhrasescopeError) -> None:
        self._given_up.append((self._queue[0], tr_engine(str(error))))
        self._done()

    def _cancelled(self) -> None:
        self._given_up += [(task, tr("Fitting was cancelled.")) for task in self._queue]
        self._queue.clear()
        self.changed.emit()

    def _forget(self) -> None:
        self._state.jobs.drop(self)
        self._queue.clear()
        self._given_up.clear()


class PhraseTaker(Mode):
    """A mode that composes typed phrases. `reading_tools` are their relation and, where needed, folding."""

    def __init__(self, state: AppState, fitter: Fitter, name: str, *placeholders: str) -> None:
        super().__init__(state, name)
        self.fitter = fitter
        self.edits = [PhraseEdit(state, text) for text in placeholders]
        self.relation = Choice(tr("The relation between the phrase's two halves"), RELATION_CHOICES)
        self.folding = Choice(tr("How to group words that are not in brackets"), FOLDINGS)
        self.reading_tools = row(self.folding, self.relation, gap=0)
        self.folding.hide()
        self.keep_menu("relation", self.relation)
        self.keep_menu("folding", self.folding)
        self.watch(*self.edits)
        self.follow(state.parser_changed)
        fitter.changed.connect(self.retry)
        state.library.changed.connect(self.retry)  # An encoder may have come or gone.
        for edit in self.edits:
            edit.submitted.connect(self.take_phrases)
        self.message.corrected.connect(self._correct)

    def keep_menu(self, key: str, choice: Choice) -> None:
        self.keep(key, lambda: choice.value, choice.set_value)
        self.follow(choice.changed)

    def reading(self, operators: Iterable[str]) -> Reading:
        relation = None if self.relation.value == _GUESS else self.relation.value
        choices = list(map(self.state.operators.choice, operators))
        return Reading(relation, self.folding.value, self.state.parser_entry, choices)

    def show_reading(self, relations: set[str], can_fold: bool) -> None:
        self.folding.setVisible(can_fold)
        if self.relation.value == _GUESS:
            self.relation.show_text(
                RELATION_CHOICES[min(relations)] if len(relations) == 1 else tr("Relations")
            )

    def take_phrases(self) -> None:
        for edit in self.edits:
            if edit.isModified():
                edit.ask(edit.text().strip())
        if self.relation.value != _GUESS:
            self.relation.set_value(_GUESS)
        self.moved_on.emit()
        self.retry()

    def show_error(self, error: PhrasescopeError) -> None:
        if isinstance(error, OneWordError):
            ways = {
                tr("Compose “{}”", split): partial(self._correct, error.word, split) for split in error.splits
            }
            self.message.show_error(error, ways)
        else:
            super().show_error(error)

    def _correct(self, unknown: str, suggestion: str) -> None:
        for edit in self.edits:
            if edit.text():
                edit.correct(unknown, suggestion)
