"""Replay: the tree built one merge at a time, beside the merges that were open at each step."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from phrasescope.parsing.binary import Node
from phrasescope.parsing.neighbours import text_of
from phrasescope.parsing.outline import outline
from phrasescope.parsing.replay import Merge
from phrasescope_app.theme import TIGHT
from phrasescope_app.widgets.basics import column, icon_button, label, panel, row
from phrasescope_app.widgets.data_table import Cell, DataTable
from phrasescope_app.widgets.numbers import rounded
from phrasescope_app.widgets.tree.painting import Look
from phrasescope_app.widgets.tree.view import TreeView


class Replay(QWidget):
    """`side` goes in the panel beside it."""

    def __init__(self) -> None:
        super().__init__()
        self._steps: Sequence[Merge] = ()
        self._look = Look()
        self.tree = TreeView("Replay")
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(1)
        self.slider.setAccessibleName("Merge")
        self.slider.valueChanged.connect(self._show_step)
        self.position = label(role="muted")
        self.candidates = DataTable("Candidate merges")
        controls = row(
            icon_button("left", "Previous merge", lambda: self.slider.setValue(self.slider.value() - 1)),
            icon_button("right", "Next merge", lambda: self.slider.setValue(self.slider.value() + 1)),
            (self.slider, 1),
            self.position,
        )
        self.setLayout(column((self.tree, 1), controls, gap=TIGHT))
        note = (
            "The merge in bold is next. Only a greedy parser always takes the best pair. "
            "@ marks a phrase that is not yet whole."
        )
        self.side = panel(column((self.candidates, 1), label(note, "caption", wrap=True), gap=TIGHT))

    def show_steps(self, root: Node, steps: Sequence[Merge], look: Look) -> None:
        self._steps, self._look = steps, look
        self.tree.show_tree(outline(root, flat=False), look)
        self.slider.setRange(0, len(steps))
        self.slider.setValue(0)
        self._show_step(0)

    def _show_step(self, made: int) -> None:
        coming = self._steps[made:]
        merge = coming[0] if coming else None
        self.tree.show_tree(
            self.tree.top, replace(self._look, hidden={step.chosen for step in coming}, merge=merge)
        )
        self.position.setText(f"Merge {made + 1} of {len(self._steps)}" if merge else "Complete")
        rows = []
        for node in sorted(merge.candidates if merge else (), key=lambda node: -node.score.total):
            pair, bold = " + ".join(map(text_of, node.children)), bool(merge) and node is coming[0].chosen
            score = Cell(node.score.total, rounded(node.score.total), bold=bold)
            rows.append([Cell(pair, tip=pair, bold=bold), Cell(str(node.label), bold=bold), score])
        self.candidates.show_rows(["Pair", "Label", "Score"], rows)
        if merge and self.tree.top:
            self.tree.reveal(next(b for b in self.tree.top.branches() if b.node is merge.chosen))
