"""Laying out and painting a tree. Each subtree keeps to the width of its own words, so nothing overlaps."""

from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPen, QPolygonF

from phrasescope.display import CONFIDENCE_BANDS, CONFIDENCE_TITLE, confidence_colour, percent
from phrasescope.parsing.constraints import Bracket, Span
from phrasescope.parsing.inspection import Merge
from phrasescope.parsing.neighbours import text_of
from phrasescope.parsing.trees import SENTIMENT_CLASSES, Node
from phrasescope.parsing.trees.outline import Branch
from phrasescope_app.language import tr, tr_engine
from phrasescope_app.theme import blend, theme, translucent
from phrasescope_app.widgets.painting import fill_rounded, font, rounded, set_ink

WORD_HEIGHT = 26
#: The words' row starts at y = 0, and the tree stands this far above it.
STEM = 12

#: From one level to the next, roomiest first. Only the first has room for a figure under each label.
LEVEL_HEIGHTS = (44, 30, 24)

_GAP, _SNAP = 8, 14
_WIDEST_WORDS = 190
# Green and purple, so that a class is not taken for a probability.
_POSITIVE_SERIES, _NEGATIVE_SERIES = 2, 10
_DOUBTFUL = 0.745


tree_font = partial(font, zoomable=True)


@dataclass(frozen=True)
class Look:
    """How a tree is to be shown."""

    #: A figure under every label, where there is room.
    scores: bool = True
    #: The figure is the node's score even where its probability is known.
    prefers_scores: bool = False
    #: With no colour and no figure, as in a textbook.
    plain: bool = False
    sentiment: bool = False
    unknown: Sequence[bool] = ()
    #: Labelled spans to put a ring round.
    marked: Collection[Bracket] = ()
    #: In a replay: the nodes that are not yet made, and the choice now at hand.
    hidden: Collection[Node] = ()
    merge: Merge | None = None

    def figure(self, branch: Branch, is_folded: bool) -> str:
        if self.plain:
            return ""
        chance = branch.polarity[1] if branch.polarity else branch.confidence
        if chance is not None and not self.prefers_scores:
            return percent(chance)
        return rounded(branch.total) if is_folded else rounded(branch.score.total) if branch.score else ""

    def keeps_figure(self, branch: Branch) -> bool:
        """In a compact tree a figure stands beside its label, and a sure phrase does without."""
        is_wanted = (
            self.scores if branch.confidence is None or self.prefers_scores else branch.confidence < _DOUBTFUL
        )
        return is_wanted and bool(branch.children)


@dataclass(eq=False)
class Placed:
    """A branch with its box. A leaf, or a folded phrase, has its words' box too."""

    branch: Branch
    box: QRectF
    level: int
    figure: str = ""
    #: The middle of `box` while the whole tree is in view.
    home: float = 0.0
    children: list["Placed"] = field(default_factory=list)
    parent: "Placed | None" = None
    words: str = ""
    words_box: QRectF | None = None

    @property
    def is_folded(self) -> bool:
        return bool(self.branch.children) and not self.children

    def all(self) -> Iterator["Placed"]:
        waiting = [self]
        while waiting:
            placed = waiting.pop()
            yield placed
            waiting += reversed(placed.children)


@dataclass(frozen=True)
class TreeLayout:
    top: Placed
    bounds: QRectF
    level_height: int

    @property
    def is_compact(self) -> bool:
        return self.level_height < LEVEL_HEIGHTS[0]

    @property
    def columns(self) -> dict[Span, float]:
        """The width of each word or folded phrase."""
        return {each.branch.node.span: each.words_box.width() for each in self.top.all() if each.words_box}

    def slide(self, left: float, right: float) -> None:
        """Move each phrase along its own bar to stay between two edges, which keeps the root in view."""
        for placed in reversed(list(self.top.all())):
            if placed.children:
                reach, box = placed.box.width() / 2 + _SNAP, placed.box
                first, last = (placed.children[side].box.center().x() for side in (0, -1))
                x = min(max(placed.home, left + reach), right - reach)
                box.moveLeft(min(max(x, first), last) - box.width() / 2)


def lay_out(
    top: Branch, folded: Container[Branch], look: Look, level_height: int, columns: Mapping[Span, float]
) -> TreeLayout:
    """Words are at least as wide as `columns` says, by which two trees can have theirs in the same places."""
    labels, words = QFontMetricsF(tree_font(12, bold=True)), QFontMetricsF(tree_font(14))

    def place(branch: Branch, left: float, least: float) -> tuple[Placed, float]:
        """Gives the right edge too. `least` is the width that the labels above need."""
        figure, width = look.figure(branch, branch in folded), labels.horizontalAdvance(branch.label) + 14
        if level_height < LEVEL_HEIGHTS[0]:
            figure *= look.keeps_figure(branch)
            width, height = max(width + _room_beside(figure), 28), 18
        else:
            width, height = max(width, 28, 7 * len(figure) + 10), 30 if figure else 20
        least = max(least, width + _GAP)
        placed = Placed(branch, QRectF(), int(branch in folded), figure)
        if branch in folded or not branch.children:
            placed.words = words.elidedText(text_of(branch.node), Qt.TextElideMode.ElideMiddle, _WIDEST_WORDS)
            right = left + max(
                least, columns.get(branch.node.span, 0), words.horizontalAdvance(placed.words) + _GAP + 2
            )
            placed.words_box, middle = QRectF(left, 0, right - left, WORD_HEIGHT), (left + right) / 2
        else:
            right = left
            for child in branch.children:
                below, right = place(
                    child, right, left + least - right if child is branch.children[-1] else 0
                )
                below.parent = placed
                placed.children.append(below)
            reach = (width + _GAP) / 2
            middle = (placed.children[0].box.center().x() + placed.children[-1].box.center().x()) / 2
            # Just beside a child, the stem would make a kink.
            nearest = min(
                (child.box.center().x() for child in placed.children), key=lambda x: abs(x - middle)
            )
            if abs(nearest - middle) < _SNAP * (2 if len(placed.children) > 2 else 1):
                middle = nearest
            middle = min(max(middle, left + reach), right - reach)
            placed.level = 1 + max(child.level for child in placed.children)
        placed.home = middle
        placed.box = QRectF(
            middle - width / 2, -STEM - placed.level * level_height - 15 - height / 2, width, height
        )
        return placed, right

    placed, right = place(top, 0, 0)
    return TreeLayout(
        placed, QRectF(0, placed.box.top(), right, WORD_HEIGHT - placed.box.top()), level_height
    )


LEGEND_SIZE = QSize(310, 28)

_CENTRED = Qt.AlignmentFlag.AlignCenter
# Short of the full colour, so that text stays legible on it.
_STRONGEST = 0.5


def tint(share: float) -> QColor:
    """From the lowest, at 0, to the highest, at 1."""
    return theme.diverging((2 * share - 1) * _STRONGEST)


def _room_beside(figure: str) -> int:
    return 6 * len(figure) + 8 if figure else 0


def _class_colour(name: str) -> QColor:
    series = _POSITIVE_SERIES if int(name) > 2 else _NEGATIVE_SERIES
    return blend(theme.colours.surface, theme.series(series), _STRONGEST * abs(int(name) - 2) / 2)


def _outline(fill: QColor) -> QPen:
    return QPen(blend(fill, theme.colours.text, 0.16), 1)


class TreePainter:
    def __init__(self, layout: TreeLayout, look: Look) -> None:
        self._layout, self._look = layout, look
        self._shown = [placed for placed in layout.top.all() if placed.branch.node not in look.hidden]

    @property
    def legend(self) -> tuple[str, dict[str, QColor]]:
        """A title and named colours. There are none for a tree that is not coloured."""
        if self._look.sentiment:
            return tr("Negative to positive"), {name: _class_colour(name) for name in SENTIMENT_CLASSES}
        if self._look.plain or all(
            branch.confidence is None for branch in self._layout.top.branch.branches()
        ):
            return "", {}
        return tr_engine(CONFIDENCE_TITLE), {
            name: blend(theme.colours.surface, colour, opacity)
            for _, name, colour, opacity in CONFIDENCE_BANDS
        }

    def paint(self, painter: QPainter, selected: Branch | None = None, span: Span | None = None) -> None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(QColor(theme.colours.faint), 1.2))
        for placed in self._shown:
            self._paint_edges(painter, placed)
        for placed in self._shown:
            self._paint_node(painter, placed, placed.branch is selected)
            if placed.words_box:
                self._paint_words(painter, placed, placed.words_box, span)
        if self._look.merge:
            self._paint_choice(painter, self._look.merge)

    def paint_legend(self, painter: QPainter, corner: QPointF) -> None:
        title, colours = self.legend
        set_ink(painter, theme.colours.muted, tree_font(11))
        painter.drawText(corner + QPointF(0, 18), title)
        width = 34 if self._look.sentiment else 46
        chip = QRectF(
            corner.x() + painter.fontMetrics().horizontalAdvance(title) + 8, corner.y() + 5, width, 18
        )
        for name, colour in colours.items():
            fill_rounded(painter, chip, colour, 5, _outline(colour))
            set_ink(painter, theme.colours.text, tree_font(10))
            painter.drawText(chip, _CENTRED, name)
            chip.translate(width + 4, 0)

    def _paint_edges(self, painter: QPainter, placed: Placed) -> None:
        start = QPointF(placed.box.center().x(), placed.box.bottom())
        if words := placed.words_box:
            if placed.is_folded:
                base = words.adjusted(6, 0, -6, 0)
                painter.drawPolygon(QPolygonF([start, base.topLeft(), base.topRight()]))
            else:
                painter.drawLine(start, QPointF(start.x(), words.top()))
        path, bar = (
            QPainterPath(),
            placed.box.center().y() + self._layout.level_height / 2,
        )
        xs = [child.box.center().x() for child in placed.children]
        ends = [x - max(-6, min(6, x - start.x())) for x in xs]
        if not ends:
            return
        painter.drawLine(start, QPointF(start.x(), bar))
        painter.drawLine(QPointF(min(start.x(), *ends), bar), QPointF(max(start.x(), *ends), bar))
        for child, x, end in zip(placed.children, xs, ends, strict=True):
            path.moveTo(end, bar)
            path.quadTo(x, bar, x, min(bar + 6, child.box.top()))
            path.lineTo(x, child.box.top())
        painter.drawPath(path)

    def _fill(self, branch: Branch) -> QColor:
        if self._look.sentiment and branch.label in SENTIMENT_CLASSES:
            return _class_colour(branch.label)
        if branch.confidence is None or self._look.plain:
            return blend(theme.colours.surface, theme.colours.text, 0.05)
        return blend(theme.colours.surface, *confidence_colour(branch.confidence))

    def _paint_node(self, painter: QPainter, placed: Placed, selected: bool) -> None:
        branch, box, colours = placed.branch, placed.box, theme.colours
        fill, is_marked = self._fill(branch), branch.bracket in self._look.marked
        if is_marked:
            fill_rounded(painter, box.adjusted(-4, -3, 4, 3), translucent(colours.accent, 0.35), 9)
        pen = (
            QPen(QColor(colours.accent), 2.2 if selected else 1.4)
            if selected or is_marked
            else _outline(fill)
        )
        if branch.node.label.partial and not selected:
            pen.setStyle(Qt.PenStyle.DashLine)
        fill_rounded(painter, box, fill, 6, pen)
        name, figure = box.adjusted(0, 1, 0, -12), box.adjusted(-6, 14, 6, -1)
        if self._layout.is_compact:
            name = box.adjusted(0, 0, -_room_beside(placed.figure), 0)
            figure = box.adjusted(name.width() - 6, 1, -3, 0)
        set_ink(painter, colours.text, tree_font(12, bold=bool(branch.children) or self._look.sentiment))
        painter.drawText(name if placed.figure else box, _CENTRED, branch.label)
        if placed.figure:
            set_ink(painter, blend(colours.text, fill, 0.2), tree_font(10))
            painter.drawText(figure, _CENTRED, placed.figure)

    def _paint_words(self, painter: QPainter, placed: Placed, box: QRectF, span: Span | None) -> None:
        node, colours = placed.branch.node, theme.colours
        if span and span[0] <= node.start and node.end <= span[1]:
            painter.fillRect(box.adjusted(0, 2, 0.5, 0), QColor(colours.accent_soft))
        set_ink(painter, colours.text, tree_font(14))
        painter.drawText(box, _CENTRED, placed.words)
        if any(self._look.unknown[node.start : node.end]):
            painter.setPen(QPen(QColor(colours.negative), 1.6, Qt.PenStyle.DotLine))
            painter.drawLine(box.bottomLeft() + QPointF(5, -2), box.bottomRight() - QPointF(5, 2))

    def _paint_choice(self, painter: QPainter, merge: Merge) -> None:
        boxes = {placed.branch.node: placed.box for placed in reversed(self._shown)}
        painter.setFont(tree_font(10))
        for candidate in merge.candidates:
            left, right = (boxes[child] for child in candidate.children)
            start = QPointF(left.center().x() + 4, left.top())
            end = QPointF(right.center().x() - 4, right.top())
            peak, chosen = min(start.y(), end.y()) - 16, candidate is merge.chosen
            colour = QColor(theme.colours.accent if chosen else theme.colours.muted)
            painter.setPen(QPen(colour, 1.8) if chosen else QPen(colour, 1, Qt.PenStyle.DotLine))
            painter.drawPolyline([start, QPointF(start.x(), peak), QPointF(end.x(), peak), end])
            area = QRectF((start.x() + end.x()) / 2 - 30, peak - 15, 60, 14)
            painter.drawText(area, _CENTRED, rounded(candidate.score.total))
