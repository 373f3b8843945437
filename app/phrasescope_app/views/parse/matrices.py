"""The composition matrix of each pair of categories, as a heat map."""

from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QWidget

from phrasescope.parsing.matrices import PairMatrix, pair_matrices
from phrasescope.parsing.parser import Parser
from phrasescope_app.theme import TIGHT
from phrasescope_app.widgets.basics import column, label, row
from phrasescope_app.widgets.data_table import Cell, DataTable
from phrasescope_app.widgets.exports import make_exportable
from phrasescope_app.widgets.value_grid import ValueGrid


class Matrices(QWidget):
    """`pairs` goes in the panel beside it."""

    def __init__(self) -> None:
        super().__init__()
        self._matrices: list[PairMatrix] = []
        self.grid = ValueGrid(halved=True)
        self.halves = [label(role="heading"), label(role="heading")]
        for half in self.halves:
            half.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.note = label(role="caption", wrap=True)
        self.pairs = DataTable("Category pairs")
        self.pairs.selectionModel().currentRowChanged.connect(self._show_matrix)
        self.setLayout(column(row(*self.halves), (self.grid, 1), self.note, gap=TIGHT))
        make_exportable(self, "Matrix")

    def show_parser(self, parser: Parser) -> None:
        self._matrices = pair_matrices(parser)
        rows = [
            [f"{each.left} + {each.right}", Cell(each.left_share, f"{each.left_share:.0%}")]
            for each in self._matrices
        ]
        self.pairs.show_rows(["Children", "Left's weight"], rows)
        self.pairs.selectRow(0)

    def _show_matrix(self, index: QModelIndex) -> None:
        if index.isValid():
            chosen = self._matrices[index.row()]
            limit = float(abs(chosen.matrix).max())
            self.grid.show_rows(list(chosen.matrix), limit)
            self.halves[0].setText(f"Left child: {chosen.left}")
            self.halves[1].setText(f"Right child: {chosen.right}")
            self.note.setText(
                f"From −{limit:.2f} (orange) to {limit:.2f} (blue). Each row makes one value of the parent. "
                "Training starts from two equal diagonals: the mean of the children. "
                "@ marks a phrase that is not yet whole."
            )
