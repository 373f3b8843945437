from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driver import save_figure
from phrasescope_app.theme import theme
from phrasescope_app.widgets.point_map import Axes, Colouring, Mark, PointMap

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def canvas(qtbot):
    theme.apply("light")
    canvas = PointMap("Map", can_lasso=True)
    qtbot.addWidget(canvas)
    canvas.resize(600, 400)
    canvas.show()
    return canvas


def fill(canvas, count):
    positions = np.random.default_rng(0).normal(size=(count, 2))
    canvas.show_points(positions, ["w" * (n % 9) + str(n) for n in range(count)])
    return positions


def pixel(canvas, position):
    return canvas.picture.lens.pixel(tuple(position))


@pytest.mark.parametrize("size", [8, 12, 24])
@pytest.mark.parametrize("count", [60, 400, 40_000])
def test_labels_never_overlap_or_leave_the_map(canvas, count, size):
    fill(canvas, count)
    canvas.set_label_size(size)
    canvas.show_marks([Mark((0, 0), f"mark {n}") for n in range(6)])
    boxes = [canvas.picture.label_box(label) for label in canvas.picture.labels]
    assert sum(label.is_mark for label in canvas.picture.labels) == 6 < len(boxes)
    assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    assert all(canvas.picture.lens.area.contains(box) for box in boxes)


def test_the_wheel_zooms_about_the_pointer_and_brings_more_labels(canvas):
    fill(canvas, 5000)
    before = {label.number for label in canvas.picture.labels}
    at = pixel(canvas, (0.5, 0.5))
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    QApplication.sendEvent(canvas, QWheelEvent(at, at, QPoint(), QPoint(0, 960), *keys, False))
    assert (pixel(canvas, (0.5, 0.5)) - at).manhattanLength() < 1e-6
    after = {label.number for label in canvas.picture.labels}
    assert len(after) > 3 * len(before & set(np.flatnonzero(canvas.picture.visible)))
    QTest.keyClick(canvas, Qt.Key.Key_0)
    assert {label.number for label in canvas.picture.labels} == before


@pytest.mark.parametrize("crowd", [0, 30_000, 200_000])
def test_a_dot_is_drawn_where_it_lies_in_its_own_colour(canvas, crowd):
    positions = np.vstack([[[9, 5], [-7, -6]], np.random.default_rng(0).normal(size=(crowd, 2))])
    canvas.show_points(positions)
    canvas.colour_points(Colouring(np.array([1, 2] + [0] * crowd), ["a", "b", "c"]))
    image = canvas.grab().toImage()
    for position, series in zip(positions, (1, 2), strict=False):
        at = pixel(canvas, position).toPoint()
        around = [image.pixelColor(at + QPoint(x, y)) for x in (-1, 0, 1) for y in (-1, 0, 1)]
        assert QColor(theme.series(series)) in around


def test_a_drag_pans_and_a_click_picks(canvas, qtbot):
    positions = fill(canvas, 12)
    start = pixel(canvas, positions[7]).toPoint()
    with qtbot.assertNotEmitted(canvas.point_clicked):
        QTest.mousePress(canvas, LEFT, pos=start)
        QTest.mouseMove(canvas, start + QPoint(30, 10))
        QTest.mouseRelease(canvas, LEFT, pos=start + QPoint(30, 10))
    assert pixel(canvas, positions[7]).toPoint() == start + QPoint(30, 10)
    with qtbot.waitSignal(canvas.point_clicked) as clicked:
        QTest.mouseClick(canvas, LEFT, pos=start + QPoint(30, 10))
    assert clicked.args == [7]


def test_the_lasso_takes_what_it_encloses(canvas):
    grid = np.array([(x, y) for x in range(10) for y in range(10)])
    canvas.show_points(grid)
    canvas.drags_lasso = True
    first, *corners = (pixel(canvas, at).toPoint() for at in ((-0.3, -0.3), (5.8, -0.3), (-0.3, 5.8)))
    QTest.mousePress(canvas, LEFT, pos=first)
    for corner in corners:
        QTest.mouseMove(canvas, corner)
    QTest.mouseRelease(canvas, LEFT, pos=corners[-1])
    assert canvas.scene.selected.tolist() == np.flatnonzero(grid.sum(axis=1) <= 5).tolist()
    QTest.keyClick(canvas, Qt.Key.Key_Escape)
    assert not len(canvas.scene.selected)


def test_words_stay_text_in_a_drawing(canvas, tmp_path):
    words = ["<b>", "a&b", "$x$", "图书馆"]
    canvas.show_points(np.array([[0, 0], [1, 0], [0, 1], [1, 1]]), words)
    canvas.set_axes(Axes("<i>x", "y", ticks=True))
    save_figure(canvas, tmp_path / "map.svg")
    drawing = ElementTree.parse(tmp_path / "map.svg")
    assert {*words, "<i>x"} <= {text.text.strip() for text in drawing.iterfind(".//{*}text")}
    assert len(drawing.findall(".//{*}circle")) == 4
