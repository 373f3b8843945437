import csv
from dataclasses import dataclass
from threading import current_thread
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QTextDocumentFragment
from PySide6.QtWidgets import QApplication

from driver import save_figure
from phrasescope.errors import SettingError, UnknownWordError
from phrasescope.settings import Settings, setting
from phrasescope_app.theme import theme
from phrasescope_app.widgets.basics import column, panel, tooltip
from phrasescope_app.widgets.data_table import Cell, DataTable
from phrasescope_app.widgets.exports import make_exportable
from phrasescope_app.widgets.message import Message
from phrasescope_app.widgets.plot import Curve, Plot
from phrasescope_app.widgets.point_map import PointMap
from phrasescope_app.widgets.point_map.picture import Picture
from phrasescope_app.widgets.query_edit import QueryEdit
from phrasescope_app.widgets.settings_form import SettingsForm

MARGINS = QSize(24, 24)
AWKWARD = "<b>&$x$ 茶"


@pytest.fixture
def mount(app):
    """Puts widgets in the real window."""

    def mount(*widgets):
        page = panel(column(*widgets))
        app.window.tabs.addWidget(page)
        app.window.tabs.setCurrentWidget(page)
        app.wait(page.isVisible)

    return mount


def trigger(widget, text):
    next(action for action in widget.actions() if action.text() == text).trigger()


def test_a_table_exports_values_and_keeps_formulas_as_text(app, mount, tmp_path):
    table = DataTable("Scores")
    table.show_rows(["word", "score"], [["=1+1", -0.5], [AWKWARD, Cell(0.123456, ".12")]])
    mount(table)
    trigger(table, "Save as CSV…")
    app.choose_path(tmp_path / "scores")
    rows = list(csv.reader((tmp_path / "scores.csv").read_text("utf-8-sig").splitlines()))
    assert rows == [["word", "score"], ["'=1+1", "-0.5"], [AWKWARD, "0.123456"]]
    trigger(table, "Copy")
    app.settle()
    assert QApplication.clipboard().text().splitlines()[1] == "'=1+1\t-0.5"


def test_a_plot_exports_in_three_formats_with_its_text_as_text(mount, tmp_path):
    plot = Plot("Curve")
    plot.show_curves([Curve([0, 1, 2], [0, 1, 0], dotted=True, name=AWKWARD)])
    plot.label_axes(AWKWARD, "y")
    mount(plot)
    for ending in ("png", "svg", "pdf"):
        save_figure(plot, tmp_path / f"curve.{ending}")
    assert QImage(str(tmp_path / "curve.png")).size() == (plot.figure_size() + MARGINS) * 3
    assert (tmp_path / "curve.pdf").read_bytes().startswith(b"%PDF")
    drawing = ElementTree.parse(tmp_path / "curve.svg")
    assert "<b>&$x$" in "".join(drawing.getroot().itertext())
    assert any("sans-serif" in element.get("font-family", "") for element in drawing.iter())
    (stroked,) = [
        each
        for each in drawing.iter()
        if each.get("stroke") == theme.colours.accent
        and len(each)
        and "polyline" in each[0].tag
        and each[0].get("points").count(",") == 3
    ]
    # Not every reader of SVG knows non-scaling-stroke, so the curve must be right without it.
    assert (stroked.get("stroke-width"), stroked.get("transform")) == ("2", "matrix(1,0,0,1,0,0)")


def test_a_curve_is_as_thick_in_a_dense_image_as_on_screen(mount, tmp_path):
    plot = Plot("Curve")
    plot.show_curves([Curve([0, 1], [1, 1], width=4)])
    mount(plot)
    save_figure(plot, tmp_path / "curve.png")
    image = QImage(str(tmp_path / "curve.png"))
    down = [image.pixelColor(image.width() // 2, y).name() for y in range(image.height())]
    assert down.count(theme.colours.accent) in (4 * 3 - 1, 4 * 3)


def test_a_map_is_painted_for_export_on_a_worker(app, mount, tmp_path, monkeypatch):
    canvas, painters, paint = PointMap("Map"), [], Picture.paint_figure
    monkeypatch.setattr(
        Picture, "paint_figure", lambda *each: (painters.append(current_thread()), paint(*each))
    )
    canvas.show_points(np.eye(2), ["left", "right"])
    mount(canvas)
    trigger(canvas, "Save as SVG…")
    app.choose_path(tmp_path / "map")
    assert ">left<" in (tmp_path / "map.svg").read_text()
    assert len(painters) == 1 and painters != [current_thread()]


def test_a_view_that_holds_a_table_is_copied_as_a_figure(app, mount):
    table = DataTable("Roles")
    view = panel(column(table))
    view.table = table
    make_exportable(view, "Binding")
    mount(view)
    trigger(view, "Copy")
    app.settle()
    assert QApplication.clipboard().image().size() == (view.size() + MARGINS) * 3


def test_a_tooltip_keeps_markup_as_text(qapp):
    assert QTextDocumentFragment.fromHtml(tooltip(AWKWARD)).toPlainText() == AWKWARD


def test_a_suggestion_replaces_only_the_unknown_word(app, mount):
    field, message, submitted = QueryEdit("Query"), Message(), []
    field.submitted.connect(submitted.append)
    message.corrected.connect(field.correct)
    mount(field, message)
    app.type(field, "kings - kin + woman")
    message.show_error(UnknownWordError("kin", ["kid", "man"]))
    app.pause(0.01)
    app.click_button("man", message)
    assert submitted == ["kings - kin + woman", "kings - man + woman"]


def test_enter_submits_what_was_typed_unless_a_completion_is_chosen(app, mount, qtbot):
    field, submitted = QueryEdit("Query"), []
    field.submitted.connect(submitted.append)
    field.completions_wanted.connect(lambda prefix: field.offer(prefix, [f"{prefix}ne", f"{prefix}ld"]))
    mount(field)
    for keys in ([Qt.Key.Key_Return], [Qt.Key.Key_Down, Qt.Key.Key_Return]):
        app.type(field, "red wi", enter=False)
        assert field.popup.isVisible()
        for key in keys:
            qtbot.keyClick(field.popup, key)
    assert submitted == ["red wi", "red wine"]


@dataclass(frozen=True)
class Example(Settings):
    dimensions: int | None = setting(None, "Length of a vector.", minimum=1)
    rate: float = setting(0.1, "Step size.", maximum=1, advanced=True)


def test_a_form_gives_typed_settings_and_marks_a_bad_one(app, mount):
    form = SettingsForm(Example())
    mount(form)
    app.click(form.more)
    app.type(form.editors["dimensions"], "50")
    assert form.settings() == Example(dimensions=50)
    app.type(form.editors["rate"], "2")
    assert form.editors["rate"].property("invalid")
    with pytest.raises(SettingError, match="rate must be a number up to 1"):
        form.settings()
