"""Works the real window as a user would, for tests, benchmarks and screenshots."""

import time
from functools import reduce

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QDialog, QFileDialog, QLineEdit, QMenu

from phrasescope import Progress
from phrasescope_app.jobs import UnexpectedError
from phrasescope_app.views.tab_stack import TABS
from phrasescope_app.widgets.exports import begin_saving


def choose(menu, text):
    """Trigger a menu's item or, if it has a submenu, give that."""
    (action,) = [action for action in menu.actions() if action.text().replace("&", "") == text]
    for submenu in menu.findChildren(QMenu):
        if submenu.menuAction() is action:
            submenu.aboutToShow.emit()
            return submenu
    menu.close()
    return action.trigger()


def save_figure(widget, path):
    begin_saving(widget, path)()


class Driver:
    def __init__(self, window):
        self.window = window
        self.state = window.state
        self.crashes = []
        self.state.jobs.failed.connect(self._note_crash)

    def _note_crash(self, error):
        if isinstance(error, UnexpectedError):
            self.crashes.append(error.details)

    def wait(self, condition, seconds=240):
        # QTest.qWait would keep the GIL from the workers.
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "timed out"
            assert not self.crashes, self.crashes[0]
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            time.sleep(0.001)

    def pause(self, seconds):
        until = time.monotonic() + seconds
        self.wait(lambda: time.monotonic() >= until)

    def settle(self):
        """Wait until no job is left, nor starts another."""
        while True:
            self.wait(lambda: self.state.jobs.idle)
            self.pause(0.005)
            if self.state.jobs.idle:
                return

    def tab(self, name):
        """Click a tab's title, and give the tab."""
        bar = self.window.tabs.bar
        self.click(bar, bar.tabRect(TABS.index(name)).center())
        self.wait(lambda: self.window.tabs.current is not None)
        return self.window.tabs.current

    def use_space(self, space, name="test"):
        """Add a space to the library and make it the current one."""
        entry = self.state.library.keep_space(space, name, Progress())
        self.state.use(entry)
        self.settle()
        return entry

    def open(self, *paths):
        self.window.open_files(paths)
        self.settle()

    def click(self, widget, at=None):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=widget.rect().center() if at is None else at)

    def click_button(self, text, inside=None):
        buttons = (inside or self.window).findChildren(QAbstractButton)
        (found,) = [b for b in buttons if b.isVisible() and text in (b.text().strip(), b.accessibleName())]
        self.click(found)

    def menu(self, *path):
        reduce(choose, path, self.window.menuBar())

    def choose(self, control, text):
        """Open a drop-down, or a button's menu, and pick an item."""
        if isinstance(control, QComboBox):
            control.showPopup()
            control.view().setCurrentIndex(control.model().index(control.findText(text), 0))
            QTest.keyClick(control.view(), Qt.Key.Key_Return)
            assert control.currentText() == text
        else:
            menu = control.menu()
            menu.popup(QPoint())
            (action,) = [each for each in menu.actions() if each.text().split("\t")[0] == text]
            assert action.isEnabled()
            QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(action).center())
        self.settle()

    def click_row(self, view, row, column=0):
        index = view.model().index(row, column)
        view.scrollTo(index)
        self.click(view.viewport(), view.visualRect(index).center())

    def type(self, field, text, enter=True):
        """Replace a field's text by typing. QTest's own typing takes only ASCII."""
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        for letter in text:
            QApplication.sendEvent(
                field, QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
            )
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)

    def type_pinyin(self, field, text, enter=True):
        """As `type`, by an input method: each character is unfinished text before it is committed."""
        self.type(field, "", enter=False)
        for character in text:
            QApplication.sendEvent(field, QInputMethodEvent("pin'yin", []))
            finished = QInputMethodEvent()
            finished.setCommitString(character)
            QApplication.sendEvent(field, finished)
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def field(self, inside):
        """The first text field in sight."""
        return next(field for field in inside.findChildren(QLineEdit) if field.isVisible())

    def dialog(self, kind=QDialog):
        """The dialog that is open, once it is."""

        def shown():
            return [dialog for dialog in self.window.findChildren(kind) if dialog.isVisible()]

        self.wait(shown)
        return shown()[-1]

    def choose_path(self, path):
        """Answer the open file dialog, and wait for what follows from that."""
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.settle()
