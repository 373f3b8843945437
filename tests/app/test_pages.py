"""What every page of every tab owes the user. A new page is covered as soon as its tab lists it."""

import json
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QGraphicsOpacityEffect, QLineEdit, QPlainTextEdit

from phrasescope.errors import PhrasescopeError
from phrasescope_app.views.tab import Unbuilt
from phrasescope_app.views.tab_stack import TABS
from toy_space import toy_space


def is_dimmed(page):
    return any(effect.isEnabled() for effect in page.findChildren(QGraphicsOpacityEffect))


def a_slow_answer_and_an_error_dim_the_result(app, tab, page):
    def refuse(progress):
        gate.wait(10)
        raise PhrasescopeError("Planted.")

    gate, was_dimmed = threading.Event(), is_dimmed(page)
    page.ask("slow", refuse, id)
    app.wait(lambda: is_dimmed(page), 10)
    gate.set()
    app.settle()
    assert str(page.error) == "Planted." and is_dimmed(page)
    page.ask("quick", lambda _: 1, id)
    assert page.ask("quick", lambda _: 1, id) is None
    app.settle()
    assert page.error is None and is_dimmed(page) <= was_dimmed
    page.retry()
    app.settle()


def ctrl_l_selects_the_text_and_an_edit_dims_the_result(app, tab, page):
    field = page.field or tab.field
    if field is None or not field.isVisible():
        return
    field.clearFocus()
    QTest.keyClick(app.window, Qt.Key.Key_L, Qt.KeyboardModifier.ControlModifier)
    assert field.hasFocus()
    if isinstance(field, QPlainTextEdit):
        assert field.textCursor().selection().toPlainText() == field.toPlainText()
    elif isinstance(field, QLineEdit):
        assert field.selectedText() == field.text()
    if field.property("role") == "query":
        text, was_dimmed = field.text(), is_dimmed(page)
        app.type(field, "something else", enter=False)
        assert is_dimmed(page)
        app.type(field, text)
        app.settle()
        assert is_dimmed(page) == was_dimmed


def it_outlives_its_space(app, tab, page):
    space, entry = app.state.space, app.state.space_entry
    app.state.set_space(None, None)
    app.settle()
    if page.NEEDS_SPACE:
        assert page.notice.isVisible() and page.notice.title.text() == "No space is open"
    app.state.set_space(space, entry)
    app.settle()
    assert not page.NEEDS_SPACE or page.body.isVisible() or page.notice.title.text() != "No space is open"


@pytest.mark.parametrize("name", TABS)
def test_every_page_keeps_the_contract(app, name, monkeypatch):
    monkeypatch.setattr("phrasescope_app.views.compose.phrases.Fitter.fit", lambda *_: None)
    app.use_space(toy_space())
    tab = app.tab(name)
    monkeypatch.setattr(tab, "offers", lambda _: True)
    for key in tab.pages:
        tab.show_page(key)
        app.settle()
        page = tab.page
        assert page.isVisible() and app.window.width() == 1280, key
        ctrl_l_selects_the_text_and_an_edit_dims_the_result(app, tab, page)
        a_slow_answer_and_an_error_dim_the_result(app, tab, page)
        it_outlives_its_space(app, tab, page)

    saved = json.loads(json.dumps(tab.save()))
    app.window.tabs.discard_tabs()
    app.window.tabs.restore({name: saved}, name)
    app.settle()
    assert json.loads(json.dumps(app.window.tabs.current.save())) == saved


def reopened_explore(app, saved):
    app.window.tabs.discard_tabs()
    app.window.tabs.restore({"explore": saved}, "explore")
    app.settle()
    return app.window.tabs.current


def test_a_page_that_is_never_shown_keeps_what_was_saved_of_it(app):
    saved = {"mode": "uses", "lines": {"order": "right"}}
    tab = reopened_explore(app, {"passages": saved})
    assert isinstance(tab.pages["passages"], Unbuilt)
    tab = reopened_explore(app, json.loads(json.dumps(tab.save())))
    app.click_button("Passages")
    assert tab.page.modes.current == "uses" and tab.page.pages["lines"].order.current == "right"


def test_damage_to_a_later_page_costs_only_that_page(app):
    tab = reopened_explore(app, {"view": {"query": "tea"}, "passages": {"mode": "nonsense"}})
    app.click_button("Passages")
    assert "Passages is damaged" in app.window.message.text
    assert (tab.page.modes.current, tab.search.field.text()) == ("lines", "tea")
