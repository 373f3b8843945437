"""One scene through one camera at one size: laid out once, then painted and asked what lies where."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QImage, QPainter, QPolygonF

from phrasescope.arrays import Bools, Ints
from phrasescope_app.widgets.point_map.dots import dot_image, dot_radius, paint_dots
from phrasescope_app.widgets.point_map.frame import paint_frame, plot_area
from phrasescope_app.widgets.point_map.labels import CROWD, Label, place_labels
from phrasescope_app.widgets.point_map.overlay import anchor, paint_overlay
from phrasescope_app.widgets.point_map.scene import Camera, Scene

_REACH = 8
_MULTITUDE = 50_000
_UNSELECTED_OPACITY = 0.22


class Target(NamedTuple):
    """A point or a mark, by its index among those."""

    number: int
    is_mark: bool


class Picture:
    def __init__(self, scene: Scene, camera: Camera, size: QSize, pixel_ratio: float) -> None:
        self.scene, self.size, self.pixel_ratio = scene, size, pixel_ratio
        self.lens = camera.lens(plot_area(scene, size), not scene.axes.ticks)

    @cached_property
    def visible(self) -> Bools:
        """A flag for each point: a list of millions would be slow to make for every frame."""
        return self.lens.covers(self.scene, self.lens.area)

    @cached_property
    def labels(self) -> list[Label]:
        return place_labels(self.scene, self.lens, self.visible)

    def label_box(self, label: Label) -> QRectF:
        return label.box.translated(anchor(self.scene, self.lens, label.number, label.is_mark))

    def paint(self, painter: QPainter, as_shapes: bool = False) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_frame(painter, self.scene, self.lens, self.size)
        painter.save()
        painter.setClipRect(self.lens.area)
        for layer, (points, radius, opacity) in enumerate(self._layers):
            painter.setOpacity(opacity)
            if as_shapes:
                paint_dots(painter, self.scene, self.lens, points, radius)
            else:
                painter.drawImage(self.lens.area.topLeft(), self._images[layer])
        paint_overlay(
            painter, self.scene, self.lens, self.labels, int(np.count_nonzero(self.visible)) > CROWD
        )
        painter.restore()

    def figure_size(self) -> QSize:
        return self.size

    def paint_figure(self, painter: QPainter) -> None:
        self.paint(painter, as_shapes=True)

    def target_at(self, pixel: QPointF) -> Target | None:
        """A mark before a label, and a label before a bare point."""
        if not self.lens.area.contains(pixel):
            return None
        marks = [(self.lens.pixel(mark.position) - pixel).manhattanLength() for mark in self.scene.marks]
        if marks and min(marks) <= _REACH + 2:
            return Target(marks.index(min(marks)), True)
        for label in self.labels:
            if self.label_box(label).contains(pixel):
                return Target(label.number, label.is_mark)
        near = self.lens.inside(self.scene, QRectF(pixel, pixel).adjusted(-_REACH, -_REACH, _REACH, _REACH))
        x, y = self.lens.pixels(self.scene, near)
        return (
            Target(int(near[np.hypot(x - pixel.x(), y - pixel.y()).argmin()]), False) if len(near) else None
        )

    def enclosed_by(self, outline: QPolygonF) -> Ints:
        # Qt fills the outline once, and each point looks up its pixel.
        mask = QImage(self.size + QSize(2, 2), QImage.Format.Format_Grayscale8)
        mask.fill(0)
        with QPainter(mask) as painter:
            painter.setBrush("white")
            painter.setPen("white")
            painter.drawPolygon(outline)
        filled = np.frombuffer(mask.constBits(), np.uint8).reshape(mask.height(), -1)
        points = self.lens.inside(self.scene, outline.boundingRect() & self.lens.area)
        x, y = self.lens.pixels(self.scene, points)
        enclosed: Ints = points[filled[y.astype(np.intp), x.astype(np.intp)] > 0]
        return enclosed

    @cached_property
    def _layers(self) -> list[tuple[Ints | None, float, float]]:
        """The points, radius and opacity of the dots, then of the selected ones. None is every point."""
        count, selected = int(np.count_nonzero(self.visible)), self.scene.selected
        radius = dot_radius(count)
        points = None if count > max(len(self.visible) / 3, _MULTITUDE) else np.flatnonzero(self.visible)
        if not len(selected):
            return [(points, radius, 1)]
        seen = selected[self.visible[selected]]
        return [(points, radius, _UNSELECTED_OPACITY), (seen, min(dot_radius(len(seen)), radius + 1), 1)]

    @cached_property
    def _images(self) -> list[QImage]:
        return [dot_image(self.scene, self.lens, *layer[:2], self.pixel_ratio) for layer in self._layers]
