"""Drawing many dots at once. They are written straight into an image, with no call for each."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from phrasescope.arrays import Floats, Ints
from phrasescope_app.theme import blend, theme
from phrasescope_app.widgets.point_map.scene import SHADES, Colouring, Lens, Scene

_CHUNK = 1 << 17
_SMOOTH_UP_TO = 25_000
_SHAPES_UP_TO = 10_000
_EXPORT_SCALE, _BAND = 3, 96
# From so many visible points up, dots have this radius.
_RADII = ((150_000, 0.5), (25_000, 1.0), (4000, 1.5), (1000, 2.0), (200, 2.6), (0, 3.3))


def dot_radius(count: int) -> float:
    return next(radius for least, radius in _RADII if count >= least)


def palette(colouring: Colouring | None) -> list[QColor]:
    """The colour of each code. The last is that of any later code."""
    colours = theme.colours
    grey = blend(colours.surface, colours.faint, 0.6)
    if colouring is None:
        return [blend(colours.faint, colours.accent, 0.35)]
    if not colouring.is_scale:
        return [*(QColor(theme.series(code)) for code in range(len(colouring.names))), grey]
    shares = [2 * shade / (SHADES - 1) for shade in range(SHADES)]
    # The contrast with the surface grows all along the scale, so that it reads with any colour vision.
    middle, end = blend(colours.surface, theme.series(2), 0.8), blend(colours.accent, colours.text, 0.5)
    return [blend(grey, middle, share) if share <= 1 else blend(middle, end, share - 1) for share in shares]


def dot_image(scene: Scene, lens: Lens, points: Ints | None, radius: float, pixel_ratio: float) -> QImage:
    """An image of the lens's area, with some of the points or with all."""
    count = len(scene.x if points is None else points)
    smooth = count <= _SMOOTH_UP_TO and pixel_ratio < 2
    scale = pixel_ratio * (2 if smooth else 1)
    width, height = max(round(lens.area.width() * scale), 1), max(round(lens.area.height() * scale), 1)
    # Points out of sight are drawn too, on a rim that is then cut away. That beats picking them out.
    disc = _disc(radius * scale)
    across = max(disc)[0] + 1
    rim = across + 1
    stride = (width + 2 * rim + across + 4) // 4 * 4
    canvas = np.zeros((height + 2 * rim + across + 1, stride), np.uint8)
    stamp = np.array([down * stride + right for down, right in disc])
    corner = lens.area.topLeft() - QPointF(1, 1) * (rim - across / 2 + 0.5) / scale
    left, top = lens.position(corner)
    colouring = scene.colouring
    # Later chunks first, so that the leading points end on top.
    for start in reversed(range(0, count, _CHUNK)):
        chosen = slice(start, start + _CHUNK) if points is None else points[start : start + _CHUNK]
        cells = _pixel_numbers(scene.y[chosen], top, lens.sy * scale, height + 2 * rim)
        cells *= stride
        cells += _pixel_numbers(scene.x[chosen], left, lens.sx * scale, width + 2 * rim)
        spots = cells.astype(np.intp)
        codes = (
            colouring.codes[chosen].astype(np.uint8) + np.uint8(1)
            if colouring
            else np.ones(len(spots), np.uint8)
        )
        if len(stamp) > 1:
            spots, codes = (spots[:, None] + stamp).ravel(), np.repeat(codes, len(stamp))
        if colouring and colouring.is_scale:
            np.maximum.at(canvas.ravel(), spots, codes)
        else:
            canvas.ravel()[spots] = codes
    indexed = QImage(canvas.data, stride, len(canvas), stride, QImage.Format.Format_Indexed8)
    colours = [colour.rgba() for colour in palette(colouring)]
    indexed.setColorTable([0, *colours, *colours[-1:] * (255 - len(colours))])
    image = indexed.copy(rim, rim, width, height).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
    if smooth:
        image = image.scaled(image.size() / 2, mode=Qt.TransformationMode.SmoothTransformation)
    image.setDevicePixelRatio(pixel_ratio)
    return image


def paint_dots(painter: QPainter, scene: Scene, lens: Lens, points: Ints | None, radius: float) -> None:
    """For an exported figure: a shape for each dot, unless there are too many for a drawing program."""
    if points is None or len(points) > _SHAPES_UP_TO:
        image = dot_image(scene, lens, points, radius, _EXPORT_SCALE)
        # SVG and PDF compress an image as it is drawn, and hold the GIL meanwhile.
        for top in range(0, image.height(), _BAND):
            band = image.copy(0, top, image.width(), min(_BAND, image.height() - top))
            corner = lens.area.topLeft() + QPointF(0, top / _EXPORT_SCALE)
            painter.drawImage(QRectF(corner, band.deviceIndependentSize()), band)
        return
    colours = palette(scene.colouring)
    codes = scene.colouring.codes[points] if scene.colouring else np.zeros(len(points), int)
    painter.setPen(Qt.PenStyle.NoPen)
    for code in np.unique(codes).tolist():
        painter.setBrush(colours[min(code, len(colours) - 1)])
        for x, y in zip(*(each.tolist() for each in lens.pixels(scene, points[codes == code])), strict=True):
            painter.drawEllipse(QPointF(x, y), radius, radius)


def _pixel_numbers(values: Floats, start: float, scale: float, size: int) -> Ints:
    pixels = values - np.float32(start)
    pixels *= np.float32(scale)
    return pixels.clip(0, size, out=pixels).astype(np.int32)


@lru_cache(maxsize=32)
def _disc(radius: float) -> list[tuple[int, int]]:
    """The pixels of a dot, from the top left."""
    across = max(round(2 * radius), 1)
    middle = (across - 1) / 2
    square = [(down, right) for down in range(across) for right in range(across)]
    return [(y, x) for y, x in square if (y - middle) ** 2 + (x - middle) ** 2 <= across**2 / 4]
