"""Inspect: one tree, its nodes, its rivals, and how it was found."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from phrasescope.parsing.constraints import UNCONSTRAINED, Constraints, Span
from phrasescope.parsing.inspection import Merge, PairMatrix, pair_matrices, replay
from phrasescope.parsing.neighbours import text_of
from phrasescope.parsing.parser import Parser
from phrasescope.parsing.trees import Node, restore, unescaped
from phrasescope.parsing.trees.outline import Branch, differing, novelty, outline, spelled_out
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.theme import GAP, TIGHT
from phrasescope_app.views.parse.node_panel import NodePanel
from phrasescope_app.views.parse.session import Analysis, Session
from phrasescope_app.views.tab import Page
from phrasescope_app.widgets.basics import (
    STRETCH,
    DropDown,
    ElidedLabel,
    Segments,
    button,
    column,
    icon_button,
    label,
    literal,
    menu_button,
    panel,
    row,
    stack,
)
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.data_table import Cell, DataTable
from phrasescope_app.widgets.exports import export_button, make_exportable
from phrasescope_app.widgets.heat_map import ValueGrid
from phrasescope_app.widgets.message import Message
from phrasescope_app.widgets.painting import rounded
from phrasescope_app.widgets.tree.painting import LEGEND_SIZE, Look
from phrasescope_app.widgets.tree.span_chart import SpanChart
from phrasescope_app.widgets.tree.view import TreeView

_SIDE_WIDTH = 290
_LONGEST_RECUT = 16
_CHART_NOTE = tr(
    "Each cell is the score of the best subtree over the words below it. Colours compare spans of "
    "one length, from the lowest (orange) to the highest (blue). The tree's own nodes are "
    "outlined.\n\nFor a cvg parser, a cell adds the grammar and context scores. Composition then "
    "reranks whole trees.\n\nClick a cell to ask what if."
)


class InspectPage(Page):
    TITLE = tr("Inspect")
    NEEDS_SPACE = False

    #: A corrected `Tree`, to be kept for teaching.
    kept = Signal(object)
    compare_wanted = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session.state)
        self._session = session
        self._analysis: Analysis | None = None
        self._root: Node | None = None
        self._span: Span | None = None
        self.tree, self.replay, self.chart, self.matrices = TreeView(), Replay(), SpanChart(), Matrices()
        self.node, self.best = NodePanel(session.state), DataTable(tr("Best trees"), stretch=2)
        self.view = Segments(
            {"tree": tr("Tree"), "replay": tr("Replay"), "chart": tr("Chart"), "matrices": tr("Matrices")}
        )
        self.form = Segments({"flat": tr("Flat"), "binary": tr("Binary")})
        self.detail = Segments({"node": tr("Node"), "best": tr("Best trees")})
        self.selection = ElidedLabel(role="muted")
        self.figure = Segments({"chance": tr("Probability"), "score": tr("Score"), "plain": tr("Plain")})
        self.best.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.named = DropDown(tr("Label or tag"), 11)
        self.require = button(
            tr("Require"), partial(self._wish, True), tip=tr("The best tree in which this holds.")
        )
        self.forbid = button(
            tr("Forbid"), partial(self._wish, False), tip=tr("The best tree in which it does not.")
        )
        self.boundaries = menu_button(tr("Words"))
        self.boundaries.setToolTip(tr("Correct the word boundaries within the selection."))
        self.keep_button = button(
            tr("Keep to teach"), self._keep_tree, "link", tr("Take the tree that is shown as the right one.")
        )
        self.what_if = Message()
        self._fit = icon_button("fit", tr("Fit the whole tree (0)"), self._fit_tree)
        self._wishes = panel(row(self.boundaries, self.named, self.require, self.forbid))
        self._bar = panel(row((self.selection, 1), self._wishes, self.keep_button))
        self._lay_out()
        self.view.chosen.connect(self._show_view)
        self.detail.chosen.connect(self._show_view)
        self.form.chosen.connect(self._show_tree)
        self.figure.chosen.connect(lambda: self.tree.show_tree(self.tree.top, self._look(self.tree.top)))
        self.tree.branch_selected.connect(self._show_branch)
        self.tree.word_chosen.connect(session.state.follow_link)
        self.tree.span_selected.connect(self._select)
        self.chart.span_selected.connect(self._select)
        self.best.row_selected.connect(self._show_candidate)
        self.follow(session.changed)
        kept = {
            "view": self.view,
            "form": self.form,
            "figure": self.figure,
            "detail": self.detail,
            "nearest": self.node.kind,
        }
        for key, segments in kept.items():
            self.keep(key, partial(getattr, segments, "current"), segments.set_current)
        self._select(None)
        self._show_view()

    def _lay_out(self) -> None:
        self._chart_note = panel(column(label(_CHART_NOTE, "muted", wrap=True), STRETCH))
        self._main = stack(self.tree, self.replay, self.chart, self.matrices)
        self._side = stack(self.node, self.best, self.replay.side, self._chart_note, self.matrices.pairs)
        self._exports = [
            export_button(each) for each in (self.tree, self.replay.tree, self.chart, self.matrices)
        ]
        self.tree.setLayout(column(STRETCH, row(STRETCH, self.figure), margin=(LEGEND_SIZE.width(), 0, 0, 0)))
        body = column((self._main, 1), self.what_if, self._bar, gap=TIGHT)
        self.card = Card("", body, self.form, self.view, self._fit, *self._exports)
        self._side_card = Card("", self._side, self.detail, width=_SIDE_WIDTH)
        self.lay_out(row((self.card, 1), self._side_card, gap=GAP))

    def refresh(self) -> None:
        analysis = self._session.analysis
        self.body.setVisible(analysis is not None)
        if analysis is None or analysis is self._analysis:
            return
        self._analysis = analysis
        self.what_if.clear()
        has_vectors = analysis.trees[0].vector is not None
        self.view.buttons["matrices"].setEnabled(has_vectors)
        if self.view.current == "matrices" and not has_vectors:
            self.view.set_current("tree")
        best = analysis.trees[0]
        rows = []
        for rank, root in enumerate(analysis.trees, 1):
            text = novelty(root, best, tr("No ")) or tr("The best")
            rows.append([rank, Cell(root.total, rounded(root.total)), Cell(text, tip=text)])
        self.best.show_rows(["#", tr("Score"), tr("Differs in")], rows)
        if analysis.what_if:
            undo = partial(self._session.constrain, UNCONSTRAINED)
            self.what_if.show_note(
                _cost(analysis, analysis.what_if), {tr("Compare"): self.compare_wanted.emit, tr("Undo"): undo}
            )
            self._show_root(analysis.what_if)
        else:
            self.best.selectRow(0)

    def _show_candidate(self, place: int) -> None:
        if not (analysis := self._analysis):
            return
        self.what_if.clear()
        if place == 0 and analysis.rival:
            other, span = analysis.rival
            cost = rounded(analysis.trees[0].total - analysis.trees[other].total)
            self.what_if.show_note(
                tr("A close rival groups {}, and costs {}.", _quoted(analysis.words, span), cost),
                {tr("Show it"): partial(self._show_rival, other)},
            )
        self._show_root(analysis.trees[place])

    def _show_rival(self, place: int) -> None:
        self.detail.set_current("best")
        self.best.selectRow(place)

    def _show_root(self, root: Node) -> None:
        self._root = root
        self._show_tree()
        self._show_view()

    def _show_tree(self) -> None:
        if self._analysis and self._root:
            top = outline(self._root, flat=self.form.current == "flat")
            score = (
                tr_engine(top.verdict).capitalize()
                if top.polarity
                else tr("Tree score {}", rounded(self._root.total))
            )
            self.card.title.setText(f"{score}  ·  {self._analysis.entry.name}")
            self.figure.setVisible(top.confidence is not None)
            self.tree.show_tree(top, self._look(top))
            self._show_branch(top)
            self._select(None)

    def _look(self, top: Branch | None) -> Look:
        """One of the other best trees has rings on the phrases that the best lacks."""
        if not (top and (analysis := self._analysis)):
            return Look()
        figure = self.figure.current if top.confidence is not None and not analysis.look.sentiment else ""
        if figure == "plain":
            return Look(scores=False, plain=True)
        best = outline(analysis.trees[0], flat=self.form.current == "flat")
        marked = () if top.node is analysis.what_if else differing(top, best)
        return replace(analysis.look, prefers_scores=figure == "score", marked=marked)

    def _show_branch(self, branch: Branch) -> None:
        if self._analysis:
            self.node.show_branch(self._analysis, branch)
            if self.tree.selected and self.detail.current != "node":
                self.detail.set_current("node")
                self._show_view()

    def _show_view(self) -> None:
        view = self.view.current
        place = list(self.view.buttons).index(view)
        self._main.setCurrentIndex(place)
        self._side.setCurrentIndex(place + 1 if place else int(self.detail.current == "best"))
        self._side_card.title.setText(
            ("", tr("Candidates"), tr("Reading the chart"), tr("Pairs of categories"))[place]
        )
        for position, export in enumerate(self._exports):
            export.setVisible(position == place)
        self.form.setVisible(view == "tree")
        self.detail.setVisible(view == "tree")
        self._fit.setEnabled(view in ("tree", "replay"))
        self._bar.setVisible(view in ("tree", "chart"))
        self.drop()
        if self._analysis and self._root:
            self._fill_view(view, self._analysis, self._root)

    def _fill_view(self, view: str, analysis: Analysis, root: Node) -> None:
        parser = analysis.parser
        if view == "replay":
            look = replace(analysis.look, prefers_scores=True)
            self.replay.show_steps(root, (), look)
            show_steps = partial(self.replay.show_steps, root, look=look)
            self.query("view", partial(replay, parser, root), show_steps, title=tr("Replaying"))
        elif view == "chart":
            self.chart.show_scores((), self.chart.scores, ())
            words, spans = [unescaped(word) for word in analysis.words], {node.span for node in root.nodes()}
            show_scores = partial(self.chart.show_scores, words, outlined=spans)
            work = partial(parser.span_scores, analysis.words)
            self.query("view", work, show_scores, title=tr("Filling the chart"))
        elif view == "matrices":
            self.matrices.show_parser(parser)

    def _fit_tree(self) -> None:
        (self.tree if self.view.current == "tree" else self.replay.tree).fit()

    def _select(self, span: Span | None) -> None:
        self._span, analysis = span, self._analysis
        names = _names_for(analysis, span) if analysis and span else {}
        self.named.offer(names)
        self.named.setCurrentIndex(0)
        if self.tree.selected and self.tree.selected.node.span == span and "" not in names:
            self.named.choose(self.tree.selected.label)
        for control in (self.named, self.require, self.forbid):
            control.setEnabled(bool(names))
        hint = tr("Click a node, or drag over words to ask what if.")
        self.selection.setText(
            tr("What if: {}", _quoted(analysis.words, span)) if analysis and span else hint
        )
        self.named.setVisible(bool(names))
        self.boundaries.setVisible(
            bool(analysis and analysis.parser.tokenisation.chinese and not analysis.gold)
        )
        self._offer_boundaries()

    def _offer_boundaries(self) -> None:
        """The selected characters as one word, or as two: that joins, splits, or moves a boundary."""
        menu, analysis = self.boundaries.menu(), self._analysis
        menu.clear()
        if analysis is None or self.boundaries.isHidden():
            return
        words, (start, end) = list(analysis.words), self._span or (0, 0)
        text = "".join(words[start:end])
        for cut in range(len(text) if len(text) <= _LONGEST_RECUT else 0):
            if (parts := [*filter(None, [text[:cut], text[cut:]])]) != words[start:end]:
                correct = partial(self._session.correct, [*words[:start], *parts, *words[end:]])
                menu.addAction(literal("  |  ".join(parts)), correct)
        if menu.isEmpty():
            menu.addAction(tr("Select a word to split, or a few to join")).setEnabled(False)
        if tuple(words) != analysis.segmented:
            menu.addSeparator()
            menu.addAction(tr("Undo the corrections"), partial(self._session.correct, analysis.segmented))

    def _wish(self, required: bool) -> None:
        if self._analysis and self._span:
            so_far = self._analysis.constraints if self._root is self._analysis.what_if else Constraints()
            wish = so_far.requiring if required else so_far.forbidding
            self._session.constrain(wish(self._span, self.named.currentData()))

    def _keep_tree(self) -> None:
        if self._root:
            self.kept.emit(restore(self._root))


def _names_for(analysis: Analysis, span: Span) -> dict[str, str]:
    """What some words can be asked to be. A word can have a tag, and a sentence is always a phrase."""
    parser, length = analysis.parser, span[1] - span[0]
    names = [*parser.inventory.tags * (length == 1), *parser.inventory.phrase_names]
    names.sort(key=lambda name: not name[0].isalpha())
    named = {
        name: f"{name}  {tr_engine(spelled_out(name, parser.tokenisation.chinese))}".strip() for name in names
    }
    phrase = {"": tr("Any phrase")} if 1 < length < len(analysis.words) else {}
    return phrase if analysis.look.sentiment else phrase | named


def _quoted(words: Sequence[str], span: Span) -> str:
    chosen = [unescaped(word) for word in words[slice(*span)]]
    return f"“{' '.join(chosen if len(chosen) <= 7 else [*chosen[:3], '…', *chosen[-3:]])}”"


def _cost(analysis: Analysis, root: Node) -> str:
    constraints, cost = analysis.constraints, analysis.trees[0].total - root.total
    wishes = []
    for verb, spans, brackets in (
        (tr("requiring"), constraints.required, constraints.required_labels),
        (tr("forbidding"), constraints.forbidden, constraints.forbidden_labels),
    ):
        wishes += [f"{verb} {_quoted(analysis.words, span)}" for span in sorted(spans)]
        wishes += [
            tr("{} {} as {}", verb, _quoted(analysis.words, each[:2]), each[2]) for each in sorted(brackets)
        ]
    wished = tr(" and ").join(wishes)
    outcome = (
        tr("costs {}", rounded(cost))
        if cost > 0
        else tr("gains {}: the search had missed this tree", rounded(-cost))
    )
    if abs(cost) < 0.005:
        outcome = tr("costs nothing")
    return tr("{} {}.", wished[0].upper() + wished[1:], outcome)


class Replay(QWidget):
    """`side` goes in the panel beside it."""

    def __init__(self) -> None:
        super().__init__()
        self._steps: Sequence[Merge] = ()
        self._look = Look()
        self.tree = TreeView(tr("Replay"))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(1)
        self.slider.setAccessibleName(tr("Merge"))
        self.slider.valueChanged.connect(self._show_step)
        self.position = label(role="muted")
        self.candidates = DataTable(tr("Candidate merges"))
        controls = row(
            icon_button("left", tr("Previous merge"), lambda: self.slider.setValue(self.slider.value() - 1)),
            icon_button("right", tr("Next merge"), lambda: self.slider.setValue(self.slider.value() + 1)),
            (self.slider, 1),
            self.position,
        )
        self.setLayout(column((self.tree, 1), controls, gap=TIGHT))
        note = tr(
            "The merge in bold is next. Only a greedy parser always takes the best pair. @ marks "
            "a partial phrase, made by binarising."
        )
        self.side = panel(column((self.candidates, 1), label(note, "caption", wrap=True), gap=TIGHT))

    def show_steps(self, root: Node, steps: Sequence[Merge], look: Look) -> None:
        self._steps, self._look = steps, look
        self.tree.show_tree(outline(root, flat=False), look)
        self.slider.setRange(0, len(steps))
        self.slider.setValue(0)
        self._show_step(0)

    def _show_step(self, made: int) -> None:
        coming = self._steps[made:]
        merge = coming[0] if coming else None
        self.tree.show_tree(
            self.tree.top, replace(self._look, hidden={step.chosen for step in coming}, merge=merge)
        )
        self.position.setText(tr("Merge {} of {}", made + 1, len(self._steps)) if merge else tr("Complete"))
        rows = []
        for node in sorted(merge.candidates if merge else (), key=lambda node: -node.score.total):
            pair, bold = " + ".join(map(text_of, node.children)), bool(merge) and node is coming[0].chosen
            score = Cell(node.score.total, rounded(node.score.total), bold=bold)
            rows.append([Cell(pair, tip=pair, bold=bold), Cell(str(node.label), bold=bold), score])
        self.candidates.show_rows([tr("Pair"), tr("Label"), tr("Score")], rows)
        if merge and self.tree.top:
            self.tree.reveal(next(b for b in self.tree.top.branches() if b.node is merge.chosen))


class Matrices(QWidget):
    """`pairs` goes in the panel beside it."""

    def __init__(self) -> None:
        super().__init__()
        self._matrices: list[PairMatrix] = []
        self.grid = ValueGrid(halved=True)
        self.halves = [label(role="heading", centred=True) for _ in range(2)]
        self.note = label(role="caption", wrap=True)
        self.pairs = DataTable(tr("Category pairs"))
        self.pairs.row_selected.connect(self._show_matrix)
        self.setLayout(column(row(*self.halves), (self.grid, 1), self.note, gap=TIGHT))
        make_exportable(self, tr("Matrix"))

    def show_parser(self, parser: Parser) -> None:
        self._matrices = pair_matrices(parser)
        rows = [
            [f"{each.left} + {each.right}", Cell(each.left_share, f"{each.left_share:.0%}")]
            for each in self._matrices
        ]
        self.pairs.show_rows([tr("Children"), tr("Left's weight")], rows)
        self.pairs.selectRow(0)

    def _show_matrix(self, place: int) -> None:
        chosen = self._matrices[place]
        limit = float(abs(chosen.matrix).max())
        self.grid.show_rows(list(chosen.matrix), limit)
        self.halves[0].setText(tr("Left child: {}", chosen.left))
        self.halves[1].setText(tr("Right child: {}", chosen.right))
        self.note.setText(
            tr(
                "From −{:.2f} (orange) to {:.2f} (blue). Each row makes one value of the parent. "
                "Training starts from two equal diagonals: the mean of the children. @ marks a "
                "partial phrase, made by binarising.",
                limit,
                limit,
            )
        )
