"""The Parse tab: the text field, and the modes that share its sentence."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from phrasescope.errors import PhrasescopeError
from phrasescope.library.entries import Entry
from phrasescope.parsing.trees import Tree
from phrasescope.parsing.trees.treebank import tree_from
from phrasescope.progress import Progress
from phrasescope.reading.source import Kind
from phrasescope.text.chinese import has_chinese
from phrasescope_app.language import tr
from phrasescope_app.state.app_state import AppState, ParseText, ParseWith, Request, TryMethod, version_of
from phrasescope_app.state.autosave import Preferences
from phrasescope_app.state.library import parser_of, trees_of
from phrasescope_app.theme import GAP, TIGHT
from phrasescope_app.views.parse.comparing import ComparePage
from phrasescope_app.views.parse.finding import FindPage
from phrasescope_app.views.parse.inspecting import InspectPage
from phrasescope_app.views.parse.session import Outcome, Session
from phrasescope_app.views.parse.teaching import TeachPage
from phrasescope_app.views.parse.training import TrainPage
from phrasescope_app.views.tab import Tab
from phrasescope_app.widgets.basics import (
    column,
    icon_button,
    keep_room,
    label,
    literal,
    menu_button,
    panel,
    row,
    text_field,
    utf16_length,
)

_EXAMPLES = {
    tr("An instrument"): "He eats spaghetti with a fork.",
    tr("Two readings"): "I saw the man with the telescope.",
    tr("A garden path"): "The old man the boats.",
    tr("Coordination"): "Old men and women waited outside the station.",
    tr("Unknown words"): "The florp glimbed a snarvish wug yesterday.",
    tr("Several sentences"): "The train to St. Louis didn't come. She said, “It's late.” Nobody moved.",
    tr("A long sentence"): (
        "Although the committee had promised that the bridge, which engineers from three countries "
        "designed after the flood destroyed the old one, would open before the end of the summer, the people "
        "of the valley, who had heard such promises many times, kept their small boats ready and continued "
        "to cross the river at dawn."
    ),
}
_CHINESE_EXAMPLES = {
    tr("Chinese: a verb that takes a verb"): "我们喜欢学习历史。",
    tr("Chinese: an object after 把"): "他把那本书放在桌子上。",
    tr("Chinese: two readings"): "咬死了猎人的狗。",
    tr("Chinese: traditional characters"): "這位老師寫的書非常有趣。",
    tr("Chinese: several sentences"): "火车3点才到。她问：“你带iPad了吗？”没有人回答。",
}
_LONGEST_TEXT = 10_000_000
_RECENT_TEXTS, _LONGEST_RECENT = 12, 100_000
_RECENT_WIDTH = 460


class ParseTab(Tab):
    HELP = tr(
        "Type or paste text to see its tree under the parser chosen in the library. Colour says "
        "how likely each node is to be right. Click a node for its score and neighbours, and "
        "double-click to fold it. The wheel zooms, dragging pans, and the arrow keys walk the "
        "tree. Drag over words to require or forbid a phrase, a label or a tag. Compare sets two "
        "trees side by side, Find searches trees by a pattern, Teach trains a copy of the parser "
        "on your corrections, and Train makes a new parser."
    )
    DOING = tr("Parsing")
    field: QLineEdit

    def __init__(self, state: AppState) -> None:
        super().__init__(state)
        first, *_ = (_CHINESE_EXAMPLES if state.parses_chinese else _EXAMPLES).values()
        self.session = session = Session(state, self, first)
        self.field = text_field(tr("Text to parse"), tr("A sentence, or several"), maxLength=_LONGEST_TEXT)
        self.field.setText(session.text)
        self.field.setProperty("role", "query")
        self.position = label(role="muted")
        self._previous = icon_button("left", tr("Previous sentence"), partial(self._step, -1))
        self._next = icon_button("right", tr("Next sentence"), partial(self._step, 1))
        self._stepper = panel(row(self._previous, self.position, self._next, gap=2))
        self.examples = examples = menu_button(tr("Examples"))
        for group in (_EXAMPLES, _CHINESE_EXAMPLES):
            examples.menu().addSeparator()
            for name, text in group.items():
                examples.menu().addAction(name, partial(self._show_example, text))
        examples.menu().addSeparator()
        examples.menu().addAction(tr("Sentiment trees…"), partial(state.request, TryMethod("sentiment")))
        self.recent = menu_button(tr("Recent"))
        self.recent.setToolTip(tr("Texts that you typed or pasted here."))
        self._preferences = Preferences()
        self._input = panel(row((self.field, 1), self._stepper, self.recent, examples))
        keep_room(self._input)
        self.inspect, self.compare = InspectPage(session), ComparePage(session)
        self.finder, self.teach, self.train = FindPage(session), TeachPage(session), TrainPage(state)
        pages = self.inspect, self.compare, self.finder, self.teach, self.train
        self.add_pages(dict(zip(("inspect", "compare", "find", "teach", "train"), pages, strict=True)))
        top = row(self.modes, (self._input, 1), gap=GAP)
        self.lay_out(column(top, self.message, (self.stack, 1), gap=TIGHT + 4), self.position)
        self._stepper.hide()
        self._offer_recent()

        self.keep("text", lambda: session.text, lambda text: session.open(str(text)))
        self.keep("sentence", lambda: session.index, lambda index: session.open(session.text, int(index)))
        self.keep(
            "boundaries",
            lambda: [[list(old), list(new)] for old, new in session.corrections.items()],
            lambda saved: session.corrections.update({tuple(old): new for old, new in saved}),
        )
        self.keep(
            "gold",
            lambda: session.gold and str(session.gold),
            lambda saved: session.open(session.text, gold=tree_from(saved)) if saved else None,
        )
        self.keep("conditions", session.save_conditions, session.restore_conditions)
        self.keep("lessons", self.teach.save_lessons, self.teach.restore_lessons)
        self.watch(self.field)
        self.follow(state.parser_changed)
        self.field.returnPressed.connect(self._submit)
        session.opened.connect(self._open)
        session.changed.connect(self._advise)
        session.refused.connect(self.message.show_error)
        self.inspect.kept.connect(self._keep_lesson)
        self.inspect.compare_wanted.connect(partial(self.show_page, "compare"))
        self.inspect.node.like_wanted.connect(self._find_like)
        self.finder.page_wanted.connect(self.show_page)
        self.train.inspect_wanted.connect(partial(self.show_page, "inspect"))

    def refresh(self) -> None:
        entry = self.state.parser_entry
        self._input.setVisible(self.page.SHARES_INPUT)
        # Another sentence comes by `retry`, so the parser is all that there is to compare.
        self.ask((entry, version_of(entry)), self.session.analyser(entry), self._show)
        self._advise()

    def receive(self, request: Request) -> None:
        if isinstance(request, ParseText):
            self.show_page("inspect")
            self.session.open(request.text)
            return
        assert isinstance(request, ParseWith)
        if request.entry.kind is not Kind.TREEBANK:
            self.show_page("compare" if self.page is self.compare else "inspect")
            return
        self.train.treebank.choose(request.entry.id)
        work = partial(self._are_sentiment, request.entry, self.state.parser_entry)
        # A treebank that cannot be read says so on the page that uses it.
        self.state.jobs.query((self, "treebank"), work, self._offer_sentiment, lambda _: None)
        if self.page is self.teach:
            self.teach.treebank.choose(request.entry.id)
        elif self.page is self.finder:
            self.finder.source.choose(request.entry.id)
            self.finder.invalidate()
        elif self.page is self.train or self.state.parser_entry is None:
            self.show_page("train")
        else:
            self.compare.treebank.choose(request.entry.id)
            self.show_page("compare")

    @staticmethod
    def _are_sentiment(treebank: Entry, parser: Entry | None, progress: Progress) -> tuple[bool, bool]:
        """Whether the trees are of sentiment, and whether the parser is."""
        is_sentiment = trees_of(treebank, progress)[0].is_sentiment
        return is_sentiment, parser is not None and parser_of(parser).provenance.method == "sentiment"

    def _offer_sentiment(self, kinds: tuple[bool, bool]) -> None:
        self.train.suit_method(is_sentiment=kinds[0])
        if kinds == (True, False) and self.page is not self.finder:
            self.compare.treebank.choose(None)
            self.show_page("train")

    def show_error(self, error: PhrasescopeError) -> None:
        self._advise()

    def _advise(self) -> None:
        analysis, train = self.session.analysis, {tr("Train a parser"): partial(self.show_page, "train")}
        self.message.clear()
        if not self.page.SHARES_INPUT:
            return
        if self.error:
            self.message.show_error(self.error, None if self.state.parser_entry else train)
        elif analysis is None:
            self.message.show_note(tr("Preparing the parser. The first time, this takes a little while."))
        elif analysis.is_foreign and (starter := self._better_parser(" ".join(analysis.words))):
            offer = {tr("Use {}", starter.name): partial(self.state.set_parser, starter)}
            self.message.show_note(tr("{} is for another language.", analysis.entry.name), offer)
        elif analysis.is_foreign:
            advice = tr("Another language needs a treebank to train on.")
            self.message.show_note(tr("{} knows few of these words. {}", analysis.entry.name, advice), train)

    def _better_parser(self, text: str) -> Entry | None:
        """A starter, if the text is Chinese and the parser is not, or the other way round."""
        analysis = self.session.analysis
        if analysis is None or analysis.parser.tokenisation.chinese == has_chinese(text):
            return None
        return self.state.starter_for(text, Kind.PARSER)

    def _show_example(self, text: str) -> None:
        self.session.open(text)
        self.state.set_parser(self._better_parser(text) or self.state.parser_entry)

    def _submit(self) -> None:
        """An edit inside the text shows the sentence that was edited. Typing or pasting it, the first."""
        text = self.field.text()
        caret = len(text.encode("utf-16-le")[: 2 * self.field.cursorPosition()].decode("utf-16-le", "ignore"))
        is_edit = caret < len(text.rstrip())
        if text.strip() and len(text) <= _LONGEST_RECENT:
            replaced = text, self.session.text * is_edit
            earlier = [each for each in self._preferences.recent_texts if each not in replaced]
            self._preferences.recent_texts = [text, *earlier][:_RECENT_TEXTS]
        self.session.open(text, caret=caret if is_edit else None)

    def _offer_recent(self) -> None:
        texts, menu = self._preferences.recent_texts, self.recent.menu()
        menu.clear()
        for text in texts:
            line = " ".join(text[:_RECENT_WIDTH].split())
            name = menu.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, _RECENT_WIDTH)
            menu.addAction(literal(name), partial(self._show_example, text))
        menu.addSeparator()
        menu.addAction(tr("Forget these"), self._forget_recent)
        self.recent.setVisible(any(text != self.session.text for text in texts))

    def _forget_recent(self) -> None:
        self._preferences.recent_texts = []
        self.recent.hide()

    def _step(self, by: int) -> None:
        self.session.open(self.session.text, self.session.index + by)

    def _open(self) -> None:
        self.field.setModified(False)
        self._offer_recent()
        if self.field.text() != self.session.text:
            self.field.setText(self.session.text)
            self.field.setCursorPosition(0)
        self.retry()

    def _show(self, outcome: Outcome) -> None:
        count, index, start, found = outcome
        self.session.index = index
        self._stepper.setVisible(count > 1)
        if count > 1 and self.session.caret is None:
            self._scroll_to(start)
        self.position.setText(tr("{:,} of {:,}", index + 1, count))
        self._previous.setEnabled(index > 0)
        self._next.setEnabled(index + 1 < count)
        self.fail(found) if isinstance(found, PhrasescopeError) else self.session.show(found)

    def _scroll_to(self, start: int) -> None:
        """Have the field begin with the sentence, unless the user is at work in it."""
        field = self.field
        if not field.isModified():
            field.end(False)
            field.repaint()  # A field scrolls only as it paints.
            field.setCursorPosition(utf16_length(field.text()[:start]))

    def _find_like(self, tree: Tree) -> None:
        self.finder.find_like(tree)
        self.show_page("find")

    def _keep_lesson(self, tree: Tree) -> None:
        self.teach.add(tree)
        self.show_page("teach")
