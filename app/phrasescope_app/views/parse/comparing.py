"""Compare: any two trees of the sentence, and a treebank's sentences, worst first."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QSizePolicy, QWidget

from phrasescope.errors import PhrasescopeError
from phrasescope.library.entries import Entry
from phrasescope.parsing.assessment import Assessment, Judged, assess
from phrasescope.parsing.trees import Node, Tree, binarise, restore, unescaped
from phrasescope.parsing.trees.outline import differing, outline
from phrasescope.parsing.trees.scoring import matches
from phrasescope.progress import Progress
from phrasescope.reading.source import Kind
from phrasescope_app.language import tr
from phrasescope_app.state.app_state import version_of
from phrasescope_app.state.library import parser_of, trees_of
from phrasescope_app.theme import GAP, TIGHT, theme
from phrasescope_app.views.library_panel import EntryBox
from phrasescope_app.views.parse.session import Analysis, Session
from phrasescope_app.views.tab import Page
from phrasescope_app.widgets.basics import DropDown, ElidedLabel, button, column, icon_button, label, row
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.data_table import Cell, DataTable
from phrasescope_app.widgets.exports import export_button, make_exportable
from phrasescope_app.widgets.message import Message
from phrasescope_app.widgets.painting import draw_text, rounded
from phrasescope_app.widgets.tree.painting import Look
from phrasescope_app.widgets.tree.view import TreeView

_HEADING, _BETWEEN = 40, 36


class TreePair(QWidget):
    """Two trees of one sentence, side by side, with their words in the same places."""

    def __init__(self, names: tuple[str, str], *tools: QWidget) -> None:
        super().__init__()
        self.views = [TreeView(name) for name in names]
        self.cards = []
        #: What stands over each tree in an export.
        self.headings = list(names)
        for side, (name, view) in enumerate(zip(names, self.views, strict=True)):
            fit = icon_button("fit", tr("Fit: {}", name), view.fit)
            self.cards.append(Card(name, view, *tools[side : side + 1], fit, exports=view))
            # Equal halves, whatever the titles.
            self.cards[-1].setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(row(*((card, 1) for card in self.cards), gap=GAP))
        make_exportable(self, tr("Both trees"))
        for view, other in (self.views, self.views[::-1]):
            view.partner = other

    def show_trees(self, first: Node, second: Node, look: Look) -> None:
        tops = outline(first, flat=True), outline(second, flat=True)
        marked = differing(*tops)
        for view, top in zip(self.views, tops, strict=True):
            view.show_tree(top, replace(look, scores=False, marked=marked, sentiment=top.tree().is_sentiment))
        self.views[0].open_at(min((start for start, _, _ in marked), default=0))

    def figure_size(self) -> QSize:
        first, second = (view.figure_size() for view in self.views)
        height = max(self._top_of(view) + view.figure_size().height() for view in self.views)
        return QSize(first.width() + _BETWEEN + second.width(), height)

    def paint_figure(self, painter: QPainter) -> None:
        """Side by side, each under its title, with their words on one line."""
        left = 0
        for title, view in zip(self.headings, self.views, strict=True):
            size = view.figure_size()
            heading = QRectF(left, 0, size.width(), _HEADING - GAP)
            draw_text(painter, heading, title, theme.colours.text, size=15, bold=True)
            painter.save()
            painter.translate(left, self._top_of(view))
            view.paint_figure(painter)
            painter.restore()
            left += size.width() + _BETWEEN

    def _top_of(self, view: TreeView) -> int:
        return _HEADING + max(each.figure_baseline for each in self.views) - view.figure_baseline


_BROWSER_WIDTH = 280

#: A tree's name in the menus, and what gives it on a worker.
Sources = dict[str, Callable[[Progress], Node]]

_BEST, _GOLD, _WHAT_IF, _BY = tr("Best tree"), tr("Gold tree"), tr("What if"), tr("By ")


def sentence_of(tree: Tree) -> str:
    return " ".join(map(unescaped, tree.words()))


class ComparePage(Page):
    TITLE = tr("Compare")
    NEEDS_SPACE = False

    def __init__(self, session: Session) -> None:
        super().__init__(session.state)
        self._session = session
        self._sources: Sources = {}
        self._sentences: list[Judged] = []
        self._assessed: object = None
        self._opened: object = None
        self._restored: list[str] = []
        self.choices = [DropDown(tr("First tree")), DropDown(tr("Second tree"))]
        self.pair = TreePair((tr("First"), tr("Second")), *self.choices)
        self.verdict = ElidedLabel(role="muted")
        self.treebank = EntryBox(self.state.library, Kind.TREEBANK, tr("Treebank"), tr("No treebank"))
        self.summary = label(role="caption", wrap=True)
        self.sentences = DataTable(tr("Worst sentences"), stretch=1)
        self.problem = Message(closable=True)
        bring = button(tr("Open a treebank…"), partial(self.state.files_wanted.emit, Kind.TREEBANK), "link")
        listing = column(self.summary, (self.sentences, 1), gap=TIGHT)
        self.browser = Card(tr("Worst first"), listing, exports=self.sentences, width=_BROWSER_WIDTH)
        self.export = export_button(self.pair)
        self.export.setToolTip(tr("Copy or save both trees as one figure"))
        top = row(label(tr("Browse"), "muted"), self.treebank, bring, (self.verdict, 1), self.export)
        trees = row(self.browser, (self.pair, 1), gap=GAP)
        self.lay_out(
            column(top, self.problem, self.message, (trees, 1), gap=TIGHT + 2), self.pair, self.verdict
        )
        self.browser.hide()
        self.follow(session.changed, self.treebank.activated, *(choice.activated for choice in self.choices))
        self.keep("trees", self._chosen, self._restore_choices)
        self.sentences.row_selected.connect(self._open_sentence)

    def _restore_choices(self, saved: list[str]) -> None:
        first, second = map(str, saved)
        self._restored = [first, second]

    def _chosen(self) -> list[str]:
        return self._restored or [choice.currentText() for choice in self.choices]

    def _browse(self) -> None:
        """Score the chosen treebank, unless that has been done with this parser."""
        parser, treebank = self.state.parser_entry, self.treebank.entry
        wanted = version_of(parser), version_of(treebank)
        self.browser.setVisible(bool(parser and treebank))
        if wanted == self._assessed:
            return
        self._assessed, self._opened = wanted, treebank and self._opened
        self.state.jobs.drop("browse treebank")
        self._sentences = []
        self.sentences.show_rows([], [])
        self.problem.clear()
        if parser and treebank:
            self.summary.setText(tr("Parsing every sentence…"))

            def work(progress: Progress) -> tuple[list[Judged], list[list[object]], str]:
                assessment = assess(parser_of(parser), trees_of(treebank, progress), progress)
                worst = assessment.worst_first()
                return worst, [_row(each) for each in worst], _summary(assessment)

            title = tr("Parsing {}", treebank.name)
            job = self.state.jobs.query(
                "browse treebank", work, self._show_worst, self.problem.show_error, title=title
            )
            job.ended.connect(partial(self._close_if_empty, wanted))

    def _close_if_empty(self, assessed: object) -> None:
        if assessed == self._assessed and not self._sentences:
            self._assessed = None
            self.treebank.choose(None)
            self.browser.hide()

    def _show_worst(self, result: tuple[list[Judged], list[list[object]], str]) -> None:
        self._sentences, rows, summary = result
        self.summary.setText(summary)
        self.sentences.show_rows(["F1", tr("Sentence")], rows)
        # Under another parser the sentence stays, so that the two can be compared on it.
        if self.isVisible() and self._opened != self.treebank.entry:
            self._opened = self.treebank.entry
            self.sentences.selectRow(0)

    def _open_sentence(self, place: int) -> None:
        gold = self._sentences[place].gold
        self._session.open(sentence_of(gold), gold=gold)

    def refresh(self) -> None:
        self._browse()
        analysis, before = self._session.analysis, self._sources
        if analysis is None:
            return
        self._sources = self._sources_for(analysis)
        names = list(self._sources)
        # A gold or what-if tree that has just come is what the user wants to see.
        fresh = [name for name in names[1:2] if name in (_GOLD, _WHAT_IF) and name not in before]
        wishes = self._chosen()
        if fresh and not any(self._restored):
            wishes[1] = fresh[0]
        self._restored = []
        for side, (choice, wanted) in enumerate(zip(self.choices, wishes, strict=True)):
            choice.clear()
            choice.addItems(names)
            choice.setCurrentIndex(names.index(wanted) if wanted in names else min(side, len(names) - 1))
        chosen = self._chosen()
        makers = [self._sources[name] for name in chosen]
        self.ask(
            (analysis, chosen),
            lambda progress: [make(progress) for make in makers],
            partial(self._show, analysis),
        )

    def _sources_for(self, analysis: Analysis) -> Sources:
        def given(root: Node) -> Callable[[Progress], Node]:
            return lambda _: root

        def other(entry: Entry, progress: Progress) -> Node:
            parser = parser_of(entry)
            if parser.tokenisation.chinese != analysis.parser.tokenisation.chinese and parser.is_foreign(
                analysis.words
            ):
                raise PhrasescopeError(f"{entry.name} is for another language.")
            return parser.parse(analysis.words, progress=progress)

        sources = {_BEST: given(analysis.trees[0])}
        if analysis.what_if:
            sources[_WHAT_IF] = given(analysis.what_if)
        if analysis.gold:
            sources[_GOLD] = given(binarise(analysis.gold))
        sources |= {tr("Tree {}", rank): given(root) for rank, root in enumerate(analysis.trees[1:], 2)}
        others = [entry for entry in self.state.library.entries(Kind.PARSER) if entry.id != analysis.entry.id]
        return sources | {_BY + entry.name: partial(other, entry) for entry in others}

    def _show(self, analysis: Analysis, roots: list[Node]) -> None:
        self.pair.show_trees(roots[0], roots[1], analysis.look)
        chosen = self._chosen()
        # Each parser's scores have a scale of their own, and a sentiment parser's are of brackets alone.
        is_one_scale = not (analysis.look.sentiment or any(name.startswith(_BY) for name in chosen))
        for card, name, root in zip(self.pair.cards, chosen, roots, strict=True):
            maker = name.removeprefix(_BY) if name.startswith(_BY) else analysis.entry.name
            title = tr("Tree score {}", rounded(root.total)) if is_one_scale else maker
            card.title.setText(tr("Treebank") if name == _GOLD else title)
        self.pair.headings = [
            name if name == _GOLD or name.startswith(_BY) else f"{name}  ·  {card.title.text()}"
            for card, name in zip(self.pair.cards, chosen, strict=True)
        ]
        if self.pair.views[0].look.marked:
            f1 = matches(restore(roots[1]), restore(roots[0])).f1
            self.verdict.setText(tr("Agreement: F1 {:.0f}. Ringed phrases are in one tree only.", f1))
        else:
            self.verdict.setText(tr("The two trees have the same phrases."))


def _row(judged: Judged) -> list[object]:
    f1, text = judged.matches.f1, sentence_of(judged.gold)
    return [Cell(f1, f"{f1:.0f}"), Cell(text, tip=text)]


def _summary(assessment: Assessment) -> str:
    total, accuracy = assessment.total, assessment.sentiment.get("root accuracy")
    score = tr("F1 {:.1f}, tags {:.1f}%", total.f1, total.tagging)
    if accuracy is not None:
        score = tr("Root accuracy {:.1f}%", accuracy)
    too_long = tr(", and {:,} too long", len(assessment.refused)) * bool(assessment.refused)
    return tr("{} on {:,} sentences{}.", score, len(assessment.sentences), too_long)
