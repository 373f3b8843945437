"""What is painted over the dots: links, marks and labels."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPen

from phrasescope_app.theme import theme, translucent
from phrasescope_app.widgets.point_map.labels import MARK_RADIUS, Label, label_font, mark_lettering
from phrasescope_app.widgets.point_map.scene import Lens, Link, Mark, Scene

_ARROW_HEAD = 10


def anchor(scene: Scene, lens: Lens, index: int, is_mark: bool) -> QPointF:
    position = scene.marks[index].position if is_mark else (float(scene.x[index]), float(scene.y[index]))
    return lens.pixel(position)


def paint_overlay(
    painter: QPainter, scene: Scene, lens: Lens, labels: Sequence[Label], crowded: bool
) -> None:
    """In a crowd, each label gets a backing and its point a darker dot."""
    for link in scene.links:
        _paint_link(painter, link, lens)
    placed = [(label, anchor(scene, lens, label.number, label.is_mark)) for label in labels]
    text_colour, accent, faint = map(QColor, (theme.colours.text, theme.colours.accent, theme.colours.faint))
    leading = set(scene.first.tolist()) if crowded else set()
    backing = translucent(theme.colours.surface, 0.82)
    painter.setFont(label_font(scene.label_size or 1))
    for label, at in placed:
        if crowded or label.is_mark:
            painter.fillRect(label.box.translated(at).toRect(), backing)
        if not label.is_mark:
            if crowded:
                painter.fillRect(round(at.x() - 1.5), round(at.y() - 1.5), 3, 3, text_colour)
            if len(scene.selected) and not _is_selected(scene, label.number):
                painter.setPen(faint)
            else:
                painter.setPen(accent if label.number in leading else text_colour)
            _paint_text(painter, label.box.translated(at), label.text)
    for label, at in placed:
        if label.is_mark:
            box = label.box.translated(at)
            painter.setFont(label_font(*mark_lettering(scene, scene.marks[label.number])))
            painter.setPen(_colour(scene.marks[label.number]))
            _paint_text(painter, box, label.text)
            if label.is_far:
                x, y = min(max(at.x(), box.left()), box.right()), min(max(at.y(), box.top()), box.bottom())
                painter.setPen(QPen(painter.pen().color(), 0.7))
                painter.drawLine(at, QPointF(x, y))
    for mark in reversed(scene.marks):
        _paint_mark(painter, mark, lens.pixel(mark.position))


def paint_hover(painter: QPainter, area: QRectF, at: QPointF, text: str) -> None:
    """A ring round a point, and its whole label above it."""
    colours = theme.colours
    painter.setPen(QPen(QColor(colours.accent), 2))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawEllipse(at, MARK_RADIUS + 1, MARK_RADIUS + 1)
    if not text:
        return
    painter.setFont(label_font(13, strong=True))
    metrics = QFontMetricsF(painter.font())
    text = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, area.width() - 16)
    box = QRectF(0, 0, metrics.horizontalAdvance(text) + 16, 24)
    box.moveCenter(at + QPointF(0, -24 if at.y() - area.top() > 38 else 24))
    box.moveLeft(max(min(box.left(), area.right() - box.width()), area.left()))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colours.accent))
    painter.drawRoundedRect(box, 6, 6)
    painter.setPen(QColor(colours.on_accent))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _is_selected(scene: Scene, point: int) -> bool:
    return point in scene.selected[scene.selected.searchsorted(point) :][:1]


def _paint_text(painter: QPainter, box: QRectF, text: str) -> None:
    painter.drawText(QPointF(box.left() + 2, box.top() + 0.76 * box.height()), text)


def _colour(item: Mark | Link) -> QColor:
    if item.plain:
        return QColor(theme.colours.text if isinstance(item, Mark) else theme.colours.faint)
    return QColor(theme.series(item.series))


def _paint_mark(painter: QPainter, mark: Mark, at: QPointF) -> None:
    colour, surface = _colour(mark), QColor(theme.colours.surface)
    is_ring = mark.shape == "ring"
    painter.setPen(QPen(colour if is_ring else surface, 2 if is_ring else 1.2))
    painter.setBrush(surface if is_ring else colour)
    if mark.shape == "diamond":
        reach = MARK_RADIUS + 2
        painter.drawPolygon(
            [at + QPointF(x * reach, y * reach) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))]
        )
    else:
        radius = MARK_RADIUS - 1.5 * is_ring - 1.5 * mark.minor
        painter.drawEllipse(at, radius, radius)


def _paint_link(painter: QPainter, link: Link, lens: Lens) -> None:
    line, colour = QLineF(lens.pixel(link.start), lens.pixel(link.end)), _colour(link)
    if link.style == "trend":
        painter.setPen(QPen(colour, 2.5, c=Qt.PenCapStyle.RoundCap))
        painter.drawLine(line)
    elif link.style != "arrow":
        dashes = Qt.PenStyle.DashLine if link.style == "dashed" else Qt.PenStyle.SolidLine
        painter.setPen(QPen(translucent(colour, 0.6), 1, dashes))
        painter.drawLine(line)
    elif line.length() > MARK_RADIUS + _ARROW_HEAD:
        along = (line.p2() - line.p1()) / line.length()
        tip = line.p2() - along * (MARK_RADIUS + 1)
        base, across = tip - along * _ARROW_HEAD, QPointF(-along.y(), along.x()) * 4
        painter.setPen(QPen(colour, 1.6))
        painter.drawLine(line.p1(), base)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        painter.drawPolygon([tip, base + across, base - across])
