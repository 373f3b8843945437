"""Two trees of one sentence, with the phrases that only one of them has picked out."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QBoxLayout, QWidget

from phrasescope.parsing.binary import Node
from phrasescope.parsing.outline import differing, outline
from phrasescope_app.theme import GAP, theme
from phrasescope_app.widgets.basics import icon_button, row
from phrasescope_app.widgets.card import Card
from phrasescope_app.widgets.exports import make_exportable
from phrasescope_app.widgets.painting import draw_text
from phrasescope_app.widgets.tree.painting import Look
from phrasescope_app.widgets.tree.view import TreeView

_MOST_WORDS_ABREAST = 11
_HEADING, _BETWEEN = 40, 36


class TreePair(QWidget):
    """Short sentences stand side by side. With `stacks`, long ones stand one above the other."""

    def __init__(self, names: tuple[str, str], *tools: QWidget, stacks: bool = True) -> None:
        super().__init__()
        self._stacks = stacks
        self.views = [TreeView(name) for name in names]
        self.cards = [
            Card(
                name,
                view,
                *tools[side : side + 1],
                icon_button("fit", f"Fit: {name}", view.fit),
                exports=view,
            )
            for side, (name, view) in enumerate(zip(names, self.views, strict=True))
        ]
        self._box = row(*((card, 1) for card in self.cards), gap=GAP)
        self.setLayout(self._box)
        make_exportable(self, "Both trees")
        for view, other in (self.views, self.views[::-1]):
            view.moved.connect(partial(other.follow, view))

    def show_trees(self, first: Node, second: Node, look: Look) -> None:
        tops = outline(first, flat=True), outline(second, flat=True)
        marked = differing(*tops)
        stacked, directions = self._stacks and first.end > _MOST_WORDS_ABREAST, QBoxLayout.Direction
        self._box.setDirection(directions.TopToBottom if stacked else directions.LeftToRight)
        for view, top in zip(self.views, tops, strict=True):
            view.show_tree(top, replace(look, scores=False, marked=marked))
            view.open_at(min((start for start, _, _ in marked), default=0))

    def clear(self) -> None:
        for view in self.views:
            view.show_tree(None)

    def figure_size(self) -> QSize:
        first, second = (view.figure_size() for view in self.views)
        return QSize(
            first.width() + _BETWEEN + second.width(), _HEADING + max(first.height(), second.height())
        )

    def paint_figure(self, painter: QPainter) -> None:
        """Side by side, each under its title, with their words on one line."""
        left, bottom = 0, self.figure_size().height()
        for card, view in zip(self.cards, self.views, strict=True):
            size = view.figure_size()
            heading = QRectF(left, 0, size.width(), _HEADING - GAP)
            draw_text(painter, heading, card.title.text(), theme.colours.text, size=15, bold=True)
            painter.save()
            painter.translate(left, bottom - size.height())
            view.paint_figure(painter)
            painter.restore()
            left += size.width() + _BETWEEN
