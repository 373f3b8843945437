"""Vectors, or a network's matrix, as coloured cells."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from phrasescope.arrays import Floats
from phrasescope_app.theme import theme
from phrasescope_app.widgets.numbers import rounded
from phrasescope_app.widgets.painting import draw_text

_BETWEEN_HALVES, _BETWEEN_STRIPS = 12, 4
_NAME_WIDTH = 16
_SHADES = 32


class ValueGrid(QWidget):
    """Rows with `names` stand apart as strips. With `halved`, the left and right columns stand apart."""

    def __init__(self, names: Sequence[str] = (), halved: bool = False) -> None:
        super().__init__(mouseTracking=True)
        self.rows: Sequence[Floats] = ()
        self._names = names
        self._limit = 1.0
        self._gap = _BETWEEN_HALVES * halved
        theme.changed.connect(self.update)

    def show_rows(self, rows: Sequence[Floats], limit: float = 1.0) -> None:
        """Colours run from -`limit` to `limit`. The rows may differ in length."""
        self.rows, self._limit = rows, limit or 1.0
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shades = [theme.diverging(step / _SHADES) for step in range(-_SHADES, _SHADES + 1)]
        with QPainter(self) as painter:
            for row, values in enumerate(self.rows):
                steps = np.rint((values / self._limit).clip(-1, 1) * _SHADES + _SHADES).astype(int)
                for area, step in zip(self._cells(row), steps.tolist(), strict=True):
                    painter.fillRect(area, shades[step])
                if self._names:
                    strip = self._strip(row)
                    name = QRectF(0, strip.top(), _NAME_WIDTH, strip.height())
                    draw_text(painter, name, self._names[row], theme.colours.muted)
                    painter.setPen(QColor(theme.colours.border))
                    painter.drawRect(strip)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        rows = [row for row in range(len(self.rows)) if self._strip(row).contains(at)]
        cells = (pair for row in rows for pair in zip(self._cells(row), self.rows[row], strict=True))
        self.setToolTip(next((rounded(value, 3) for area, value in cells if area.contains(at)), ""))

    def _strip(self, row: int) -> QRectF:
        height = self.height() / len(self.rows)
        whole, edge = QRectF(0, row * height, self.width(), height), _BETWEEN_STRIPS / 2
        return whole.adjusted(_NAME_WIDTH, edge, -1, -edge) if self._names else whole

    def _cells(self, row: int) -> list[QRectF]:
        strip, count = self._strip(row), len(self.rows[row])
        width = (strip.width() - self._gap) / count
        lefts = (strip.left() + cell * width + self._gap * (2 * cell >= count) for cell in range(count))
        return [QRectF(left, strip.top(), width, strip.height()) for left in lefts]
