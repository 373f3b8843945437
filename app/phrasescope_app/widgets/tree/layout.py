"""Where the parts of a tree go. Each subtree keeps to the width of its own words, so nothing can overlap."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF

from phrasescope.parsing.neighbours import text_of
from phrasescope.parsing.outline import Branch

WORD_HEIGHT = 26
#: The words' row starts at y = 0, and the tree stands this far above it.
STEM = 12

_GAP, _SNAP = 8, 14
_LEVEL, _LEVEL_WITHOUT_SCORES = 44, 30
_WIDEST_WORDS = 190


def font(pixels: int, bold: bool = False) -> QFont:
    made = QFont()
    made.setPixelSize(pixels)
    made.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Hinted text changes its width with the zoom.
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return made


@dataclass(eq=False)
class Placed:
    """A branch with its box. A leaf, or a folded phrase, has its words' box too."""

    branch: Branch
    box: QRectF
    level: int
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
    with_scores: bool
    level_height: int


def lay_out(top: Branch, folded: Container[Branch], with_scores: bool) -> TreeLayout:
    labels, words = QFontMetricsF(font(12, bold=True)), QFontMetricsF(font(14))
    level_height = _LEVEL if with_scores else _LEVEL_WITHOUT_SCORES

    def place(branch: Branch, left: float, least: float) -> tuple[Placed, float]:
        """Gives the right edge too. `least` is the width that the labels above need."""
        scored = with_scores and (branch.score is not None or branch in folded)
        width, height = (
            max(labels.horizontalAdvance(branch.label) + 14, 40 if scored else 28),
            30 if scored else 20,
        )
        least = max(least, width + _GAP)
        placed = Placed(branch, QRectF(), int(branch in folded))
        if branch in folded or not branch.children:
            placed.words = words.elidedText(text_of(branch.node), Qt.TextElideMode.ElideMiddle, _WIDEST_WORDS)
            right = left + max(least, words.horizontalAdvance(placed.words) + _GAP + 2)
            placed.words_box, middle = QRectF(left, 0, right - left, WORD_HEIGHT), (left + right) / 2
        else:
            right = left
            for child in branch.children:
                below, right = place(child, right, least if len(branch.children) == 1 else 0)
                below.parent = placed
                placed.children.append(below)
            right, reach = max(right, left + least), (width + _GAP) / 2
            middle = (placed.children[0].box.center().x() + placed.children[-1].box.center().x()) / 2
            # Just beside a child, the stem would make a kink.
            below_it = (child.box.center().x() for child in placed.children)
            middle = next((x for x in below_it if abs(x - middle) < _SNAP), middle)
            middle = min(max(middle, left + reach), right - reach)
            placed.level = 1 + max(child.level for child in placed.children)
        placed.box = QRectF(
            middle - width / 2, -STEM - placed.level * level_height - 15 - height / 2, width, height
        )
        return placed, right

    placed, right = place(top, 0, 0)
    return TreeLayout(
        placed, QRectF(0, placed.box.top(), right, WORD_HEIGHT - placed.box.top()), with_scores, level_height
    )
