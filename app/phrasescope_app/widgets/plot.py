"""Curves on two axes. pyqtgraph lays out the axes and the legend."""

import html
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPen, QPolygonF, QTransform

from phrasescope_app.theme import TIGHT, theme, translucent
from phrasescope_app.widgets.exports import make_exportable
from phrasescope_app.widgets.painting import draw_text, font

pg.setConfigOptions(antialias=True)

_NOTE_WIDTH = 200
# Beside the names of the legend: each one's stroke and gap, and the left axis.
_SAMPLE_WIDTH, _AXIS_WIDTH = 64, 60


@dataclass(frozen=True)
class Curve:
    """`series` picks its colour, and None is the accent. With a `name` it is in the legend."""

    x: Sequence[float]
    y: Sequence[float]
    series: int | None = None
    name: str = ""
    width: float = 2
    #: In grey rather than the series' colour.
    plain: bool = False
    dashed: bool = False
    #: With a dot on every point.
    dotted: bool = False
    #: The lower and the upper edge of an area to shade.
    band: tuple[Sequence[float], Sequence[float]] | None = None
    #: A point to ring.
    peak: tuple[float, float] | None = None
    #: Written to the left of the last point.
    note: str = ""

    def pen(self) -> QPen:
        colour = QColor(theme.colours.faint if self.plain else theme.series(self.series))
        style = Qt.PenStyle.DashLine if self.dashed else Qt.PenStyle.SolidLine
        return QPen(colour, self.width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


class Plot(pg.PlotWidget):  # type: ignore[misc]
    """While it has no curves, it shows the text `waiting` in place of its axes."""

    def __init__(self, name: str, waiting: str = "") -> None:
        super().__init__(background=None, enableMenu=False)
        self.curves: Sequence[Curve] = ()
        self._waiting = waiting
        self._legend: pg.LegendItem | None = None
        self.plotItem.hideButtons()
        self.plotItem.setMouseEnabled(False, False)
        # Room for the half of a tick's label that lies past the end of its axis.
        self.plotItem.layout.setContentsMargins(1, TIGHT + 2, TIGHT, 1)
        # Before any label: after one, turning this off fixes the axis's scale, and 0.5 is shown as 500.
        for side in ("left", "bottom"):
            self.plotItem.getAxis(side).enableAutoSIPrefix(False)
        self._redraw()
        theme.changed.connect(self._redraw)
        self.sigDeviceRangeChanged.connect(self._rewrap_legend)
        make_exportable(self, name)

    def label_axes(self, x: str, y: str) -> None:
        self.plotItem.setLabels(bottom=html.escape(x), left=html.escape(y))
        self._style_axes()

    def set_ticks(self, side: str, labels: Mapping[float, str]) -> None:
        self.plotItem.getAxis(side).setTicks([list(labels.items())])

    def show_curves(self, curves: Sequence[Curve]) -> None:
        self.curves = [curve for curve in curves if len(curve.x)]
        self._redraw()

    def figure_size(self) -> QSize:
        size: QSize = self.viewport().size()
        return size

    def paint_figure(self, painter: QPainter) -> None:
        self.render(painter, QRectF(self.viewport().rect()), self.viewport().rect())

    def drawForeground(self, painter: QPainter, exposed: QRectF) -> None:
        if not self.curves:
            area, middle = QRectF(self.viewport().rect()), Qt.AlignmentFlag.AlignHCenter
            draw_text(painter, area, self._waiting, theme.colours.muted, align=middle)

    def _redraw(self) -> None:
        self._style_axes()
        self.plotItem.clear()
        self.plotItem.setVisible(bool(self.curves))
        for curve in self.curves:
            self.plotItem.addItem(_CurveItem(curve))
        self._fill_legend()

    def _fill_legend(self) -> None:
        named = [curve for curve in self.curves if curve.name]
        if self._legend is None:
            if not named:
                return
            # Below the axes, where it can hide nothing.
            self._legend = pg.LegendItem(labelTextSize="9pt", horSpacing=14)
            self._legend.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
            self.plotItem.layout.addItem(self._legend, 4, 1, Qt.AlignmentFlag.AlignHCenter)
        self._legend.clear()
        self._legend.setColumnCount(self._legend_columns())
        self._legend.setLabelTextColor(theme.colours.text)
        for curve in named:
            self._legend.addItem(pg.PlotCurveItem(pen=curve.pen()), html.escape(curve.name))
        for sample, _ in self._legend.items:
            sample.setAcceptedMouseButtons(Qt.MouseButton.NoButton)

    def _legend_columns(self) -> int:
        metrics = QFontMetrics(font(12))
        widths = [metrics.horizontalAdvance(each.name) + _SAMPLE_WIDTH for each in self.curves if each.name]
        for count in (4, 3, 2):
            if sum(max(widths[at::count], default=0) for at in range(count)) <= self.width() - _AXIS_WIDTH:
                return count
        return 1

    def _rewrap_legend(self) -> None:
        if self._legend is not None and self._legend.columnCount != self._legend_columns():
            self._fill_legend()

    def _style_axes(self) -> None:
        for side in ("left", "bottom"):
            axis = self.plotItem.getAxis(side)
            axis.setPen(QPen(QColor(theme.colours.border), 1))
            axis.setTextPen(theme.colours.muted)
            axis.setStyle(tickFont=font(11), tickLength=4, maxTickLevel=1)


class _CurveItem(pg.GraphicsObject):  # type: ignore[misc]
    """Painted in the view's pixels. pyqtgraph's own curves use cosmetic pens, which are thin on a dense
    screen, and which in an SVG flood the figure wherever `non-scaling-stroke` is not understood.
    """

    def __init__(self, curve: Curve) -> None:
        super().__init__()
        self._curve = curve

    def dataBounds(self, axis: int, **_: object) -> tuple[float, float] | None:
        curve = self._curve
        lines = (curve.y, *(curve.band or ())) if axis else (curve.x,)
        values = [value for line in lines for value in line if math.isfinite(value)]
        return (min(values), max(values)) if values else None

    def boundingRect(self) -> QRectF:
        return self.viewRect() or QRectF()

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    def paint(self, painter: QPainter, *_: object) -> None:
        curve, pen, to_pixels = self._curve, self._curve.pen(), painter.worldTransform()

        def pixels(xs: Sequence[float], ys: Sequence[float]) -> list[QPointF]:
            return [to_pixels.map(QPointF(x, y)) for x, y in zip(xs, ys, strict=True) if math.isfinite(y)]

        painter.setWorldTransform(QTransform())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        if curve.band:
            low, high = (pixels(curve.x, edge) for edge in curve.band)
            painter.setBrush(translucent(pen.color(), 0.13))
            painter.drawPolygon(QPolygonF([*low, *reversed(high)]))
        points = pixels(curve.x, curve.y)
        painter.setBrush(pen.color())
        for point in points if curve.dotted or len(points) == 1 else ():
            painter.drawEllipse(point, 3.5, 3.5)
        painter.setPen(pen)
        painter.drawPolyline(QPolygonF(points))
        painter.setBrush(QColor(theme.colours.surface))
        for peak in pixels(curve.peak[:1], curve.peak[1:]) if curve.peak else ():
            painter.drawEllipse(peak, 5, 5)
        if curve.note:
            area = QRectF(points[-1].x() - TIGHT - _NOTE_WIDTH, points[-1].y(), _NOTE_WIDTH, 16)
            draw_text(
                painter, area, curve.note, theme.colours.muted, size=12, align=Qt.AlignmentFlag.AlignRight
            )
