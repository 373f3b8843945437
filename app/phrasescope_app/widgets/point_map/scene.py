"""What a point map shows, and where on the screen."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, Self, TypeAlias

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from phrasescope.arrays import Bools, Floats, Ints

Position: TypeAlias = tuple[float, float]

#: How many codes a scale of colours has.
SHADES = 64

_ZOOM_RANGE = (0.25, 20_000)


@dataclass(frozen=True)
class Mark:
    """A point that stands out and is labelled first. `series` picks its colour; None is the accent."""

    position: Position
    text: str
    series: int | None = None
    shape: Literal["dot", "ring", "diamond"] = "dot"
    #: In the text's colour rather than the series'.
    plain: bool = False
    #: Small, and labelled like a point.
    minor: bool = False


@dataclass(frozen=True)
class Link:
    """A line between two positions, coloured as a `Mark` is."""

    start: Position
    end: Position
    series: int | None = None
    style: Literal["line", "dashed", "arrow", "trend"] = "line"
    plain: bool = False


@dataclass(frozen=True)
class Colouring:
    """A code for each point: its category's place in `names`, or with `is_scale` a shade below `SHADES`.

    A scale's `names` are those of its two ends. Points with a code past the categories are grey.
    """

    codes: Ints
    names: Sequence[str]
    title: str = ""
    is_scale: bool = False


@dataclass(frozen=True)
class Axes:
    """With `ticks`, each axis has numbers and a scale of its own; without, distances are true to scale."""

    x: str = ""
    y: str = ""
    ticks: bool = False


def no_points() -> Ints:
    return np.empty(0, np.intp)


@dataclass(frozen=True)
class Scene:
    """Earlier points are labelled sooner. Those of `first` come before all, and stand out in a crowd."""

    x: Floats = field(default_factory=lambda: np.empty(0, np.float32))
    y: Floats = field(default_factory=lambda: np.empty(0, np.float32))
    labels: Sequence[str] = ()
    colouring: Colouring | None = None
    axes: Axes = Axes()
    marks: Sequence[Mark] = ()
    links: Sequence[Link] = ()
    first: Ints = field(default_factory=no_points)
    selected: Ints = field(default_factory=no_points)
    label_size: int = 12

    def bounds(self) -> QRectF:
        xs, ys = (
            [mark.position[axis] for mark in self.marks]
            + ([float(values.min()), float(values.max())] if len(values) else [])
            or [0.0]
            for axis, values in enumerate((self.x, self.y))
        )
        return QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys)))


@dataclass(frozen=True)
class Camera:
    """`home` is what zoom 1 shows. It knows no pixels, so it outlasts a change of the widget's size."""

    home: QRectF = field(default_factory=QRectF)
    centre: Position = (0.0, 0.0)
    zoom: float = 1.0

    @classmethod
    def showing(cls, bounds: QRectF) -> Self:
        return cls(bounds, (bounds.center().x(), bounds.center().y()))

    @property
    def is_home(self) -> bool:
        return self == self.showing(self.home)

    def lens(self, area: QRectF, true_to_scale: bool) -> "Lens":
        # Room at the sides is for the labels of the outermost points.
        room = max(area.width() - 110, area.width() / 2), max(area.height() - 44, area.height() / 2)
        longest = max(self.home.width(), self.home.height()) or 1.0
        spans = [span if span > longest * 1e-4 else 0.0 for span in (self.home.width(), self.home.height())]
        scales = [max(side, 1) / (span or longest) for side, span in zip(room, spans, strict=True)]
        if true_to_scale:
            scales = [min(scales)] * 2
        sx, sy = scales[0] * self.zoom, -scales[1] * self.zoom
        middle = area.center()
        return Lens(area, sx, sy, middle.x() - sx * self.centre[0], middle.y() - sy * self.centre[1])

    def panned(self, lens: "Lens", by: QPointF) -> Self:
        return replace(self, centre=(self.centre[0] - by.x() / lens.sx, self.centre[1] - by.y() / lens.sy))

    def zoomed(self, factor: float, about: Position) -> Self:
        zoom = min(max(self.zoom * factor, _ZOOM_RANGE[0]), _ZOOM_RANGE[1])
        x, y = (at + (centre - at) * self.zoom / zoom for at, centre in zip(about, self.centre, strict=True))
        return replace(self, centre=(x, y), zoom=zoom)


@dataclass(frozen=True)
class Lens:
    """From positions to pixels: (sx·x + dx, sy·y + dy), of which `area` is seen."""

    area: QRectF
    sx: float
    sy: float
    dx: float
    dy: float

    def pixel(self, position: Position) -> QPointF:
        return QPointF(self.sx * position[0] + self.dx, self.sy * position[1] + self.dy)

    def position(self, pixel: QPointF) -> Position:
        return (pixel.x() - self.dx) / self.sx, (pixel.y() - self.dy) / self.sy

    def pixels(self, scene: Scene, points: Ints) -> tuple[Floats, Floats]:
        x, y = (values[points].astype(np.float64) for values in (scene.x, scene.y))
        return x * self.sx + self.dx, y * self.sy + self.dy

    def inside(self, scene: Scene, box: QRectF) -> Ints:
        return np.flatnonzero(self.covers(scene, box))

    def covers(self, scene: Scene, box: QRectF) -> Bools:
        """For each point, whether it lies within a box of pixels."""
        (left, top), (right, bottom) = self.position(box.topLeft()), self.position(box.bottomRight())
        within = scene.x >= left
        within &= scene.x <= right
        within &= scene.y >= bottom
        within &= scene.y <= top
        return within
