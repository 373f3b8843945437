"""The card of large numbers at the top of the tab's pages."""

from collections.abc import Mapping

from PySide6.QtWidgets import QFrame

from phrasescope_app.theme import GAP, MARGIN, TIGHT
from phrasescope_app.widgets.basics import ElidedLabel, column, row

_MOST = 4


class Figures(QFrame):
    """A card of up to four large numbers, each over its caption."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._cells = [(ElidedLabel(role="caption"), ElidedLabel(role="title")) for _ in range(_MOST)]
        self.shown: Mapping[str, str] = {}
        layout = row(*((column(value, caption, gap=0), 1) for caption, value in self._cells), gap=GAP)
        layout.setContentsMargins(MARGIN, TIGHT + 2, MARGIN, TIGHT + 2)
        self.setLayout(layout)

    def show_figures(self, figures: Mapping[str, str]) -> None:
        """Those without a value are left out."""
        self.shown = {caption: value for caption, value in figures.items() if value}
        texts = [*self.shown.items(), *[("", "")] * _MOST]
        for labels, pair in zip(self._cells, texts, strict=False):
            for widget, text in zip(labels, pair, strict=True):
                widget.setText(text)
