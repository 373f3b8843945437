"""A read-only table that copies and exports."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from numbers import Integral, Real

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from phrasescope_app.widgets.basics import is_enter, tooltip
from phrasescope_app.widgets.exports import make_exportable
from phrasescope_app.widgets.painting import rounded

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()


@dataclass(frozen=True)
class Cell:
    """A value shown in its own way. Exports get `value`; the screen gets `text`."""

    value: object
    text: str | None = None
    tip: str = ""
    colour: str | None = None
    bold: bool = False


class _Rows(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.header: Sequence[str] = ()
        self.rows: Sequence[Sequence[object]] = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.header)

    def cell(self, row: int, column: int) -> Cell:
        value = self.rows[row][column]
        return value if isinstance(value, Cell) else Cell(value)

    def is_numeric(self, column: int) -> bool:
        return any(isinstance(self.cell(row, column).value, Real) for row in range(min(len(self.rows), 5)))

    def alignment(self, column: int) -> Qt.AlignmentFlag:
        return (
            Qt.AlignmentFlag.AlignRight if self.is_numeric(column) else Qt.AlignmentFlag.AlignLeft
        ) | Qt.AlignmentFlag.AlignVCenter

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal or section >= len(self.header):
            return None
        if role == _Role.TextAlignmentRole:
            return self.alignment(section)
        return self.header[section] if role == _Role.DisplayRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> object:
        cell = self.cell(index.row(), index.column())
        if role == _Role.DisplayRole:
            return _shown(cell.value) if cell.text is None else cell.text
        if role == _Role.TextAlignmentRole:
            return self.alignment(index.column())
        if role == _Role.ToolTipRole:
            return tooltip(cell.tip)
        if role == _Role.ForegroundRole and cell.colour:
            return QColor(cell.colour)
        if role == _Role.FontRole and cell.bold:
            font = QFont()
            font.setWeight(QFont.Weight.DemiBold)
            return font
        return None


class DataTable(QTableView):
    """Rows of text, numbers or `Cell`s. The column `stretch` takes the spare width, if it is text."""

    #: The row and column of a click or of Enter.
    chosen = Signal(int, int)
    #: Another row has become the current one, by whatever means.
    row_selected = Signal(int)

    def __init__(self, name: str, stretch: int = 0, select_cells: bool = False) -> None:
        super().__init__(showGrid=False)
        self.setTabKeyNavigation(False)
        self._stretch = stretch
        self._rows = _Rows()
        self.setModel(self._rows)
        behaviour = QTableView.SelectionBehavior
        self.setSelectionBehavior(behaviour.SelectItems if select_cells else behaviour.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.set_lines(1)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setResizeContentsPrecision(30)
        self.clicked.connect(self._choose)
        self.selectionModel().currentRowChanged.connect(self._select)
        make_exportable(self, name)

    def set_lines(self, count: int) -> None:
        """How many lines of text a row has room for."""
        self.setWordWrap(count > 1)
        self.verticalHeader().setDefaultSectionSize(10 + 17 * count)

    def show_rows(self, header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
        self._rows.beginResetModel()
        self._rows.header, self._rows.rows = header, rows
        self._rows.endResetModel()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.resizeColumnsToContents()
        # A stretched column also shrinks, and half a number is none.
        is_numeric = self._stretch < len(header) and self._rows.is_numeric(self._stretch)
        self.horizontalHeader().setStretchLastSection(is_numeric)
        if self._stretch < len(header) and not is_numeric:
            self.horizontalHeader().setSectionResizeMode(self._stretch, QHeaderView.ResizeMode.Stretch)

    def table(self) -> Iterable[Sequence[object]]:
        # Made as they are read, since there may be a million.
        rows = ([cell.value if isinstance(cell, Cell) else cell for cell in row] for row in self._rows.rows)
        return chain([self._rows.header], rows)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) and self.currentIndex().isValid():
            self._choose(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _select(self, index: QModelIndex) -> None:
        if index.isValid():
            self.row_selected.emit(index.row())

    def _choose(self, index: QModelIndex) -> None:
        self.chosen.emit(index.row(), index.column())


def _shown(value: object) -> str:
    if isinstance(value, Integral):
        return f"{int(value):,}"
    if isinstance(value, Real):
        return rounded(float(value), 3)
    return "" if value is None else str(value)
