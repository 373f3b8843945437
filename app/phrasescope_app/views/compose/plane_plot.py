"""u, v and every operator's p, as shadows on the plane of u and v."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPen

from phrasescope.composition.operators import OPERATORS
from phrasescope_app.language import listed, tr, tr_engine
from phrasescope_app.state.operators import operator_colour
from phrasescope_app.theme import blend, theme
from phrasescope_app.widgets.painting import Canvas, draw_text

#: How far towards v rather than u, and how far along their bisector.
Point = tuple[float, float]

_LABELS_WIDTH = 150
_LINE = 17
_EDGE = 9


class PlanePlot(Canvas):
    """The bisector points right, u above it and v below, so that names can stand in a list beside the arc."""

    picked = Signal(str)

    def __init__(self) -> None:
        super().__init__(tr("Plane of the two words"))
        self.points: dict[str, Point] = {}
        self._halves: dict[str, Point] = {}
        self._elsewhere: list[str] = []
        self._selected = ""

    def show_points(self, halves: list[tuple[str, Point]], points: Mapping[str, Point | None]) -> None:
        """A point of None is a result that has other dimensions than u and v."""
        self._halves = {
            f"{symbol} = {text}": point for symbol, (text, point) in zip("uv", halves, strict=True)
        }
        self.points = {name: point for name, point in points.items() if point}
        self._elsewhere = [tr_engine(OPERATORS[name].title) for name, point in points.items() if not point]
        self.update()

    def move_point(self, name: str, point: Point) -> None:
        self.points[name] = point
        self.update()

    def select(self, name: str) -> None:
        self._selected = name
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(260, 130)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        areas = self._label_areas() if self.points else {}
        for name, point in self.points.items():
            near = QLineF(self._on_screen(point), event.position()).length() < 9
            if near or areas[name].contains(event.position()):
                self.picked.emit(name)
                return

    def paint(self, painter: QPainter) -> None:
        if not self._halves:
            return
        self._paint_key(painter)
        self._paint_fan(painter)
        areas = self._label_areas()
        for name in self._halves:
            self._paint_half(painter, name, areas[name])
        for name in sorted(self.points, key=lambda name: name == self._selected):
            self._paint_point(painter, name, areas[name])

    def _frame(self) -> tuple[QPointF, float]:
        """The origin and the radius in pixels."""
        shown = [*self.points.values(), *self._halves.values()]
        reach = max([0.3, *(abs(across) for across, _ in shown)])
        behind = max([0.04, *(-along for _, along in shown)])
        room = self.width() - _LABELS_WIDTH - _EDGE
        radius = min((self.height() / 2 - _EDGE) / reach, room / (1 + behind))
        left = _EDGE / 2 + (room - radius * (1 + behind)) * 0.8
        return QPointF(left + behind * radius, self.height() / 2), radius

    def _on_screen(self, point: Point) -> QPointF:
        origin, radius = self._frame()
        return origin + QPointF(point[1], point[0]) * radius

    def _label_areas(self) -> dict[str, QRectF]:
        """Each name level with its point where there is room, else pushed apart from the others."""
        places = self._halves | self.points
        names = sorted(places, key=lambda name: places[name][0])
        line = min(_LINE, self.height() / max(len(names), 1))
        tops = [self._on_screen(places[name]).y() - line / 2 for name in names]
        down, up = tops.copy(), tops.copy()
        for position in range(1, len(tops)):
            down[position] = max(down[position], down[position - 1] + line)
            up[-position - 1] = min(up[-position - 1], up[-position] - line)
        left = self._on_screen((0, 1)).x() + 22
        areas = {}
        for position, name in enumerate(names):
            highest, lowest = position * line, self.height() - (len(names) - position) * line
            top = min(max((down[position] + up[position]) / 2, highest), lowest)
            areas[name] = QRectF(left, top, self.width() - left, line)
        return areas

    def _paint_key(self, painter: QPainter) -> None:
        muted, width = theme.colours.muted, self.width() * 0.4
        for position, line in enumerate(
            (tr("On the arc: a mix of u and v."), tr("Inside: partly something else."))
        ):
            draw_text(painter, QRectF(0, 14 * position, width, 14), line, muted, size=11)
        if self._elsewhere:
            line = tr("In other dimensions: {}.", listed(self._elsewhere))
            draw_text(painter, QRectF(0, self.height() - 18, width, 14), line, muted, size=11)

    def _paint_fan(self, painter: QPainter) -> None:
        origin, radius = self._frame()
        across, along = max(self._halves.values())
        angle = math.degrees(math.atan2(across, along))
        for share in (1, 0.5):
            circle = QRectF(origin - QPointF(1, 1) * radius * share, origin + QPointF(1, 1) * radius * share)
            fan = QPainterPath(origin)
            fan.arcTo(circle, -angle, 2 * angle)
            if share == 1:
                painter.fillPath(fan, blend(theme.colours.surface, theme.colours.accent, 0.06))
            painter.strokePath(fan, QPen(QColor(theme.colours.border), 1))

    def _paint_leader(self, painter: QPainter, place: QPointF, area: QRectF, colour: QColor) -> None:
        painter.setPen(QPen(blend(theme.colours.surface, colour, 0.45), 1, Qt.PenStyle.DotLine))
        painter.drawLine(place, QPointF(area.left() - 4, area.center().y()))

    def _paint_half(self, painter: QPainter, name: str, area: QRectF) -> None:
        shaft = QLineF(self._on_screen(self._halves[name]), self._frame()[0])
        self._paint_leader(painter, shaft.p1(), area, QColor(theme.colours.muted))
        painter.setPen(QPen(QColor(theme.colours.text), 1.5, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(shaft)
        for turn in (-22, 22):
            painter.drawLine(QLineF.fromPolar(9, shaft.angle() + turn).translated(shaft.p1()))
        draw_text(painter, area, name, theme.colours.text, bold=True)

    def _paint_point(self, painter: QPainter, name: str, area: QRectF) -> None:
        colour, selected = QColor(operator_colour(name)), name == self._selected
        place = self._on_screen(self.points[name])
        self._paint_leader(painter, place, area, colour)
        painter.setPen(QPen(colour if selected else blend(theme.colours.surface, colour, 0.6), 1 + selected))
        painter.drawLine(self._frame()[0], place)
        painter.setPen(QPen(QColor(theme.colours.surface), 1.5))
        painter.setBrush(colour)
        painter.drawEllipse(place, 5 + 1.5 * selected, 5 + 1.5 * selected)
        draw_text(painter, area, tr_engine(OPERATORS[name].title), colour.name(), size=12, bold=selected)
